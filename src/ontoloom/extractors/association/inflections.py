"""From a word as a user types it to its uses in any inflection, with no lemmatiser but the corpus itself."""

from collections.abc import Iterable

import numpy as np

from ontoloom.extractors.analysis import Bools, Flag, Pos
from ontoloom.extractors.association.grammar import SHORTEST_STEM, with_other_endings
from ontoloom.extractors.association.headwords import ADJECTIVE, NOUN, VERB, Headwords
from ontoloom.extractors.wordnet import wordnet

_LEAST_SHARE = 0.2  # of a form's uses: a rarer lemma is the lemmatiser's error, or not what the user means


def uses_of(headwords: Headwords, key: str) -> Bools:
    """For each word of the corpus: whether it is a form of the same word as this folded string."""
    corpus, lemmas = headwords.corpus, lemmas_of(headwords, key)
    is_lemma = headwords.among(lemmas)
    uses: Bools = (headwords.form == headwords.ids.get(key, -1)) | is_lemma.take(headwords.lemma)
    verbs = corpus.head[headwords.particles]
    uses[verbs] |= is_lemma[headwords.entry[verbs]]
    unlemmatised = np.flatnonzero(headwords.among(plurals_of(headwords, lemmas)).take(headwords.lemma))
    is_name = corpus.pos[unlemmatised] == Pos.PROPN
    uses[unlemmatised[is_name | (corpus.flags[unlemmatised] & Flag.PLURAL > 0)]] = True
    return uses


def lemmas_of(headwords: Headwords, key: str) -> set[str]:
    """The string itself, and the lemmas that it is a form of."""
    corpus = headwords.corpus
    uses = np.flatnonzero(headwords.form == headwords.ids.get(key, -1))
    lemmas, counts = np.unique(headwords.lemma[uses], return_counts=True)
    found = {key, *(headwords.keys[lemma] for lemma in lemmas[counts >= _LEAST_SHARE * len(uses)])}
    if len(found) > 1:
        return found
    if len(uses):
        maybe_plural = (corpus.pos[uses] == Pos.PROPN) | (corpus.flags[uses] & Flag.PLURAL > 0)
        return found | (_singulars(headwords, key) if maybe_plural.all() else set())
    return found if key in headwords.ids else found | _guessed_lemmas(headwords, key)


def plurals_of(headwords: Headwords, singulars: Iterable[str]) -> set[str]:
    rules = [(singular, plural) for plural, singular in headwords.corpus.language.plurals]
    return {plural for singular in singulars for plural in with_other_endings(singular, rules, respell=False)}


def _singulars(headwords: Headwords, key: str) -> set[str]:
    guesses = with_other_endings(key, headwords.corpus.language.plurals, respell=False)
    return set(sorted(_attested(headwords, guesses, NOUN), key=lambda guess: (len(guess), guess))[-1:])


def _guessed_lemmas(headwords: Headwords, key: str) -> set[str]:
    """For a form that the corpus lacks."""
    found = _singulars(headwords, key)
    found |= _attested(headwords, with_other_endings(key, headwords.grammar.verb_endings, respell=True), VERB)
    if key[-1:] == key[-2:-1]:  # the lemmatiser makes "instal" of "installed"
        found |= _attested(headwords, [key[:-1]], VERB)
    language = headwords.corpus.language
    if language.agreement and len(stem := language.stem(key)) >= SHORTEST_STEM:
        alike = [other for other in headwords.keys if other.startswith(stem) and language.stem(other) == stem]
        found |= _attested(headwords, alike, ADJECTIVE)
    for name in headwords.grammar.irregular_forms:
        listing = "\n" + (wordnet().folder / name).read_text(encoding="utf-8")
        found.update(listing.partition(f"\n{key.replace(' ', '_')} ")[2].partition("\n")[0].split())
    return found


def _attested(headwords: Headwords, guesses: Iterable[str], word_class: int) -> set[str]:
    return {
        guess
        for guess in guesses
        if guess in headwords.ids and word_class in headwords.word_class[headwords.entry == headwords.ids[guess]]
    }
