"""Results, on standard output."""

import json
import shutil
import sys
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import fields
from typing import Any

from kg.cli.options import Listing
from kg.records import EdgeRecord
from kg.tables import plain, write_delimited

_NARROWEST_COLUMN = 12
_WIDEST_PADDING = 60


def show(records: Sequence[Any], format: Listing, columns: Sequence[str], *, in_table: Sequence[str] = ()) -> None:
    """JSON has every field of each record; CSV and TSV have `columns`; the table has `in_table`, if that is given."""
    rows = [{field.name: getattr(record, field.name) for field in fields(record)} for record in records]
    if format == Listing.JSON:
        print(json.dumps(rows, ensure_ascii=False, indent=1))
    elif format == Listing.TABLE:
        show_table(in_table or columns, [[row[column] for column in in_table or columns] for row in rows])
    else:
        cells = ([row[column] for column in columns] for row in rows)
        write_delimited(sys.stdout, [columns, *cells], "," if format == Listing.CSV else "\t")


def show_table(header: Sequence[str], rows: Sequence[Sequence[Any]], *, to_the_right: Sequence[str] = ()) -> None:
    """Aligned columns, cut to fit a terminal but never a pipe. Rich's tables take seconds for thousands of rows."""
    if not rows:
        print("Nothing found.", file=sys.stderr)
        return
    lines = [list(header), *([" ".join(plain(value).split()) for value in row] for row in rows)]
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    right = [
        name in to_the_right or isinstance(value, int | float) for name, value in zip(header, rows[0], strict=True)
    ]
    if on_terminal := sys.stdout.isatty():
        room = shutil.get_terminal_size().columns - 2 * len(widths)
        while sum(widths) > room and max(widths) > _NARROWEST_COLUMN:
            widths[widths.index(max(widths))] = min(max(widths) - 1, room)
    for line in lines:
        cells = []
        for cell, width, is_right in zip(line, widths, right, strict=True):
            if on_terminal and len(cell) > width:
                cell = "…" + cell[1 - width :] if is_right else cell[: width - 1] + "…"
            padding = width if on_terminal else min(width, _WIDEST_PADDING)
            cells.append(cell.rjust(padding) if is_right else cell.ljust(padding))
        print("  ".join(cells).rstrip())


def show_tree(edges: Sequence[EdgeRecord]) -> None:
    children = defaultdict(list)
    for edge in sorted(edges, key=lambda edge: edge.child.casefold()):
        children[edge.parent_iri].append(edge)
    below = {edge.child_iri for edge in edges}
    tops = {edge.parent_iri: edge.parent for edge in edges if edge.parent_iri not in below}
    for iri, label in sorted(tops.items(), key=lambda top: top[1].casefold()):
        print(label, *_branches(children, iri, ""), sep="\n")


def _branches(children: Mapping[str, list[EdgeRecord]], iri: str, indent: str) -> Iterator[str]:
    for edge in children.get(iri, ()):
        is_last = edge is children[iri][-1]
        yield f"{indent}{'└── ' if is_last else '├── '}{edge.child}"
        yield from _branches(children, edge.child_iri, indent + ("    " if is_last else "│   "))
