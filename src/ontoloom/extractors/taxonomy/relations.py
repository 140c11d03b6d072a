"""The relations among classes other than "is a kind of": parts, synonyms, antonyms and the merely related."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import ROOTS, UNCLASSIFIED, root_above, root_labelled
from ontoloom.extractors.taxonomy.claims import Claim
from ontoloom.extractors.taxonomy.hierarchy import Taxonomy
from ontoloom.extractors.taxonomy.lexical import by_sense
from ontoloom.extractors.taxonomy.shortening import is_privative
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.wordnet import wordnet

Kind = Literal["has part", "part of", "synonym", "antonym", "related"]

_LEAST_CONFIDENCE = 0.75
_STATED, _BY_FORM = 0.8, 0.9
_AGAINST = "anti"  # in all our languages it opposes a thing without naming its opposite
_PHYSICAL = ROOTS["physical object"]


@dataclass(frozen=True, slots=True)
class Relation:
    """ "Has part" and "part of" hold of every `term`: each turbine has some rotor, but not every rotor a turbine."""

    term: Term
    kind: Kind
    other: Term
    method: str
    confidence: float
    sentences: tuple[int, ...]


def find_relations(terminology: Terminology, meanings: Meanings, taxonomy: Taxonomy) -> list[Relation]:
    """At most one for each pair of classes, and none between a class and its ancestors."""
    classes = [term for term in taxonomy.classes if not root_labelled(term.label, term.language)]
    known = set(classes)
    stated = (_stated(claim, meanings) for claim in taxonomy.claims if {claim.subject, claim.value} <= known)
    proposed = [
        *filter(None, stated),
        *_in_wordnet(classes, meanings),
        *_opposite_modifiers(classes, terminology),
        *_contained(classes, terminology),
    ]
    found: dict[frozenset[Term], Relation] = {}
    for relation in sorted(proposed, key=lambda relation: (relation.kind == "related", -relation.confidence)):
        if relation.term is not relation.other and not taxonomy.are_in_line(relation.term, relation.other):
            found.setdefault(frozenset((relation.term, relation.other)), relation)
    return list(found.values())


def _stated(claim: Claim, meanings: Meanings) -> Relation | None:
    one, other = meanings.of(claim.subject).root, meanings.of(claim.value).root
    kind: Kind
    if claim.kind == "alias":
        kind = "synonym" if one.agrees_with(other) else "related"
    elif claim.kind == "has part" or claim.kind == "part of":
        # "A turbine has a rated power" names no part. "The rotor" may stand for its kind; "the committee" seldom does.
        is_physical = _PHYSICAL in one.lineage and _PHYSICAL in other.lineage
        is_possible = one.agrees_with(other) and (one is not UNCLASSIFIED or other is not UNCLASSIFIED)
        holds = (claim.is_plain and claim.is_generic and is_possible) or (
            is_physical and (claim.is_plain or claim.is_generic or meanings.lemma(claim.value) is not None)
        )
        if not (holds or claim.is_plain):
            return None
        kind = claim.kind if holds else "related"
    else:
        return None
    confidence = _STATED if claim.is_plain else _LEAST_CONFIDENCE
    return Relation(claim.subject, kind, claim.value, "pattern", confidence, (claim.sentence,))


def _in_wordnet(classes: list[Term], meanings: Meanings) -> Iterator[Relation]:
    senses = by_sense(classes, meanings)
    for sense, (term, *synonyms) in senses.items():
        synset = wordnet().synset(sense)
        found: list[tuple[Kind, Term]] = [("synonym", other) for other in synonyms]
        if _PHYSICAL in root_above(sense).lineage:  # WordNet also makes a kilowatt part of a megawatt
            found += [("has part", senses[part][0]) for part in synset.related("%p") if part in senses]
        found += [("antonym", senses[opposite][0]) for opposite in synset.related("!") if opposite in senses]
        for kind, other in found:
            confidence = min(meanings.of(term).confidence * meanings.of(other).confidence, _BY_FORM)
            if confidence >= _LEAST_CONFIDENCE:
                yield _between(term, kind, other, "wordnet", confidence)


def _opposite_modifiers(classes: list[Term], terminology: Terminology) -> Iterator[Relation]:
    """Terms that differ by a negation or by a pair of opposites: "onshore turbine" and "offshore turbine"."""
    language, lexicon = terminology.corpus.language, terminology.candidates.words.lexicon
    by_words = {tuple(term.label.lower().replace("-", " ").split()): term for term in classes}
    differing: dict[tuple[str, ...], list[tuple[str, Term]]] = {}
    for words, term in by_words.items():
        for at, word in enumerate(words if len(words) > 1 else ()):
            rest = by_words.get(words[:at] + words[at + 1 :])
            if rest and word in language.negations and word != _AGAINST:
                yield _between(term, "antonym", rest, "negation", _BY_FORM)
            elif rest and (word == _AGAINST or is_privative(word, language)):
                yield _between(term, "related", rest, "modifier", _BY_FORM)
            if word != term.head.lower():
                differing.setdefault((*words[:at], "", *words[at + 1 :]), []).append((word, term))
    for group in (group for group in differing.values() if len(group) > 1):
        having = {sense: term for word, term in group for sense in lexicon.senses(word, "a")}
        for sense, term in having.items():
            for opposite in wordnet().synset(sense).related("!"):
                if opposite in having:
                    yield _between(term, "antonym", having[opposite], "opposite modifiers", _STATED)


def _contained(classes: list[Term], terminology: Terminology) -> Iterator[Relation]:
    """From a term to the class that its modifier names: "wind turbine" in "wind turbine blade"."""
    candidates, mentions = terminology.candidates, terminology.candidates.mentions
    by_candidate = {term.candidate: term for term in reversed(classes)}
    chosen = np.flatnonzero(np.isin(mentions.candidate, list(by_candidate)))
    spans = zip(mentions.start[chosen].tolist(), mentions.end[chosen].tolist(), strict=True)
    at_span = dict(zip(spans, mentions.candidate[chosen].tolist(), strict=True))
    for candidate, term in by_candidate.items():
        start, end, head = (int(column[candidate]) for column in (candidates.start, candidates.end, candidates.head))
        for span in [(start, head), *((at, end) for at in range(head + 1, end))]:
            if span in at_span:
                yield Relation(term, "related", by_candidate[at_span[span]], "modifier", _BY_FORM, term.sentences[:1])
                break


def _between(term: Term, kind: Kind, other: Term, method: str, confidence: float) -> Relation:
    return Relation(
        term, kind, other, method, confidence, tuple(dict.fromkeys(term.sentences[:1] + other.sentences[:1]))
    )
