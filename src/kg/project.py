"""The Python API: a method for each command. Heavy libraries are imported by the methods that need them."""

import io
from collections.abc import Callable, Collection, Iterable
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg import folder as layout
from kg.records import DocumentRecord, EdgeRecord, Neighbour, Summary, TermRecord
from kg.settings import Role, Settings
from ontoloom.errors import OntoloomError
from ontoloom.progress import SILENT, Progress

if TYPE_CHECKING:
    import networkx
    import owlready2
    import rdflib

    from ontoloom.sparql.jobs import Answer

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class Project:
    """A project folder. It need not exist before the first `build`."""

    def __init__(self, path: str | PathLike[str] = "kg-project", *, progress: Progress = SILENT) -> None:
        self._folder = layout.Folder(Path(path))
        self._progress = progress

    @property
    def path(self) -> Path:
        return self._folder.path

    def __repr__(self) -> str:
        return f"Project({str(self.path)!r})"

    def build(
        self,
        paths: Paths = (),
        *,
        glossary: Paths = (),
        reference: Paths = (),
        lang: str | None = None,
        base: str | None = None,
        only: str | Iterable[str] | None = None,
        workers: int | None = None,
    ) -> Summary:
        """Add or update these files and folders, or with none those given before, and bring the graph up to date."""
        from kg import building

        options = building.Options(lang, base, only if isinstance(only, str | None) else list(only), workers)
        roles: list[tuple[Paths, Role | None]] = [(paths, None), (glossary, "glossary"), (reference, "reference")]
        given = {Path(path): role for its_paths, role in roles for path in _listed(its_paths)}
        return building.build(self._folder, given, options, self._progress)

    def remove(self, names: Paths) -> Summary:
        """Take documents out, by name or path, with everything that rested on them alone."""
        from kg import building

        return building.remove(self._folder, [str(name) for name in _listed(names)], self._progress)

    def documents(self) -> list[DocumentRecord]:
        from kg.library import Library

        library = self._folder.read(Library.load)
        counted = {entry.text: (name, language) for name, (entry, language) in library.distinct().items()}
        return [
            DocumentRecord(name, entry.role, language, entry.length, entry.path, None if original == name else original)
            for name, entry in library.by_name().items()
            for original, language in [
                (name, entry.language or "") if entry.role == "reference" else counted[entry.text]
            ]
        ]

    def terms(self) -> list[TermRecord]:
        """The accepted terms, best first."""
        return [TermRecord(**record) for record in self._folder.read_json(layout.TERMS)]

    def tree(self, term: str | None = None) -> list[EdgeRecord]:
        """The subclass edges: all of them, or those above and below one class."""
        from kg.lookup import edges_around

        self._require_stage("taxonomy")
        edges = [EdgeRecord(**record) for record in self._folder.read_json(layout.TREE)]
        return edges if term is None else edges_around(term, edges, self.terms())

    def similar(self, word: str, *, limit: int = 10) -> list[Neighbour]:
        """The terms and words that the documents use most like this one."""
        from kg.lookup import resolve
        from ontoloom.extractors.spaces.space import Space

        self._require_stage("similarity")
        spaces = self._folder.read(
            lambda snapshot: list(map(Space.load, sorted(snapshot.glob(layout.space_file("*")))))
        )
        known = resolve(word, [known for space in spaces for known in space.words], self.terms())
        space = next(space for space in spaces if known in space)
        return [Neighbour(other, round(score, 3)) for other, score in space.neighbours(known, limit)]

    def query(self, query: str, *, timeout: float | None = None) -> "list[dict[str, Any]] | bool | rdflib.Graph":
        """Rows of Python values for SELECT, a bool for ASK, and an rdflib graph for CONSTRUCT and DESCRIBE."""
        from kg.answers import as_python

        return as_python(self.answer(query, timeout=timeout))

    def answer(self, query: str, *, format: str | None = None, timeout: float | None = None) -> "Answer":
        """A query's result as bytes: SPARQL JSON or Turtle, unless `format` says otherwise."""
        from ontoloom.sparql.queries import run_query

        self._folder.read(Path.stat)
        return run_query(self._folder.snapshots, query, format=format, timeout=timeout)

    def prefixes(self) -> dict[str, str]:
        """Those that queries can use without declaring them."""
        from ontoloom.sparql.snapshots import read_prefixes

        return self._folder.read(read_prefixes)

    def export(self, path: str | PathLike[str], *, part: str = "ontology") -> None:
        """Write the graph in the format that the file's extension names."""
        from kg.exporting import export

        export(self._folder, Path(path), part, self._progress)

    def serve(
        self,
        *,
        host: str = "127.0.0.1",
        port: int = 8000,
        timeout: float = 30,
        allowed_origins: Collection[str] = (),
        on_ready: Callable[[str], None] = lambda url: None,
    ) -> None:
        """Answer SPARQL at `/sparql` until interrupted."""
        from ontoloom.sparql.endpoint import serve

        self._folder.read(Path.stat)
        snapshots = self._folder.snapshots
        serve(snapshots, host=host, port=port, timeout=timeout, allowed_origins=allowed_origins, on_ready=on_ready)

    def to_rdflib(self, *, part: str = "all") -> "rdflib.Graph":
        """What the text asserts, as an rdflib graph."""
        import rdflib

        graph = rdflib.Graph(bind_namespaces="core")
        for prefix, namespace in self.prefixes().items():
            graph.bind(prefix, namespace)
        return graph.parse(data=self._serialised(part, ".nt"), format="nt")

    def to_networkx(self) -> "networkx.DiGraph":
        """The taxonomy, with an edge from each class to its parent. Nodes are IRIs, each with a `label`."""
        import networkx

        graph = networkx.DiGraph()
        for edge in self.tree():
            graph.add_nodes_from([(edge.child_iri, {"label": edge.child}), (edge.parent_iri, {"label": edge.parent})])
            graph.add_edge(edge.child_iri, edge.parent_iri, method=edge.method, confidence=edge.confidence)
        return graph

    def to_owlready(self, *, part: str = "ontology") -> "owlready2.Ontology":
        """The ontology in an owlready2 world of its own."""
        import owlready2

        ontology = owlready2.World().get_ontology(Settings.load(self.path).base)
        return ontology.load(fileobj=io.BytesIO(self._serialised(part, ".owl")))

    def _serialised(self, part: str, suffix: str) -> bytes:
        from ontoloom.ontology.exports import write_rdf

        def serialise(snapshot: Path) -> bytes:
            write_rdf(snapshot, part, suffix, {}, buffer := io.BytesIO())
            return buffer.getvalue()

        return self._folder.read(serialise)

    def _require_stage(self, stage: str) -> None:
        if stage not in self._folder.read_json(layout.SUMMARY)["stages"]:
            raise OntoloomError(f"The project was built without the {stage} stage. Run `kg build --only all`.")


def _listed(paths: Paths) -> Iterable[str | PathLike[str]]:
    return [paths] if isinstance(paths, str | PathLike) else paths
