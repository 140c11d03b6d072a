"""Their names as keys that a text's words can be looked up by, whatever their case, spelling and inflection."""

import re
import unicodedata
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ontoloom.extractors.languages.patterns import patterns
from ontoloom.extractors.terms.words import Words
from ontoloom.ontology.extension.concepts import Rank, Theirs

_WORD = re.compile(r"[^\W_]+['’](?=[^\W_]{2})|[^\W_]+(?:\+\+|#)?")
_POSSESSIVE = re.compile(r"['’]s?$|['’]s(?=\W)")
_LONGEST_ACRONYM = 6
_LONGEST_NAME = 200


class Entry(NamedTuple):
    rank: Rank
    concept: str
    words: tuple[str, ...]


class Wordings:
    """A key is a phrase's words, each reduced as term extraction reduces it, and written without spaces."""

    def __init__(self, theirs: Theirs, words: Words) -> None:
        self._theirs, self._language, self._lexicon = theirs, words.language, words.lexicon
        bases = dict(zip(words.spelling.tolist(), words.base.tolist(), strict=True))
        self._bases = {words.vocabulary[one].lower(): words.vocabulary[base].lower() for one, base in bases.items()}
        self._silent = articles = patterns(self._language.code).articles
        if not self._language.head_last:  # in English, the stars of a cluster are not a star cluster
            self._silent |= self._language.genitives
        self._reduced, self._plain = cache(self._reduce), cache(self._respell)
        self.split = cache(self._split)
        self._entries: defaultdict[str, list[Entry]] = defaultdict(list)
        named = list(self._named())
        is_shouted = 2 * sum(text.isupper() for _, _, text in named) > len(named)  # as in thesauri from print
        for rank, concept, text in named:
            listed = self.split(text.lower() if is_shouted else text)
            has_article = len(listed) > 1 and len(listed[0]) > 1 and listed[0].lower() in articles  # "The Sun"
            entry = Entry(rank, concept, listed[has_article:])
            for key in {self.key(variant) for variant in self._inflections(entry.words)}:
                self._entries[key].append(entry)
        self._keys = sorted(self._entries)

    def key(self, words: Sequence[str]) -> str:
        last = len(words) - 1
        return "".join(self._reduced(one) for at, one in enumerate(words) if at in (0, last) or one not in self._silent)

    def may_begin(self, words: Sequence[str]) -> bool:
        start = self.key(words[:-1] if len(words) > 1 and words[-1] in self._silent else words)
        at = bisect_left(self._keys, start)
        return at < len(self._keys) and self._keys[at].startswith(start)

    def entries(self, words: Sequence[str]) -> list[Entry]:
        found = self._entries.get(self.key(words), [])
        return [one for one in found if len(words) > 1 or len(one.words) > 1 or self._agree(words[0], one.words[0])]

    def best(self, entries: Sequence[Entry]) -> list[Entry]:
        """One entry for each concept that may be meant. Of a class and its subclasses, the class is safe to take."""
        rank = min((entry.rank for entry in entries), default=None)
        rivals = sorted({entry.concept: entry for entry in entries if entry.rank == rank}.values())
        if len(rivals) < 2 or self._theirs.is_thesaurus:
            return rivals
        # An individual that is labelled like a class, "the turbine", is just one of them.
        rivals = [one for one in rivals if self._theirs.concepts[one.concept].kind == "class"] or rivals
        above = self._theirs.axioms.above
        return [one for one in rivals if all(one.concept in above(other.concept) for other in rivals)][:1] or rivals

    def _named(self) -> Iterator[tuple[Rank, str, str]]:
        for name, concept in self._theirs.concepts.items():
            meant = self._theirs.successor(name) if concept.is_deprecated else name
            for text, rank in self._theirs.names(name, self._language.code):
                if meant and len(text) <= _LONGEST_NAME and any(map(str.isalpha, text)):
                    yield Rank.FORMER if concept.is_deprecated else rank, meant, text

    def _split(self, text: str) -> tuple[str, ...]:
        return tuple(_WORD.findall(_POSSESSIVE.sub("", unicodedata.normalize("NFC", text)).replace(".", "")))

    def _inflections(self, words: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
        """The head in either number, since the corpus can only lemmatise the forms that it has."""
        if words:
            linked = (at for at, word in enumerate(words) if at and word in self._language.linkers)
            head = next(linked, len(words)) - 1 if self._language.head_last else 0
            for form in self._numbers(words[head], is_alone=len(words) == 1):
                yield (*words[:head], form, *words[head + 1 :])

    def _numbers(self, word: str, *, is_alone: bool) -> set[str]:
        if len(word) < 3 or _is_acronym(word):
            return {word}
        word, senses = word.lower(), self._lexicon.senses
        if is_alone and senses(word):  # "optics" is not the plural of "optic"
            forms = []
        else:
            forms = [one for one in self._language.singulars(word) if len(one) > 2]
            forms = [one for one in forms if senses(one)][-1:] or forms
        if self._lexicon.ranked and word in (irregular := self._lexicon.wordnet.irregular("n")):
            forms = [irregular[word]]
        plurals = [word.removesuffix(one) + many for many, one in self._language.plurals if word.endswith(one)]
        return {
            word,
            *forms,
            *(plural for plural in plurals if self._bases.get(plural) == plural and not senses(plural)),
        }

    def _agree(self, written: str, listed: str) -> bool:
        """Single words must be more alike than phrases: "AIDS" is not "aids", nor "porta" "porto"."""
        if _is_acronym(listed) or len(listed) < 3:
            return written.removesuffix("s") == listed.removesuffix("s")
        return self._plain(written) in map(self._plain, self._numbers(listed, is_alone=True))

    def _respell(self, word: str) -> str:
        word = self._bases.get(word.lower(), word.lower())
        if self._lexicon.ranked and not self._lexicon.senses(word):  # the tagger misses "larvae"
            word = self._lexicon.wordnet.irregular("n").get(word, word)
        for pattern, replacement in self._language.spellings:
            word = re.sub(pattern, replacement, word)
        return word

    def _reduce(self, word: str) -> str:
        """A letter keeps its case: "A stars" are not just any."""
        return word if len(word) == 1 else self._language.stem(self._plain(word))


def _is_acronym(word: str) -> bool:
    return word.removesuffix("s").isupper() and len(word) <= _LONGEST_ACRONYM
