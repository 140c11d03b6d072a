"""The commands that change a project, or prepare for it."""

import gc
import shlex
import sys
import time
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.extending import overview
from kg.cli.listings import show
from kg.cli.options import DEFAULT_PROJECT, Format, Lang, Listing, ProjectFolder, SenseMethod, TextColumn, open_project
from kg.cli.terminal import TerminalProgress
from kg.records import Summary
from ontoloom.errors import UsageError

_SOME_SKIPPED = 3


def build(
    paths: Annotated[
        list[Path] | None, typer.Argument(help="Files and folders. With none, those given before.")
    ] = None,
    project: ProjectFolder = DEFAULT_PROJECT,
    glossary: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="Terms to trust, with their definitions.")
    ] = None,
    reference: Annotated[
        list[Path] | None, typer.Option(metavar="PATH", help="Texts from outside the domain, to contrast with.")
    ] = None,
    lang: Lang = None,
    base: Annotated[str | None, typer.Option(metavar="IRI", help="What the graph's IRIs start with.")] = None,
    extend: Annotated[
        Path | None, typer.Option(metavar="ONTOLOGY", help="An OWL ontology or SKOS thesaurus to build on.")
    ] = None,
    no_extend: Annotated[bool, typer.Option("--no-extend", help="Stop building on it.")] = False,
    only: Annotated[
        str | None, typer.Option(metavar="STAGES", help="Some of terms,taxonomy,similarity,senses,frames; or all.")
    ] = None,
    workers: Annotated[int | None, typer.Option(metavar="N", help="Processes; 0 for one a core, up to 8.")] = None,
    fast: Annotated[
        bool | None, typer.Option("--fast/--no-fast", help="For large corpora: no parser, senses or events.")
    ] = None,
    gpu: Annotated[bool | None, typer.Option("--gpu/--no-gpu", help="Run the encoder on an NVIDIA GPU.")] = None,
    senses: SenseMethod = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Analyse on this Dask cluster. Not remembered.")
    ] = None,
    text_column: TextColumn = None,
) -> None:
    """Add or update documents, and bring the graph up to date.

    Documents that have left these folders are dropped. Options are remembered for the next build.
    """
    from kg.settings import Settings

    if extend and no_extend:
        raise UsageError("Give --extend or --no-extend, not both.")
    began, opened = _begin(), open_project(project)
    summary = opened.build(
        paths or (),
        glossary=glossary or (),
        reference=reference or (),
        lang=lang,
        base=base,
        only=only,
        workers=workers,
        fast=fast,
        gpu=gpu,
        extend=False if no_extend else extend,
        senses=senses,
        scheduler=scheduler,
        text_column=text_column or None,
    )
    _report(summary, time.monotonic() - began)
    where = "" if project == DEFAULT_PROJECT else f" -p {shlex.quote(str(project))}"
    steps = {
        f"kg terms{where}": "the terms, best first",
        f"kg tree{where}": "the taxonomy",
        f"kg export ontology.owl{where}": "a file for Protégé",
        f"kg serve{where}": "a SPARQL endpoint",
    }
    if Settings.load(opened.path).extend:
        print(overview(opened.coverage()), flush=True)
        steps = {f"kg coverage{where}": "what they have and lack"} | steps
    width = max(map(len, steps))
    print("Next:", *(f"  {command:<{width}}  {what}" for command, what in steps.items()), sep="\n", file=sys.stderr)
    _report_skipped(summary)


def _begin() -> float:
    gc.disable()  # A build's only garbage is the graph that it has just written, and then the process ends.
    return time.monotonic()


def _report_skipped(summary: Summary) -> None:
    for path, cause in summary.skipped.items():
        print(f"Skipped {path}: {cause}", file=sys.stderr)
    if summary.skipped:
        raise typer.Exit(_SOME_SKIPPED)


def remove(
    names: Annotated[list[str], typer.Argument(help="Names as `kg documents` lists them, or paths.")],
    project: ProjectFolder = DEFAULT_PROJECT,
) -> None:
    """Take documents out, with all that rested on them alone.

    The files themselves are not touched.
    """
    began = _begin()
    summary = open_project(project).remove(names)
    _report(summary, time.monotonic() - began)
    _report_skipped(summary)


def documents(project: ProjectFolder = DEFAULT_PROJECT, format: Format = Listing.TABLE) -> None:
    """List the project's documents."""
    show(
        open_project(project).documents(),
        format,
        ("name", "role", "language", "characters", "same_as", "path", "place"),
    )


def resources(
    fetch: Annotated[bool, typer.Option("--fetch", help="Download what is missing, for use offline.")] = False,
    lang: Annotated[list[str] | None, typer.Option(metavar="CODE", help="A language, or all. May be repeated.")] = None,
    format: Format = Listing.TABLE,
) -> None:
    """List or prefetch the models and wordnets that are downloaded."""
    from kg import prefetching

    show(
        prefetching.resources(lang or (), fetch=fetch, progress=TerminalProgress()), format, ("name", "licence", "path")
    )


def _report(summary: Summary, seconds: float) -> None:
    def count(number: int, noun: str, plural: str = "") -> str:
        return f"{number:,} {noun if number == 1 else plural or noun + 's'}"

    outcome = f"Built in {seconds:.1f} s" if summary.changed else "Already up to date"
    languages = f" ({', '.join(summary.languages)})" if summary.languages else ""
    parts = [count(summary.classes, "class", "classes"), count(summary.entities, "entity", "entities")]
    if summary.events or summary.unasserted_events:
        parts.append(
            f"{count(summary.events, 'event')} (and {summary.unasserted_events:,} that the text does not assert)"
        )
    print(f"{outcome}: {count(summary.documents, 'document')}{languages}, {count(summary.sentences, 'sentence')}.")
    print(f"{count(summary.terms, 'term')}; {', '.join(parts)}; {count(summary.triples, 'triple')}.", flush=True)


COMMANDS = (build, remove, documents, resources)
