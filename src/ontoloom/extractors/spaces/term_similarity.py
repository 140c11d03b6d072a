"""Which concepts are alike: those that choose each other as close neighbours in the corpus's space."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ontoloom.extractors.spaces.contexts import Window, incidence
from ontoloom.extractors.spaces.rows import Floats, unit
from ontoloom.extractors.spaces.space import Space
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.term_space import term_space
from ontoloom.extractors.spaces.weights import weigh
from ontoloom.extractors.terms import Term, Terminology

__all__ = ["Similarity", "similar_terms", "term_space"]

_MOST_A_TERM = 3
_NEIGHBOURS_READ = 20
_TERMS_AT_ONCE = 256
_LEAST_SCORE = 0.5
_LEAST_USES = 2


@dataclass(frozen=True, slots=True)
class Similarity:
    term: Term
    other: Term
    score: float
    method: str
    sentences: tuple[int, ...]
    """Where each is used in the most telling context that they share."""


def similar_terms(terminology: Terminology, space: Space) -> list[Similarity]:
    """Pairs of accepted concepts, most alike first; of each pair, `term` is the better term."""
    by_label = {term.label: term for term in reversed(terminology.concepts)}
    terms = [
        t for t in terminology.concepts if by_label[t.label] is t and t.frequency >= _LEAST_USES and t.label in space
    ]
    if len(terms) < 2:
        return []
    words = [_words(terminology, term) for term in terms]
    chosen: dict[tuple[int, int], float] = {}
    for number, nearest in enumerate(_nearest(unit(np.stack([space.vector(term.label) for term in terms])))):
        apart = [(at, score) for at, score in nearest if not (words[at] <= words[number] or words[number] <= words[at])]
        chosen |= {(number, other): score for other, score in apart[:_MOST_A_TERM]}
    evidence = _SharedContexts(Targets.terms(terminology))
    found = [
        Similarity(
            terms[first], terms[second], round(score, 2), "distributional", evidence(terms[first], terms[second])
        )
        for (first, second), score in chosen.items()
        if first < second and (second, first) in chosen
    ]
    return sorted(found, key=lambda pair: (-pair.score, pair.term.label, pair.other.label))


def _words(terminology: Terminology, term: Term) -> frozenset[int]:
    composition = terminology.candidates.composition
    return frozenset(composition.indices[slice(*composition.indptr[term.candidate : term.candidate + 2])].tolist())


def _nearest(vectors: Floats) -> Iterator[Sequence[tuple[int, float]]]:
    count = min(_NEIGHBOURS_READ, len(vectors))
    for first in range(0, len(vectors), _TERMS_AT_ONCE):
        for scores in vectors[first : first + _TERMS_AT_ONCE] @ vectors.T:
            close = np.flatnonzero(scores >= _LEAST_SCORE)
            close = close[np.argsort(-scores[close], kind="stable")[:count]]
            yield list(zip(close.tolist(), scores[close].tolist(), strict=True))


class _SharedContexts:
    def __init__(self, targets: Targets) -> None:
        self._targets = targets
        self._numbers = {label: number for number, label in enumerate(targets.labels)}
        self._of_use = Window(3, content_only=True).reader(targets.tokens)(targets)
        self._uses = incidence(targets.target, len(targets.labels))
        self._weights: sparse.csr_array = weigh(self._uses @ self._of_use, "ppmi")

    def __call__(self, term: Term, other: Term) -> tuple[int, ...]:
        return tuple(dict.fromkeys((term.sentences[0], other.sentences[0])))
