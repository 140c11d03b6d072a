"""The commands that correct the graph."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.listings import show
from kg.cli.options import DEFAULT_PROJECT, Format, Limit, Listing, ProjectFolder, open_project, standard_input
from kg.records import DecisionRecord
from ontoloom.errors import UsageError

_COLUMNS = ("line", "decision", "state", "note", "comment")


def curate(
    words: Annotated[list[str], typer.Argument(metavar="VERB ...", help="A decision, list, undo, or - to read lines.")],
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
) -> None:
    """Correct the graph, for this build and every later one.

    A class or an entity goes by its label, any of its forms, or a name such as concept:wind-turbine.
    Decisions are kept in the project's curation.txt.

    \b
    accept NAME [under PARENT]           reject NAME [under PARENT]
    accept NAME PROPERTY VALUE           reject NAME PROPERTY VALUE
    rename NAME to "LABEL"               rename NAME to concept:NEW-NAME
    merge NAME into NAME                 split "LABEL" from NAME
    move NAME under PARENT...            define NAME as "TEXT"
    add "LABEL" [under PARENT...]        add NAME PROPERTY VALUE
    align NAME with IRI [as PROPERTY]
    list                                 undo [LINE | IMPORTED_FILE]...
    """
    opened, (verb, *rest) = open_project(project), words
    if verb.lower() == "list":
        if rest:
            raise UsageError("`kg curate list` takes no arguments.")
        show(opened.decisions(), format, _COLUMNS, in_table=("line", "state", "decision", "note"))
    elif verb.lower() == "undo":
        _report(opened.undo(*(int(word) if word.isdecimal() else word for word in rest)), format)
    elif words == ["-"]:
        lines = [line for line in standard_input().splitlines() if line.strip() and not line.lstrip().startswith("#")]
        _report(opened.curate(*lines), format)
    else:
        _report(opened.curate(words if rest else verb), format)


def review(
    file: Annotated[Path | None, typer.Argument(help="A sheet to write, .xlsx or .csv. With none, a listing.")] = None,
    project: ProjectFolder = DEFAULT_PROJECT,
    limit: Limit = 200,
    kind: Annotated[str | None, typer.Option(help="Only one of: class, edge, alignment, entity, ambiguity.")] = None,
    format: Format = Listing.TABLE,
) -> None:
    """List the doubts that matter most, or write them as a sheet for an expert."""
    opened, kind = open_project(project), kind and kind.lower()
    if file is None:
        columns = ("kind", "question", "confidence", "weight", "evidence", "document", "accept", "reject")
        show(opened.doubts(limit, kind=kind), format, columns, in_table=("confidence", "question", "evidence"))
    else:
        count = opened.review(file, limit=limit, kind=kind)
        print(f"Wrote {count:,} questions to {file}. Read the answers back with `kg import`.", file=sys.stderr)


def import_(
    file: Annotated[Path, typer.Argument(help="An OWL export that you have edited, or an answered review sheet.")],
    project: ProjectFolder = DEFAULT_PROJECT,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show the decisions, and change nothing.")] = False,
    format: Format = Listing.TABLE,
) -> None:
    """Turn edits made in Protégé, or a review sheet's answers, into decisions.

    Importing the same file again replaces what it decided before. `kg curate undo` takes an import back.
    """
    records = open_project(project).import_file(file, dry_run=dry_run)
    _report(records, format)
    lines = [record.line for record in records if record.state != "undone"]
    counts = f"{len(lines) - lines.count(None):,} decision(s) and {lines.count(None):,} kept axiom(s)"
    outcome = f"{'Would import' if dry_run else 'Imported'} {counts}" if lines else "Found no edit or answer"
    print(f"{outcome} in {file}.", file=sys.stderr)


import_.__name__ = "import"  # which names the command, and is a keyword


def diff(
    earlier: Annotated[Path, typer.Argument(metavar="EARLIER_EXPORT", help="An OWL export, in any syntax.")],
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
) -> None:
    """Show the classes, edges and labels added, removed or moved since an export."""
    columns = ("change", "kind", "subject", "before", "after", "iri")
    show(open_project(project).diff(earlier), format, columns, in_table=columns[:-1])


def _report(records: Sequence[DecisionRecord], format: Listing) -> None:
    if format != Listing.TABLE:
        show(records, format, _COLUMNS)
        return
    for record in records:
        print(("Undone: " if record.state == "undone" else "") + record.decision)
        if record.note:
            print(record.remark, file=sys.stderr)


COMMANDS = (curate, review, import_, diff)
