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
_NEAR = 4
_ALIKE, _UNLIKE = 0.65, 0.55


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
    """Words that both a sentence and WordNet link disambiguate each other, so a near link of any senses will do."""
    subject, kind, lexicon = claim.subject, claim.value, terminology.candidates.words.lexicon
    if subject.head == kind.head:
        return False
    senses = lexicon.senses(subject.label) if subject.kind == "name" else meanings.senses(subject)
    likely = senses if subject.kind == "name" else meanings.of(subject).likely or senses
    above = {
        synset for sense in senses for synset in wordnet().ancestors(sense)[1 : None if sense in likely else _NEAR]
    }
    if above.intersection(meanings.senses(kind)) and meanings.lemma(kind):
        return True
    # Of "corrupt practices", WordNet can vouch only for "practices", so the wording must vouch for the rest.
    return claim.is_plain and not above.isdisjoint(lexicon.senses(kind.head))


def _weigh(claim: Claim, meanings: Meanings, *, has_confirmed_sibling: bool) -> float | None:
    if not (claim.is_plain or has_confirmed_sibling):
        return None
    below, above = meanings.of(claim.subject), meanings.of(claim.value)
    root = root_labelled(claim.value.label, claim.value.language) or above.root
    likeness = meanings.likeness(claim.subject, claim.value)
    is_bare_name = claim.subject.kind == "name" and " " not in claim.subject.label  # its senses are accidents
    if not (is_bare_name or below.is_guess or below.root.agrees_with(root)):
        return None
    shares_root = below.root is not UNCLASSIFIED and below.root.lineage[-1] is root.lineage[-1]
    if has_confirmed_sibling or (shares_root and likeness is not None and likeness >= _ALIKE):
        return _SUPPORTED
    if likeness is not None and likeness < _UNLIKE:
        return None
    # Of two words that it knows well, WordNet would have known this.
    is_new = claim.subject.kind == "name" or below.synset is None or above.synset is None
    return _UNOPPOSED if is_new or (shares_root and claim.kind == "definition") else None
