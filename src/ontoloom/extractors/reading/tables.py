"""A table, as its rows of text, however a spreadsheet saved it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.archive import Archive

Rows = list[list[str]]

WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
_DELIMITERS = "\t;,|"


def readings(text: str) -> dict[str, Rows]:
    """By delimiter: the rows that it would give. The caller knows best which is meant."""
    text = re.sub(r"\Asep=.\n", "", text)
    try:
        return {
            mark: _trimmed(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=True)) for mark in _DELIMITERS
        }
    except csv.Error as error:
        raise DocumentError(f"The table cannot be read ({error}). Look for a quotation mark left open.") from None


def worksheets(data: bytes) -> Iterator[Rows]:
    from python_calamine import CalamineError, CalamineWorkbook

    if data.startswith(b"PK"):
        Archive(data, "a workbook").check_size()
    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for name in workbook.sheet_names:
            rows = workbook.get_sheet_by_name(name, load_merged_cells=False).iter_rows()
            yield _trimmed([f"{cell:g}" if isinstance(cell, float) else str(cell) for cell in row] for row in rows)
    except CalamineError as error:
        raise DocumentError(f"The workbook is damaged, too large or locked ({error}). Save it as CSV.") from None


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
