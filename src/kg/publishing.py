"""`publish`: the graph's public copy goes to a folder as a static site, or into another triple store."""

import json
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from pyoxigraph import NamedNode

from kg import folder as layout
from kg.exporting import project_metadata
from kg.graph_exports import GraphExport
from kg.settings import Settings
from kg.site_folder import SiteFolder
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.ontology import parts
from ontoloom.ontology.exports import PARTS, Metadata, Selection
from ontoloom.ontology.vocabulary import UNASSERTED_GRAPH
from ontoloom.progress import Progress
from ontoloom.sparql.dumps import Dumps
from ontoloom.sparql.graph_store import GraphStore
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.linked_data.static_site import site_files
from ontoloom.sparql.public_copy import write_public_copy
from ontoloom.sparql.snapshots import Snapshots, base_of, read_prefixes


@dataclass(frozen=True)
class Options:
    part: str = "all"
    with_sources: bool = False
    graph: str | None = None
    unasserted_graph: str | None = None


class ProjectDumps(Dumps):
    """What `kg export` would write, with the title, licence and version of kg.toml."""

    def __init__(self, folder: layout.Folder) -> None:
        super().__init__()
        self._folder = folder
        views = ("thesaurus", "lexicon", "mappings")
        self.names += [view + suffix for view in views for suffix in (".ttl", ".owl", ".nt", ".jsonld")]

    def export(self, snapshot: Path, part: str, suffix: str) -> bytes:
        metadata = project_metadata(Settings.load(self._folder.path), Metadata())
        return GraphExport(snapshot, Selection(), None, metadata).files(part, suffix)[0][0]

    def equip(self, copy: Path, snapshot: Path) -> None:
        """The terms that the copy holds. Their definitions it has itself, where it may."""
        graph, terms = Reader(copy), json.loads((snapshot / layout.TERMS).read_bytes())
        kept = [term | {"definition": None} for term in terms if graph.knows(NamedNode(term["iri"]))]
        (copy / layout.TERMS).write_text(json.dumps(kept), encoding="utf-8")


def publish(folder: layout.Folder, target: str | Path, options: Options, progress: Progress) -> None:
    if options.part not in PARTS:
        raise UsageError(f"There is no part named {options.part!r} to publish. Choose {' or '.join(PARTS)}.")
    if options.with_sources and options.part != "all":
        raise UsageError("Sentences and documents are not part of the ontology. Leave out --part or --with-sources.")
    if isinstance(target, str) and re.match(r"[A-Za-z][\w+.-]+:/|(localhost|[\d.]+):\d", target):
        _load_store(folder, GraphStore(target), options, progress)
    elif options.graph or options.unasserted_graph:
        raise UsageError("--graph and --unasserted-graph are for a triple store's URL, not for a folder.")
    else:
        _write_site(folder, Path(target).expanduser().resolve(), options, progress)
    if options.with_sources:
        progress.note("It includes the documents' sentences and file names.")
    else:
        facts = " Names, events, dates and amounts are in it; --part ontology leaves those out too."
        progress.note(
            "It has no sentences, quoted definitions or file names; --with-sources adds them."
            + facts * (options.part == "all")
        )


@contextmanager
def _public_copy(folder: layout.Folder, options: Options, progress: Progress) -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="ontoloom-", ignore_cleanup_errors=True) as scratch:
        copies = Snapshots(Path(scratch))

        def copy(snapshot: Path) -> None:
            with copies.publishing() as draft:
                write_public_copy(snapshot, draft, with_sources=options.with_sources, with_facts=options.part == "all")
                ProjectDumps(folder).equip(draft, snapshot)

        with progress.task("Preparing the public copy"):
            folder.read(copy)
        yield copies.current() or copies.folder


def _write_site(folder: layout.Folder, path: Path, options: Options, progress: Progress) -> None:
    if path.exists() and not path.is_dir():
        raise UsageError(f"{path} is a file. Give a folder for the site, or use `kg export` for one file.")
    own = (folder.texts, folder.analyses, folder.snapshots.folder)
    if folder.path.is_relative_to(path) or any(map(path.is_relative_to, own)):
        raise UsageError(f"{path} holds the project's own files, documents' text included. Give a folder of its own.")
    for source in map(Path, Settings.load(folder.path).sources):
        if source.is_relative_to(path):
            raise UsageError(f"{path} holds your documents, which would be uploaded with it. Give a folder of its own.")
        if path.is_relative_to(source) and not path.is_relative_to(folder.path):
            raise UsageError(f"The next build would read a site in {source} as documents. Give a folder outside it.")
    site = SiteFolder(path)
    with _public_copy(folder, options, progress) as copy:
        dumps, cases = ProjectDumps(folder), site.tells_case_apart()
        files = site_files(Reader(copy), dumps, progress, shows_sources=options.with_sources, tells_case_apart=cases)
        written, removed = site.update(files)
    progress.note(f"The site in {path} has {written:,} files" + (f"; {removed:,} were removed." if removed else "."))


def _load_store(folder: layout.Folder, store: GraphStore, options: Options, progress: Progress) -> None:
    base = base_of(folder.read(read_prefixes))
    graph = None if options.graph == "default" else _checked_graph(options.graph or base)
    apart = _checked_graph(options.unasserted_graph or UNASSERTED_GRAPH)
    if graph == apart:
        raise UsageError("Unasserted events need a graph of their own, or they would pass for facts.")
    # Every project has this graph's name, and all the subjects in it are under their own project's base.
    held = re.search(r"<([^<>\s]*)(?:event|thing)/", store.beginning(apart))
    is_theirs = held is not None and held[1] != base and not options.unasserted_graph
    with _public_copy(folder, options, progress) as copy, progress.task("Loading the store"):
        unasserted = (copy / parts.UNASSERTED).read_bytes()
        if held and is_theirs and unasserted:
            raise OntoloomError(
                f"The store's graph {apart} holds the events of another base, {held[1]}. Nothing was changed. "
                "Name another graph with --unasserted-graph, or that same one to replace it."
            )
        # Less `a owl:NamedIndividual`, as in our own store.
        declarations = set((copy / parts.DECLARATIONS).read_bytes().splitlines())
        exported = ProjectDumps(folder).export(copy, options.part, ".nt").splitlines()
        asserted = [line + b"\n" for line in exported if line not in declarations]
        store.replace(graph, b"".join(asserted))
        if unasserted:
            store.replace(apart, unasserted)
        elif held and not is_theirs:
            store.delete(apart)
    progress.note(f"Loaded {len(asserted):,} triples into {f'<{graph}>' if graph else 'the default graph'}.")
    if unasserted:
        progress.note(
            f"Events that the text does not assert are in <{apart}>. Some stores, Virtuoso among them, query all "
            "graphs at once unless told otherwise" + (f": add FROM <{graph}> to get facts only." if graph else ".")
        )


def _checked_graph(name: str) -> str:
    try:
        return NamedNode(name).value
    except ValueError:
        raise UsageError(f"A graph's name must be an absolute IRI, which {name!r} is not.") from None
