"""When two words are one: spellings, inflections, and the near-synonyms that WordNet knows."""

import re
from functools import cache, lru_cache

from ontoloom.extractors.languages import language
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.values import load_notation
from ontoloom.extractors.wordnet import lexicon, wordnet

_PIECE = re.compile(r"\d+(?:[.,/]\d+)*|[^\W\d_](?:[^\W_]|\.(?=[^\W\d_]\b))*|[%$€£¥]")
_POSSESSIVE = re.compile(r"['’]s\b")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|[aeiosy]+)$")
_VERB_ENDINGS = (("s", ""), ("es", ""), ("ies", "y"), ("ed", ""), ("ed", "e"), ("ing", ""), ("ing", "e"))  # morphy(7)


def pieces(text: str) -> list[str]:
    """The words and numbers of a text, in lower case.

    >>> pieces("The U.S. firm's three-month rate: 7.30%")
    ['the', 'us', 'firm', 'three', 'month', 'rate', '7.30', '%']
    """
    found = _PIECE.findall(_POSSESSIVE.sub("", text.casefold()))
    return [piece if piece[0].isdigit() else piece.replace(".", "") for piece in found]


@lru_cache(maxsize=100_000)
def rough(piece: str) -> str:
    """A key that the inflections of a word share, with some other words. It is only for finding sentences to read."""
    return piece if piece[0].isdigit() else _ENDING.sub("", wordnet().irregular("v").get(piece, piece))[:6]


@lru_cache(maxsize=50_000)
def singulars(piece: str, code: str) -> frozenset[str]:
    """The word, and the nouns of which it may be the plural."""
    words = language(code)
    for pattern, replacement in words.spellings:
        piece = re.sub(pattern, replacement, piece)
    bases = [piece.removesuffix(plural) + singular for plural, singular in words.plurals if piece.endswith(plural)]
    return frozenset({piece, *(base for base in bases if len(base) > 2)})


@lru_cache(maxsize=50_000)
def verbs_of(form: str, tagged_lemma: str, code: str) -> tuple[str, ...]:
    """The verbs that a word may be a form of. Taggers learn from statements, and often miss the verb of a question."""
    options = [tagged_lemma.partition(" ")[0]]
    if code == "en":  # WordNet's morphology is English
        options += [wordnet().irregular("v").get(form, form)]
        options += [form.removesuffix(ending) + base for ending, base in _VERB_ENDINGS if form.endswith(ending)]
    return tuple(dict.fromkeys(option for option in options if lexicon(code).senses(option, "v")))


@lru_cache(maxsize=50_000)
def synonyms(piece: str, code: str) -> frozenset[str]:
    """Other notations, nouns with the same commonest sense ("quake"), and a place for its adjective ("Japanese")."""
    words, found = lexicon(code), set(_notations(code).get(piece, ()))
    if not words.ranked:
        return frozenset(found)
    for base in singulars(piece, code):
        for sense in words.senses(base, "n")[:1]:
            found |= {other for other in wordnet().synset(sense).lemmas if words.senses(other, "n")[0] == sense}
    for sense in words.senses(piece, "a")[:1]:
        for noun in map(wordnet().synset, wordnet().synset(sense).related("\\")):
            found |= set(noun.lemmas) if noun.is_instance else set()
    for sense in words.senses(piece, "n")[:2]:
        if wordnet().synset(sense).is_instance:
            found |= _adjectives_of().get(sense, set())
    return frozenset(" ".join(pieces(other)) for other in found) - {piece}


@cache
def _notations(code: str) -> dict[str, list[str]]:
    """The ways to write each power of ten, unit and currency: "million" and "mln", "%" and "percent"."""
    known = cues(code)
    signs = {"%": "percent", "percent": "percent", "$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY"}
    meanings = {**load_notation(code)[0].units.scales, **known.units, **known.currencies, **signs}
    return {one: [other for other in meanings if meanings[other] == its] for one, its in meanings.items() if its}


@cache
def _adjectives_of() -> dict[str, set[str]]:
    """WordNet points from "Japanese" to Japan, but not back."""
    found: dict[str, set[str]] = {}
    data = (wordnet().folder / "data.adj").read_text(encoding="utf-8")
    for adjective, noun in re.findall(r"(?m)^\d+ 01 a \w\w ([A-Z]\w+) [^|\n]*?\\ (\d{8}) n", data):
        found.setdefault(f"{noun}-n", set()).add(adjective.replace("_", " "))
    return found
