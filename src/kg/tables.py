"""Rows as delimited text that stays text in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def plain(value: Any) -> str:
    return "; ".join(value) if isinstance(value, list | tuple) else "" if value is None else str(value)


def write_delimited(output: TextIO, rows: Iterable[Sequence[Any]], delimiter: str) -> None:
    csv.writer(output, delimiter=delimiter, lineterminator="\n").writerows(map(_cell, row) for row in rows)


def _cell(value: Any) -> str:
    text = plain(value)
    return "'" + text if text.startswith(_FORMULA_STARTS) and not isinstance(value, int | float) else text
