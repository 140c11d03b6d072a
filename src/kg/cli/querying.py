"""The command that answers SPARQL."""

import os
import sys
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

import typer

from kg.cli.listings import show_table
from kg.cli.options import DEFAULT_PROJECT, ProjectFolder, open_project, standard_input
from ontoloom.errors import OntoloomError

Timeout = typer.Option(metavar="SECONDS", help="Stop a query that runs longer.")


def query(
    query: Annotated[str, typer.Argument(help="SPARQL, the name of a file that holds it, or - for standard input.")],
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Annotated[
        str,
        typer.Option(
            "--format", "-f", help="table, json, xml, csv or tsv; for a graph, turtle, ntriples, rdfxml or jsonld."
        ),
    ] = "table",
    timeout: Annotated[float | None, Timeout] = None,
) -> None:
    """Run a SPARQL query. The project's prefixes are predeclared."""
    from kg.answers import as_python

    opened, as_table = open_project(project), format.lower() == "table"
    answer = opened.answer(_query_text(query), format=None if as_table else format.lower(), timeout=timeout)
    if not as_table or answer.kind == "graph":
        sys.stdout.buffer.write(answer.body + b"\n" * (not answer.body.endswith(b"\n")))
    elif isinstance(result := as_python(answer), list):
        prefixes = opened.prefixes()
        show_table(
            list(result[0]) if result else [], [[_short(value, prefixes) for value in row.values()] for row in result]
        )
    else:
        print(str(result).lower())


def _query_text(given: str) -> str:
    if given == "-":
        return standard_input()
    if os.path.exists(given):  # noqa: PTH110 (Path.exists raises for a query that is longer than a file name may be)
        from kg.user_files import read_text

        return read_text(Path(given))
    if given.lower().endswith((".rq", ".sparql", ".txt")):
        raise OntoloomError(f"There is no file {given}. Check the name.")
    return given


def _short(value: Any, prefixes: Mapping[str, str]) -> Any:
    if isinstance(value, str):
        for prefix, namespace in prefixes.items():
            if value.startswith(namespace):
                return f"{prefix}:{value.removeprefix(namespace)}"
    return value


COMMANDS = (query,)
