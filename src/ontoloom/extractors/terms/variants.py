"""One key for all the ways of writing a term (Jacquemin 2001): case, inflection, spelling, syntax and acronyms."""

import re

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.analysis import Bools, Ints
from ontoloom.extractors.terms.spans import Spans
from ontoloom.extractors.terms.words import DETERMINER, LINKER, NOUN, POSSESSIVE, Words

Keys = NDArray[np.uint64]

_HASH_BASE = 0x9E3779B97F4A7C15
_QUANTITIES = 23  # WordNet's lexicographer file


class Keyer:
    """The key is a polynomial hash of a term's base forms written without spaces.

    So "gear boxes", "gear-box" and "Gearbox" agree, and millions of spans can be keyed at once. "Of", articles,
    possessives and "Ltd" are left out, and so are the endings by which modifiers agree.
    """

    def __init__(self, words: Words) -> None:
        self._words, language = words, words.language
        plain = "\n".join(words.vocabulary).replace("’", "'")
        for pattern, replacement in (*language.spellings, ("[‐‑]", "-"), (r"\.", "")):
            plain = re.sub(pattern, replacement, plain, flags=re.MULTILINE)
        bases = plain.split("\n")
        stems = [language.stem(word.replace("-", " ")) for word in bases] if language.agreement else []
        texts = [text.replace("-", "").replace(" ", "") for text in ("", *bases, *stems)]
        self._hash = np.array([_hash(text) for text in texts], np.uint64)
        self._scale = np.array([pow(_HASH_BASE, len(text), 1 << 64) for text in texts], np.uint64)
        silent = np.isin(words.kind, (DETERMINER, POSSESSIVE)) | words.of_vocabulary(language.genitives)[words.spelling]
        silent |= words.ends_company_name
        is_noun = 2 * np.bincount(words.base, words.kind == NOUN) > np.bincount(words.base)  # by vote, for one key
        agrees = ~is_noun[words.base] | (not language.head_last)
        self._in_phrase = np.where(silent, 0, 1 + words.base + len(stems) * agrees)
        is_phrase = np.array(["-" in word for word in bases], bool)[words.base]
        self._alone = np.where(is_phrase, self._in_phrase, 1 + words.base)  # "porta" is not "porto"

    def __call__(self, spans: Spans) -> Keys:
        keys = self._extended(np.zeros(len(spans.start), np.uint64), spans.start, spans.gap_start)
        keys = self._extended(keys, spans.gap_end, spans.end)
        is_suffixed = self._words.ends_company_name[spans.end - 1]
        return np.where(spans.end - spans.start - is_suffixed == 1, self._hash[self._alone[spans.start]], keys)

    def as_compounds(self, spans: Spans, keys: Keys) -> Keys:
        """Give "speed of the wind" the key of "wind speed", if the corpus has that too."""
        words = self._words
        if not words.language.head_last:
            return keys
        after_head = (spans.head + 1).clip(max=len(words.kind) - 1)
        is_phrase = (spans.end > spans.head + 2) & (words.kind[after_head] == LINKER) & (spans.start == spans.head)
        phrases = np.flatnonzero(is_phrase & (words.kind[spans.end - 1] == NOUN) & ~words.capitalised[spans.end - 1])
        start, end, head = spans.start[phrases], spans.end[phrases], spans.head[phrases]
        turned = self._extended(np.zeros(len(phrases), np.uint64), head + 1, end)
        turned = self._extended(turned, start, head + 1)
        found = np.flatnonzero(np.isin(turned, keys))
        found = found[~self._measures(words.base[head[found]])]
        keys = keys.copy()
        keys[phrases[found]] = turned[found]
        return keys

    def _measures(self, bases: Ints) -> Bools:
        """A tank of fuel is not a fuel tank."""
        lexicon = self._words.lexicon
        senses = (lexicon.senses(self._words.vocabulary[base]) for base in bases.tolist())
        files = ([lexicon.wordnet.synset(sense).lexicographer_file for sense in its_senses] for its_senses in senses)
        return np.array([_QUANTITIES in its_files for its_files in files], bool)

    def _extended(self, keys: Keys, start: Ints, end: Ints) -> Keys:
        for offset in range(int((end - start).max(initial=0))):
            live = np.flatnonzero(start + offset < end)
            text = self._in_phrase[start[live] + offset]
            keys[live] = keys[live] * self._scale[text] + self._hash[text]
        return keys


def _hash(text: str) -> int:
    value = 0
    for character in text[:100]:
        value = (value * _HASH_BASE + ord(character)) & 0xFFFFFFFFFFFFFFFF
    return value
