"""A glossary file to a text that is analysed like any other, and in which its entries can be found again."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.formats import file_content
from ontoloom.extractors.reading.open_quotes import require_closed_quotes
from ontoloom.extractors.reading.plain import clean_text, decode_text
from ontoloom.extractors.reading.tables import WORKBOOKS, Rows, readings, worksheets

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".md", *WORKBOOKS)

_BETWEEN_ENTRIES, _WITHIN_ENTRY = "\n\n\n", "\n\n"
_LINE = re.compile(r"(?:[-*•]\s+|\d+[.)]\s+)?(.+?)(?:\s*:\s+|\s+[–—=-]\s+|—)(.+)")
TERM_COLUMN = re.compile(r"(?i)(term|termine|terme|término|termo|begriff|begrip|concept|headword|lemma|word|name)s?")
DEFINITION_COLUMN = re.compile(r"(?i)(d[eé]fini|descri|meaning|significa|bedeutung|betekenis|gloss$)")
_LONGEST_TERM = 12  # words


class GlossaryEntry(NamedTuple):
    """Offsets in the glossary's text. The definition may be empty."""

    term_start: int
    term_end: int
    definition_start: int
    definition_end: int


def read_glossary(path: Path) -> str:
    """Reads a table (term, definition) or lines such as "term: definition". A term may stand alone."""
    if path.suffix.lower() not in SUFFIXES:
        raise DocumentError(f"A glossary must be a table or a list. Save it as one of: {', '.join(SUFFIXES)}.")
    if path.suffix.lower() in WORKBOOKS:
        pairs = _workbook(file_content(path))
    else:
        text = decode_text(file_content(path))
        is_table = path.suffix.lower() not in (".txt", ".md") or re.search(r"\S\t|^\|", text, re.MULTILINE)
        pairs = _table(text) if is_table else _list(text)
    entries = [[" ".join(cell.strip("*_` ").split()) for cell in pair] for pair in pairs]
    for term, _ in entries:
        if len(term.split()) > _LONGEST_TERM:
            raise DocumentError(
                f"{term[:60]!r}... is too long for a term. Write each entry as 'term: definition', or as a table row."
            )
    written = [_WITHIN_ENTRY.join(filter(None, entry)) for entry in entries if any(map(str.isalpha, entry[0]))]
    if not written:
        raise DocumentError("The glossary has no terms. Write each entry as 'term: definition', or as a table row.")
    return _BETWEEN_ENTRIES.join(written)


def glossary_entries(text: str) -> list[GlossaryEntry]:
    """The entries of a text that `read_glossary` gave."""
    entries = []
    for match in re.finditer(f"(.+)(?:{_WITHIN_ENTRY}(.+))?", text):
        entries.append(GlossaryEntry(*match.span(1), *(match.span(2) if match[2] else (match.end(), match.end()))))
    return entries


def _list(text: str) -> list[tuple[str, str]]:
    lines = [line for line in text.splitlines() if line.strip() and not line.startswith("#")]
    matches = [_LINE.fullmatch(line.strip()) for line in lines]
    if 2 * sum(map(bool, matches)) < len(lines):  # a plain list of terms, some of which may have a definition
        return [
            (m[1], m[2]) if m else (line.strip().lstrip("-*• "), "") for line, m in zip(lines, matches, strict=True)
        ]
    pairs: list[tuple[str, str]] = []
    for line, match in zip(lines, matches, strict=True):
        is_wrapped = line[0].isspace() or (pairs and pairs[-1][1][-1:] not in ".!?" and len(line.split()) > 4)
        if match:
            pairs.append((match[1], match[2]))
        elif pairs and is_wrapped:
            pairs[-1] = (pairs[-1][0], f"{pairs[-1][1]} {line}")
        elif pairs:  # above the first entry it is a title
            pairs.append((line.strip().lstrip("-*• "), ""))
    return pairs


def _table(text: str) -> list[tuple[str, str]]:
    delimiter, rows = max(readings(text).items(), key=lambda table: _evenness(table[1]))
    require_closed_quotes(text, delimiter)
    pairs = _under_header(rows, delimiter)
    return _in_two_columns(rows, delimiter) if pairs is None else pairs


def _workbook(data: bytes) -> list[tuple[str, str]]:
    sheets = [[list(map(clean_text, row)) for row in rows] for rows in worksheets(data) if rows]
    headed = [pairs for rows in sheets if (pairs := _under_header(rows, "")) is not None]
    if not headed and len(sheets) > 1:
        raise DocumentError("The workbook has several sheets. Add a header row that names 'term' and 'definition'.")
    return [pair for pairs in headed or (_in_two_columns(rows, "") for rows in sheets) for pair in pairs]


def _under_header(rows: Rows, delimiter: str) -> list[tuple[str, str]] | None:
    for at, row in enumerate(rows[:10]):
        terms = [column for column, cell in enumerate(row) if TERM_COLUMN.fullmatch(cell)]
        definitions = [column for column, cell in enumerate(row) if DEFINITION_COLUMN.match(cell) and len(cell) < 20]
        if terms and (definitions or at == 0) and (definitions or len(row) == 1):
            is_last = definitions[:1] == [len(row) - 1]  # then it takes the rest of a row that was not quoted
            columns = slice(definitions[0], None if is_last else definitions[0] + 1) if definitions else slice(0)
            return [("".join(r[terms[0] : terms[0] + 1]), f"{delimiter} ".join(r[columns])) for r in rows[at + 1 :]]
    return None


def _in_two_columns(rows: Rows, delimiter: str) -> list[tuple[str, str]]:
    first = next((at for at, row in enumerate(rows) if len(row) > 1), 0)  # above it is a title
    margin = min(next(column for column, cell in enumerate(row) if cell) for row in rows[first:]) if rows else 0
    rows = [row[margin:] for row in rows[first:]]
    if rows and Counter(map(len, rows)).most_common(1)[0][0] > 2:
        raise DocumentError("The table has several columns. Add a header row that names 'term' and 'definition'.")
    return [(row[0], f"{delimiter} ".join(row[1:])) for row in rows]


def _evenness(rows: list[list[str]]) -> int:
    """How many rows have the commonest number of cells, counting only rows that the delimiter splits."""
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)
