"""The commands that put the graph on the web."""

import os
import sys
from typing import Annotated

import typer

from kg.cli.options import DEFAULT_PROJECT, ProjectFolder, open_project
from kg.cli.querying import Timeout

WithSources = Annotated[
    bool, typer.Option("--with-sources", help="Let the public see the documents' sentences and file names.")
]


def serve(
    project: ProjectFolder = DEFAULT_PROJECT,
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 8000,
    timeout: Annotated[float, Timeout] = 30,
    allow_origin: Annotated[
        list[str] | None, typer.Option(metavar="URL", help="Let this site's pages query it. May be repeated.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="Behind a reverse proxy: the address that visitors use.")
    ] = None,
    with_sources: WithSources = False,
    read_only: Annotated[bool, typer.Option("--read-only", help="Let no one change the project.")] = False,
) -> None:
    """Serve the workbench, a SPARQL endpoint, and a page for every IRI."""
    import secrets

    from ontoloom.sparql.origins import is_loopback

    chosen = os.environ.get("ONTOLOOM_TOKEN")
    token = None if read_only else chosen or secrets.token_urlsafe(24)

    def announce(url: str) -> None:
        # A browser sends no fragment to any server. A token that the user chose stays out of their service's log.
        link = f"{url}#token={token}" if token and not chosen else url
        caution = "\nThat link lets whoever has it change the project." * (link != url)
        message = f"Open {link} in a browser. The endpoint is {url}sparql. Ctrl-C stops it.{caution}"
        print(message, file=sys.stderr, flush=True)
        if public_url or not is_loopback(host):
            sources = "with" if with_sources else "without"
            print(f"Anyone who reaches it can read the graph, {sources} sentences and file names.", file=sys.stderr)

    open_project(project).serve(
        host=host,
        port=port,
        timeout=timeout,
        allowed_origins=allow_origin or (),
        public_url=public_url,
        with_sources=with_sources,
        token=token,
        on_ready=announce,
    )


def publish(
    target: Annotated[str, typer.Argument(metavar="DIR|URL", help="A folder, or the URL of a SPARQL Graph Store.")],
    project: ProjectFolder = DEFAULT_PROJECT,
    part: Annotated[str, typer.Option(help="all, or ontology for the classes and properties alone.")] = "all",
    with_sources: WithSources = False,
    graph: Annotated[
        str | None,
        typer.Option(metavar="IRI", help="The store's graph to replace, or 'default'. By default, the base."),
    ] = None,
    unasserted_graph: Annotated[
        str | None, typer.Option(metavar="IRI", help="Likewise for unasserted events. By default, kg:unasserted.")
    ] = None,
) -> None:
    """Write a static web site, or load a triple store.

    A store's credentials come from ONTOLOOM_STORE_USER and ONTOLOOM_STORE_PASSWORD, or ONTOLOOM_STORE_TOKEN.
    """
    open_project(project).publish(
        target, part=part.lower(), with_sources=with_sources, graph=graph, unasserted_graph=unasserted_graph
    )


COMMANDS = (serve, publish)
