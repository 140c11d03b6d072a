"""Distributional Memory (Baroni and Lenci 2010): weighted word-link-word tuples, from which several spaces follow."""

from typing import NamedTuple

import numpy as np
from scipy import sparse

from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.association.measures import Contingency, mutual_information
from ontoloom.extractors.spaces.design import sparse_rows
from ontoloom.extractors.spaces.links import Links
from ontoloom.extractors.spaces.space import Space
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.tokens import in_sorted_order


class Tuple(NamedTuple):
    word: str
    link: str
    other: str
    weight: float


class TupleSpace:
    """A tuple's weight is its local mutual information: its count times its PMI, the three parts taken apart."""

    def __init__(self, targets: Targets) -> None:
        links = Links.of(targets.tokens)
        use, link = links.leaving(targets)
        self._targets, self._links, self._others = targets, links.names, targets.tokens.vocabulary
        parts = targets.target[use], links.name[link], targets.tokens.word[links.other[link]]
        _, example, count = np.unique(_paired(_paired(*parts[:2]), parts[2]), return_index=True, return_counts=True)
        first, second, third = (np.bincount(part)[part[example]].astype(np.float64) for part in parts)
        weight = count * mutual_information(Contingency(count, first, second * third / max(len(use), 1), len(use)))
        self._word, self._link, self._other = (part[example[weight > 0]] for part in parts)
        self._weight = weight[weight > 0].astype(np.float32)

    def tuples(self, word: str, count: int = 10) -> list[Tuple]:
        """The heaviest tuples that begin with this word, such as ("rotor", "nsubj-1", "turn")."""
        labels = self._targets.labels
        own = np.flatnonzero(self._word == labels.index(word)) if word in labels else np.zeros(0, np.int64)
        return [
            Tuple(word, self._links[self._link[at]], self._others[self._other[at]], float(self._weight[at]))
            for at in own[np.argsort(-self._weight[own], kind="stable")[:count]]
        ]

    def word_by_link_word(self) -> Space:
        """Words are alike when they have the same links to the same words."""
        matrix = self._matrix(self._word, len(self._targets.labels), _paired(self._link, self._other))
        return Space(self._targets.labels, sparse_rows(matrix), aliases=self._targets.aliases)

    def word_word_by_link(self) -> Space:
        """Pairs, written "blade|rotor", are alike when the same links join them: a space for analogies."""
        return self._of_pairs(self._word, self._targets.labels, self._other, self._others, self._link)

    def word_link_by_word(self) -> Space:
        """Slots, written "drive|dobj", are alike when the same words fill them."""
        return self._of_pairs(self._word, self._targets.labels, self._link, self._links, self._other)

    def link_by_word_word(self) -> Space:
        """Links are alike when they join the same pairs."""
        return Space(
            self._links, sparse_rows(self._matrix(self._link, len(self._links), _paired(self._word, self._other)))
        )

    def _of_pairs(self, first: Ints, firsts: list[str], second: Ints, seconds: list[str], column: Ints) -> Space:
        spelt = [f"{firsts[a]}|{seconds[b]}" for a, b in zip(first.tolist(), second.tolist(), strict=True)]
        labels, row = in_sorted_order(spelt, np.arange(len(spelt)))
        return Space(labels, sparse_rows(self._matrix(row, len(labels), column)))

    def _matrix(self, row: Ints, height: int, column: Ints) -> sparse.csr_array:
        return sparse.csr_array((self._weight, (row, column)), (height, int(column.max(initial=-1)) + 1))


def _paired(first: Ints, second: Ints) -> Ints:
    """A number for each distinct pair, counting from 0."""
    return np.unique(first * (int(second.max(initial=0)) + 1) + second, return_inverse=True)[1]
