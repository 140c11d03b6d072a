"""The command that answers questions."""

import sys
from typing import Annotated

import typer

from kg.cli.listings import show
from kg.cli.options import DEFAULT_PROJECT, Format, Lang, Limit, Listing, ProjectFolder, open_project
from kg.tables import plain


def ask(
    question: Annotated[list[str], typer.Argument(help='In English or Italian: "Who bought Globex?"')],
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
    limit: Limit = 5,
    lang: Lang = None,
    sparql: Annotated[bool, typer.Option("--sparql", help="Show the query that returns each answer.")] = False,
) -> None:
    """Answer who, what, when, where or how much, with the sentence that says so."""
    replies = open_project(project).ask(" ".join(question), lang=lang, limit=limit)
    if replies.reason:
        print(replies.reason, file=sys.stderr)
    if format != Listing.TABLE:
        show(replies, format, ("answer", "score", "evidence", "document", "iri", "method", "sparql"))
        return
    for reply in replies:
        print(f"{plain(reply.answer)}  ({reply.score:.2f})")
        print(f"    {plain(reply.evidence)}  [{plain(reply.document)}]" if reply.evidence else f"    [{reply.method}]")
        if sparql:
            print(f"\n{reply.sparql}\n")


COMMANDS = (ask,)
