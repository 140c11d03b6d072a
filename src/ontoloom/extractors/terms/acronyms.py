"""Acronyms that the text defines: "tip speed ratio (TSR)" or "TSR (tip speed ratio)" (Schwartz and Hearst 2003)."""

from collections import Counter, defaultdict

import numpy as np

from ontoloom.extractors.analysis import Bools, Ints, Pos
from ontoloom.extractors.terms.words import ADJECTIVE, LINKER, NOUN, PARTICIPLE, Words

_MOST_WORDS = 10
_EVERYDAY = 3.5  # on Zipf's scale
_SHARE_THAT_SPELL_IT_OUT = 0.25


def find_acronyms(words: Words) -> list[tuple[int, int, int]]:
    """(a use of the short form, start and end of its long form), once for each short form.

    A short form that is defined in different ways takes the commonest definition, or none in a tie.
    """
    corpus = words.corpus
    short = corpus.of_strings(_looks_short)[corpus.form]
    opens, closes = (corpus.of_strings(bracket.__eq__)[corpus.form] for bracket in "()")
    definitions: defaultdict[int, list[tuple[int, int, int]]] = defaultdict(list)
    for word in (np.flatnonzero(short[1:-1] & opens[:-2] & closes[2:]) + 1).tolist():
        first = max(corpus.sentence_bounds[corpus.sentence[word]], word - 1 - _MOST_WORDS)
        if (start := _long_form_start(words, word, first, word - 1)) is not None:
            definitions[words.base[word]].append((word, start, word - 1))
    for word in np.flatnonzero(short[:-1] & opens[1:]).tolist():
        after = np.flatnonzero(closes[word : word + _MOST_WORDS + 3])
        if len(after) and _long_form_start(words, word, word + 2, word + after[0]) == word + 2:
            definitions[words.base[word]].append((word, word + 2, word + after[0]))

    chosen = []
    for found in definitions.values():
        spelt = [
            "".join(words.vocabulary[base] for base in words.base[start:end]).replace("-", "")
            for _, start, end in found
        ]
        (best, count), *others = Counter(spelt).most_common(2)
        if not others or others[0][1] < count:
            chosen.append(found[spelt.index(best)])
    return chosen


def is_everyday(words: Words, short: int, start: int, end: int) -> bool:
    """Whether general language has another use for these letters than the one defined: "OIL", "FEB", "MP"."""
    letters, senses = words.vocabulary[words.base[short]], words.lexicon.senses
    is_their_meaning = set(senses(letters)) & set(senses(words.corpus.text(start, end)))
    return words.zipf(letters) >= _EVERYDAY and not is_their_meaning


def mean_the_long_form(words: Words, uses: Ints, long_forms: Ints) -> Bools:
    """For each use of an everyday short form. Its capitals must say so, and its document or enough others."""
    corpus = words.corpus
    is_short = np.array([_looks_short(corpus.strings[form]) for form in corpus.form[uses].tolist()], bool)
    using, spelling_out = (corpus.sentence_document[corpus.sentence[at]] for at in (uses, long_forms))
    documents = np.unique(using[is_short])
    is_usual = np.isin(documents, spelling_out).sum() >= _SHARE_THAT_SPELL_IT_OUT * len(documents)
    is_listed = np.isin(long_forms, words.trusted[:, 0]).any()
    return np.asarray(is_short & (is_usual | is_listed | np.isin(using, spelling_out)))


def _looks_short(form: str) -> bool:
    capitals = sum(map(str.isupper, form))
    return 2 <= len(form) <= 10 and form[0].isalpha() and (capitals >= 2 or (capitals == 1 and form[0].islower()))


def _long_form_start(words: Words, short: int, first: int, end: int) -> int | None:
    """Where, from `first` on, the words ending at `end` start to spell out the short form."""
    corpus = words.corpus
    if end <= first or words.kind[end - 1] not in (NOUN, ADJECTIVE, PARTICIPLE):
        return None
    form = corpus.strings[corpus.form[short]]
    letters = "".join(filter(str.isalnum, form.removesuffix("s").lower()))
    fitting = []
    for start in range(end - 1, first - 1, -1):
        if corpus.pos[start] == Pos.PUNCT or corpus.sentence[start] != corpus.sentence[short]:
            break
        text = corpus.text(start, end).lower()
        if (
            corpus.is_content[start]
            and words.kind[start] != LINKER
            and text[0] == letters[0]
            and len(text) > len(letters) + 2
        ):
            parts = [corpus.text(at, at + 1).lower() for at in range(start, end) if corpus.is_content[at]]
            initials = "".join(part[:1] for whole in parts for part in whole.split("-"))
            if initials == letters:
                return start
            mostly_initials = sum(letter in letters for letter in initials) >= max(
                len(initials) - 1, min(2, len(initials))
            )
            if _is_subsequence(letters, text) and mostly_initials and len(initials) <= len(letters) + 1:
                fitting.append(start)
    return fitting[0] if fitting else None


def _is_subsequence(letters: str, text: str) -> bool:
    rest = iter(text)
    return all(letter in rest for letter in letters)
