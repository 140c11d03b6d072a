"""The command that reads one text, with no project."""

import json
import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import Lang, SenseMethod, TextColumn, standard_input
from kg.cli.terminal import TerminalProgress
from ontoloom.errors import DocumentError


class Markup(StrEnum):
    JSON = "json"
    CONLLU = "conllu"
    HTML = "html"


def annotate(
    file: Annotated[str, typer.Argument(help="A document, or - for plain text on standard input.")],
    lang: Lang = None,
    format: Annotated[Markup, typer.Option("--format", "-f", case_sensitive=False)] = Markup.JSON,
    all_frames: Annotated[
        bool, typer.Option("--all-frames", help="Add the frames that are no events for the graph, unchecked.")
    ] = False,
    senses: SenseMethod = None,
    text_column: TextColumn = None,
) -> None:
    """Show one text's words, senses and frames."""
    from kg import annotation, annotation_formats

    try:
        text = standard_input() if file == "-" else Path(file)
        result = annotation.annotate(
            text,
            lang=lang,
            all_frames=all_frames,
            senses=senses,
            text_column=text_column or (),
            progress=TerminalProgress(),
        )
    except DocumentError as error:
        raise DocumentError(f"{'Standard input' if file == '-' else file}: {error}") from None
    if format == Markup.JSON:
        print(json.dumps(result, ensure_ascii=False, indent=1 if sys.stdout.isatty() else None))
    else:
        print((annotation_formats.as_html if format == Markup.HTML else annotation_formats.as_conllu)(result), end="")


COMMANDS = (annotate,)
