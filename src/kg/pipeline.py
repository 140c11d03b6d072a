"""From a library to a published snapshot: the map, the reduce, the graph and the store."""

import json
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kg import folder as layout
from kg.analyses import Analyses
from kg.library import Library, Texts
from kg.records import EdgeRecord, Summary, TermRecord
from kg.settings import Settings
from kg.workers import Workers
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.corpus import Corpus, Document
from ontoloom.ontology import parts
from ontoloom.progress import Progress
from ontoloom.sparql.snapshots import load_store


def corpora(
    folder: layout.Folder,
    library: Library,
    depth: Depth,
    workers: Workers,
    progress: Progress,
    meanwhile: Callable[[], None] = lambda: None,
) -> list[Corpus]:
    """The library's documents, analysed, as one corpus for each language."""
    distinct, texts = library.distinct(), Texts(folder.texts)
    wanted = [(texts.read(entry), language) for entry, language in distinct.values()]
    analyses = Analyses(folder.analyses).obtain(wanted, depth, workers, progress, meanwhile)
    documents = defaultdict(list)
    for name, (text, language), analysis in zip(distinct, wanted, analyses, strict=True):
        documents[language].append(Document(name, text, analysis, distinct[name][0].role == "glossary"))
    return [Corpus(documents[language], language) for language in sorted(documents)]


def publish(
    folder: layout.Folder, library: Library, settings: Settings, fingerprint: str, workers: Workers, progress: Progress
) -> Summary:
    languages = {language for _, language in library.distinct().values()}

    def load_reduce() -> None:
        from ontoloom.extractors.findings import warm_up

        warm_up(languages)

    depth = Depth.FRAMES if "frames" in settings.only else Depth.STATES
    analysed = corpora(folder, library, depth, workers, progress, load_reduce)
    workers.close()
    with folder.snapshots.publishing() as snapshot:
        read = Texts(folder.texts).read
        references = {language: list(map(read, library.references(language))) for language in languages}
        summary = _write_snapshot(snapshot, analysed, references, settings, progress)
        library.save(snapshot)
        _write_json(snapshot / layout.SUMMARY, asdict(summary) | {"fingerprint": fingerprint})
    return summary


def _write_snapshot(
    snapshot: Path,
    analysed: Sequence[Corpus],
    references: Mapping[str, list[str]],
    settings: Settings,
    progress: Progress,
) -> Summary:
    from threadpoolctl import threadpool_limits

    from ontoloom.extractors.findings import Findings
    from ontoloom.extractors.roots import ROOTS, Root
    from ontoloom.ontology.builder import build_graph

    findings = [Findings(corpus, references[corpus.language.code]) for corpus in analysed]
    with progress.task("Building the graph"), threadpool_limits(1):  # the number of threads changes BLAS's rounding
        built = build_graph(findings, settings.only, base=settings.base, title=settings.title)
    graph = built.graph
    with progress.task("Storing"):
        graph.write(snapshot)
        load_store(snapshot, [(snapshot / name, iri) for name, iri in parts.IN_THE_STORE.items()], graph.iris.prefixes)

    terms = sorted((term for found in findings for term in found.terminology.terms), key=lambda term: -term.score)
    _write_json(
        snapshot / layout.TERMS,
        [
            vars(
                TermRecord(
                    graph.iris.of(t)[1:-1], t.label, t.kind, list(t.forms), t.head, t.frequency, t.score, t.language
                )
            )
            for t in terms
        ],
    )
    main = max(analysed, key=len).language.code if analysed else "en"
    labels = {name: one.labels[main] if isinstance(one, Root) else one.label for name, one in graph.classes.items()}
    edges = [
        (graph.iris.of(edge.child), graph.iris.of(edge.parent), edge.method, edge.confidence)
        for found in findings * ("taxonomy" in settings.only)
        for edge in found.taxonomy.edges
    ]
    roots = [root for root in ROOTS.values() if graph.iris.of(root) in labels and "taxonomy" in settings.only]
    edges += [(graph.iris.of(root), graph.iris.of(ROOTS[root.parent]), "root", 1) for root in roots if root.parent]
    records = [
        EdgeRecord(labels[a], labels[b], method, round(sure, 2), a[1:-1], b[1:-1]) for a, b, method, sure in edges
    ]
    _write_json(snapshot / layout.TREE, [vars(record) for record in sorted(records, key=lambda r: (r.child, r.parent))])
    for found in findings * ("similarity" in settings.only):
        with (snapshot / layout.space_file(found.corpus.language.code)).open("wb") as file:
            found.space.save(file)
    return Summary(
        documents=sum(len(corpus.names) for corpus in analysed),
        sentences=sum(len(corpus.sentence_document) for corpus in analysed),
        terms=len(terms),
        classes=len(graph.classes),
        entities=len(built.individuals.entities),
        events=len(built.individuals.events),
        unasserted_events=len(built.individuals.unasserted_events),
        triples=len(graph.ontology) + len(graph.individuals) + len(graph.unasserted),
        languages=[corpus.language.code for corpus in analysed],
        stages=settings.only,
    )


def _write_json(path: Path, value: Any) -> None:
    path.write_text(json.dumps(value), encoding="utf-8")
