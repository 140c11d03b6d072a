"""The commands that correct the graph."""

import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from kg.cli.listings import show
from kg.cli.options import DEFAULT_PROJECT, Format, Listing, ProjectFolder, open_project, standard_input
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


def _report(records: Sequence[DecisionRecord], format: Listing) -> None:
    if format != Listing.TABLE:
        show(records, format, _COLUMNS)
        return
    for record in records:
        print(("Undone: " if record.state == "undone" else "") + record.decision)
        if record.note:
            print(record.remark, file=sys.stderr)


COMMANDS = (curate,)
