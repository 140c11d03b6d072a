"""A user's list of terms: one a line, perhaps with bullets or numbers, or a column of a table."""

import re
from collections.abc import Iterable
from pathlib import Path

from kg.user_files import read_text
from ontoloom.errors import DocumentError
from ontoloom.extractors.reading import clean_text, tables
from ontoloom.extractors.reading.formats import file_content
from ontoloom.extractors.reading.open_quotes import require_closed_quotes

MAX_TERM_LENGTH = 300
MAX_TERMS = 200_000

_HEADING = re.compile(r"(?i)((preferred )?(term|label)|termin[ei]|terme|término|termo|begriffe?|begrip|concept)s?")
_BULLET = re.compile(r"\A(?:[-*•–]|\d+[.)])\s+")
_ROWS_ABOVE_HEADINGS = 10
_TOO_MANY = f"The list has over {MAX_TERMS:,} terms. Arrange them a field at a time."


def read_terms(path: Path) -> list[str]:
    suffix = path.suffix.lower()
    text = "" if suffix in tables.WORKBOOKS else read_text(path)
    try:
        if suffix not in tables.WORKBOOKS:
            return terms_in(text, is_table=suffix in (".csv", ".tsv"))
        sheets = [rows for rows in tables.worksheets(file_content(path)) if rows]
        if not (headed := list(filter(None, map(_under_heading, sheets)))) and len(sheets) > 1:
            raise DocumentError("It has several sheets. Write 'term' above the column to arrange.")
        return _checked(term for column in headed or map(_only_column, sheets) for term in column)
    except DocumentError as error:
        raise DocumentError(f"{path} cannot be read. {error}") from None


def terms_in(text: str, *, is_table: bool = False) -> list[str]:
    if text.count("\n") > 2 * MAX_TERMS:  # every other line may be blank
        raise DocumentError(_TOO_MANY)
    lines = [line for line in text.split("\n") if line.strip() and not re.match("#+ |```", line)]
    if not (is_table or 2 * sum(bool(re.search(r"\t|\A\|", line.strip())) for line in lines) > len(lines)):
        has_bullets = 2 * sum(bool(_BULLET.match(line.strip())) for line in lines) > len(lines)
        return _checked(_BULLET.sub("", line.strip()) if has_bullets else line for line in lines)
    readings = tables.readings("\n".join(lines))
    # Ties go to tabs, so a lone column's commas stay in its terms.
    mark, rows = max(readings.items(), key=lambda reading: _rows_split(reading[0], reading[1], lines))
    require_closed_quotes(text, mark)
    return _checked(_under_heading(rows) or _only_column(rows))


def _rows_split(mark: str, rows: tables.Rows, lines: list[str]) -> int:
    """0 unless the mark splits or ends most rows."""
    count = max(sum(len(row) > 1 for row in rows), sum(line.rstrip(" ").endswith(mark) for line in lines))
    has_headings = any(len(row) > 1 and any(map(_HEADING.fullmatch, row)) for row in rows[:_ROWS_ABOVE_HEADINGS])
    return count + len(rows) * has_headings if has_headings or 2 * count > len(rows) else 0


def _under_heading(rows: tables.Rows) -> list[str]:
    headed = [
        (sum(map(bool, row)), -at, -column)
        for at, row in enumerate(rows[:_ROWS_ABOVE_HEADINGS])
        for column, cell in enumerate(row)
        if _HEADING.fullmatch(cell) and (at == 0 or len(row) > 1)
    ]
    if not headed:
        return []
    at, column = (-place for place in max(headed)[1:])  # a title may read "Terms" too
    if wide := next((row for row in rows[at + 1 :] if len(row) > len(rows[at])), None):
        raise DocumentError(f"The row of {wide[0][:40]!r} has more cells than headings. Put its term in quotes.")
    return [cell for row in rows[at + 1 :] if row != rows[at] for cell in row[column : column + 1]]


def _only_column(rows: tables.Rows) -> list[str]:
    """Others may hold numbers."""
    cells = [(column, cell) for row in rows for column, cell in enumerate(row) if any(map(str.isalpha, cell))]
    if len({column for column, _ in cells}) > 1:
        raise DocumentError("It has several columns of words. Write 'term' above the one to arrange.")
    return [cell for _, cell in cells]


def _checked(listed: Iterable[str]) -> list[str]:
    terms = [term for cell in listed if (term := " ".join(clean_text(cell.strip()[: 10 * MAX_TERM_LENGTH]).split()))]
    if len(terms) > MAX_TERMS:
        raise DocumentError(_TOO_MANY)
    if long := next((term for term in terms if len(term) > MAX_TERM_LENGTH), None):
        raise DocumentError(f"{long[:40]!r}... is over {MAX_TERM_LENGTH} characters long. Give one term a line.")
    if len(terms) == 1 and re.search("[,;\t]", terms[0]):
        raise DocumentError("It has just one line. Give one term a line.")
    return terms
