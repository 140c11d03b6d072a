"""Recurrent pairs of a governing word and its complement, counted and measured: the candidates for expressions."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.association.grouping import Groups
from ontoloom.extractors.association.measures import Contingency, log_likelihood

Kind = Literal["support verb", "phrasal verb", "idiom"]

SIGNIFICANT = 10.83
"""G² at p < 0.001."""


@dataclass(frozen=True)
class Candidate:
    kind: Kind
    wording: str
    score: float
    firsts: Ints
    lasts: Ints
    """Its two main words in each use."""
    others: tuple[Ints, ...] = ()
    """Its prepositions."""


class Combinations:
    """`governors` and `complements` have an item for each use; the other arrays have one for each combination.

    Uses are of one combination if they agree in the governor's key and in all of the complement's.
    """

    def __init__(self, governors: Ints, complements: Ints, governor_keys: Ints, *complement_keys: Ints) -> None:
        self.governors, self.complements = governors, complements
        self.groups = Groups(governor_keys, *complement_keys)
        self.frequency, sample = self.groups.sizes, self.groups.sample
        self.governor, self.complement = governors[sample], complements[sample]
        """One use of each."""
        self.by_governor = Groups(governor_keys[sample])
        by_complement = Groups(*(keys[sample] for keys in complement_keys))
        self.table = Contingency(
            self.frequency, self._totals(self.by_governor), self._totals(by_complement), len(governors)
        )
        self.score = log_likelihood(self.table)

    def _totals(self, groups: Groups) -> Ints:
        return np.bincount(groups.of_item, self.frequency)[groups.of_item]

    def uses(self, combination: int) -> tuple[Ints, Ints]:
        items = self.groups.items(combination)
        return self.governors[items], self.complements[items]
