"""A table to a document a row: which row is the header, which column holds the text, and which names the row."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.contents import Contents, NoDocuments, Part, named
from ontoloom.extractors.reading.glossary import DEFINITION_COLUMN, TERM_COLUMN
from ontoloom.extractors.reading.plain import clean_text

_FIRST_ROWS = 30  # among which the header stands
_PROSE = 4  # words a cell, on average
_LONGEST_LABEL = 6  # words
_MOST_LISTED = 40  # columns in a message
_WORD = re.compile(r"(?<!\S)\W?[^\W\d_]")
_NUMBER = re.compile(r"[\d\W]*\d[\d\W]*")
_TEXT = "text"
_ID = re.compile(r"(?i)_?(doc(ument)?[ _-]?)?id|uu?id|guid|identifier|key|pmid|doi")
_LEADING_ID = re.compile(r"(?i:.*[ _.-]id)|.*[a-z]I[dD]")  # further right, "customer_id" names something else
_OURS = (  # review sheets, exports and listings: read back in, they would count the documents' sentences twice
    {"question", "evidence", "kind", "confidence"},
    {"term", "frequency", "head", "kind", "score"},
    {"subject_id", "predicate_id", "object_id"},
    {":start_id", ":end_id"},
    {":label"},
)


class Row(NamedTuple):
    number: int
    cells: list[str]
    """Stripped, without the empty ones at the end."""


class Record(NamedTuple):
    number: int
    values: Mapping[str, str]


def filled(number: int, cells: Sequence[str]) -> Row:
    kept = [cell.strip() for cell in cells]
    while kept and not kept[-1]:
        kept.pop()
    return Row(number, kept)


def under_header(rows: Sequence[Row], wanted: Sequence[str]) -> tuple[list[str], Sequence[Row]]:
    """The header's cells, or none if the table has no header, and the rows below it. Titles above it are dropped."""
    first, known = rows[:_FIRST_ROWS], {_TEXT, "id", *(_key(name) for name in wanted if not name.isdigit())}
    width = Counter(len(row.cells) for row in rows if len(row.cells) > 1).most_common(1) or [(1, 0)]
    is_narrow = 2 * width[0][1] < sum(len(row.cells) == 1 for row in rows[_FIRST_ROWS // 10 :])
    top = next((at for at, row in enumerate(first) if is_narrow or len(row.cells) >= width[0][0]), 0)
    for at, row in enumerate(first):
        is_wide = at <= top or len(row.cells) > 1
        if is_wide and _is_header(row) and any(_key(cell) in known for cell in row.cells):
            return row.cells, rows[at + 1 :]
        if at >= top + 2:  # further down, such a word is someone's answer
            break
    for at in range(top, min(top + 2, len(first))):  # a title that holds the delimiter is as wide as the table
        if _is_header(first[at]):
            return first[at].cells, rows[at + 1 :]
        if _could_be_data(first[at], first[at + 2 :]):
            break
    return [], rows[top:] if not any(is_prose(cell) for row in first[1:top] for cell in row.cells) else rows


def _is_header(row: Row) -> bool:
    labels = [cell for cell in row.cells if cell]
    is_sentence = (len(cell.split()) > _LONGEST_LABEL or (cell[-1] in ".!" and is_prose(cell)) for cell in labels)
    is_asked = (cell[-1] in "?:" and len(labels) > 1 for cell in labels)  # as in a survey
    numbers = sum(bool(_NUMBER.fullmatch(cell)) for cell in labels)
    is_dated = numbers > 1 and not _NUMBER.fullmatch(labels[0])  # "region, 2023, 2024"
    return (is_dated or not numbers) and all(
        asked or not long for long, asked in zip(is_sentence, is_asked, strict=True)
    )


def _could_be_data(row: Row, below: Sequence[Row]) -> bool:
    """Whether it has prose in a column where the rows below have."""
    columns = {at for other in below for at, cell in enumerate(other.cells) if is_prose(cell)}
    return not below or any(is_prose(cell) for at, cell in enumerate(row.cells) if at in columns)


def records_of(header: Sequence[str], rows: Sequence[Row]) -> tuple[list[str], list[Record]]:
    """A column with no name, or with one that is taken, goes by its number."""
    columns: dict[str, None] = {}
    for at in range(max([len(header), *(len(row.cells) for row in rows)])):
        name = " ".join(clean_text(header[at]).split()) if at < len(header) else ""
        columns[name if name and name not in columns else f"{name} {at + 1}".strip()] = None
    body = (row for row in rows if row.cells != header)  # joined exports repeat it
    return list(columns), [Record(row.number, dict(zip(columns, row.cells, strict=False))) for row in body]


def documents(columns: Sequence[str], records: Sequence[Record], wanted: Sequence[str], unit: str) -> Contents:
    """Rows with no text are passed over."""
    found = Contents()
    chosen = _text_columns(columns, records, wanted, found.notes)
    others = [column for column in columns if column not in chosen]
    ids = [*filter(_ID.fullmatch, others), *(name for name in columns[:1] if _LEADING_ID.fullmatch(name))]
    naming = min(ids, key=lambda name: _key(name) != "id", default="")
    parts = []
    for number, values in records:
        if text := clean_text("\n\n".join(filter(None, map(values.get, chosen)))).strip():
            parts.append(Part(values.get(naming, "").strip(), text, unit, number))
    found.parts = named(parts)
    return found


def _text_columns(
    columns: Sequence[str], records: Sequence[Record], wanted: Sequence[str], notes: list[str]
) -> list[str]:
    by_key = {str(at): column for at, column in enumerate(columns, 1)} | {_key(column): column for column in columns}
    if any(ours <= by_key.keys() for ours in _OURS):
        raise NoDocuments("Ontoloom wrote this table from other documents. Give it those instead.")
    listing = f"Its columns: {_listed(columns)}."
    missing = [name for name in wanted if _key(name) not in by_key]
    if len(missing) < len(wanted):
        notes += [f"There is no column {_listed(missing)}. {listing}"] * bool(missing)
        return list(dict.fromkeys(by_key[_key(name)] for name in wanted if name not in missing))
    prose = _prose_columns(columns, records)
    if not prose and _TEXT not in by_key:
        raise NoDocuments(f"No column holds prose. If one does, name it with --text-column. {listing}")
    if len(prose) == 1 and DEFINITION_COLUMN.match(prose[0]) and _has_terms(columns, prose[0]):
        raise NoDocuments(f"It seems to be a glossary. Give it with --glossary, or with --text-column {prose[0]!r}.")
    if wanted:
        raise DocumentError(f"There is no column {_listed(missing)}. Name another with --text-column. {listing}")
    if _TEXT in by_key:
        if unread := [column for column in prose if column != by_key[_TEXT]]:
            notes.append(f"Only the column {by_key[_TEXT]!r} is read. --text-column can add {_listed(unread)}.")
        return [by_key[_TEXT]]
    if prose[1:]:
        raise DocumentError(
            f"The text could be in any of {_listed(prose)}. Name one or more with --text-column. {listing}"
        )
    return prose


def _has_terms(columns: Sequence[str], definition: str) -> bool:
    """A table of names and descriptions may be a catalogue."""
    terms = [column for column in columns if TERM_COLUMN.fullmatch(column)]
    return any(not _key(term).startswith("name") or "fini" in _key(definition) for term in terms)


def _prose_columns(columns: Sequence[str], records: Sequence[Record]) -> list[str]:
    cells, surplus, long = Counter[str](), Counter[str](), Counter[str]()
    for record in records:
        for column, value in record.values.items():
            if value:
                words = len(_WORD.findall(value, 0, 200)) if " " in value else 1
                cells[column] += 1
                surplus[column] += words - _PROSE
                long[column] += words > 2 * _PROSE
    return [
        column for column in columns if cells[column] and (surplus[column] >= 0 or 10 * long[column] > cells[column])
    ]


def is_prose(cell: str) -> bool:
    return len(_WORD.findall(cell, 0, 200)) >= _PROSE


def _key(name: str) -> str:
    return " ".join(clean_text(name).casefold().split())


def _listed(columns: Sequence[str]) -> str:
    more = len(columns) - _MOST_LISTED
    return ", ".join(repr(column[:80]) for column in columns[:_MOST_LISTED]) + f" and {more:,} more" * (more > 0)
