"""Numbers in figures. The point and the comma swap roles between languages, and writers do not always follow theirs."""

import re
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

NUMERAL = r"(?:\d{1,3}(?: \d{3})+(?!\d)|\d+)(?:[.,]\d+)*"
_MOST_CHARACTERS = 30

_EITHER_WAY = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_WELL_FORMED = {
    ".": re.compile(r"(?:[1-9]\d{0,2}(?:,\d{3})+|\d+)(?:\.\d+)?"),
    ",": re.compile(r"(?:[1-9]\d{0,2}(?:\.\d{3})+|\d+)(?:,\d+)?"),
}
_TELLING = {  # each starts at the sign, which is quicker to look for than a digit
    ".": re.compile(r"[.,](?<=\d.)(?:(?<=\.)\d\d?(?![.,]?\d)|(?<=,)\d{3},\d{3})"),
    ",": re.compile(r"[.,](?<=\d.)(?:(?<=,)\d\d?(?![.,]?\d|\])|(?<=\.)\d{3}\.\d{3})"),
}


class Numeral(NamedTuple):
    value: Decimal | None
    ambiguous: bool = False


def decimal_sign_in(text: str) -> str:
    """The sign that nearly all of a text's unmistakable numbers use: empty if it has none, both if they differ."""
    counts = {sign: len(pattern.findall(text)) for sign, pattern in _TELLING.items()}
    return "".join(sign for sign, count in counts.items() if count > 0.2 * sum(counts.values()))


@lru_cache(maxsize=1 << 14)
def read_numeral(figures: str, language_sign: str, document_signs: str = "") -> Numeral:
    """Only a number such as 1.234 can be read both ways. It has no value where its document and language disagree.

    >>> read_numeral("32,2", ","), read_numeral("1.234", ".", ",")
    (Numeral(value=Decimal('32.2'), ambiguous=False), Numeral(value=None, ambiguous=True))
    """
    figures = figures.replace(" ", "")
    signs = [sign for sign, pattern in _WELL_FORMED.items() if pattern.fullmatch(figures)]
    if not signs or len(figures) > _MOST_CHARACTERS:
        return Numeral(None)
    sign, ambiguous = signs[0], False
    if either := _EITHER_WAY.fullmatch(figures):
        if document_signs and language_sign not in document_signs:
            return Numeral(None, ambiguous=True)
        is_english_thousands = either[1] == "," and language_sign == "." and "," not in document_signs
        sign, ambiguous = language_sign, document_signs != language_sign and not is_english_thousands
    return Numeral(Decimal(figures.replace("," if sign == "." else ".", "").replace(",", ".")), ambiguous)
