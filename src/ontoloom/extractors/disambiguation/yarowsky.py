"""Yarowsky (1995), "Unsupervised word sense disambiguation rivaling supervised methods".

A few seed words label some uses. Since a collocation keeps to one sense, those uses give a decision list, which labels
more, and so on; since a document keeps to one sense, its sure uses speak for its others. The list is let grow only
slowly, and evenly for all senses (Collins and Singer 1999), so that no sense runs away with the unlabelled uses.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Self

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoloom.errors import OntoloomError
from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.disambiguation import features
from ontoloom.extractors.disambiguation.text import Use

_SMOOTHING = 0.1
_LEAST_PRECISION = 0.97
_FIRST_RULES, _GROWTH, _ROUNDS = 3, 1.2, 35
_DISCOURSE_SHARE = 0.7
_UNLABELLED = -1


@dataclass(frozen=True)
class DecisionList:
    senses: list[str]
    """The commonest first: it is the answer where no rule applies."""
    rules: list[tuple[str, str, float]]
    """(clue, sense, how sure the clue makes it), surest first. The first that applies decides alone."""

    @classmethod
    def bootstrap(cls, uses: Sequence[Use], seeds: Mapping[str, Collection[str]]) -> Self:
        """`seeds` has, for each sense, lemmas that are found near it and not near the others."""
        senses = list(seeds)
        names, clues = features.table([features.clues(use) for use in uses])
        seeded, documents = _seed(uses, seeds), np.array([use.document for use in uses])
        labels = seeded
        for step in range(_ROUNDS):
            counts = _count(clues, labels, len(senses))
            rules = _most_attested(counts, round(_FIRST_RULES * _GROWTH**step))
            labels = _by_discourse(_apply(clues, rules, counts), documents, len(senses))
            labels = np.where(seeded == _UNLABELLED, labels, seeded)
        counts = _count(clues, labels, len(senses))
        chances = _chances(counts)
        kept = _surest_first(np.flatnonzero(chances.max(axis=1) > 0.5), counts)
        sizes = np.bincount(labels[labels != _UNLABELLED], minlength=len(senses))
        return cls(
            [senses[at] for at in np.argsort(-sizes, kind="stable")],
            [(names[at], senses[chances[at].argmax()], round(float(chances[at].max()), 4)) for at in kept],
        )

    def label(self, uses: Sequence[Use]) -> list[tuple[str, float]]:
        """Each use's sense, and how sure that is. Where a document's uses mostly agree, the rest follow them."""
        found = [self._first_rule(use) for use in uses]
        votes: defaultdict[int, Counter[str]] = defaultdict(Counter)
        for use, rule in zip(uses, found, strict=True):
            votes[use.document].update(rule[:1] if rule else ())
        labelled = []
        for use, rule in zip(uses, found, strict=True):
            for sense, count in votes[use.document].most_common(1):
                share = count / votes[use.document].total()
                if share >= _DISCOURSE_SHARE and (not rule or rule[0] != sense):
                    rule = sense, (count + 1) / (votes[use.document].total() + 2)
            labelled.append(rule or (self.senses[0], 1 / len(self.senses)))
        return labelled

    def clues(self, sense: str) -> list[str]:
        """Those that speak for this sense, strongest first."""
        return [clue for clue, its_sense, _ in self.rules if its_sense == sense]

    def is_sound(self) -> bool:
        """Whether what was read from a file can be used."""
        return all(isinstance(clue, str) and sense in self.senses and 0 <= p <= 1 for clue, sense, p in self.rules)

    def _first_rule(self, use: Use) -> tuple[str, float] | None:
        first = min((self._ranks[clue] for clue in features.clues(use) if clue in self._ranks), default=None)
        return None if first is None else (self.rules[first][1], self.rules[first][2])

    @cached_property
    def _ranks(self) -> dict[str, int]:
        return {rule[0]: rank for rank, rule in reversed(list(enumerate(self.rules)))}


def _seed(uses: Sequence[Use], seeds: Mapping[str, Collection[str]]) -> Ints:
    contexts = [set(features.topic(use)) for use in uses]
    hits = np.array([[not context.isdisjoint(words) for words in seeds.values()] for context in contexts])
    labels = np.where(hits.sum(axis=1) == 1, hits.argmax(axis=1), _UNLABELLED)
    for number, (sense, words) in enumerate(seeds.items()):
        if number not in labels:
            raise OntoloomError(
                f"No use of {uses[0].lemma!r} is near a seed of {sense!r} ({', '.join(words)}) and no other sense's. "
                f"`kg senses` shows the words that are found near it."
            )
    return labels


def _count(clues: sparse.csr_array, labels: Ints, senses: int) -> NDArray[np.float64]:
    """Clues by senses, as if each sense had labelled as many uses: its lead may be an accident of the seeds."""
    members = labels[:, None] == np.arange(senses)
    sizes = members.sum(axis=0) + 1
    return np.asarray(clues.T @ members * (sizes.mean() / sizes))


def _chances(counts: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray((counts + _SMOOTHING) / (counts + _SMOOTHING).sum(axis=1, keepdims=True))


def _surest_first(rules: Ints, counts: NDArray[np.float64]) -> Ints:
    """The order of the paper's log-likelihood ratios."""
    return rules[np.argsort(-_chances(counts[rules]).max(axis=1), kind="stable")]


def _most_attested(counts: NDArray[np.float64], most: int) -> Ints:
    """For each sense, so many of the clues that hardly ever go with another."""
    is_precise = _chances(counts) >= _LEAST_PRECISION
    own = (np.flatnonzero(column) for column in is_precise.T)
    rules = [its[np.argsort(-counts[its, sense], kind="stable")[:most]] for sense, its in enumerate(own)]
    return _surest_first(np.concatenate(rules), counts)


def _apply(clues: sparse.csr_array, rules: Ints, counts: NDArray[np.float64]) -> Ints:
    priority = np.zeros(clues.shape[1], np.int64)
    priority[rules] = np.arange(len(rules), 0, -1)
    highest = np.maximum.reduceat(priority[clues.indices], clues.indptr[:-1])  # every use has clues
    return np.asarray(np.append(counts[rules].argmax(axis=1), _UNLABELLED)[len(rules) - highest])


def _by_discourse(labels: Ints, documents: Ints, senses: int) -> Ints:
    votes = np.zeros((documents.max() + 1, senses))
    np.add.at(votes, (documents[labels != _UNLABELLED], labels[labels != _UNLABELLED]), 1)
    agrees = (votes.max(axis=1) >= _DISCOURSE_SHARE * votes.sum(axis=1)) & (votes.max(axis=1) > 1)
    return np.where(agrees[documents], votes.argmax(axis=1)[documents], labels)
