"""CSV and TSV: a document a row. Rows are known by the line on which they start."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.contents import Contents
from ontoloom.extractors.reading.plain import characters
from ontoloom.extractors.reading.rows import documents, filled, is_prose, records_of, under_header
from ontoloom.extractors.reading.tables import DELIMITERS

_SAMPLE = 200  # rows that show the delimiter
_MOST_REREADINGS = 20  # of the whole file, in the search for the ends of open quotations
_ONE_COLUMN = "\uffff"  # a delimiter that no text has
_DECLARED = re.compile(r'"?sep=(.)"?\s*')  # Excel's own mark


def contents(data: bytes, text_columns: Sequence[str]) -> Contents:
    lines = io.StringIO(characters(data), newline=None).readlines()
    if declared := _DECLARED.fullmatch("".join(lines[:1])):
        lines[0] = "\n"
    delimiter = declared[1] if declared and declared[1] in DELIMITERS else _delimiter(lines, text_columns)
    split = dict(_split(lines, delimiter))
    faults = [("line", at, "a quotation mark is out of place, or left open.") for at in split if split[at] is None]
    rows = [row for number, cells in split.items() if cells and (row := filled(number, cells)).cells]
    header, body = under_header(rows, text_columns)
    width = len(split[rows[-len(body) - 1].number] or ()) if header else _commonest_width(split)[0]
    sound = []
    for row in body:
        if len(row.cells) > width:
            faults.append(("line", row.number, f"too many cells. Put a text that holds {delimiter!r} in quotes."))
        else:
            sound.append(row)
    found = documents(*records_of(header, sound), text_columns, "line")
    read = {part.number for part in found.parts}
    for row in sound:
        if row.number not in read and len(split[row.number] or ()) < width and any(map(is_prose, row.cells)):
            faults.append(("line", row.number, "too few cells. Put a text that holds a line break in quotes."))
    found.lose(sorted(faults))
    return found


def _split(lines: list[str], delimiter: str) -> Iterator[tuple[int, list[str] | None]]:
    """Each row's line and cells; None for a faulty one, after which the next line starts afresh."""
    csv.field_size_limit(2**31 - 1)
    start, allowance = 0, _MOST_REREADINGS * (len(lines) + _SAMPLE)
    while start < len(lines):
        rest = map(lines.__getitem__, range(start, len(lines)))
        reader, base = csv.reader(rest, delimiter=delimiter, skipinitialspace=True, strict=True), start
        try:
            for cells in reader:
                yield start + 1, cells
                start = base + reader.line_num
        except csv.Error:
            if (allowance := allowance - (base + reader.line_num - start)) < 0:
                raise DocumentError(
                    "Quotation marks are out of place all through the table. Export it again."
                ) from None
            yield start + 1, _as_typed(lines[start], delimiter)
            start += 1


def _as_typed(line: str, delimiter: str) -> list[str] | None:
    """A line whose quotation marks are part of its text, or are followed by a space."""
    if delimiter == "\t":
        return line.split(delimiter)
    return None if line.count('"') % 2 else next(csv.reader([line], delimiter=delimiter, skipinitialspace=True))


def _commonest_width(split: dict[int, list[str] | None]) -> tuple[int, int]:
    return (Counter(len(cells) for cells in split.values() if cells).most_common(1) or [(0, 0)])[0]


def _delimiter(lines: list[str], wanted: Sequence[str]) -> str:
    """The one that gives a header and the most rows of its width. Commas in a single column of prose give none."""

    def fit(delimiter: str) -> tuple[bool, int]:
        split = {at: cells for at, cells in islice(_split(lines, delimiter), _SAMPLE) if cells}
        rows = [row for number, cells in split.items() if (row := filled(number, cells)).cells]
        header, body = under_header(rows, wanted)
        width = len(split[rows[-len(body) - 1].number]) if header else _commonest_width(dict(split))[0]
        even = [cells for row in body if len(cells := split[row.number]) == width]
        runs_on = delimiter != "\t" and any(lines[row.number - 1].partition(delimiter)[2][:1] == " " for row in body)
        is_table = width > 1 and (bool(header) or (2 * len(even) > len(body) and not runs_on))
        return is_table, len(even) + bool(header)

    fits = {delimiter: fit(delimiter) for delimiter in DELIMITERS}
    best = max(fits, key=fits.__getitem__)
    return best if fits[best][0] else _ONE_COLUMN
