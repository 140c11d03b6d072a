"""The Python API: a method for each command. Heavy libraries are imported by the methods that need them."""

import io
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast

from kg import folder as layout
from kg.records import (
    CoverageRecord,
    DecisionRecord,
    DocumentRecord,
    EdgeRecord,
    Neighbour,
    Replies,
    Summary,
    TermRecord,
)
from kg.settings import Role, Settings, checked_language
from ontoloom.errors import OntoloomError
from ontoloom.progress import SILENT, Progress

if TYPE_CHECKING:
    import networkx
    import owlready2
    import rdflib

    from kg.sense_learning import LearntSense
    from ontoloom.extractors.association.concordance import ConcordanceLine
    from ontoloom.extractors.association.expressions import Expression
    from ontoloom.extractors.association.sketch import Collocation
    from ontoloom.extractors.corpus import Corpus
    from ontoloom.extractors.disambiguation.induction import InducedSense
    from ontoloom.extractors.findings import Findings
    from ontoloom.extractors.spaces.space import Space
    from ontoloom.ontology.checks import Report
    from ontoloom.ontology.curation.changes import Change
    from ontoloom.ontology.curation.doubts import Doubt
    from ontoloom.sparql.jobs import Answer

Paths = str | PathLike[str] | Iterable[str | PathLike[str]]


class Project:
    """A project folder. It need not exist before the first `build`."""

    def __init__(self, path: str | PathLike[str] = "kg-project", *, progress: Progress = SILENT) -> None:
        self.folder = layout.Folder(Path(path))
        self.progress = progress

    @property
    def path(self) -> Path:
        return self.folder.path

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
        fast: bool | None = None,
        gpu: bool | None = None,
        extend: str | PathLike[str] | Literal[False] | None = None,
        senses: str | PathLike[str] | None = None,
        scheduler: str | None = None,
        text_column: str | Sequence[str] | None = None,
    ) -> Summary:
        """Add or update these files and folders, or with none those given before, and bring the graph up to date."""
        from kg import building

        stages = only if isinstance(only, str | None) else list(only)
        theirs = extend if extend is None or extend is False else Path(extend)
        options = building.Options(lang, base, stages, workers, fast, theirs, senses, scheduler, text_column, gpu)
        roles: list[tuple[Paths, Role | None]] = [(paths, None), (glossary, "glossary"), (reference, "reference")]
        given = {Path(path): role for its_paths, role in roles for path in _listed(its_paths)}
        return building.build(self.folder, given, options, self.progress)

    def remove(self, names: Paths) -> Summary:
        """Take documents out, by name or path, with everything that rested on them alone."""
        from kg import building

        return building.remove(self.folder, [str(name) for name in _listed(names)], self.progress)

    def documents(self) -> list[DocumentRecord]:
        from kg.library import Library

        library = self.folder.read(Library.load)
        counted = {entry.text: (name, language) for name, (entry, language) in library.distinct().items()}
        return [
            DocumentRecord(name, entry.role, language, entry.length, entry.path, same_as, entry.place or None)
            for name, entry in library.by_name().items()
            for original, language in [
                (name, entry.language or "") if entry.role == "reference" else counted[entry.text]
            ]
            for same_as in [None if original == name else original]
        ]

    def terms(self) -> list[TermRecord]:
        """The accepted terms, best first."""
        return [TermRecord(**record) for record in self.folder.read_json(layout.TERMS)]

    def tree(self, term: str | None = None) -> list[EdgeRecord]:
        """The subclass edges: all of them, or those above and below one class."""
        from kg.lookup import edges_around

        self._require_stage("taxonomy")
        edges = [EdgeRecord(**record) for record in self.folder.read_json(layout.TREE)]
        return edges if term is None else edges_around(term, edges, self.terms())

    def coverage(self, status: str | None = None) -> list[CoverageRecord]:
        """How the documents and the ontology given to `extend` compare: all rows, or those of one status."""
        if not self.folder.read(lambda snapshot: (snapshot / layout.COVERAGE).exists()):
            raise OntoloomError("The project extends no ontology. Run `kg build --extend FILE` first.")
        return [
            CoverageRecord(**row) for row in self.folder.read_json(layout.COVERAGE) if status in (None, row["status"])
        ]

    def similar(
        self, word: str, *, limit: int = 10, space: str | None = None, lang: str | None = None
    ) -> list[Neighbour]:
        """The terms and words that the documents use most like this one."""
        from kg.lookup import resolve

        spaces = self.spaces(space, lang=lang).values()
        known = resolve(word, [known for one in spaces for known in one.words], self.terms())
        neighbours = next(one for one in spaces if known in one).neighbours(known, limit)
        return [Neighbour(other, round(score, 3)) for other, score in neighbours]

    def spaces(self, preset: str | None = None, *, lang: str | None = None) -> "dict[str, Space]":
        """By language: the word space that the build made, or one of another design, which is made now."""
        from ontoloom.extractors.spaces.space import Space

        if preset is None:
            self._require_stage("similarity")
            codes = self._languages(lang)
            made = self.folder.read(lambda snapshot: {c: Space.load(snapshot / layout.space_file(c)) for c in codes})
        else:
            from ontoloom.extractors.spaces.presets import space_of

            made = {one.corpus.language.code: space_of(one.terminology, preset) for one in self.findings(lang=lang)}
        wording = self.folder.read(layout.read_curation)["wording"]
        return {code: space.reworded(wording.get(code, {})) for code, space in made.items()}

    def collocations(
        self, word: str, *, measure: str = "log_dice", limit: int = 10, lang: str | None = None
    ) -> "list[Collocation]":
        """A word sketch: the best collocates in each grammatical relation."""
        from ontoloom.extractors.association.sketch import word_sketch

        return [row for one in self._parsed(lang) for row in word_sketch(one, word, measure=measure, limit=limit)]

    def expressions(self, word: str | None = None, *, limit: int = 20, lang: str | None = None) -> "list[Expression]":
        """Support-verb constructions, phrasal verbs and idioms: the best of each kind, or those with this word."""
        from ontoloom.extractors.association.expressions import expressions

        return [row for one in self._parsed(lang) for row in expressions(one, word, limit=limit)]

    def concordance(
        self, word: str, *, width: int = 40, limit: int | None = None, sort: Any = None, lang: str | None = None
    ) -> "list[ConcordanceLine]":
        """Each use of a word or term, in any inflection, with its context."""
        from ontoloom.extractors.association.concordance import concordance

        corpora = self._stateless(lang)
        return [line for one in corpora for line in concordance(one, word, width=width, limit=limit, sort=sort)][:limit]

    def senses(
        self, word: str, *, clusters: int | None = None, examples: int = 3, lang: str | None = None
    ) -> "list[InducedSense]":
        """A word's uses in the documents, clustered into senses, the commonest first."""
        from kg.sense_learning import induce

        return induce(self.corpora(lang=lang), word, clusters, examples)

    def bootstrap_senses(
        self, word: str, seeds: Mapping[str, str | Iterable[str]], path: str | PathLike[str], *, lang: str | None = None
    ) -> "list[LearntSense]":
        """Learn a word's senses from the documents and a few seed words for each, into a file for `senses=`."""
        from kg.sense_learning import bootstrap

        return bootstrap(self.corpora(lang=lang), word, seeds, Path(path).expanduser())

    def corpora(self, *, lang: str | None = None) -> "list[Corpus]":
        """The analysed documents, a corpus for each language, for use with the extractors."""
        from kg.pipeline import stored_corpora

        codes = self._languages(lang)
        return [corpus for corpus in stored_corpora(self.folder, self.progress) if corpus.language.code in codes]

    def findings(self, *, lang: str | None = None) -> "list[Findings]":
        """The extractors' records, for each language."""
        from kg.library import Library
        from kg.pipeline import extension_of, findings_of

        findings = findings_of(self.folder, self.folder.read(Library.load), self.corpora(lang=lang))
        extension_of(self.folder, Settings.load(self.path), findings)
        return findings

    def ask(self, question: str, *, lang: str | None = None, limit: int = 5) -> Replies:
        """The answers to a question in plain words, best first. If there are none, the list's `reason` says why."""
        from kg.asking import ask

        return ask(self.folder, question, lang, limit)

    def curate(self, *decisions: str | Sequence[str]) -> list[DecisionRecord]:
        """Record and apply decisions, all or none. Each is a line such as `merge OWT into turbine`, or its words."""
        from kg import curating

        return curating.curate(self.folder, decisions, self.progress)

    def decisions(self) -> list[DecisionRecord]:
        """The decisions and the kept axioms, each with what became of it."""
        from kg import curating

        return curating.decisions(self.folder)

    def undo(self, *which: int | str) -> list[DecisionRecord]:
        """Take back the decisions on these lines or from these imported files. With none: the last one, or import."""
        from kg import curating

        return curating.undo(self.folder, which, self.progress)

    def doubts(self, limit: int | None = 100, *, kind: str | None = None) -> "list[Doubt]":
        """The undecided classes, edges, alignments, entities and ambiguous terms, the most consequential first."""
        from kg import curating

        return curating.doubts(self.folder, limit, kind, self.progress)

    def review(self, path: str | PathLike[str], *, limit: int | None = 200, kind: str | None = None) -> int:
        """Write the doubts as a review sheet, .xlsx or .csv. Returns how many questions it has."""
        from kg.review_sheet import write_sheet

        write_sheet(doubts := self.doubts(limit, kind=kind), Path(path).expanduser())
        return len(doubts)

    def import_file(self, path: str | PathLike[str], *, dry_run: bool = False) -> list[DecisionRecord]:
        """Turn the edits of an OWL export, or the answers of a review sheet, into decisions."""
        from kg import importing

        return importing.import_file(self.folder, Path(path).expanduser(), dry_run, self.progress)

    def diff(self, earlier: str | PathLike[str]) -> "list[Change]":
        """What has been added, removed, moved or relabelled since this OWL export."""
        from kg import importing

        return importing.diff(self.folder, Path(earlier).expanduser())

    def query(self, query: str, *, timeout: float | None = None) -> "list[dict[str, Any]] | bool | rdflib.Graph":
        """Rows of Python values for SELECT, a bool for ASK, and an rdflib graph for CONSTRUCT and DESCRIBE."""
        from kg.answers import as_python

        return as_python(self.answer(query, timeout=timeout))

    def answer(self, query: str, *, format: str | None = None, timeout: float | None = None) -> "Answer":
        """A query's result as bytes: SPARQL JSON or Turtle, unless `format` says otherwise."""
        from ontoloom.sparql.queries import run_query

        self.folder.read(Path.stat)
        return run_query(self.folder.snapshots, query, format=format, timeout=timeout)

    def prefixes(self) -> dict[str, str]:
        """Those that queries can use without declaring them."""
        from ontoloom.sparql.snapshots import read_prefixes

        return self.folder.read(read_prefixes)

    def export(
        self,
        path: str | PathLike[str],
        *,
        part: str | None = None,
        min_confidence: float = 0,
        max_classes: int | None = None,
        subtree: str | None = None,
        title: str | None = None,
        description: str | None = None,
        licence: str | None = None,
        version: str | None = None,
        space: str | None = None,
        lang: str | None = None,
    ) -> None:
        """Write the graph or a view of it, in the format that the file's extension names."""
        from kg.exporting import Options, export
        from ontoloom.ontology.exports import Metadata, Selection

        selection, metadata = Selection(min_confidence, max_classes), Metadata(title, description, licence, version)
        export(self, Path(path).expanduser(), Options(part, selection, subtree, metadata, space, lang))

    def check(self, *, reasoner: bool = True, timeout: float = 120) -> "Report":
        """Look for clashes with HermiT, for the usual pitfalls, and for breaches of the graph's SHACL shapes."""
        from kg.checking import check

        return check(self, reasoner, timeout)

    def serve(
        self,
        *,
        host: str = "127.0.0.1",
        port: int = 8000,
        timeout: float = 30,
        allowed_origins: Collection[str] = (),
        public_url: str | None = None,
        with_sources: bool = False,
        token: str | None = None,
        on_ready: Callable[[str], None] = lambda url: None,
    ) -> None:
        """Serve SPARQL, linked data and the workbench until interrupted. The public gets sources only `with_sources`.

        Whoever has the `token` can change the project. Without one, no one can.
        """
        from kg.publishing import ProjectDumps
        from kg.service import workbench
        from ontoloom.sparql.endpoint import serve

        Settings.load(self.path)
        serve(
            self.folder.snapshots,
            host=host,
            port=port,
            timeout=timeout,
            allowed_origins=allowed_origins,
            public_url=public_url,
            with_sources=with_sources,
            dumps=ProjectDumps(self.folder),
            on_ready=on_ready,
            extensions=[workbench(self, token)],
        )

    def publish(
        self,
        target: str | PathLike[str],
        *,
        part: str = "all",
        with_sources: bool = False,
        graph: str | None = None,
        unasserted_graph: str | None = None,
    ) -> None:
        """Write a static site into a folder, or load the triple store that has this Graph Store URL."""
        from kg.publishing import Options, publish

        options = Options(part, with_sources, graph, unasserted_graph)
        publish(self.folder, target if isinstance(target, str) else Path(target), options, self.progress)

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

        world = owlready2.World()
        for row in cast(list[dict[str, Any]], self.query("SELECT ?imported { [] owl:imports ?imported }")):
            world.get_ontology(str(row["imported"])).loaded = True  # or owlready2 would fetch it
        ontology = world.get_ontology(Settings.load(self.path).base)
        return ontology.load(fileobj=io.BytesIO(self._serialised(part, ".owl")))

    def _serialised(self, part: str, suffix: str) -> bytes:
        from ontoloom.ontology.exports import write_rdf

        def serialise(snapshot: Path) -> bytes:
            write_rdf(snapshot, part, suffix, {}, buffer := io.BytesIO())
            return buffer.getvalue()

        return self.folder.read(serialise)

    def _languages(self, lang: str | None) -> list[str]:
        present, code = self.folder.read_json(layout.SUMMARY)["languages"], checked_language(lang)
        if code and code not in present:
            raise OntoloomError(f"The project has no document in {code!r}. Its languages: {', '.join(present)}.")
        return [code] if code else list(present)

    def _parsed(self, lang: str | None) -> "list[Corpus]":
        Settings.load(self.path).require_parser()
        return self._stateless(lang)

    def _stateless(self, lang: str | None) -> "list[Corpus]":
        from kg.library import Library
        from kg.parsed_corpora import parsed_corpora

        codes, found = self._languages(lang), parsed_corpora(self.folder, self.folder.read(Library.load))
        return self.corpora(lang=lang) if found is None else [one for one in found if one.language.code in codes]

    def _require_stage(self, stage: str) -> None:
        if stage not in self.folder.read_json(layout.SUMMARY)["stages"]:
            raise OntoloomError(f"The project was built without the {stage} stage. Run `kg build --only all`.")


def _listed(paths: Paths) -> Iterable[str | PathLike[str]]:
    return [paths] if isinstance(paths, str | PathLike) else paths
