"""Edges that WordNet knows, through the sense in which the corpus uses each term."""

from collections.abc import Iterator, Sequence

from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import root_above
from ontoloom.extractors.taxonomy.edges import Edge
from ontoloom.extractors.terms import Term
from ontoloom.extractors.wordnet import wordnet

_FURTHEST_STEP = 3
_LEAST_CONFIDENCE = 0.55


def wordnet_edges(classes: Sequence[Term], meanings: Meanings) -> Iterator[Edge]:
    """From each class to the nearest class whose sense is a hypernym of its own."""
    by_synset: dict[str | None, Term] = {}
    for term in sorted(classes, key=lambda term: -term.frequency):
        by_synset.setdefault(meanings.of(term).synset, term)
    for term in classes:
        meaning = meanings.of(term)
        if meaning.synset is None:
            continue
        for above in wordnet().ancestors(meaning.synset)[1 : 1 + _FURTHEST_STEP]:
            if (parent := by_synset.get(above)) and root_above(above) is root_above(meaning.synset):
                confidence = meaning.confidence * meanings.of(parent).confidence
                if confidence >= _LEAST_CONFIDENCE:
                    yield Edge(term, parent, "wordnet", confidence, term.sentences[:1])
                    break


def root_edge(term: Term, meanings: Meanings) -> Edge:
    meaning = meanings.of(term)
    method = "nearest glosses" if meaning.is_guess else "wordnet root"
    return Edge(term, meaning.root, method, meaning.root_confidence, term.sentences[:1])
