"""The commands that look things up in a built project."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.listings import show, show_table, show_tree
from kg.cli.options import (
    DEFAULT_PROJECT,
    Format,
    Lang,
    Limit,
    Listing,
    ProjectFolder,
    SpaceName,
    open_project,
    standard_input,
)
from kg.tables import write_delimited

Word = Annotated[str, typer.Argument(help="A word or a term, in any of its forms.")]
AnyLimit = Annotated[int | None, typer.Option("--limit", "-n", min=1, metavar="N", help="Only the first N.")]


def terms(
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
    limit: AnyLimit = None,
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
        from kg import arranging, lookup, term_lists
        from kg.cli.terminal import TerminalProgress

        listed = term_lists.terms_in(standard_input()) if terms == "-" else term_lists.read_terms(Path(terms))
        edges = arranging.arrange(listed, lang=lang, progress=TerminalProgress())
        edges = lookup.edges_around(term, edges, []) if term else edges
    if format == Listing.TABLE:
        show_tree(edges)
    elif format == Listing.TSV:
        write_delimited(sys.stdout, [(edge.child, edge.parent) for edge in edges], "\t")
    else:
        show(edges, format, ("child", "parent", "method", "confidence"))


def similar(
    word: Word,
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
    limit: Limit = 10,
    space: SpaceName = None,
    lang: Lang = None,
) -> None:
    """List the terms and words that are used most like this one."""
    show(open_project(project).similar(word, limit=limit, space=space, lang=lang), format, ("word", "score"))


def collocations(
    word: Annotated[str | None, typer.Argument(help="A word or a term. With none, the corpus's expressions.")] = None,
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
    measure: Annotated[
        str, typer.Option(help="log-dice, mutual-information, log-likelihood, chi-square, t-score or dice.")
    ] = "log-dice",
    expressions: Annotated[
        bool, typer.Option("--expressions", help="The word's support verbs, phrasal verbs and idioms instead.")
    ] = False,
    limit: Annotated[int, typer.Option("--limit", "-n", min=1, metavar="N", help="How many of each kind.")] = 10,
    lang: Lang = None,
) -> None:
    """Show a word's sketch, or the corpus's fixed expressions."""
    opened = open_project(project)
    if word is None or expressions:
        found = opened.expressions(word, limit=limit, lang=lang)
        show(found, format, ("kind", "expression", "frequency", "score", "example"))
    else:
        sketch = opened.collocations(word, measure=measure.lower().replace("-", "_"), limit=limit, lang=lang)
        show(sketch, format, ("pos", "relation", "collocate", "frequency", "score", "example"))


def concordance(
    word: Word,
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
    sort: Annotated[str | None, typer.Option(help="By the left or the right context.")] = None,
    width: Annotated[int, typer.Option(min=0, metavar="N", help="Characters of context on each side.")] = 40,
    limit: AnyLimit = None,
    lang: Lang = None,
) -> None:
    """Show each use of a word or term in its context."""
    lines = open_project(project).concordance(word, width=width, limit=limit, sort=sort, lang=lang)
    if format == Listing.TABLE:
        rows = [(line.left, line.match, line.right, line.document) for line in lines]
        show_table(("left", "match", "right", "document"), rows, to_the_right=["left"])
    else:
        show(lines, format, ("left", "match", "right", "document", "start", "end"))


COMMANDS = (terms, tree, similar, collocations, concordance)
