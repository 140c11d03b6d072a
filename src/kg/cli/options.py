"""The options that several commands share."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from kg.project import Project

DEFAULT_PROJECT = Path("kg-project")


class Listing(StrEnum):
    TABLE = "table"
    JSON = "json"
    CSV = "csv"
    TSV = "tsv"


ProjectFolder = Annotated[Path, typer.Option("--project", "-p", metavar="DIR", help="The project's folder.")]
Format = Annotated[Listing, typer.Option("--format", "-f", case_sensitive=False, help="How to print the result.")]
Lang = Annotated[
    str | None, typer.Option(metavar="CODE", help="The language: en, it, fr, es, de, nl, pt, or auto to detect it.")
]
SpaceName = Annotated[
    str | None,
    typer.Option(
        "--space",
        metavar="NAME",
        help="Another word space: ppmi, lsa, hal, dependency, random-indexing, isa or tuples.",
    ),
]
SenseMethod = Annotated[
    str | None,
    typer.Option(
        metavar="METHOD",
        help="Word senses by: model, first, lesk, simplified-lesk, extended-lesk, annealing or a trained file.",
    ),
]
TextColumn = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="The column of a table that holds the text. May be repeated.")
]
Limit = Annotated[int, typer.Option("--limit", "-n", min=1, metavar="N", help="How many to show.")]


def open_project(folder: Path) -> "Project":
    from kg.cli.terminal import TerminalProgress
    from kg.project import Project

    return Project(folder, progress=TerminalProgress())


def standard_input() -> str:
    from kg.user_files import text_of

    return text_of(sys.stdin.buffer)
