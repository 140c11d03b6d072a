"""A table, as its rows of text, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.archive import Archive

Rows = list[list[str]]

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
DELIMITERS = "\t;,|"
MAX_WORKBOOK_BYTES = 400_000_000  # unpacked
MAX_CELLS = 20_000_000  # in a sheet, the empty ones between the others included

_FILLED_COLUMN = re.compile(rb'c r="([A-Z]{1,3})\d{1,7}"[^<>/]*><(?!/)')
_FILLED_ROW = re.compile(rb'c r="[A-Z]{1,3}(\d{1,7})"[^<>/]*><(?!/)')
_OPEN_DOCUMENT_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell)?(?=[\s/>])([^<>]*+)")
_REPEATED = re.compile(rb"""-repeated=["'](\d{1,18})""")


class Sheet(NamedTuple):
    name: str
    is_shown: bool
    rows: list[tuple[int, list[str]]]
    """Those that are not empty, each with its number."""


def readings(text: str) -> dict[str, Rows]:
    """By delimiter: the rows that it would give. The caller knows best which is meant."""
    text = re.sub(r"\Asep=.\n", "", text)
    try:
        return {
            mark: _trimmed(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)) for mark in DELIMITERS
        }
    except csv.Error as error:
        raise DocumentError(f"The table cannot be read ({error}). Look for a quotation mark left open.") from None


def worksheets(data: bytes) -> Iterator[Rows]:
    return (_trimmed(cells for _, cells in sheet.rows) for sheet in sheets(data))


def sheets(data: bytes) -> Iterator[Sheet]:
    from python_calamine import CalamineError, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if data.startswith(b"PK"):
        for part in Archive(data, "a workbook", MAX_WORKBOOK_BYTES).parts(".xml"):
            _check_extent(part)
            _check_repeats(part)
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for about in workbook.sheets_metadata:
            if about.typ == SheetTypeEnum.WorkSheet:
                sheet = workbook.get_sheet_by_name(about.name, load_merged_cells=False)
                _check_cells(sheet.height, sheet.width)
                rows = enumerate(sheet.iter_rows() if sheet.height else (), 1)
                texts = [(number, list(map(_as_text, row))) for number, row in rows if row.count("") < len(row)]
                yield Sheet(about.name, about.visible == SheetVisibleEnum.Visible, texts)
    except CalamineError as error:
        raise DocumentError(f"The workbook is damaged, too large or locked ({error}). Save it as CSV.") from None


def _as_text(cell: object) -> str:
    return f"{cell:.15g}" if isinstance(cell, float) else str(cell)


def _check_extent(part: bytes) -> None:
    """Before calamine sets memory aside for every cell up to the furthest that has a value."""
    if columns := set(_FILLED_COLUMN.findall(part)):
        width = max(sum((letter - 64) * 26**place for place, letter in enumerate(name[::-1])) for name in columns)
        _check_cells(max(int(row[1]) for row in _FILLED_ROW.finditer(part)), width)


def _check_repeats(part: bytes) -> None:
    """The same for OpenDocument, where a few bytes can repeat a cell or a row a million times."""
    row = column = width = 0
    for tag in _OPEN_DOCUMENT_TAG.finditer(part) if b"-repeated=" in part else ():
        count = int(repeated[1]) if (repeated := _REPEATED.search(tag[2])) else 1
        if not tag[1]:
            row = width = 0
        elif tag[1] == b"-row":
            row, column = row + count, 0
        else:
            column += count
            if b"value" in tag[2]:
                _check_cells(row, width := max(width, column))


def _check_cells(height: int, width: int) -> None:
    if height * width > MAX_CELLS:
        raise DocumentError(
            f"A sheet spans {height:,} rows by {width:,} columns, over the limit of {MAX_CELLS:,} cells. "
            "Delete the stray values far from the table (Ctrl+End finds the last), or save it as CSV."
        )


def _trimmed(rows: Iterable[list[str]]) -> Rows:
    """Without empty rows, rules, or empty cells at the end."""
    kept = []
    for row in rows:
        cells = [cell.strip() for cell in row]
        while cells and not cells[-1]:
            cells.pop()
        if any(cell.strip("-: ") for cell in cells):
            kept.append(cells)
    return kept
