"""Named individuals: the corpus's names, each with its spellings merged and, where the mentions agree, a type."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from ontoloom.extractors.analysis import EntityType, Pos
from ontoloom.extractors.roots import ROOTS, Root
from ontoloom.extractors.terms import Term, Terminology

_ROOTS = {
    EntityType.PERSON: ROOTS["person"],
    EntityType.ORGANIZATION: ROOTS["organization"],
    EntityType.PLACE: ROOTS["place"],
}
_LEAST_AGREEMENT = 0.6


@dataclass(frozen=True, eq=False)
class Entity:
    name: Term
    kind: Term | Root | None


class Entities:
    def __init__(self, terminology: Terminology) -> None:
        self._terminology, candidates = terminology, terminology.candidates
        self.named = cache(self._entity)
        self._name_at = np.full(len(terminology.corpus), -1)
        if len(candidates):
            mentions = candidates.mentions
            is_name = candidates.is_name & candidates.is_well_formed
            names = np.flatnonzero(is_name[mentions.candidate] & candidates.words.capitalised[mentions.start])
            for mention in names[np.argsort(mentions.end[names] - mentions.start[names], kind="stable")]:
                self._name_at[mentions.start[mention] : mentions.end[mention]] = mentions.candidate[mention]

    def at(self, word: int) -> Entity | None:
        """The entity whose name holds this word; the longest name if there are several."""
        candidate = int(self._name_at[word])
        if candidate < 0 or self._terminology.corpus.pos[word] == Pos.NUM:
            return None
        return self.named(self._terminology.term(candidate))

    def _entity(self, name: Term) -> Entity:
        corpus, candidates = self._terminology.corpus, self._terminology.candidates
        own = candidates.mentions.of(name.candidate)
        if candidates.words.ends_company_name[candidates.mentions.end[own] - 1].any():
            return Entity(name, _ROOTS[EntityType.ORGANIZATION])
        votes = np.bincount(corpus.entity[candidates.mentions.head[own]], minlength=len(EntityType))
        agreed = votes.max() >= _LEAST_AGREEMENT * votes.sum()
        return Entity(name, _ROOTS.get(EntityType(int(votes.argmax()))) if agreed else None)
