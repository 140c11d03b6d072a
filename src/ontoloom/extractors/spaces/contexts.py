"""The second choice of a space: what counts as the company of a target. Its own words never do."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoloom.errors import UsageError
from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.spaces.links import Links
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.tokens import Tokens

_USES_AT_ONCE = 50_000

Reader = Callable[[Targets], sparse.csr_array]
"""Gives a row for each use and a column for each context. A cell may be given more than once, and then adds up."""


class Contexts(ABC):
    @abstractmethod
    def reader(self, tokens: Tokens) -> Reader: ...

    def count(self, targets: Targets, most_uses: int | None = None) -> sparse.csr_array:
        """Targets by contexts, from no more than `most_uses` of each."""
        read = self.reader(targets.tokens)
        order = targets.grouped(most_uses)
        chunks = np.array_split(order, 1 + len(order) // _USES_AT_ONCE)
        sums, owners = [], []
        for uses in map(targets.uses, chunks):
            distinct, owner = np.unique(uses.target, return_inverse=True)
            sums.append(incidence(owner, len(distinct)) @ read(uses))
            owners.append(distinct)
        return incidence(np.concatenate(owners), len(targets.labels)) @ sparse.vstack(sums, format="csr")


@dataclass(frozen=True)
class Window(Contexts):
    """The words up to `size` places to either side."""

    size: int = 5
    ramped: bool = True
    """Whether a neighbour counts `size` times, the next word once less, and so on."""
    directed: bool = False
    """Whether a word on the left is another context than the same word on the right."""
    content_only: bool = False
    """Whether function words and punctuation are passed over, taking up no place."""
    across_sentences: bool = False
    """Whether only the end of a document stops the window."""

    def __post_init__(self) -> None:
        if self.size < 1:
            raise UsageError(f"A window of {self.size} words holds nothing. Give a size of 1 or more.")

    def reader(self, tokens: Tokens) -> Reader:
        kept = tokens.is_content | (not self.content_only)
        kept_before = np.concatenate([[0], np.cumsum(kept)]) + self.size
        unit = tokens.document if self.across_sentences else tokens.sentence
        words = np.pad(tokens.word[kept].astype(np.int32), self.size)
        units = np.pad(unit[kept].astype(np.int32), self.size, constant_values=-1)
        steps, width = np.arange(self.size), len(tokens.vocabulary)
        weights = np.tile(self.size - steps if self.ramped else np.ones(self.size), 2).astype(np.float32)
        side = np.repeat([0, width * self.directed], self.size).astype(np.int32)

        def read(uses: Targets) -> sparse.csr_array:
            at = np.hstack([kept_before[uses.start, None] - 1 - steps, kept_before[uses.end, None] + steps])
            inside = units[at] == unit[uses.head, None]
            return _table(words[at] + side, weights * inside, width * (1 + self.directed))

        return read


@dataclass(frozen=True)
class Dependencies(Contexts):
    """The words that the parse links to a target's head (Lin 1998; Padó and Lapata 2007)."""

    typed: bool = True
    """Whether the link is part of the context, so that "subject of drive" differs from "object of drive"."""

    def reader(self, tokens: Tokens) -> Reader:
        links = Links.of(tokens)
        distinct, context = np.unique(
            tokens.word[links.other] * len(links.names) + links.name * self.typed, return_inverse=True
        )

        def read(uses: Targets) -> sparse.csr_array:
            use, link = links.leaving(uses)
            return sparse.csr_array((np.ones(len(use), np.float32), (use, context[link])), (len(uses), len(distinct)))

        return read


@dataclass(frozen=True)
class Paragraphs(Contexts):
    """The paragraph that a use stands in."""

    def reader(self, tokens: Tokens) -> Reader:
        return _unit_reader(tokens.paragraphs())


@dataclass(frozen=True)
class Documents(Contexts):
    """The document that a use stands in."""

    def reader(self, tokens: Tokens) -> Reader:
        return _unit_reader(tokens.document)


def incidence(owner: Ints, size: int) -> sparse.csr_array:
    """Times a matrix, it adds up the rows that have the same owner."""
    return _table(owner[:, None], np.ones((len(owner), 1), np.float32), size).T.tocsr()


def _unit_reader(unit: Ints) -> Reader:
    width = int(unit.max(initial=-1)) + 1
    return lambda uses: _table(unit[uses.head, None], np.ones((len(uses), 1), np.float32), width)


def _table(columns: NDArray[Any], values: NDArray[np.float32], width: int) -> sparse.csr_array:
    """A sparse matrix with the same number of cells in each row."""
    bounds = np.arange(len(columns) + 1, dtype=np.int32) * columns.shape[1]
    return sparse.csr_array(
        (values.ravel(), columns.ravel().astype(np.int32, copy=False), bounds), (len(columns), width)
    )
