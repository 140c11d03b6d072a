"""Selectional preferences (Resnik 1996): the class that a verb's subject or object belongs to unusually often."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from math import log
from typing import Generic, NamedTuple, TypeVar

_FEWEST_USES = 3
_LEAST_SHARE = 0.5

Class = TypeVar("Class", bound=Hashable)


class Preference(NamedTuple, Generic[Class]):
    kind: Class
    share: float
    """Of the slot's fillers, those that belong to it."""


class Preferences(Generic[Class]):
    """A filler is given as its lineage: its class, then the classes above it, nearest first."""

    def __init__(self, fillers_of_all_verbs: Iterable[Sequence[Class]]) -> None:
        lineages = [lineage for lineage in fillers_of_all_verbs if lineage]
        self._counts = Counter(kind for lineage in lineages for kind in lineage)
        self._total = len(lineages)

    def strongest(self, fillers: Iterable[Sequence[Class]]) -> Preference[Class] | None:
        """The class with the greatest selectional association, P(c|v) log(P(c|v) / P(c)), if most fillers are in it."""
        lineages = [lineage for lineage in fillers if lineage]
        best, strongest = None, 0.0
        for kind, count in Counter(kind for lineage in lineages for kind in lineage).items():
            share = count / len(lineages)
            association = share * log(share * self._total / self._counts[kind])
            if count >= _FEWEST_USES and share >= _LEAST_SHARE and association > strongest:
                best, strongest = Preference(kind, share), association
        return best
