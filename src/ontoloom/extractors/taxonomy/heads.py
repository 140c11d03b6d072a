"""Head-modifier chains: "offshore wind turbine" < "wind turbine" < "turbine" (Dell'Orletta et al. 2014)."""

from collections import Counter
from collections.abc import Iterator

import numpy as np

from ontoloom.extractors.taxonomy.edges import Edge
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.terms.words import ADJECTIVE, NOUN, PARTICIPLE

_CONFIDENCE = 0.95
_CONTENT = (NOUN, ADJECTIVE, PARTICIPLE)


def head_edges(terminology: Terminology) -> list[Edge]:
    """An edge from each concept to what is left when its outer modifiers are taken off.

    A parent that missed the cut-off is still a class if it is the bare head, or gathers several terms.
    """
    candidates = terminology.candidates
    chains = {term: list(_shortenings(terminology, term.candidate)) for term in terminology.concepts}
    accepted = {term.candidate for term in chains}
    gathered = Counter(candidate for chain in chains.values() for candidate, _ in chain)

    def is_class(candidate: int, is_whole: bool) -> bool:
        groups = gathered[candidate] > 1 and candidates.stands_alone[candidate]
        return candidate in accepted or candidates.length[candidate] == 1 or groups or is_whole

    edges: dict[Term, Edge] = {}
    for term, chain in chains.items():
        child = term
        for candidate in (candidate for candidate, is_whole in chain if is_class(candidate, is_whole)):
            parent = terminology.term(candidate)
            edges.setdefault(child, Edge(child, parent, "head", _CONFIDENCE, child.sentences[:1]))
            child = parent
    return list(edges.values())


def _shortenings(terminology: Terminology, candidate: int) -> Iterator[tuple[int, bool]]:
    """The candidates inside this one that share its head, longest first, and whether grammar alone vouches for each."""
    candidates, corpus = terminology.candidates, terminology.corpus
    words, language = candidates.words, corpus.language
    start, end, head = (int(column[candidate]) for column in (candidates.start, candidates.end, candidates.head))
    spans = []
    while end - start > 1:
        from_left = start < head and (language.head_last or end - 1 == head)
        dropped = start if from_left else end - 1
        word = words.vocabulary[words.base[dropped]]
        if word in language.privatives or corpus.strings[corpus.lemma[dropped]] in language.privatives:
            break
        start, end = start + from_left, end - (not from_left)
        ends = [words.vocabulary[words.spelling[at]] for at in (start, end - 1)]
        negated = word in language.negations or ends[1] in language.negations
        if words.kind[start] in _CONTENT and words.kind[end - 1] in _CONTENT and not negated:
            spans.append((start, end, _ends_in_definite_genitive(terminology, start, end)))
    if not spans:
        return
    starts, ends_, whole = map(np.array, zip(*spans, strict=True))
    for found, is_whole in zip(candidates.find(starts, ends_, np.full(len(spans), head)).tolist(), whole, strict=True):
        if found not in (-1, candidate) and not (candidates.is_empty[found] or candidates.is_name[found]):
            yield found, bool(is_whole)


def _ends_in_definite_genitive(terminology: Terminology, start: int, end: int) -> bool:
    """ "Tutela della salute" is complete without "pubblica"; "impianto a ciclo" is not, without "combinato"."""
    words = terminology.candidates.words
    if words.language.head_last or end - start < 3:
        return False
    return words.vocabulary[words.spelling[end - 2]] in words.language.definite_genitives
