"""The commands that look things up in a built project."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.listings import show, show_tree
from kg.cli.options import DEFAULT_PROJECT, Format, Lang, Limit, Listing, ProjectFolder, open_project, standard_input
from kg.tables import write_delimited

Word = Annotated[str, typer.Argument(help="A word or a term, in any of its forms.")]


def terms(
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
    limit: Annotated[int | None, typer.Option("--limit", "-n", min=1, metavar="N", help="Only the best N.")] = None,
) -> None:
    """List the accepted terms, best first."""
    columns = ("iri", "term", "kind", "forms", "head", "frequency", "score", "language")
    in_table = ("term", "kind", "frequency", "score", "head", "forms")
    show(open_project(project).terms()[:limit], format, columns, in_table=in_table)


def tree(
    term: Annotated[str | None, typer.Argument(help="Show only what is above and below this class.")] = None,
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
    terms: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="Arrange your own list, one term a line (- for standard input). No project is needed."
        ),
    ] = None,
    lang: Lang = None,
) -> None:
    """Show the taxonomy, or arrange a list of terms."""
    if terms is None:
        edges = open_project(project).tree(term)
    else:
        from kg import arranging, lookup
        from kg.cli.terminal import TerminalProgress

        listed = standard_input() if terms == "-" else arranging.read_list(Path(terms))
        edges = arranging.arrange(listed, lang=lang, progress=TerminalProgress())
        edges = lookup.edges_around(term, edges, []) if term else edges
    if format == Listing.TABLE:
        show_tree(edges)
    elif format == Listing.TSV:
        write_delimited(sys.stdout, [(edge.child, edge.parent) for edge in edges], "\t")
    else:
        show(edges, format, ("child", "parent", "method", "confidence"))


def similar(
    word: Word, project: ProjectFolder = DEFAULT_PROJECT, format: Format = Listing.TABLE, limit: Limit = 10
) -> None:
    """List the terms and words that are used most like this one."""
    show(open_project(project).similar(word, limit=limit), format, ("word", "score"))


COMMANDS = (terms, tree, similar)
