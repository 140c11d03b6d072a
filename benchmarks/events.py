"""Events in raw text, judged on random samples. The labels are a model's.

python -m benchmarks.events GOLD_FOLDER           scores the labels
python -m benchmarks.events GOLD_FOLDER SEED      prints fresh samples to label

The events are those that reach the graph, with their pronouns resolved.
"""

import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from benchmarks.event_data import folder_of, read_labels, read_text
from benchmarks.term_data import analysed
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.analysis import Pos
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.entities import Entity
from ontoloom.extractors.facts import Fact
from ontoloom.extractors.findings import Findings

CORPORA = ("wind", "corp", "reuters-test")
SAMPLE_SIZES = {"asserted": 100, "unasserted": 30, "sentence": 40}
_MOST_FILES = 150


class Item(NamedTuple):
    kind: str
    file: str
    offset: int
    reading: str
    """The frame and a checksum of the roles. A label holds only while this stays the same."""
    shown: str


def items(gold: Path, name: str) -> Iterator[Item]:
    files = sorted(path.name for path in folder_of(gold, name).iterdir())
    texts = {file: read_text(gold, name, file) for file in files[:: max(1, len(files) // _MOST_FILES)]}
    documents = analysed(texts, "en", Depth.FRAMES)
    corpus = Corpus(documents, "en")
    findings, facts = Findings(corpus), defaultdict(list)
    for fact in findings.facts:
        facts[fact.sentence].append(fact)
    offsets = [int(start) for document in documents for start in document.analysis.words["start"]]
    for sentence, (start, end) in enumerate(pairwise(corpus.sentence_bounds.tolist())):
        file = documents[corpus.sentence_document[sentence]].name
        targets = [start + fact.position for fact in facts[sentence]]
        words = range(start, end)
        reading = " ".join(str(offsets[at]) for at in targets)
        yield Item("sentence", file, offsets[start], reading, _marked(corpus, words, targets))
        root = next(at for at in words if corpus.head[at] == at)
        if corpus.pos[root] == Pos.VERB and findings.syntax.lemma[root] != "be":
            yield Item("root verb", file, offsets[start], "found" if root in targets else "lost", "")
        for fact, target in zip(facts[sentence], targets, strict=True):
            roles = "; ".join(f"{one.role or one.argument}={_named(one.participant)}" for one in fact.fillers)
            frame, shown = fact.frame or "-", _marked(corpus, words, [target])
            kind, reading = "unasserted" if fact.modality else "asserted", f"{frame} {crc32(roles.encode()):08x}"
            yield Item(kind, file, offsets[target], reading, f"{shown} => {frame}: {roles}")


def _named(participant) -> str:
    if isinstance(participant, Fact):
        return f"[{participant.word}]"
    return " ".join((participant.label if isinstance(participant, Entity) else participant.text).split())


def _marked(corpus: Corpus, words: range, targets: list[int]) -> str:
    forms = {at: corpus.strings[corpus.form[at]] for at in words}
    return " ".join(f"[{form}]" if at in targets else form for at, form in forms.items())


def print_samples(gold: Path, seed: int) -> None:
    for corpus in CORPORA:
        found = list(items(gold, corpus))
        for kind, size in SAMPLE_SIZES.items():
            for item in random.Random(seed).sample([item for item in found if item.kind == kind], size):
                print(corpus, *item, sep="\t")


def run(gold: Path) -> None:
    labels = read_labels("test")
    columns = ("right", "with frame", "without", "false facts", "leaked", "main verbs", "root verbs", "unchanged")
    print(f"{'%':<14}" + "".join(f"{column:>13}" for column in columns))
    print(f"{'goal':<14}" + "".join(f"{goal:>13}" for goal in (85, "", "", "", "at most 2", 90, 90, "")))
    for corpus in CORPORA:
        scores = _scores([row for row in labels if row["corpus"] == corpus], list(items(gold, corpus)))
        print(f"{corpus:<14}" + "".join(f"{100 * score:>13.1f}" for score in scores))
    print("right: the frame fits and no role is wrong. false facts: asserted, though the text does not assert them.")
    print("leaked: the same events, among all that the text does not assert. unchanged: labels that still apply.")
    print("main verbs: those in the labelled sentences that yield an event. root verbs: the parser's, in all.")


def _scores(labels: list[dict[str, str]], found: list[Item]) -> list[float]:
    def share(rows, column, answer="yes"):
        return sum(row[column] == answer for row in rows) / len(rows)

    asserted, unasserted, sentences = ([row for row in labels if row["kind"] == kind] for kind in SAMPLE_SIZES)
    unframed = [row for row in asserted if row["reading"].startswith("-")]
    leaked, kept_out = (
        share(rows, "text_asserts", "no") * sum(item.kind == rows[0]["kind"] for item in found)
        for rows in (asserted, unasserted)
    )
    current = {item[:4] for item in found}
    return [
        share(asserted, "right"),
        share([row for row in asserted if row not in unframed], "right"),
        share(unframed, "right"),
        share(asserted, "text_asserts", "no"),
        leaked / (leaked + kept_out),
        share([row for row in sentences if row["right"] != "-"], "right"),
        share([item._asdict() for item in found if item.kind == "root verb"], "reading", "found"),
        sum((row["kind"], row["file"], int(row["offset"]), row["reading"]) in current for row in labels) / len(labels),
    ]


if __name__ == "__main__":
    if sys.argv[2:]:
        print_samples(Path(sys.argv[1]), int(sys.argv[2]))
    else:
        run(Path(sys.argv[1]))
