"""Calendar dates. Only one that states its year has a value, so nothing depends on the day of the build."""

import datetime
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import Literal

from babel import Locale

from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.values.patterns import WORD_END, WORD_START, any_of

YEAR = r"(?:1[5-9]\d\d|20\d\d|2100)"
_IN_FIGURES, _LETTERS = re.compile(r"\d[./-]\d\d?[./-]\d"), re.compile(r"[^\W\d_]+")


@dataclass(frozen=True, slots=True)
class Date:
    first_day: datetime.date | None
    """None where the text leaves out the year, or gives a day that the calendar lacks."""
    precision: Literal["day", "month", "year"]
    ambiguous: bool = False
    """The day and the month could be either way round, so only the year is given."""


@cache
def calendar_words(language_code: str) -> frozenset[str]:
    """The months and weekdays, in lower case."""
    locale = Locale(language_code)
    return frozenset(
        name.lower() for names in (locale.months, locale.days) for name in names["format"]["wide"].values()
    )


class DateReader:
    def __init__(self, language_code: str) -> None:
        locale, words = Locale(language_code), cues(language_code)
        self._day_first = words.day_first
        self._months = {
            name.lower().rstrip("."): number
            for width in ("wide", "abbreviated")
            for number, name in locale.months["format"][width].items()
        }
        self._months |= {name[:4]: number for name, number in self._months.items() if name.startswith("sept")}
        month, joint = rf"(?P<month>{any_of(self._months)}){WORD_END}\.?", any_of(words.within_dates)
        day, year = rf"(?P<day>[0-3]?\d)(?: ?{joint})?", rf"(?:,? (?:{joint} )?(?P<year>\d{{4}}))"
        self._patterns = [
            re.compile(rf"{WORD_START}(?<!\d[.,/]){pattern}{WORD_END}(?![.,/]\d)", re.IGNORECASE)
            for pattern in (
                r"(?P<year>\d{4})-(?P<month>\d\d)-(?P<day>\d\d)",
                r"(?P<either>\d\d?)(?P<sign>[./-])(?P<other>\d\d?)(?P=sign)(?P<year>\d{4})",
                rf"{day} (?:{joint} )?{month}{year}?",
                rf"{month} {day}{WORD_END}{year}?",
                rf"{month}{year}",
            )
        ]

    def find(self, text: str) -> Iterator[tuple[int, int, Date]]:
        """Each date with its start and end, the most explicit kinds first. A bare year needs more context."""
        if _IN_FIGURES.search(text) is None and self._months.keys().isdisjoint(_LETTERS.findall(text.lower())):
            return
        for pattern in self._patterns:
            for match in pattern.finditer(text):
                yield match.start(), match.end(), self._read(match.groupdict())

    def _read(self, parts: dict[str, str]) -> Date:
        if "either" in parts:
            day, month = int(parts["either"]), int(parts["other"])
            if month > 12:
                day, month = month, day
            elif day <= 12 and day != month and not self._day_first:
                return Date(_day(parts["year"], 1, 1), "year", ambiguous=True)
            return Date(_day(parts["year"], month, day), "day")
        month = int(parts["month"]) if parts["month"].isdecimal() else self._months.get(parts["month"].lower(), 0)
        return Date(_day(parts["year"], month, int(parts.get("day", 1))), "day" if "day" in parts else "month")


def _day(year: str | None, month: int, day: int) -> datetime.date | None:
    try:
        return datetime.date(int(year or 0), month, day)
    except ValueError:
        return None
