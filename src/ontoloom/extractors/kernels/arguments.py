"""An argument of a frame, and the two ways to see it: as small trees, and as features."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ontoloom.extractors.kernels.sentences import Sentence, Token, ancestry
from ontoloom.extractors.kernels.shapes import lpst, word_node
from ontoloom.extractors.kernels.trees import Tree

_PASSIVE_MARKS = frozenset({"auxpass", "nsubjpass", "csubjpass", "agent", "aux:pass", "nsubj:pass", "obl:agent", "sbp"})
_MARKERS = frozenset({"case", "mark"})


class Argument(NamedTuple):
    sentence: Sentence
    target: Sequence[int]
    """The positions of the words that evoke the frame."""
    start: int
    end: int
    """Word positions; the end is exclusive."""

    @property
    def head(self) -> int:
        return _head_of(self.sentence, range(self.start, self.end))

    @property
    def predicate(self) -> int:
        return _head_of(self.sentence, self.target)

    @property
    def path(self) -> tuple[list[int], int, list[int]]:
        """The words on the way up from the target, the word where the way turns, and those down to the argument."""
        up, down = ancestry(self.sentence, self.predicate), ancestry(self.sentence, self.head)
        turn = next((word for word in up if word in down), up[-1])
        return up[: up.index(turn)], turn, [word for word in reversed(down) if word not in up]

    @property
    def voice(self) -> str:
        predicate = self.predicate
        if self.sentence[predicate].pos != "VERB":
            return "none"
        is_passive = any(token.head == predicate and token.relation in _PASSIVE_MARKS for token in self.sentence)
        return "passive" if is_passive else "active"

    @property
    def position(self) -> str:
        return "before" if self.end <= self.predicate else "after" if self.start > self.predicate else "at"


def link(argument: Argument) -> Sentence:
    """The least of the parse that joins the target to the argument, with both marked."""
    (up, turn, down), head, predicate = argument.path, argument.head, argument.predicate
    sentence = list(argument.sentence)
    sentence[turn] = sentence[turn]._replace(relation="TOP")
    markers = [at for at, token in enumerate(sentence) if token.head == head and token.relation in _MARKERS]
    kept = sorted({*up, turn, *down, *markers})
    marks = [(predicate, f"TARGET-{argument.voice}"), (head, f"ARGUMENT-{argument.position}")]
    return [*_pruned(sentence, kept), *(Token(mark, mark, mark, mark, kept.index(word)) for word, mark in marks)]


def filler(argument: Argument) -> Sentence:
    """The top of the argument's own parse: its head, and the head's dependents."""
    sentence, head = argument.sentence, argument.head
    return _pruned(sentence, [at for at in range(argument.start, argument.end) if head in (at, sentence[at].head)])


def wording(argument: Argument) -> Tree:
    """The argument's first words and its last. Like `approach`, it holds where the parse is wrong."""
    words = argument.sentence[argument.start : argument.end]
    return lpst(words if len(words) <= 4 else [*words[:3], words[-1]])


def approach(argument: Argument) -> Tree:
    """The words from the target to the argument's near edge, less the middle of a long way."""
    predicate = argument.predicate
    edge = min(max(predicate, argument.start), argument.end - 1)
    way = range(min(predicate, edge), max(predicate, edge) + 1)
    marks = {edge: "ARGUMENT-", predicate: "TARGET-"}
    tokens = [(at, argument.sentence[at]) for at in (way if len(way) <= 5 else [*way[:2], *way[-3:]])]
    return Tree(
        argument.position, tuple(Tree(marks.get(at, "") + token.pos, (word_node(token),)) for at, token in tokens)
    )


def features(argument: Argument) -> list[str]:
    """Those of Gildea and Jurafsky (2002), "Automatic labeling of semantic roles", read from a dependency parse."""
    sentence, (up, _, down), at = argument.sentence, argument.path, argument.head
    head = sentence[at]
    marker = next((token for token in sentence if token.head == at and token.relation in _MARKERS), head)
    path = [*(f"↑{sentence[word].relation}" for word in up), *(f"↓{sentence[word].relation}" for word in down)]
    return [
        f"phrase type={marker.pos}",
        f"governing category={head.relation}",
        f"path={''.join(path)}",
        f"position={argument.position}",
        f"voice={argument.voice}",
        f"head word={marker.lemma.lower()}",  # in a constituency parse, a preposition heads its phrase
        f"target={sentence[argument.predicate].lemma.lower()}",
    ]


def _head_of(sentence: Sentence, words: Collection[int]) -> int:
    """The highest word. A span that the parse does not bear out has several tops, and then punctuation comes last."""
    tops = [word for word in words if sentence[word].head not in words]
    return min(tops, key=lambda word: (sentence[word].pos == "PUNCT", len(ancestry(sentence, word)), -word))


def _pruned(sentence: Sentence, kept: Sequence[int]) -> list[Token]:
    numbers: dict[int | None, int] = {word: number for number, word in enumerate(kept)}
    return [sentence[word]._replace(head=numbers.get(sentence[word].head)) for word in kept]
