"""Where a term may stand: noun phrases by part-of-speech pattern (Justeson and Katz 1995), names and conjuncts."""

from typing import NamedTuple, Self

import numpy as np

from ontoloom.extractors.analysis import Bools, Flag, Ints, Pos
from ontoloom.extractors.arrays import walkable
from ontoloom.extractors.terms.words import (
    ADJECTIVE,
    DETERMINER,
    LETTERS,
    LINKER,
    NOUN,
    OTHER,
    PARTICIPLE,
    POSSESSIVE,
    Words,
)

MOST_WORDS = 7
_BITS_A_LETTER = 3
_MODIFIERS = (NOUN, ADJECTIVE, PARTICIPLE)


class Spans(NamedTuple):
    """Stretches of words; ends are exclusive.

    A gap is left out of the term: "onshore [and offshore] turbines". Most spans have an empty one.
    """

    start: Ints
    end: Ints
    head: Ints
    gap_start: Ints
    gap_end: Ints

    @classmethod
    def plain(cls, start: Ints, end: Ints, head: Ints) -> Self:
        return cls(start, end, head, end, end)

    def at(self, chosen: Ints | Bools) -> "Spans":
        return Spans(*(column[chosen] for column in self))


def with_heads(words: Words, bounds: Ints) -> Spans:
    """From (start, end) rows. The head is, of the nouns before any preposition, the last or the first."""
    start, end = bounds.T
    head, is_open = start.copy(), np.ones(len(start), bool)
    for offset in range(int((end - start).max(initial=0))):
        live = np.flatnonzero(is_open & (start + offset < end))
        kind = words.kind[start[live] + offset]
        head[live[kind == NOUN]] = start[live[kind == NOUN]] + offset
        is_preposition = (kind == LINKER) | ((words.corpus.pos[start[live] + offset] == Pos.ADP) & (offset > 0))
        is_open[live[is_preposition if words.language.head_last else kind == NOUN]] = False
    return Spans.plain(start, end, head)


def pattern_bounds(words: Words) -> Ints:
    """(start, end) of every span that matches, nested or not. Each sequence of classes is tried only once."""
    kind = np.append(words.kind, OTHER)
    continues = np.append(~words.corpus.starts_sentence, False) & (kind != OTHER)
    start = np.flatnonzero(kind != OTHER)
    sequence, bounds = np.zeros(len(start), np.int64), []
    for length in range(1, MOST_WORDS + 1):
        sequence = sequence << _BITS_A_LETTER | kind[start + length - 1]
        distinct, which = np.unique(sequence, return_inverse=True)
        letters = ("".join(LETTERS[int(digit)] for digit in f"{code:o}") for code in distinct.tolist())
        matches = np.fromiter(map(bool, map(words.language.term_pattern.fullmatch, letters)), bool, len(distinct))
        bounds.append(start[matches[which], None] + np.array([0, length]))
        longer = continues[start + length]
        start, sequence = start[longer], sequence[longer]
    return np.concatenate(bounds)


def entity_bounds(words: Words) -> Ints:
    """(start, end) of the names that spaCy recognised, less a leading article and a trailing possessive."""
    corpus = words.corpus
    start = np.flatnonzero(corpus.has(Flag.STARTS_ENTITY) & (corpus.entity > 0))
    interrupts = (corpus.entity == 0) | corpus.has(Flag.STARTS_ENTITY) | corpus.starts_sentence
    breaks = np.flatnonzero(np.append(interrupts, True))
    end = breaks[np.searchsorted(breaks, start, side="right")]
    start = start + ((words.kind[start] == DETERMINER) & (end - start > 1))
    end = end - ((words.kind[end - 1] == POSSESSIVE) & (end - start > 1))
    numbered = corpus.of_strings(lambda form: form[:1].isdigit())[corpus.form[end - 1]]
    is_stray = corpus.of_strings(lambda form: not any(map(str.isalnum, form)) and form not in "&'’")
    stray = np.cumsum(is_stray[corpus.form])
    whole = (words.kind[start] != OTHER) & ((words.kind[end - 1] != OTHER) | numbered)
    whole &= (stray[end - 1] == stray[start]) & (words.kind[end - 1] != LINKER)
    named = whole & words.capitalised[start] & (end - start <= 2 * MOST_WORDS)
    return np.stack([start[named], end[named]], axis=1)


def conjunct_spans(words: Words) -> Spans:
    """Terms that coordination has broken up: "onshore ... turbines", "rifiuti ... speciali"."""
    corpus, kind = words.corpus, words.kind
    is_conjunct = corpus.of_strings(("conj", "cj").__contains__)[corpus.relation] & np.isin(kind, _MODIFIERS)
    lists: dict[int, list[int]] = {}
    for word in np.flatnonzero(is_conjunct & (corpus.head < np.arange(len(corpus)))).tolist():
        before = int(corpus.head[word])
        before = int(corpus.head[before]) if corpus.pos[before] == Pos.CCONJ else before  # German hangs it there
        if before < word:
            lists[word] = [*lists.pop(before, [before]), word]
    rows, kinds, joins = [], walkable(kind), walkable(np.isin(corpus.pos, (Pos.CCONJ, Pos.PUNCT)))
    for members in lists.values():
        first, last, noun = members[0], members[-1], int(corpus.head[members[0]])
        if kinds[noun] != NOUN or kinds[first] not in _MODIFIERS or len(members) > 4 or words.capitalised[last]:
            continue
        if not all(joins[word] or word in members for word in range(first, last)):
            continue
        if words.language.head_last and 0 < noun - last < 4 and all(one in _MODIFIERS for one in kinds[last:noun]):
            rows += [(member, noun + 1, noun, member + 1, last + 1) for member in members[:-1]]
        elif not words.language.head_last and noun == first - 1 and (kind[members] != NOUN).all():
            rows += [(noun, member + 1, noun, first, member) for member in members[1:]]
    return Spans(*np.array(rows, np.int64).reshape(-1, 5).T)
