"""Compounds written as one word: "Windkraftanlage", "rotorblad", "bedplate", "chord-length".

A split is scored by the frequency of its parts (Koehn and Knight 2003), and both must be words in their own right.
"""

import re
from collections.abc import Callable, Iterator
from functools import cache

from wordfreq import get_frequency_dict

from ontoloom.extractors.languages import Language
from ontoloom.extractors.languages.patterns import patterns
from ontoloom.extractors.wordnet import lexicon

_SHORTEST_PART = 3
_SHORTEST_UNLISTED_MODIFIER = 4
_LEAST_FREQUENCY = 1e-6  # rarer strings in a frequency list are often typing errors and fragments
_HYPHEN = re.compile("[-‐‑]")


class Compounds:
    def __init__(self, language: Language, is_noun: Callable[[str], bool]) -> None:
        """`is_noun` vouches for words, in lower case, that the lexicon may lack."""
        self._language, self._patterns = language, patterns(language.code)
        self._lexicon, self._general = lexicon(language.code), get_frequency_dict(language.code)
        self._is_attested = is_noun
        self._is_modifier = cache(self._can_modify)

    def heads(self, word: str) -> list[str]:
        """What the word is a kind of, longest first and in lower case: "kraftanlage", "anlage"."""
        if not self._language.head_last or word.isupper() or " " in word:
            return []
        word = word.lower()
        pieces = _HYPHEN.split(word)
        joiners = self._patterns.prepositions | self._patterns.conjunctions
        if joiners.intersection(pieces[1:]) or pieces[0] in self._language.negations:  # "drag-to-lift", "cut-in"
            return []
        if not self._lexicon.senses(word) and any(self._lexicon.senses(word, pos) for pos in "avr"):
            return []
        found = []
        for modifier, head in self._splits(word):
            if self._denies(modifier):
                break
            found.append(head)
        return found

    def _splits(self, word: str) -> Iterator[tuple[str, str]]:
        for at in range(2, len(word) - _SHORTEST_PART + 1):
            modifier, head = word[:at], word[at:]
            if not head[0].isalpha() or head in self._patterns.suffixes or not self._is_noun(head):
                continue
            if _HYPHEN.match(modifier[-1]):
                yield modifier[:-1], head
            elif self._is_modifier(last := _HYPHEN.split(modifier)[-1]) and self._is_no_accident(last, head):
                yield last, head

    def _is_no_accident(self, modifier: str, head: str) -> bool:
        return len(head) > _SHORTEST_PART or self._is_noun(modifier) or len(modifier) > 2 * _SHORTEST_PART

    def _denies(self, modifier: str) -> bool:
        last = _HYPHEN.split(modifier)[-1]
        return last in self._language.privatives or last in self._language.negations or last in self._patterns.prefixes

    def _is_noun(self, word: str) -> bool:
        is_listed = bool(self._lexicon.senses(word)) and self._general.get(word.casefold(), 0) >= _LEAST_FREQUENCY
        return self._is_attested(word) or (is_listed and len(word) > _SHORTEST_PART)

    def _can_modify(self, start: str) -> bool:
        """Whether this is a word, or a compound itself, with or without a linking sound."""
        if start in self._patterns.prefixes or start in self._patterns.prepositions:
            return False
        for stem in (start.removesuffix(link) for link in ("", *self._patterns.links)):
            if len(stem) >= _SHORTEST_PART and (self._is_attested(stem) or self._is_word(stem)):
                return True
            if len(stem) > 2 * _SHORTEST_PART and any(self._splits(stem)):
                return True
        return False

    def _is_word(self, stem: str) -> bool:
        """The shorter a string, the likelier it is to start a word by chance."""
        frequency = self._general.get(stem.casefold(), 0)
        if len(stem) > _SHORTEST_UNLISTED_MODIFIER:
            return frequency >= _LEAST_FREQUENCY / 10
        is_known = len(stem) == _SHORTEST_UNLISTED_MODIFIER or bool(self._lexicon.senses(stem))
        return is_known and frequency >= _LEAST_FREQUENCY
