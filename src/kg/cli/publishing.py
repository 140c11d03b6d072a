"""The commands that check the graph and write it out."""

import sys
from collections import Counter
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.listings import show
from kg.cli.options import DEFAULT_PROJECT, Format, Lang, Listing, ProjectFolder, SpaceName, open_project


def export(
    file: Annotated[Path, typer.Argument(help="Its extension names the format.")],
    project: ProjectFolder = DEFAULT_PROJECT,
    part: Annotated[
        str | None,
        typer.Option(
            help="ontology (the default: classes and properties), all (individuals, events and sentences too), "
            "thesaurus (SKOS), lexicon (OntoLex), mappings (SSSOM) or texts."
        ),
    ] = None,
    min_confidence: Annotated[float, typer.Option(metavar="0..1", help="Leave out what is less sure.")] = 0,
    max_classes: Annotated[int | None, typer.Option(metavar="N", help="Keep the best classes only.")] = None,
    subtree: Annotated[str | None, typer.Option(metavar="TERM", help="Keep this class and those below it.")] = None,
    title: Annotated[str | None, typer.Option(metavar="TEXT", help="In place of the one in kg.toml.")] = None,
    description: Annotated[str | None, typer.Option(metavar="TEXT", help="Likewise.")] = None,
    licence: Annotated[
        str | None, typer.Option("--licence", "--license", metavar="URL", help="Likewise. By default, none.")
    ] = None,
    version: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Likewise. By default, a hash of the content.")
    ] = None,
    space: SpaceName = None,
    lang: Lang = None,
) -> None:
    """Write the graph, or a view of it, for other tools.

    \b
    OWL, SKOS, OntoLex:  .owl .rdf .ttl .nt .nq .trig .jsonld
    Property graph:      .graphml, or .neo4j (a folder of CSV files)
    Mappings:            .sssom.tsv
    Term bank:           .csv .tsv .tbx
    Indexed texts:       .conllu, or .xml with --part texts
    Word vectors:        .vec .bin
    """
    open_project(project).export(
        file,
        part=part and part.lower(),
        min_confidence=min_confidence,
        max_classes=max_classes,
        subtree=subtree,
        title=title,
        description=description,
        licence=licence,
        version=version,
        space=space,
        lang=lang,
    )
    print(f"Wrote {file}.", file=sys.stderr)


def check(
    project: ProjectFolder = DEFAULT_PROJECT,
    reasoner: Annotated[bool, typer.Option(help="Whether to run HermiT, which needs Java.")] = True,
    timeout: Annotated[float, typer.Option(metavar="SECONDS", help="The reasoner's time limit.")] = 120,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    format: Format = Listing.TABLE,
) -> None:
    """Check the ontology: consistency, the usual pitfalls, and the graph's shapes.

    A clash is shown with the axioms that cause it and the sentences behind them. Exits with 1 on an error.
    """
    report = open_project(project).check(reasoner=reasoner, timeout=timeout)
    if format == Listing.TABLE:  # axioms and sentences are too long for cells
        for problem in report.problems:
            about = f"{problem.subject}: " if problem.subject else ""
            details = [*(f"    {axiom}" for axiom in problem.axioms), *(f"    > {one}" for one in problem.sentences)]
            print(f"{problem.severity} [{problem.check}] {about}{problem.message}", *details, sep="\n", end="\n\n")
    else:
        show(report.problems, format, ("check", "severity", "subject", "message", "axioms", "sentences"))
    counts = Counter(problem.severity for problem in report.problems)
    outcome = ", ".join(f"{count:,} {kind}{'s' * (count > 1)}" for kind, count in counts.items()) or "No problems"
    sys.stdout.flush()
    print(f"{outcome}. Checked: {', '.join(report.checks)}.", file=sys.stderr)
    if not report.passed or (strict and report.problems):
        raise typer.Exit(1)


COMMANDS = (export, check)
