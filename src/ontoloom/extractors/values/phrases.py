"""The value of a phrase in the corpus: which of the numbers around its head, if any, says what the phrase is."""

import datetime
import re
from dataclasses import replace
from enum import Enum, auto
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import numpy as np
from text_to_num import text2num

from ontoloom.extractors.analysis import Flag, Pos
from ontoloom.extractors.arrays import walkable
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.syntax import NOUNS, Syntax
from ontoloom.extractors.values.amounts import Amount, AmountReader
from ontoloom.extractors.values.dates import YEAR, Date, DateReader
from ontoloom.extractors.values.numerals import decimal_sign_in

_REACH = 5  # words on either side of a phrase: parsers often cut a date or an amount in two
_YEAR = re.compile(rf"(?:[^\W\d]+-)?({YEAR})")
_YEARS = re.compile(rf"{YEAR}(?:s|[-–/]\d\d(?:\d\d)?)")


class Use(Enum):
    ITSELF = auto()
    """The phrase is the value: "14 MW", "March 2020"."""
    COUNT = auto()
    """It counts the phrase's noun: "60 turbines"."""
    MEASURE = auto()
    """It follows the noun and "of": "a depth of 30 metres"."""
    REFERENCE = auto()
    """There is no value: "Figure 4.12"."""


class Reading(NamedTuple):
    value: Amount | Date | None
    use: Use
    start: int
    end: int
    """The words that state the value; the end is exclusive."""


@cache
def load_notation(language_code: str) -> tuple[AmountReader, DateReader]:
    return AmountReader(language_code), DateReader(language_code)


class Values:
    def __init__(self, syntax: Syntax) -> None:
        self._syntax, corpus = syntax, syntax.corpus
        self._language, self._cues = corpus.language, cues(corpus.language.code)
        self._amounts, self._dates = load_notation(corpus.language.code)
        figures = corpus.of_strings(lambda form: any(map(str.isdigit, form)))[corpus.form]
        self._numbers_before = walkable(np.append(0, np.cumsum(figures | (corpus.pos == Pos.NUM))))
        self._is_spelt_out = walkable((corpus.pos == Pos.NUM) & ~figures)
        self._spaced = walkable(corpus.has(Flag.SPACE_AFTER))
        self._decimal_signs = cache(lambda document: decimal_sign_in(corpus.texts[document]))

    def of(self, head: int, start: int, end: int, *, is_time: bool = False) -> Reading | None:
        """`is_time` says that the phrase tells when, so that 2020 is a year."""
        sentence = self._syntax.sentence_of(head)
        near = range(max(sentence.start, start - _REACH), min(sentence.stop, end + _REACH))
        if self._numbers_before[min(near.stop, max(end, head + 2))] == self._numbers_before[max(near.start, start - 2)]:
            return None
        for word in (head - 1, head):
            if word in near and word + 1 in near and self._is_reference(word):
                return Reading(None, Use.REFERENCE, word, word + 2)
        first_of_list = self._syntax.head[head] - 1  # "Articles 2 and 3"
        if (
            self._syntax.form[head][0].isdigit()
            and sentence.start <= first_of_list < head
            and self._is_reference(first_of_list)
        ):
            return Reading(None, Use.REFERENCE, first_of_list, head + 1)
        text, owners = self._in_figures(near)
        for first, after, date in self._dates.find(text):
            if owners[first] <= head <= owners[after - 1] or (is_time and head < owners[first] < end):
                return Reading(date, Use.ITSELF, owners[first], owners[after - 1] + 1)
        phrase = range(start, end)
        for amount, words in self._amounts_at(text, owners, head, phrase):
            if reading := self._of_amount(amount, words, head, phrase, is_time):
                return reading
        return self._year(head) if is_time else None

    def _amounts_at(
        self, text: str, owners: list[int], head: int, phrase: range, ranges: bool = True
    ) -> list[tuple[Amount, range]]:
        """In "rose from 5 to 8 tonnes" each number fills a role of its own, and they make no range."""
        found = []
        for first, after, amount in self._amounts.find(
            text, self._decimal_signs(self._syntax.document(head)), ranges=ranges
        ):
            words = range(owners[first], owners[after - 1] + 1)
            if head in words or (words.start in phrase and words[-1] in phrase):
                numbers = [word for word in words if self._numbers_before[word + 1] > self._numbers_before[word]]
                is_range = amount.least is not None and amount.most is not None
                if is_range and not all(word in phrase for word in numbers):
                    return self._amounts_at(text, owners, head, phrase, ranges=False)
                found.append((amount, words))
        return found

    def _is_reference(self, word: int) -> bool:
        return self._syntax.plain[word] in self._cues.references and self._syntax.form[word + 1][0].isdigit()

    def _of_amount(self, amount: Amount, words: range, head: int, phrase: range, is_time: bool) -> Reading | None:
        syntax, before = self._syntax, self._syntax.before(words.start)
        years = [date for word in words if (date := self._year(word))]
        if amount.is_bare and years and (head >= words.stop or syntax.pos[head] not in NOUNS or is_time):
            if head >= words.stop:  # "the 2020 budget"
                return None
            if is_time or before in self._cues.before_years or len(years) > 1:
                is_exact = len(years) == 1 and amount.value is not None
                return years[0] if is_exact else Reading(Date(None, "year"), Use.ITSELF, words.start, words.stop)
            amount = replace(amount, ambiguous=True)
        follows_noun = bool(before) and syntax.pos[words.start - 1] in NOUNS and syntax.form[words.start][0].isdigit()
        if amount.is_bare and (
            (follows_noun and head <= words.start) or before in ("[", "(") or before in self._cues.references
        ):
            return None
        if head in words or (syntax.pos[head] not in NOUNS and not amount.is_bare):
            is_pronoun = amount.value == 1 and len(words) == 1 and not syntax.form[head].isdigit()  # "the one"
            is_doubtful = amount.is_bare and (is_time or is_pronoun)
            return None if is_doubtful else Reading(amount, Use.ITSELF, words.start, words.stop)
        if head >= words.stop and amount.is_bare and any(syntax.head[word] == head for word in words):
            is_whole = all(number is None or number % 1 == 0 for number in (amount.value, amount.least, amount.most))
            counts = is_whole and not amount.ambiguous and (syntax.is_plural[head] or amount.value == 1)
            return Reading(amount, Use.COUNT, words.start, words.stop) if counts else None
        if words == range(head + 2, phrase.stop) and before in self._language.genitives and not years:
            return Reading(amount, Use.MEASURE, words.start, words.stop)
        return None

    def _year(self, word: int) -> Reading | None:
        form = self._syntax.form[word]
        if year := _YEAR.fullmatch(form):
            return Reading(Date(datetime.date(int(year[1]), 1, 1), "year"), Use.ITSELF, word, word + 1)
        return Reading(Date(None, "year"), Use.ITSELF, word, word + 1) if _YEARS.fullmatch(form) else None

    def _in_figures(self, words: range) -> tuple[str, list[int]]:
        """The words as one text with "twelve" written 12, and the word that each of its characters comes from."""
        syntax, scales = self._syntax, self._amounts.units.scales
        text, owners = "", []
        for is_spelt_out, group in groupby(words, self._is_spelt_out.__getitem__):
            run = list(group)
            if is_spelt_out and syntax.plain[run[0]] not in scales:
                spelt = run[: 1 + max(at for at, word in enumerate(run) if syntax.plain[word] not in scales)]
                if figures := _figures(" ".join(syntax.plain[word] for word in spelt), self._language.code):
                    text += f"{figures} "
                    owners += [spelt[0]] * len(figures) + [spelt[-1]]
                    run = run[len(spelt) :]
            for word in run:
                written = syntax.form[word] + " " * self._spaced[word]
                text += written
                owners += [word] * len(written)
        return text, owners


@lru_cache(maxsize=4096)
def _figures(spelt_out: str, language_code: str) -> str:
    try:
        return str(text2num(spelt_out, language_code))
    except ValueError:
        return ""
