"""Fills a snapshot: the graph's files as they were extracted, and the listings that the look-up commands read."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from threadpoolctl import threadpool_limits

from kg import folder as layout
from kg.files import write_json
from kg.marks import write_marks
from kg.records import EdgeRecord, Summary, TermRecord
from kg.settings import Settings
from ontoloom.extractors.findings import Findings
from ontoloom.extractors.roots import ROOTS, Root
from ontoloom.ontology.builder import build_graph
from ontoloom.ontology.graph import Graph
from ontoloom.progress import Progress
from ontoloom.sparql.snapshots import write_prefixes

if TYPE_CHECKING:
    from ontoloom.ontology.extension.extending import Extension


def write_snapshot(
    snapshot: Path,
    findings: Sequence[Findings],
    settings: Settings,
    progress: Progress,
    extension: "Extension | None" = None,
) -> Summary:
    stages = settings.stages
    with progress.task("Building the graph"), threadpool_limits(1):  # the number of threads changes BLAS's rounding
        built = build_graph(findings, stages, base=settings.base, title=settings.title)
        if extension:
            extension.join(built, with_taxonomy="taxonomy" in stages)
    graph, their_triples = built.graph, extension.write(snapshot) if extension else 0
    triples = graph.write(snapshot) + their_triples
    write_prefixes(snapshot, graph.iris.prefixes)

    terms = sorted(_terms(graph, findings, "taxonomy" in stages), key=lambda term: -term.score)
    if extension:
        from kg.coverage import coverage
        from kg.extended_listings import ExtendedListings

        listings = ExtendedListings(extension, graph)
        terms, edges = listings.terms(terms), listings.edges
        write_json(snapshot / layout.COVERAGE, list(map(vars, coverage(listings))))
    else:
        edges = sorted(
            _edges(graph, findings) if "taxonomy" in stages else (), key=lambda edge: (edge.child, edge.parent)
        )
    write_json(snapshot / layout.TERMS, list(map(vars, terms)))
    write_json(snapshot / layout.TREE, list(map(vars, edges)))
    write_marks(snapshot, findings, built)
    for found in findings if "similarity" in stages else ():
        with (snapshot / layout.space_file(found.corpus.language.code)).open("wb") as file:
            found.space.save(file)
    return Summary(
        documents=sum(len(found.corpus.names) for found in findings),
        sentences=sum(len(found.corpus.sentence_document) for found in findings),
        terms=len(terms),
        classes=len(graph.classes),
        entities=len(built.individuals.entities),
        events=len(built.individuals.events),
        unasserted_events=len(built.individuals.unasserted_events),
        triples=triples,
        languages=[found.corpus.language.code for found in findings],
        stages=stages,
    )


def _terms(graph: Graph, findings: Sequence[Findings], with_definitions: bool) -> Iterator[TermRecord]:
    for found in findings:
        for term in found.terminology.terms:
            definition = found.definitions.get(term) if with_definitions else None
            yield TermRecord(
                iri=graph.iris.of(term)[1:-1],
                term=term.label,
                kind=term.kind,
                forms=list(term.forms),
                head=term.head,
                frequency=term.frequency,
                score=term.score,
                language=term.language,
                definition=definition.text if definition else None,
            )


def _edges(graph: Graph, findings: Sequence[Findings]) -> Iterator[EdgeRecord]:
    main = max((found.corpus for found in findings), key=len).language.code if findings else "en"
    labels = {name: one.labels[main] if isinstance(one, Root) else one.label for name, one in graph.classes.items()}
    edges: list[tuple[Any, Any, str, float]] = [
        (edge.child, edge.parent, edge.method, edge.confidence) for found in findings for edge in found.taxonomy.edges
    ]
    edges += [(root, ROOTS[root.parent], "root", 1) for root in ROOTS.values() if root.parent]
    for child, parent, method, confidence in edges:
        below, above = graph.iris.of(child), graph.iris.of(parent)
        if below in labels:
            yield EdgeRecord(labels[below], labels[above], method, round(confidence, 2), below[1:-1], above[1:-1])
