"""The commands that check the graph and write it out."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_PROJECT, Lang, ProjectFolder, SpaceName, open_project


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


COMMANDS = (export,)
