"""The multi-word expressions of a corpus: support-verb constructions, phrasal verbs and idioms."""

from dataclasses import dataclass
from typing import get_args

import numpy as np

from ontoloom.errors import UsageError
from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.association.combinations import Candidate, Kind
from ontoloom.extractors.association.examples import example
from ontoloom.extractors.association.headwords import Headwords
from ontoloom.extractors.association.noun_expressions import noun_expressions
from ontoloom.extractors.association.phrasal_verbs import phrasal_verbs
from ontoloom.extractors.association.phrases import locate
from ontoloom.extractors.corpus import Corpus


@dataclass(frozen=True, slots=True)
class Expression:
    kind: Kind
    expression: str
    """Its usual wording, with the verb in its dictionary form."""
    frequency: int
    score: float
    """The log-likelihood ratio of its parts."""
    example: str


def expressions(corpus: Corpus, phrase: str | None = None, *, limit: int | None = 20) -> list[Expression]:
    """The best `limit` expressions of each kind: of the whole corpus, or those that hold the phrase."""
    if (limit or 0) < 0:
        raise UsageError("The limit cannot be negative.")
    headwords = Headwords(corpus)
    spans = None if phrase is None else locate(headwords, phrase, within_compounds=False)
    if not len(corpus) or (spans and not len(spans[0])):
        return []
    best: dict[str, Candidate] = {}
    for found in sorted([*noun_expressions(headwords), *phrasal_verbs(headwords)], key=_rank):
        if spans is None or _holds(found, *spans):
            best.setdefault(found.wording, found)
    return [
        Expression(
            kind, found.wording, len(found.firsts), round(found.score, 3), example(corpus, found.firsts, found.lasts)
        )
        for kind in get_args(Kind)
        for found in [found for found in best.values() if found.kind == kind][:limit]
    ]


def _rank(found: Candidate) -> tuple[float, str]:
    return -found.score, found.wording


def _holds(found: Candidate, starts: Ints, ends: Ints) -> bool:
    """Whether some occurrence of the phrase opens and closes with the expression's own words."""
    words = np.concatenate([found.firsts, found.lasts, *found.others])
    at = np.searchsorted(starts, words).clip(max=len(starts) - 1)
    return not set(words.tolist()).isdisjoint((ends[at[starts[at] == words]] - 1).tolist())
