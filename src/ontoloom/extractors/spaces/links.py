"""The syntactic links between content words, each in both directions, with prepositions folded into their names."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from ontoloom.errors import UsageError
from ontoloom.extractors.analysis import Ints, Pos
from ontoloom.extractors.spaces.targets import Targets, spread
from ontoloom.extractors.spaces.tokens import Tokens, in_sorted_order

INVERSE = "-1"
"""Ends the name of a link that runs from the dependent to its head."""
_COORDINATION = "conj"


@dataclass(frozen=True, eq=False)
class Links:
    """Arrays have an item for each link, sorted by `token`; `name` indexes `names`."""

    token: Ints
    other: Ints
    name: Ints
    names: list[str]
    _first: Ints
    """For each token, and for the end: where its links begin."""

    @classmethod
    def of(cls, tokens: Tokens) -> Self:
        if (parse := tokens.parse) is None:
            if len(tokens):
                raise UsageError("Syntactic contexts need a parsed corpus, and this one has no parse. Use a window.")
            return cls(tokens.word, tokens.word, tokens.word, [], np.zeros(1, np.int64))
        head, name = parse.head.copy(), parse.relation.astype(np.int64)
        preposition, is_preposition = len(parse.relations) + tokens.word, parse.pos == Pos.ADP
        # Universal Dependencies hang a preposition from its noun; the English models hang the noun from it.
        marks = np.flatnonzero(is_preposition & (name == _position("case", list(parse.relations))))
        name[head[marks]] = preposition[marks]
        governed = np.flatnonzero(is_preposition[head])
        name[governed], head[governed] = preposition[parse.head[governed]], parse.head[parse.head[governed]]

        linked = np.flatnonzero(tokens.is_content & tokens.is_content[head] & (head != np.arange(len(head))))
        downward, name = in_sorted_order([*parse.relations, *tokens.vocabulary], name[linked])
        upward = [link if link == _COORDINATION else link + INVERSE for link in downward]
        names, name = in_sorted_order(downward + upward, np.concatenate([name, name + len(downward)]))
        token, other = np.concatenate([head[linked], linked]), np.concatenate([linked, head[linked]])
        order = np.argsort(token, kind="stable")
        first = np.append(0, np.cumsum(np.bincount(token, minlength=len(tokens))))
        return cls(token[order], other[order], name[order], names, first)

    def leaving(self, uses: Targets) -> tuple[Ints, Ints]:
        """(use, link) for each link from the head of a use to a word outside it."""
        use, link = spread(self._first[uses.head], self._first[uses.head + 1])
        outside = (self.other[link] < uses.start[use]) | (self.other[link] >= uses.end[use])
        return use[outside], link[outside]


def _position(string: str, strings: list[str]) -> int:
    return strings.index(string) if string in strings else -1
