"""Edges that WordNet knows, through the sense in which the corpus uses each term."""

from collections.abc import Container, Iterator, Sequence

from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import root_above, root_labelled
from ontoloom.extractors.taxonomy.edges import Edge
from ontoloom.extractors.terms import Term
from ontoloom.extractors.wordnet import lexicon, wordnet

_FURTHEST_STEP = 3
_LEAST_CONFIDENCE = 0.65


def by_sense(classes: Sequence[Term], meanings: Meanings) -> dict[str, list[Term]]:
    """The classes that have each sense, the most frequent first."""
    found: dict[str, list[Term]] = {}
    for term in sorted(classes, key=lambda term: -term.frequency):
        if synset := meanings.of(term).synset:
            found.setdefault(synset, []).append(term)
    return found


def hypernym_among(synset: str, among: Container[str]) -> str | None:
    """The nearest of a synset's hypernyms that is `among` these. One far above it, or above its root, says nothing."""
    near = wordnet().ancestors(synset)[1 : 1 + _FURTHEST_STEP]
    return next((above for above in near if above in among and root_above(above) is root_above(synset)), None)


def wordnet_edges(classes: Sequence[Term], meanings: Meanings) -> Iterator[Edge]:
    """From each class to the nearest class whose sense is a hypernym of its own."""
    senses = by_sense([term for term in classes if not root_labelled(term.label, term.language)], meanings)
    for synset, terms in senses.items():
        if (above := hypernym_among(synset, senses)) is None:
            continue
        for parent in [term for term in senses[above] if _suggests(term, above, meanings)][:1]:
            for term in terms:
                confidence = meanings.of(term).confidence * meanings.of(parent).confidence
                if confidence >= _LEAST_CONFIDENCE:
                    yield Edge(term, parent, "wordnet", min(confidence, 0.9), term.sentences[:1])


def _suggests(term: Term, sense: str, meanings: Meanings) -> bool:
    """Whether a reader who sees the label as a parent will take it in this sense: "density" is no "solidity"."""
    is_main_name = meanings.lemma(term) == wordnet().synset(sense).lemmas[0]
    return is_main_name or len(meanings.senses(term)) == 1 or not lexicon(term.language).ranked


def root_edge(term: Term, meanings: Meanings) -> Edge:
    meaning = meanings.of(term)
    method = "nearest glosses" if meaning.is_guess else "wordnet root"
    return Edge(term, meaning.root, method, meaning.root_confidence, term.sentences[:1])
