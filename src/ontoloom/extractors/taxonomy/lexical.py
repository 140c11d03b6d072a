"""Edges that WordNet knows, through the sense in which the corpus uses each term."""

from collections.abc import Container, Iterator, Sequence

from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import root_above, root_labelled
from ontoloom.extractors.taxonomy.edges import Edge
from ontoloom.extractors.terms import Term
from ontoloom.extractors.wordnet import wordnet

_FURTHEST_STEP = 4
_LEAST_CONFIDENCE = 0.6


def by_sense(classes: Sequence[Term], meanings: Meanings) -> dict[str, list[Term]]:
    """The classes that have each sense, the most frequent first."""
    found: dict[str, list[Term]] = {}
    for term in sorted(classes, key=lambda term: -term.frequency):
        if synset := meanings.of(term).synset:
            found.setdefault(synset, []).append(term)
    return found


def nearest_above(synset: str, among: Container[str]) -> tuple[int, str] | None:
    """The nearest of a synset's hypernyms that is `among` these, and how many are nearer."""
    return next(((step, above) for step, above in enumerate(wordnet().ancestors(synset)[1:]) if above in among), None)


def wordnet_edges(classes: Sequence[Term], meanings: Meanings) -> Iterator[Edge]:
    """From each class to the nearest class whose sense is a hypernym of its own."""
    senses = by_sense([term for term in classes if not root_labelled(term.label, term.language)], meanings)
    for synset, terms in senses.items():
        step, above = nearest_above(synset, senses) or (_FURTHEST_STEP, synset)
        if step < _FURTHEST_STEP and root_above(above) is root_above(synset):
            parent = senses[above][0]
            for term in terms:
                confidence = meanings.of(term).confidence * meanings.of(parent).confidence
                if confidence >= _LEAST_CONFIDENCE:
                    yield Edge(term, parent, "wordnet", min(confidence, 0.9), term.sentences[:1])


def root_edge(term: Term, meanings: Meanings) -> Edge:
    meaning = meanings.of(term)
    method = "nearest glosses" if meaning.is_guess else "wordnet root"
    return Edge(term, meaning.root, method, meaning.root_confidence, term.sentences[:1])
