"""Rows as delimited text that stays text in a spreadsheet."""

import csv
from collections.abc import Iterable, Sequence
from typing import Any, TextIO

from ontoloom.spreadsheets import FORMULA_STARTS


def plain(value: Any) -> str:
    return "; ".join(value) if isinstance(value, list | tuple) else "" if value is None else str(value)


def write_delimited(output: TextIO, rows: Iterable[Sequence[Any]], delimiter: str, guard: str = "'") -> None:
    """`guard` goes before a text that a spreadsheet would take for a formula."""
    writer = csv.writer(output, delimiter=delimiter, lineterminator="\n")
    writer.writerows([_cell(value, guard) for value in row] for row in rows)


def _cell(value: Any, guard: str) -> str:
    text = plain(value)
    return guard + text if text.startswith(FORMULA_STARTS) and not isinstance(value, int | float) else text
