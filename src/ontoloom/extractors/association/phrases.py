"""Where a word or a term occurs, in any inflection or letter case, with hyphens or with spaces.

The phrase is not tokenised. Each word of the corpus takes up a stretch of it instead, so "wind turbine" can be one
word or two, and "dell'energia" or "don't" are cut wherever the parser cut them.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ontoloom.extractors.analysis import Bools, Flag, Ints
from ontoloom.extractors.association.headwords import LONGEST_SURE_ACRONYM, Headwords, fold
from ontoloom.extractors.association.inflections import lemmas_of, plurals_of, uses_of
from ontoloom.extractors.corpus import Corpus

_MOST_PARTS_A_WORD = 5  # "state-of-the-art" has four


@dataclass(frozen=True, slots=True)
class Occurrence:
    start: int
    end: int
    """Positions of words in the corpus; the end is exclusive."""


def find_phrase(corpus: Corpus, phrase: str) -> list[Occurrence]:
    """Every occurrence, in the order of the text. A hyphenated word that holds the phrase counts, whole."""
    starts, ends = locate(Headwords(corpus), phrase, within_compounds=True)
    return list(map(Occurrence, starts.tolist(), ends.tolist()))


def locate(headwords: Headwords, phrase: str, *, within_compounds: bool) -> tuple[Ints, Ints]:
    """The first word of each occurrence, and the word after its last."""
    corpus, query = headwords.corpus, " ".join(fold(phrase).split())
    if not query or not len(corpus):
        return np.empty(0, np.int64), np.empty(0, np.int64)
    # For each offset in the query: the runs of words that match it so far, as rows of start and end.
    reached: defaultdict[int, list[Ints]] = defaultdict(list)
    for offset in range(len(query)):
        if offset and offset not in reached:
            continue
        for after, matches in _steps(headwords, query, offset, within_compounds):
            if offset:
                runs = np.concatenate(reached[offset])
                runs = runs[runs[:, 1] < len(corpus)]
                runs = runs[matches[runs[:, 1]] & ~corpus.starts_sentence[runs[:, 1]]] + (0, 1)
            else:
                runs = np.flatnonzero(matches)[:, None] + (0, 1)
            if len(runs):
                reached[after].append(runs)
    runs = np.concatenate([np.empty((0, 2), np.int64), *reached[len(query)]])
    runs = runs[np.lexsort((-runs[:, 1], runs[:, 0]))]
    runs = _with_acronyms(corpus, phrase, runs[np.diff(runs[:, 0], prepend=-1) != 0])
    return runs[:, 0], runs[:, 1]


def _steps(headwords: Headwords, query: str, offset: int, within_compounds: bool) -> Iterator[tuple[int, Bools]]:
    """Each offset that one more word can lead to, with the words of the corpus that do."""
    opens_word = offset == 0 or query[offset - 1] == " "
    for end in range(offset + 1, len(query) + 1):
        key, closes_word = query[offset:end], query[end : end + 1] in ("", " ")
        if key.count(" ") == _MOST_PARTS_A_WORD:
            break
        if closes_word and (opens_word or query[offset - 1] == "'"):
            matches = uses_of(headwords, key)
            if within_compounds and (offset == 0 or end == len(query)):
                matches |= _compounds_with(headwords, key, matches, offset == 0, end == len(query))
            yield min(end + 1, len(query)), matches
        elif key in headwords.ids and (closes_word or not query[offset:].partition(" ")[0].isalpha()):
            matches = headwords.form == headwords.ids[key]
            if closes_word:
                yield min(end + 1, len(query)), matches
            else:
                yield end, matches & ~headwords.corpus.has(Flag.SPACE_AFTER)


def _compounds_with(headwords: Headwords, key: str, uses: Bools, more_before: bool, more_after: bool) -> Bools:
    """The hyphenated words that hold some form of the key, with other parts only where they are allowed."""
    lemmas = lemmas_of(headwords, key)
    forms = {headwords.keys[form] for form in np.unique(headwords.form[uses]).tolist()}
    forms = {form for form in forms if form.count(" ") == key.count(" ")} | lemmas | plurals_of(headwords, lemmas)
    compounds = [f"^ {other} $" for other in headwords.keys if " " in other]
    parts = [f"{'' if more_before else '^'} {form} {'' if more_after else '$'}" for form in forms]
    holding = (compound[2:-2] for part in parts for compound in compounds if part in compound)
    return headwords.among(holding).take(headwords.form)


def _with_acronyms(corpus: Corpus, phrase: str, runs: Ints) -> Ints:
    """The runs that have the capitals of each acronym in the phrase: "US" is not "us", but "WIND" is "wind"."""
    typed = phrase.replace("-", " ").split()
    if len(typed) > 1 and phrase.isupper():
        return runs
    for letters in (word.removesuffix("s") for word in typed):
        if len(letters) > 1 and letters.isupper():
            has_capitals = np.array([letters in corpus.text(start, end) for start, end in runs.tolist()], bool)
            sentences = (corpus.sentence_at(sentence).text for sentence in corpus.sentence[runs[has_capitals, 0]])
            if len(letters) <= LONGEST_SURE_ACRONYM or any(_stands_out(letters, text) for text in sentences):
                runs = runs[has_capitals]
    return runs


def _stands_out(letters: str, sentence: str) -> bool:
    """Whether the capitals are the word's own, rather than a heading's."""
    before, _, after = sentence.partition(letters)
    neighbours = before.split()[-1:] + after.split()[:1]
    return any(map(str.islower, neighbours)) and not any(map(str.isupper, neighbours))
