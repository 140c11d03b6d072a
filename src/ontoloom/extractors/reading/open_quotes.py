"""A quotation mark that is left open in a typed table swallows the rows below it."""

import csv
import io

from ontoloom.errors import DocumentError


def require_closed_quotes(text: str, delimiter: str) -> None:
    """A stray mark that stays within its line loses nothing, and is let pass."""
    lines = io.StringIO(text).readlines()
    reader, start = csv.reader(lines, delimiter=delimiter, skipinitialspace=True), 0
    for row in reader:
        if reader.line_num > start + 1 and any("\n" in cell for cell in row):
            try:
                list(
                    csv.reader(lines[start : reader.line_num], delimiter=delimiter, skipinitialspace=True, strict=True)
                )
            except csv.Error:
                raise DocumentError(f"A quotation mark in line {start + 1} is left open. Close it.") from None
        start = reader.line_num
