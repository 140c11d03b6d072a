"""Candidate terms: noun phrases by part-of-speech pattern (Justeson and Katz 1995), grouped with their variants."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.analysis import Bools, Flag, Ints
from ontoloom.extractors.terms.acronyms import find_acronyms
from ontoloom.extractors.terms.words import DETERMINER, LETTERS, LINKER, NOUN, OTHER, POSSESSIVE, Words

MOST_WORDS = 7
_BITS_A_LETTER = 3
_HASH_BASE = 0x9E3779B97F4A7C15

Keys = NDArray[np.uint64]


@dataclass(frozen=True)
class Mentions:
    """Spans of words (the end is exclusive), sorted by candidate and then by position."""

    start: Ints
    end: Ints
    head: Ints
    candidate: Ints
    is_acronym: Bools
    """A short form that stands for its candidate."""
    keys: Keys
    """For each candidate, in rising order: a hash of what its variants share."""

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def bounds(self) -> Ints:
        return np.searchsorted(self.candidate, np.arange(len(self.keys) + 1))

    @cached_property
    def frequency(self) -> Ints:
        return np.diff(self.bounds)

    @cached_property
    def example(self) -> Ints:
        """For each candidate, its first mention that is written in full."""
        return np.lexsort((self.is_acronym, self.candidate))[self.bounds[:-1]]

    def of(self, candidate: int) -> slice:
        return slice(self.bounds[candidate], self.bounds[candidate + 1])

    def share(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """For each candidate, the mean of `values` over its mentions."""
        return np.bincount(self.candidate, values, len(self.keys)) / self.frequency

    def find(self, keys: Keys) -> Ints:
        """The candidate with each key, or -1."""
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[at] == keys, at, -1)


class Keyer:
    """Gives one key to the spellings of a term.

    The key is a polynomial hash of the term's base forms written without spaces, so "gear boxes", "gear-box" and
    "Gearbox" agree, and it can be computed for millions of spans at once. "Of", articles, possessives and "Ltd" are
    left out, and so are the endings by which modifiers agree.
    """

    def __init__(self, words: Words) -> None:
        language = words.language
        plain = [re.sub(r"[-‐‑.]", "", word.replace("’", "'")) for word in words.vocabulary]
        stems = [language.agreement.sub("", word) for word in plain] if language.agreement else []
        texts = ["", *plain, *stems]
        self._hash = np.array([_hash(text) for text in texts], np.uint64)
        self._scale = np.array([pow(_HASH_BASE, len(text), 1 << 64) for text in texts], np.uint64)
        silent = np.isin(words.kind, (DETERMINER, POSSESSIVE)) | words.of_vocabulary(language.genitives)[words.spelling]
        silent |= words.ends_company_name
        self._as_head = np.where(silent, 0, 1 + words.base)
        self._as_modifier = np.where(silent, 0, 1 + words.base + len(stems))

    def __call__(self, start: Ints, end: Ints, head: Ints) -> Keys:
        keys = np.zeros(len(start), np.uint64)
        for offset in range(int((end - start).max(initial=0))):
            live = np.flatnonzero(start + offset < end)
            at = start[live] + offset
            text = np.where(at == head[live], self._as_head[at], self._as_modifier[at])
            keys[live] = keys[live] * self._scale[text] + self._hash[text]
        return keys


def find_mentions(words: Words, keyer: Keyer, least_frequency: int = 1) -> Mentions:
    acronyms = find_acronyms(words)
    long_forms = np.array([(start, end) for _, start, end in acronyms], np.int64).reshape(-1, 2)
    spans = np.concatenate([_pattern_spans(words), entity_spans(words), long_forms, words.trusted])
    spans = spans[~words.ends_company_name[spans[:, 0]]]
    start, end = np.divmod(np.unique(spans[:, 0] * (len(words.corpus) + 1) + spans[:, 1]), len(words.corpus) + 1)
    head = heads(words, start, end)
    keys = keyer(start, end, head)

    is_acronym = np.zeros(len(keys), bool)
    if acronyms:
        short = np.array([word for word, _, _ in acronyms])
        short_keys = keyer(short, short + 1, short)
        first, after = long_forms.T
        long_keys = keyer(first, after, heads(words, first, after))
        order = np.argsort(short_keys)
        at = order[np.searchsorted(short_keys[order], keys).clip(max=len(order) - 1)]
        is_acronym = (short_keys[at] == keys) & (end - start == 1)
        keys = np.where(is_acronym, long_keys[at], keys)

    _, candidate, frequency = np.unique(keys, return_inverse=True, return_counts=True)
    frequency[candidate[np.isin(start, words.trusted[:, 0])]] += least_frequency
    kept = np.flatnonzero(frequency[candidate] >= least_frequency)
    kept = kept[np.argsort(candidate[kept], kind="stable")]
    distinct, candidate = np.unique(keys[kept], return_inverse=True)
    return Mentions(start[kept], end[kept], head[kept], candidate, is_acronym[kept], distinct)


def heads(words: Words, start: Ints, end: Ints) -> Ints:
    """The head of each span: of the nouns before any preposition, the last or the first, as the language has it."""
    head, is_open = start.copy(), np.ones(len(start), bool)
    for offset in range(int((end - start).max(initial=0))):
        live = np.flatnonzero(is_open & (start + offset < end))
        kind = words.kind[start[live] + offset]
        head[live[kind == NOUN]] = start[live[kind == NOUN]] + offset
        is_open[live[kind == LINKER if words.language.head_last else kind == NOUN]] = False
    return head


def entity_spans(words: Words) -> Ints:
    """(start, end) of the names that spaCy recognised, less a leading article and a trailing possessive."""
    corpus = words.corpus
    start = np.flatnonzero(corpus.has(Flag.STARTS_ENTITY) & (corpus.entity > 0))
    breaks = np.flatnonzero(
        np.append((corpus.entity == 0) | corpus.has(Flag.STARTS_ENTITY) | corpus.starts_sentence, True)
    )
    end = breaks[np.searchsorted(breaks, start, side="right")]
    start = start + ((words.kind[start] == DETERMINER) & (end - start > 1))
    end = end - ((words.kind[end - 1] == POSSESSIVE) & (end - start > 1))
    numbered = corpus.of_strings(lambda form: form[:1].isdigit())[corpus.form[end - 1]]
    stray = np.cumsum(
        corpus.of_strings(lambda form: not any(map(str.isalnum, form)) and form not in "&'’")[corpus.form]
    )
    whole = (
        (words.kind[start] != OTHER) & ((words.kind[end - 1] != OTHER) | numbered) & (stray[end - 1] == stray[start])
    )
    named = whole & words.capitalised[start] & (words.kind[end - 1] != LINKER) & (end - start <= 2 * MOST_WORDS)
    return np.stack([start[named], end[named]], axis=1)


def _pattern_spans(words: Words) -> Ints:
    """(start, end) of every span that matches, nested or not. Each sequence of classes is tried only once."""
    kind = np.append(words.kind, OTHER)
    continues = np.append(~words.corpus.starts_sentence, False) & (kind != OTHER)
    start = np.flatnonzero(kind != OTHER)
    sequence, spans = np.zeros(len(start), np.int64), []
    for length in range(1, MOST_WORDS + 1):
        sequence = sequence << _BITS_A_LETTER | kind[start + length - 1]
        distinct, which = np.unique(sequence, return_inverse=True)
        matches = np.array(
            [bool(words.language.term_pattern.fullmatch(_letters(code))) for code in distinct.tolist()], bool
        )
        spans.append(start[matches[which], None] + np.array([0, length]))
        longer = continues[start + length]
        start, sequence = start[longer], sequence[longer]
    return np.concatenate(spans)


def _letters(sequence: int) -> str:
    return "".join(LETTERS[int(digit)] for digit in f"{sequence:o}")


def _hash(text: str) -> int:
    value = 0
    for character in text[:100]:
        value = (value * _HASH_BASE + ord(character)) & 0xFFFFFFFFFFFFFFFF
    return value
