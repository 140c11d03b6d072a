"""Spaces of a fixed width that take in more text at any time, without reading the earlier text again."""

import hashlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from itertools import pairwise
from typing import Self

import numpy as np
from scipy import sparse

from ontoloom.errors import UsageError
from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.spaces.contexts import Window, incidence
from ontoloom.extractors.spaces.rows import DenseRows
from ontoloom.extractors.spaces.space import Space
from ontoloom.extractors.spaces.targets import Targets

_CELLS_A_SIGNATURE = 8
_WINDOW = Window(3, content_only=True)


def signatures(words: Sequence[str], dimensions: int) -> sparse.csr_array:
    """For each word, a few +1s and -1s at places that depend on its spelling alone: nearly orthogonal rows."""
    digests = b"".join(hashlib.blake2b(word.encode(), digest_size=4 * _CELLS_A_SIGNATURE).digest() for word in words)
    places = np.frombuffer(digests, "<u4") % dimensions
    signs = np.resize(np.array([1, -1], np.float32), len(places))
    return sparse.csr_array((signs, (np.arange(len(places)) // _CELLS_A_SIGNATURE, places)), (len(words), dimensions))


class IncrementalSpace(ABC):
    def __init__(self, *, dimensions: int = 1000, window: Window = _WINDOW) -> None:
        if dimensions < _CELLS_A_SIGNATURE or window.directed:
            raise UsageError(f"An incremental space needs {_CELLS_A_SIGNATURE} dimensions and an undirected window.")
        self.dimensions, self.window = dimensions, window
        self._numbers: dict[str, int] = {}
        self._aliases: dict[str, str] = {}
        self._vectors = np.zeros((0, dimensions), np.float32)
        self._frequency = np.zeros(0, np.int64)

    def update(self, targets: Targets) -> Self:
        """Takes in more text. New words get vectors; those of words that it does not use stay as they are."""
        rows = [self._numbers.setdefault(label, len(self._numbers)) for label in targets.labels]
        if (missing := len(self._numbers) - len(self._vectors)) > 0:
            room = max(missing, len(self._vectors) // 2)  # so that many small updates copy little
            self._vectors = np.pad(self._vectors, ((0, room), (0, 0)))
            self._frequency = np.pad(self._frequency, (0, room))
        self._aliases |= targets.aliases
        if len(targets):
            self._learn(targets, np.array(rows, np.int64))
        return self

    def space(self, *, least_frequency: int = 1) -> Space:
        """A copy of the space as it stands."""
        words = sorted(word for word, row in self._numbers.items() if self._frequency[row] >= least_frequency)
        return Space(words, DenseRows(self._vectors[[self._numbers[word] for word in words]]), aliases=self._aliases)

    @abstractmethod
    def _learn(self, targets: Targets, rows: Ints) -> None:
        """Brings the vectors and frequencies up to date; `rows` gives each label's place in them."""


class RandomIndexing(IncrementalSpace):
    """A target's vector is the sum of its neighbours' signatures (Kanerva et al. 2000; Sahlgren 2005)."""

    def _learn(self, targets: Targets, rows: Ints) -> None:
        sums = self.window.count(targets) @ signatures(targets.tokens.vocabulary, self.dimensions)
        self._vectors[rows] += sums.toarray()
        self._frequency[rows] += targets.frequency


class IncrementalSemanticAnalysis(IncrementalSpace):
    """A target takes on its neighbours' own vectors as well as their signatures (Baroni, Lenci and Onnis 2007).

    So two words grow alike when their neighbours are alike, though they share none. The more often a neighbour has
    been seen, the less of its vector it passes on: e^(-uses / `decay`). Vectors change a sentence at a time.
    """

    def __init__(
        self, *, dimensions: int = 1000, window: Window = _WINDOW, impact: float = 0.003, decay: float = 100
    ) -> None:
        super().__init__(dimensions=dimensions, window=window)
        if impact <= 0 or decay <= 0:
            raise UsageError("With that impact or decay nothing can be learnt. Give numbers above 0.")
        self.impact, self.decay = impact, decay

    def _learn(self, targets: Targets, rows: Ints) -> None:
        tokens = targets.tokens
        uses = targets.uses(np.argsort(targets.head, kind="stable"))
        # One row for each target in each sentence, in the order of the text.
        sentence = tokens.sentence[uses.head].astype(np.int64)
        keys, owner, repeats = np.unique(sentence * len(rows) + uses.target, return_inverse=True, return_counts=True)
        sentence, target = np.divmod(keys, len(rows))
        company = incidence(owner, len(keys)) @ self.window.reader(tokens)(uses)
        signature = signatures(tokens.vocabulary, self.dimensions)
        row_of_word = np.array([self._numbers.get(word, -1) for word in tokens.vocabulary])

        for first, after in pairwise([*np.flatnonzero(np.diff(sentence, prepend=-1)), len(keys)]):
            counts = company[first:after]
            words, column = np.unique(counts.indices, return_inverse=True)
            counts = sparse.csr_array((counts.data, column, counts.indptr), (after - first, len(words)))
            neighbour = row_of_word[words]
            passed = np.where(neighbour >= 0, np.exp(-self._frequency[neighbour] / self.decay), 0)[:, None]
            offered = passed * self._vectors[neighbour] + (1 - passed) * signature[words].toarray()
            self._vectors[rows[target[first:after]]] += self.impact * (counts @ offered)
            self._frequency[rows[target[first:after]]] += repeats[first:after]
