"""The names and symbols of units, currencies and powers of ten, from Unicode's CLDR."""

import re
from collections import defaultdict
from typing import NamedTuple

from babel import Locale

from ontoloom.extractors.languages import language
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.values.patterns import WORD_END, any_of

_DIMENSIONS = frozenset(
    {"acceleration", "angle", "area", "concentr", "digital", "duration", "electric", "energy", "force", "frequency"}
    | {"length", "mass", "power", "pressure", "speed", "temperature", "torque", "volume"}
)
_ORDINARY_WORDS = frozenset(
    {"item", "part", "point", "drop", "pinch", "cup", "chain", "rod", "stone", "grain", "quarter", "night", "generic"}
    | {"slug", "sun", "fun", "light-speed", "revolution", "g-force", "year-person", "month-person"}
    | {"week-person", "day-person", "karat", "foodcalorie", "ofglucose", "ofhg", "coulomb", "farad"}
)
"""Units whose names or symbols mostly mean something else."""
_WORDLIKE_SYMBOLS = frozenset({"in", "a", "c", "ch", "dec", "au", "pc", "ac", "CD", "Da"})
_PREFIXES = {"m": "milli", "k": "kilo", "M": "mega", "G": "giga", "T": "tera"}
_PREFIXED = {"W": "watt", "Wh": "watt-hour", "V": "volt", "VA": "volt-ampere", "J": "joule", "N": "newton"}
_PREFIXED |= {"Nm": "newton-meter", "Pa": "pascal", "Hz": "hertz", "A": "ampere"}
_SYMBOLS = {"h": "hour", "s": "second", "°": "degree", "ºC": "celsius", "rpm": "revolution-per-minute", "dB": "decibel"}
_LONGEST_NAME = 5
_WORD = re.compile(r"[^\W\d_]+(?:[23²³](?!\d))?|[^\w\s]")


class Unit(NamedTuple):
    name: str = ""
    """As CLDR identifies it: `megawatt`, `meter-per-second`."""
    currency: str = ""
    """Both are empty for a name with several meanings, such as "pounds"."""


class Units:
    def __init__(self, language_code: str) -> None:
        locale, words = Locale(language_code), cues(language_code)
        self.scales = _scale_names(locale) | words.scales
        self.currency_signs = {sign: code for code, sign in Locale("en").currency_symbols.items() if code != "XXX"}
        self.currency_signs = {sign: code for sign, code in self.currency_signs.items() if not sign.isalpha()}
        self.currency_signs |= {"US$": "USD"} | {code: code for code in _currencies_with_own_signs()}
        self._symbols = {sign: Unit(currency=code) for sign, code in self.currency_signs.items()}
        self._names: dict[str, Unit] = {}
        for source in dict.fromkeys(("en", "en_GB", language_code)):
            self._add_units(Locale.parse(source), with_names=source.startswith(language_code))
        for symbol, name in _PREFIXED.items():
            for letter, prefix in _PREFIXES.items():
                self._symbols[letter + symbol] = Unit(prefix + name)
                self._names.setdefault(_plain(prefix + name), Unit(prefix + name))
                self._names.setdefault(_plain(f"{prefix}{name}s"), Unit(prefix + name))
        self._symbols |= {symbol: Unit(name) for symbol, name in _SYMBOLS.items()}
        self._add_currencies(locale)
        self._names |= {_plain(name): Unit(unit) for name, unit in words.units.items()}
        self._names |= {_plain(name): Unit(currency=code) for name, code in words.currencies.items()}
        self._per = re.compile(rf" ?/ ?| {any_of(words.per)}(?:{WORD_END} |(?<=')(?=\w))")

    def is_unit(self, word: str) -> bool:
        return word in self._symbols or bool(self._names.get(word.lower(), Unit()).name)

    def at(self, text: str, start: int) -> tuple[Unit, int] | None:
        """The unit that is written from `start` on, with its denominator if it has one, and where it ends."""
        if (found := self._simple(text, start)) is None:
            return None
        unit, end = found
        if (per := self._per.match(text, end)) and (below := self._simple(text, per.end())) and below[0].name:
            return Unit(f"{unit.name}-per-{below[0].name}".lstrip("-"), unit.currency), below[1]
        return found

    def _simple(self, text: str, start: int) -> tuple[Unit, int] | None:
        ends = [word.end() for word in _WORD.finditer(text, start, start + 60)][:_LONGEST_NAME]
        for end in reversed(ends):
            written = text[start:end]
            unit = self._symbols.get(written) or self._names.get(_plain(written))
            if unit is not None and not text[end : end + 1].isalnum() and written[-1] not in "-.":
                return unit, end
        return None

    def _add_currencies(self, locale: Locale) -> None:
        """ "Kuwaiti dinars" has a code. "Dinars" is money, but no one can say which."""
        by_noun: defaultdict[str, set[str]] = defaultdict(set)
        for code, names in locale._data["currency_names_plural"].items():  # Babel has no public listing of these
            for name in map(_plain, names.values()):
                if " " in name and not code.startswith("X"):
                    self._names[name] = Unit(currency=code)
                    if len(words := name.split()) == 2:
                        by_noun[words[language(locale.language).head_last]].add(code)
        self._names |= {noun: Unit() for noun, codes in by_noun.items() if len(codes) > 1}

    def _add_units(self, locale: Locale, *, with_names: bool) -> None:
        for identifier, widths in locale._data["unit_patterns"].items():  # nor of these
            dimension, _, name = identifier.partition("-")
            if dimension not in _DIMENSIONS or name in _ORDINARY_WORDS or name.endswith("-jp"):
                continue
            for width in ("long", "short") if with_names else ("short",):
                for pattern in dict(widths.get(width, {})).values():
                    if isinstance(pattern, str) and pattern.startswith("{0}"):
                        written = " ".join(pattern[3:].split()).rstrip(".")
                        if width == "long" and len(written) > 2:
                            self._names.setdefault(_plain(written), Unit(name))
                        elif written not in _WORDLIKE_SYMBOLS:
                            for symbol in (written, written.translate(str.maketrans("²³", "23"))):
                                self._symbols.setdefault(symbol, Unit(name))


def _plain(name: str) -> str:
    return name.lower().replace("-", " ").replace(".", "")


def _currencies_with_own_signs() -> list[str]:
    """The widely traded ones. The other codes include words such as ALL and TOP."""
    return [code for code, sign in Locale("en").currency_symbols.items() if sign != code] + ["CHF", "DKK", "NOK", "SEK"]


def _scale_names(locale: Locale) -> dict[str, int]:
    names = {}
    for patterns in locale.compact_decimal_formats["long"].values():
        for magnitude, pattern in patterns.items():
            if match := re.fullmatch(r"0\s+(\D+)", pattern.pattern):
                names[" ".join(match[1].lower().split())] = len(magnitude) - 1
    return names
