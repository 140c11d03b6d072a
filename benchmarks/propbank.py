"""The PropBank-style view, on the Wall Street Journal sample that NLTK carries with its PropBank and NomBank.

python -m benchmarks.propbank GOLD_FOLDER [dev|test]

Files 1 to 50 of the sample are for development and the other 149 for test. Everything is predicted from the words.
As in CoNLL-2008, an argument is matched by its head: it is right if the annotators' span for that label holds it.
"""

import re
import sys
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import accumulate
from pathlib import Path

from nltk import Tree

from ontoloom.extractors.analyser import Depth, analyse_sentences
from ontoloom.extractors.resources import require_corpora

FILES = {"dev": range(1, 51), "test": range(51, 200)}
BANKS = {"PropBank": "propbank/prop.txt", "NomBank": "nombank.1.0/nombank.1.0"}
_ESCAPES = {"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LCB-": "(", "-RCB-": ")"}
_ARGUMENT = re.compile(r"([\d:*,;]+)-(ARG\d|ARGM-[A-Z]+)")

Arguments = list[tuple[str, set[int]]]


@cache
def _folder() -> Path:
    return require_corpora(["treebank", "propbank", "nombank.1.0"])


@cache
def trees(file: int) -> list[Tree]:
    return list(Tree.fromstring(f"(FILE {(_folder() / 'treebank' / 'combined' / f'wsj_{file:04}.mrg').read_text()})"))


def propositions(bank: str, files: range) -> dict[tuple[int, int], dict[int, Arguments]]:
    """By file and sentence, then by the predicate's leaf: each argument's label and leaves."""
    found = defaultdict(dict)
    for line in (_folder() / BANKS[bank]).read_text().splitlines():
        if (file := int(line[11:15])) in files:
            _, sentence, leaf, *_ = line.split()
            tree = trees(file)[int(sentence)]
            arguments = [
                (label.replace("PNC", "PRP"), _leaves(tree, nodes) - {int(leaf)})
                for nodes, label in _ARGUMENT.findall(line)
            ]
            found[file, int(sentence)][int(leaf)] = [(label, leaves) for label, leaves in arguments if leaves]
    return found


def _leaves(tree: Tree, nodes: str) -> set[int]:
    """The words under nodes written as leaf:height, without traces."""
    paths, tags, held = tree.treepositions("leaves"), [tag for _, tag in tree.pos()], set()
    for leaf, height in (map(int, node.split(":")) for node in re.split("[*,;]", nodes)):
        node = paths[leaf][: -height - 1]
        held |= {at for at, path in enumerate(paths) if path[: len(node)] == node and tags[at] != "-NONE-"}
    return held


def predictions(file: int) -> Iterator[tuple[tuple[int, int, int], bool, list[tuple[str, int]]]]:
    """For each predicate: (file, sentence, leaf), whether it is a noun, and each argument's label and head leaf."""
    words = [
        (number, leaf, _ESCAPES.get(word, word))
        for number, tree in enumerate(trees(file))
        for leaf, (word, tag) in enumerate(tree.pos())
        if tag != "-NONE-"
    ]
    starts, sentences = [0, *accumulate(len(word) + 1 for *_, word in words)], {}
    for start, (number, _, word) in zip(starts, words, strict=False):
        sentences.setdefault(number, (start, []))[1].append(word)
    passage = [(start, " ".join(its_words)) for start, its_words in sentences.values()]
    for sentence in analyse_sentences(passage, "en", Depth.FRAMES):
        places = [words[bisect_right(starts, start) - 1] for start in sentence.starts]
        for event in sentence.events:
            arguments = [(role.argument, places[role.head][1]) for role in event.roles]
            yield (file, *places[event.target[0]][:2]), sentence.span[event.target[0]].pos_ == "NOUN", arguments


def run(gold: Path, part: str = "test") -> None:
    """`gold` is not read: the banks come with NLTK."""
    predicted = [one for file in FILES[part] for one in predictions(file)]
    print(f"{part:<12}{'predicates':>22}{'arguments of the predicates found':>44}")
    print(f"{'':<12}{'precision':>12}{'recall':>10}{'precision':>14}{'recall':>10}{'F1':>6}{'ARG0/1 F1':>14}")
    for bank in BANKS:
        expected = {
            (*sentence, leaf): arguments
            for sentence, its in propositions(bank, FILES[part]).items()
            for leaf, arguments in its.items()
        }
        ours = {place: arguments for place, is_noun, arguments in predicted if is_noun == (bank == "NomBank")}
        pairs = [(ours[place], expected[place]) for place in ours.keys() & expected.keys()]
        precision, recall, f1 = _scores(pairs, ("ARG",))
        print(
            f"{bank:<12}{100 * len(pairs) / len(ours):>12.1f}{100 * len(pairs) / len(expected):>10.1f}"
            f"{precision:>14.1f}{recall:>10.1f}{f1:>6.1f}{_scores(pairs, ('ARG0', 'ARG1'))[2]:>14.1f}"
        )


def _scores(pairs: list[tuple[list[tuple[str, int]], Arguments]], labels: tuple[str, ...]) -> tuple[float, ...]:
    found = sum(label.startswith(labels) for ours, _ in pairs for label, _ in ours)
    wanted = [(ours, label, leaves) for ours, theirs in pairs for label, leaves in theirs if label.startswith(labels)]
    right = 100 * sum(any(label == its and head in leaves for its, head in ours) for ours, label, leaves in wanted)
    return right / found, right / len(wanted), 2 * right / (found + len(wanted))


if __name__ == "__main__":
    run(Path(sys.argv[1]), *sys.argv[2:])
