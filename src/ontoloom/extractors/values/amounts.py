"""Amounts: a number or a range, with its power of ten and its unit or currency."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal

from babel.numbers import get_decimal_symbol

from ontoloom.extractors.languages import language
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.values.numerals import NUMERAL, read_numeral
from ontoloom.extractors.values.patterns import WORD_END, WORD_START, any_of
from ontoloom.extractors.values.units import Unit, Units

_AFTER_A_CURRENCY = {"k": 3, "m": 6, "b": 9}  # "$5m" is money; "5m" is a length


@dataclass(frozen=True, slots=True)
class Amount:
    """A range or a bound has `least` or `most` in place of `value`."""

    value: Decimal | None = None
    least: Decimal | None = None
    most: Decimal | None = None
    unit: str = ""
    currency: str = ""
    approximate: bool = False
    ambiguous: bool = False
    """The figures or the unit can be read in another way."""

    @property
    def is_bare(self) -> bool:
        return not (self.unit or self.currency)


class AmountReader:
    def __init__(self, language_code: str) -> None:
        self._cues = words = cues(language_code)
        self.units = Units(language_code)
        self._decimal_sign = get_decimal_symbol(language_code)
        sign, scale = any_of(self.units.currency_signs), any_of([*self.units.scales])
        hedges = any_of(words.approximately | words.at_least | words.at_most | words.between)
        self._amount = re.compile(
            rf"(?:{WORD_START}(?P<hedge>(?i:{hedges}))\.? ?)?(?:{WORD_START}(?P<currency>{sign}) ?|(?<![\w.,/:^-]))"
            rf"(?P<minus>[-−])?(?P<figures>{NUMERAL})"
        )
        self._scale = re.compile(rf"[ -]?(?i:({scale})){WORD_END}(?:\.(?= [^\W\d]))?")
        self._letter = re.compile(rf"(?i:({any_of(_AFTER_A_CURRENCY)})){WORD_END}")
        joints = any_of(words.up_to | words.conjunctions)
        self._second = re.compile(rf"(?: ?[-–] ?| (?P<joint>{joints}) )(?:{sign} ?)?(?P<figures>{NUMERAL})")
        self._or_more = re.compile(rf" {any_of(words.or_more)}{WORD_END}")
        self._linker = re.compile(rf" {any_of(language(language_code).genitives)}(?: |(?<=['’]))")

    def find(self, text: str, document_signs: str = "", *, ranges: bool = True) -> Iterator[tuple[int, int, Amount]]:
        """Each amount with its start and end. `document_signs` are the decimal signs that the whole document uses."""
        position = 0
        while match := self._amount.search(text, position):
            position, amount = self._read(text, match, document_signs, ranges)
            if amount is None and ranges:
                position, amount = self._read(text, match, document_signs, ranges=False)
            if amount:
                yield match.start(), position, amount

    def _read(self, text: str, match: re.Match[str], document_signs: str, ranges: bool) -> tuple[int, Amount | None]:
        hedge, is_money = (match["hedge"] or "").lower(), bool(match["currency"])
        numerals = [read_numeral(match["figures"], self._decimal_sign, document_signs)]
        power, end = self._power(text, match.end(), is_money)
        powers = [power]
        second = self._second.match(text, end) if ranges else None
        if second and (second["joint"] in self._cues.conjunctions) == (hedge in self._cues.between):
            numerals.append(read_numeral(second["figures"], self._decimal_sign, document_signs))
            last_power, end = self._power(text, second.end(), is_money)
            powers = [power or last_power, last_power]
        unit, end = self._unit(text, end, after_scale=any(powers))
        if re.match(r"\w|-\w|[/:^×*]\d| \d+/\d| ?[x×] ?10", text[end : end + 6]):  # a code, fraction, time or formula
            return end, None
        ambiguous = any(numeral.ambiguous for numeral in numerals) or unit == Unit()
        name, currency = unit or Unit()
        currency = self.units.currency_signs[match["currency"]] if is_money and not currency else currency
        numbers = [
            numeral.value.scaleb(power)
            for numeral, power in zip(numerals, powers, strict=True)
            if numeral.value is not None
        ]
        if len(numbers) < len(numerals):
            return end, Amount(unit=name, currency=currency, ambiguous=True) if ambiguous else None
        if match["minus"]:
            numbers[0] = -numbers[0]
        if numbers != sorted(numbers):
            return end, None
        if len(numbers) == 1 and (more := self._or_more.match(text, end)):
            return more.end(), Amount(least=numbers[0], unit=name, currency=currency, ambiguous=ambiguous)
        value, least, most = self._bounds(numbers, hedge)
        return end, Amount(value, least, most, name, currency, hedge in self._cues.approximately, ambiguous)

    def _bounds(self, numbers: list[Decimal], hedge: str) -> tuple[Decimal | None, Decimal | None, Decimal | None]:
        if len(numbers) == 2:
            return None, numbers[0], numbers[1]
        if hedge in self._cues.at_least:
            return None, numbers[0], None
        return (None, None, numbers[0]) if hedge in self._cues.at_most else (numbers[0], None, None)

    def _power(self, text: str, start: int, is_money: bool) -> tuple[int, int]:
        if is_money and (letter := self._letter.match(text, start)):
            return _AFTER_A_CURRENCY[letter[1].lower()], letter.end()
        power = 0
        while scale := self._scale.match(text, start):
            power, start = power + self.units.scales.get(scale[1].lower(), 0), scale.end()
        return power, start

    def _unit(self, text: str, start: int, *, after_scale: bool) -> tuple[Unit | None, int]:
        linker = self._linker.match(text, start) if after_scale else None  # "miliardi di euro"
        first = linker.end() if linker else start + (text[start : start + 1] in (" ", "-"))
        return self.units.at(text, first) or (None, start)
