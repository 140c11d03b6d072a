"""From a library to a published snapshot: the map, the reduce, the graph and the store."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING

from kg import folder as layout
from kg import sense_methods
from kg.analyses import Analyses
from kg.curation_files import CurationFiles
from kg.files import write_json
from kg.library import Library, Texts
from kg.records import Summary
from kg.settings import Settings
from kg.workers import Workers
from ontoloom.collector import without_collection
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.corpus import Corpus, Document
from ontoloom.extractors.reading import text_of
from ontoloom.progress import Progress

if TYPE_CHECKING:
    from ontoloom.extractors.findings import Findings
    from ontoloom.ontology.extension.extending import Extension


def _corpora(
    folder: layout.Folder,
    library: Library,
    depth: Depth,
    workers: Workers,
    progress: Progress,
    meanwhile: Callable[[], None] = lambda: None,
) -> list[Corpus]:
    """The library's documents, analysed, as one corpus for each language."""
    distinct, texts = library.distinct(), Texts(folder.texts)
    wanted = [(texts.to_analyse(entry), language) for entry, language in distinct.values()]
    cached = Analyses(folder.analyses, Settings.load(folder.path).gpu)
    analyses = cached.obtain(wanted, depth, workers, progress, meanwhile)
    documents = defaultdict(list)
    for name, (text, language), analysis in zip(distinct, wanted, analyses, strict=True):
        documents[language].append(Document(name, text_of(text), analysis, distinct[name][0].role == "glossary"))
    return [Corpus(documents[language], language) for language in sorted(documents)]


def stored_corpora(folder: layout.Folder, progress: Progress) -> list[Corpus]:
    """Those of the last build. Analyses that an upgrade has outdated are made again."""
    settings, library = Settings.load(folder.path), folder.read(Library.load)
    with Workers(settings.workers) as workers:
        return _corpora(folder, library, depth_of(settings), workers, progress)


def findings_of(folder: layout.Folder, library: Library, corpora: Sequence[Corpus]) -> "list[Findings]":
    from ontoloom.extractors.findings import Findings

    read, senses = Texts(folder.texts).read, Settings.load(folder.path).senses
    return [
        Findings(corpus, list(map(read, library.references(code))), sense_methods.of_project(folder.path, senses, code))
        for corpus in corpora
        for code in [corpus.language.code]
    ]


def extension_of(folder: layout.Folder, settings: Settings, findings: "Sequence[Findings]") -> "Extension | None":
    """Adds their concepts to the findings' terms, if the project extends an ontology."""
    if not settings.extend:
        return None
    from threadpoolctl import threadpool_limits

    from kg.extended_file import load_theirs
    from ontoloom.ontology.extension.extending import Extension

    with threadpool_limits(1):  # as when the terms are ranked without it
        return Extension(load_theirs(folder.path), findings)


def depth_of(settings: Settings) -> Depth:
    return Depth.TAGS if settings.fast else Depth.FRAMES if "frames" in settings.stages else Depth.STATES


def publish(
    folder: layout.Folder, library: Library, settings: Settings, fingerprint: str, workers: Workers, progress: Progress
) -> Summary:
    languages = {language for _, language in library.distinct().values()}

    def load_reduce() -> None:
        from ontoloom.extractors.findings import warm_up

        warm_up(languages)

    analysed = _corpora(folder, library, depth_of(settings), workers, progress, load_reduce)
    workers.close()
    from kg.curated_snapshot import finish
    from kg.snapshot import write_snapshot

    with without_collection(), folder.snapshots.publishing() as snapshot:
        findings = findings_of(folder, library, analysed)
        summary = write_snapshot(snapshot, findings, settings, progress, extension_of(folder, settings, findings))
        del analysed, findings
        library.save(snapshot)
        write_json(snapshot / layout.SUMMARY, asdict(summary) | {"fingerprint": fingerprint})
        with progress.task("Storing"):
            return finish(folder, snapshot, CurationFiles.load(folder.path, settings.base))
