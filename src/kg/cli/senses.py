"""The commands that learn a word's senses from the user's own data."""

import shlex
import sys
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from kg.cli.listings import show
from kg.cli.looking import Word
from kg.cli.options import DEFAULT_PROJECT, Format, Lang, Listing, ProjectFolder, open_project
from kg.cli.terminal import TerminalProgress
from ontoloom.errors import UsageError

TrainedFile = Annotated[Path, typer.Argument(help="The trained file to write. If it exists, it keeps its other words.")]


def senses(
    word: Word,
    project: ProjectFolder = DEFAULT_PROJECT,
    format: Format = Listing.TABLE,
    clusters: Annotated[int | None, typer.Option(metavar="N", help="How many senses. By default, as fit best.")] = None,
    examples: Annotated[int, typer.Option("--examples", "-n", min=0, metavar="N", help="How many of each.")] = 3,
    lang: Lang = None,
) -> None:
    """Cluster a word's uses in the documents into senses."""
    found: list[Any] = open_project(project).senses(word, clusters=clusters, examples=examples, lang=lang)
    if format == Listing.TABLE:
        for one in found:
            print(f"{one.sense}. {', '.join(one.keywords)} ({one.uses:,} use{'s' * (one.uses > 1)}, {one.share:.0%})")
            for example in one.examples:
                print(f"   {example.text}  [{example.document}]")
        return
    cell = vars if format == Listing.JSON else lambda example: example.text
    rows = [replace(one, examples=list(map(cell, one.examples))) for one in found]
    show(rows, format, ("sense", "language", "uses", "share", "separation", "keywords", "examples"))


def train_senses(
    examples: Annotated[Path, typer.Argument(help="A table with the columns sense and text, and perhaps word.")],
    file: TrainedFile,
    word: Annotated[str | None, typer.Option(help="The word to tag, where the texts do not mark it as [word].")] = None,
    lang: Lang = None,
    format: Format = Listing.TABLE,
) -> None:
    """Learn senses from your tagged examples, for --senses."""
    from kg import sense_learning

    _report(
        sense_learning.train_senses(examples, file, word=word, lang=lang, progress=TerminalProgress()), file, format
    )


def bootstrap_senses(
    word: Word,
    file: TrainedFile,
    seed: Annotated[list[str], typer.Option(metavar="SENSE=WORD,...", help="Words found near a sense. Repeat it.")],
    project: ProjectFolder = DEFAULT_PROJECT,
    lang: Lang = None,
    format: Format = Listing.TABLE,
) -> None:
    """Learn a word's senses from the documents and a few seeds, for --senses."""
    seeds: dict[str, list[str]] = {}
    for sense, _, words in (one.partition("=") for one in seed):
        if not words.strip():
            raise UsageError(f"The seed {sense!r} is not of the form SENSE=WORD, as in factory=steel,worker.")
        seeds.setdefault(sense, []).extend(words.split(","))
    _report(open_project(project).bootstrap_senses(word, seeds, file, lang=lang), file, format)


def _report(learnt: Sequence[Any], file: Path, format: Listing) -> None:
    show(learnt, format, ("word", "sense", "synset", "uses", "clues"))
    print(f"Next: give --senses {shlex.quote(str(file))} to `kg annotate` or `kg build`.", file=sys.stderr)


COMMANDS = (senses, train_senses, bootstrap_senses)
