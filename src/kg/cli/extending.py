"""The report on an ontology or thesaurus that the project extends."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated

import typer

from kg.cli.listings import show
from kg.cli.options import DEFAULT_PROJECT, Format, Listing, ProjectFolder, open_project
from kg.records import CoverageRecord

_COLUMNS = ("status", "label", "iri", "frequency", "documents", "forms", "note")
_ROWS_IN_OVERVIEW = 20


class Status(StrEnum):
    MENTIONED = "mentioned"
    MISSING = "missing"
    AMBIGUOUS = "ambiguous"
    WITHHELD = "withheld"
    UNMENTIONED = "unmentioned"


_TABLES = {
    Status.MENTIONED: ("Their concepts that the documents mention", ("label", "frequency", "documents", "forms")),
    Status.MISSING: ("Frequent terms that they lack", ("label", "frequency", "documents", "note")),
    Status.AMBIGUOUS: ("Wordings that fit several of their concepts", ("label", "frequency", "note")),
    Status.WITHHELD: ("Statements that were left out", ("label", "note")),
    Status.UNMENTIONED: ("Their concepts that the documents do not mention", ("label", "iri")),
}


def coverage(
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
    status: Annotated[
        Status | None, typer.Option(case_sensitive=False, help="Only these rows, and all of them.")
    ] = None,
) -> None:
    """Compare the documents with the ontology given to --extend.

    Lists which of its concepts they mention, and which of their frequent terms it lacks.
    """
    records = open_project(project).coverage(status)
    if format != Listing.TABLE or status:
        show(records, format, _COLUMNS, in_table=_TABLES[status][1] if status else ())
        return
    print(overview(records))
    for kind, (title, columns) in _TABLES.items():
        if kind != Status.UNMENTIONED and (rows := [record for record in records if record.status == str(kind)]):
            print(f"\n{title}")
            show(rows[:_ROWS_IN_OVERVIEW], format, columns)
            if len(rows) > _ROWS_IN_OVERVIEW:
                print(f"... and {len(rows) - _ROWS_IN_OVERVIEW:,} more: --status {kind}")


def overview(records: Sequence[CoverageRecord]) -> str:
    counts = Counter(record.status for record in records)
    mentioned, missing = counts["mentioned"], counts["missing"]
    return (
        f"The documents mention {mentioned:,} of their {mentioned + counts['unmentioned']:,} concepts, "
        f"and {missing:,} frequent term{'s' * (missing != 1)} that they lack."
    )


COMMANDS = (coverage,)
