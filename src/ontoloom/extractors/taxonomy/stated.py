"""The claims of kind that are believed. Wording alone is often misread, so WordNet and usage support or veto each."""

from collections import defaultdict
from collections.abc import Sequence

from ontoloom.extractors.languages.patterns import patterns
from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import UNCLASSIFIED, root_labelled
from ontoloom.extractors.taxonomy.claims import Claim
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.wordnet import wordnet

METHODS = {"example": "pattern", "definition": "definition", "glossary": "glossary"}

_TRUSTED = 0.97
_CONFIRMED, _SUPPORTED, _UNOPPOSED = 0.92, 0.8, 0.7
_ALIKE, _UNLIKE = 0.7, 0.45


def believed(claims: Sequence[Claim], terminology: Terminology, meanings: Meanings) -> dict[Claim, float]:
    """Each with its confidence."""
    accepted = set(terminology.terms)
    found = {claim: _TRUSTED for claim in claims if claim.kind == "glossary" and claim.value.kind == "concept"}
    claims = [claim for claim in claims if claim.kind in ("example", "definition") and _may_be_a_kind(claim.value)]
    confirmed = {claim for claim in claims if _wordnet_agrees(claim, terminology, meanings)}
    vouched = defaultdict(set)
    for claim in confirmed:
        vouched[claim.sentence].add(claim.value)
    for claim in claims:
        is_relevant = claim.subject in accepted or claim.value in accepted
        rivals = vouched[claim.sentence]
        if claim in confirmed:
            if is_relevant or claim.is_plain:
                found[claim] = _CONFIRMED
        elif is_relevant and (claim.value in rivals or not rivals):
            confidence = _weigh(claim, meanings, has_confirmed_sibling=bool(rivals))
            if confidence is not None:
                found[claim] = confidence
    return found


def _may_be_a_kind(term: Term) -> bool:
    return term.kind == "concept" and term.head.lower() not in patterns(term.language).vague_nouns


def _wordnet_agrees(claim: Claim, terminology: Terminology, meanings: Meanings) -> bool:
    """Two words that a sentence links and WordNet links too disambiguate each other, so any sense of each will do."""
    subject, kind, lexicon = claim.subject, claim.value, terminology.candidates.words.lexicon
    if subject.head == kind.head:
        return False
    senses = lexicon.senses(subject.label) if subject.kind == "name" else meanings.senses(subject)
    above = {synset for sense in senses for synset in wordnet().ancestors(sense)[1:]}
    return not above.isdisjoint([*meanings.senses(kind), *lexicon.senses(kind.head)])


def _weigh(claim: Claim, meanings: Meanings, *, has_confirmed_sibling: bool) -> float | None:
    if not (claim.is_plain or has_confirmed_sibling):
        return None
    below, above = meanings.of(claim.subject), meanings.of(claim.value)
    root = root_labelled(claim.value.label, claim.value.language) or above.root
    likeness = meanings.likeness(claim.subject, claim.value)
    if claim.subject.kind == "name":
        return _UNOPPOSED if likeness is None or likeness >= _UNLIKE or has_confirmed_sibling else None
    if not below.root.agrees_with(root) or (likeness is not None and likeness < _UNLIKE):
        return None
    shares_root = below.root is not UNCLASSIFIED and below.root.lineage[-1] is root.lineage[-1]
    if shares_root and (has_confirmed_sibling or likeness is None or likeness >= _ALIKE):
        return _SUPPORTED
    # Of two words that it knows well, WordNet would have known this.
    is_new = below.synset is None or above.synset is None
    return _UNOPPOSED if is_new and claim.is_plain and claim.is_generic else None
