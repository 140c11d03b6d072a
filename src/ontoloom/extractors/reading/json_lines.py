"""JSON Lines: a document a line. A key within another is the column `outer.inner`."""

import io
import json
from collections.abc import Iterator, Sequence
from typing import Any

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.contents import Contents
from ontoloom.extractors.reading.plain import characters
from ontoloom.extractors.reading.rows import Record, documents

MAX_NESTING = 100


def contents(data: bytes, text_columns: Sequence[str]) -> Contents:
    records, faults = [], []
    decode = json.JSONDecoder(parse_int=str, parse_float=str, strict=False).decode  # an id keeps all its digits
    for number, line in enumerate(io.StringIO(characters(data), newline=None), 1):
        try:
            if line := line.lstrip("\ufeff").strip():
                records.append(Record(number, _values(decode(line))))
        except RecursionError:
            faults.append(("line", number, f"nested deeper than the limit of {MAX_NESTING}."))
        except ValueError:
            faults.append(("line", number, "not a JSON object. Write each whole on one line."))
    columns = list(dict.fromkeys(column for record in records for column in record.values))
    if len(faults) > 2 * len(records) and not any(record.values.keys() - {"text"} for record in records):
        raise DocumentError("The file is not JSON Lines. Write each object whole on one line, with `jq -c` for one.")
    found = documents(columns, records, text_columns, "line") if records else Contents()
    found.lose(faults)
    return found


def _values(parsed: Any) -> dict[str, str]:
    if not isinstance(parsed, dict | str):
        raise ValueError(parsed)
    values: dict[str, list[str]] = {}
    for column, value in _leaves(parsed, "", 0):
        values.setdefault(column or "text", []).append(value)
    return {column: "\n\n".join(its) for column, its in values.items()}


def _leaves(value: Any, column: str, depth: int) -> Iterator[tuple[str, str]]:
    """The items of a list are paragraphs of one column."""
    if depth > MAX_NESTING:
        raise RecursionError
    if isinstance(value, dict):
        for key, inner in value.items():
            yield from _leaves(inner, f"{column}.{key}" if column else key, depth + 1)
    elif isinstance(value, list):
        for inner in value:
            yield from _leaves(inner, column, depth + 1)
    else:
        yield column, value.strip() if isinstance(value, str) else ""
