"""Which concepts are alike: those of one kind that choose each other as close neighbours in the corpus's space."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice

import numpy as np

from ontoloom.extractors.spaces.rows import Floats, unit
from ontoloom.extractors.spaces.shared_contexts import SharedContexts
from ontoloom.extractors.spaces.space import Space
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.term_space import COMPANY, term_space
from ontoloom.extractors.terms import Term, Terminology

__all__ = ["Similarity", "similar_terms", "term_space"]

_MOST_A_TERM = 3
_NEIGHBOURS_READ = 30
_TERMS_AT_ONCE = 256
_LEAST_USES, _LEAST_USES_BY_COUNTS_ALONE = 2, 5
_LEAST_SCORE = 0.52
_LEAST_HEAD_SCORE, _LEAST_HEAD_SCORE_BY_COUNTS_ALONE = 0.45, 0.6
_SPELLING_ALLOWANCE = 0.08
"""The encoder finds terms alike for sharing a head or the start of a word, so such pairs must score this much more."""
_LETTERS_OF_A_WORD_PIECE = 3
_LEAST_SCORE_WITHOUT_SHARED_CONTEXT = 0.65


@dataclass(frozen=True, slots=True)
class Similarity:
    term: Term
    other: Term
    score: float
    method: str
    """Either "distributional", or "encoder" where they share no context and only the encoder vouches for them."""
    sentences: tuple[int, ...]
    """Where each is used in the most telling context that they share."""


def similar_terms(terminology: Terminology, space: Space) -> list[Similarity]:
    """Pairs of accepted concepts, most alike first; of each pair, `term` ranks higher."""
    least = _LEAST_USES if terminology.corpus.encoded else _LEAST_USES_BY_COUNTS_ALONE
    by_label: dict[str, Term] = {}
    for term in terminology.concepts:
        if term.frequency >= least and term.label in space:
            by_label.setdefault(term.label, term)
    if len(terms := list(by_label.values())) < 2:
        return []

    judge = _Judge(terminology, space)
    chosen: dict[tuple[int, int], float] = {}
    for number, nearest in enumerate(_nearest(unit(np.stack([space.vector(label) for label in by_label])))):
        fitting = (((number, at), score) for at, score in nearest if judge.fits(terms[number], terms[at], score))
        chosen.update(islice(fitting, _MOST_A_TERM))

    shared, found = SharedContexts(Targets.terms(terminology), COMPANY), []
    for (first, second), score in chosen.items():
        if first < second and (second, first) in chosen:
            term, other = terms[first], terms[second]
            if sentences := shared.sentences(term.label, other.label):
                found.append(Similarity(term, other, round(score, 2), "distributional", sentences))
            elif terminology.corpus.encoded and score >= _LEAST_SCORE_WITHOUT_SHARED_CONTEXT:
                sentences = tuple(dict.fromkeys(term.sentences[:1] + other.sentences[:1]))
                found.append(Similarity(term, other, round(score, 2), "encoder", sentences))
    return sorted(found, key=lambda pair: (-pair.score, pair.term.label, pair.other.label))


def _nearest(vectors: Floats) -> Iterator[list[tuple[int, float]]]:
    """Each row's close neighbours, best first. The scores are worked out a few rows at a time."""
    for first in range(0, len(vectors), _TERMS_AT_ONCE):
        for scores in vectors[first : first + _TERMS_AT_ONCE] @ vectors.T:
            close = np.flatnonzero(scores >= _LEAST_SCORE)
            close = close[np.argsort(-scores[close], kind="stable")[:_NEIGHBOURS_READ]]
            yield list(zip(close.tolist(), scores[close].tolist(), strict=True))


@dataclass(frozen=True, slots=True)
class _Makeup:
    words: frozenset[str]
    head: str
    letters: str
    heads: frozenset[int]
    """The positions that head its mentions."""


class _Judge:
    """Tells alike from merely close: a space also puts a term beside its parents, its parts and its topic."""

    def __init__(self, terminology: Terminology, space: Space) -> None:
        self._candidates, self._space = terminology.candidates, space
        encoded = terminology.corpus.encoded
        self._allowance = _SPELLING_ALLOWANCE if encoded else 0
        self._least_head_score = _LEAST_HEAD_SCORE if encoded else _LEAST_HEAD_SCORE_BY_COUNTS_ALONE
        self._makeup = cache(self._makeup_of)
        self._head_score = cache(space.similarity)

    def fits(self, term: Term, other: Term, score: float) -> bool:
        first, second = self._makeup(term), self._makeup(other)
        if _is_built_on(first, second) or _is_built_on(second, first):
            return False
        if first.head[:_LETTERS_OF_A_WORD_PIECE] == second.head[:_LETTERS_OF_A_WORD_PIECE]:
            score -= self._allowance
        if score < _LEAST_SCORE or first.head == second.head:
            return score >= _LEAST_SCORE
        known = term.head in self._space and other.head in self._space
        return known and self._head_score(term.head, other.head) >= self._least_head_score

    def _makeup_of(self, term: Term) -> _Makeup:
        candidates, stem = self._candidates, self._candidates.language.stem
        composition, mentions = candidates.composition, candidates.mentions
        bases = composition.indices[slice(*composition.indptr[term.candidate : term.candidate + 2])]
        words = [part for base in bases for part in re.findall(r"\w+", candidates.words.vocabulary[base])]
        return _Makeup(
            frozenset(map(stem, words)),
            stem(term.head),
            "".join(re.findall(r"\w+", stem(term.label))),
            frozenset(mentions.head[mentions.of(term.candidate)].tolist()),
        )


def _is_built_on(term: _Makeup, other: _Makeup) -> bool:
    """Whether the other term is this one's parent, or its head only modifies here: "blade tip" and "rotor blade"."""
    is_compound_of = term.letters.endswith(other.letters)
    is_about = other.head != term.head and other.head in term.words
    return other.words <= term.words or is_compound_of or is_about or not term.heads.isdisjoint(other.heads)
