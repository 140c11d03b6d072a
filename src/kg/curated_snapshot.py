"""Applies the curation files to a snapshot's extracted graph, and loads the store with the result.

The extracted files stay in the snapshot, in a folder of their own, so that other decisions need no analysis.
"""

import filecmp
import json
import shutil
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from kg import folder as layout
from kg.corpus_wording import CorpusWording
from kg.curated_listings import curated_terms, curated_tree, domain_classes
from kg.curation_files import CurationFiles
from kg.files import write_json
from kg.library import Library, Texts
from kg.records import DecisionRecord, EdgeRecord, Summary, TermRecord
from ontoloom.collector import without_collection
from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.axiom_file import as_turtle
from ontoloom.ontology.curation.curator import Curator
from ontoloom.ontology.curation.editable import OUR_PARTS, EditableGraph
from ontoloom.ontology.statements import iri
from ontoloom.sparql import seals, snapshots
from ontoloom.sparql.snapshots import load_store, read_prefixes

_EXTRACTED = "extracted"
_CURATED_FILES = (*OUR_PARTS, layout.TERMS, layout.TREE, layout.SUMMARY)


def extracted(snapshot: Path) -> Path:
    """The folder that holds the files as the extractors left them."""
    return snapshot / _EXTRACTED if (snapshot / _EXTRACTED).is_dir() else snapshot


def base_of(snapshot: Path) -> str:
    return snapshots.base_of(read_prefixes(snapshot))


def curator_of(folder: layout.Folder, snapshot: Path, files: CurationFiles) -> Curator:
    terms = [TermRecord(**record) for record in _read(extracted(snapshot) / layout.TERMS)]
    documents = CorpusWording(Library.load(snapshot), Texts(folder.texts), terms)
    graph = EditableGraph.load(snapshot, extracted(snapshot))
    return Curator(graph, files.names, documents, files.decisions, files.axioms)


@without_collection()
def finish(folder: layout.Folder, draft: Path, files: CurationFiles, curator: Curator | None = None) -> Summary:
    """Complete a draft that holds the extracted graph, its listings, its summary and the library."""
    record = _read(draft / layout.SUMMARY)
    fingerprint, summary = record.pop("fingerprint"), Summary(**record)
    if files.fingerprint:
        curator = curator or curator_of(folder, draft, files)
        (draft / _EXTRACTED).mkdir()
        for name in _CURATED_FILES:
            (draft / name).rename(draft / _EXTRACTED / name)
        summary = _write_curated(draft, curator, files, summary)
        write_json(draft / layout.SUMMARY, asdict(summary) | {"fingerprint": fingerprint})
    stored = [(draft / name, parts.IN_THE_STORE[name]) for name in _stored_parts(draft)]
    last = folder.snapshots.current()
    load_store(draft, stored, read_prefixes(draft), last if last and _may_be_patched(last, draft) else None)
    return summary


def _stored_parts(snapshot: Path) -> list[str]:
    return [name for name in parts.IN_THE_STORE if (snapshot / name).exists()]


def _may_be_patched(last: Path, draft: Path) -> bool:
    """Not if a document was removed, edited or renamed: a patched store would still hold its words."""
    if _stored_parts(last) != _stored_parts(draft):
        return False
    if filecmp.cmp(last / layout.DOCUMENTS, draft / layout.DOCUMENTS, shallow=False):
        return True
    before, after = (
        {(one.key, one.text, one.role) for one in Library.load(at).entries.values()} for at in (last, draft)
    )
    return before <= after


def republish(
    folder: layout.Folder, files: CurationFiles, curator: Curator | None = None, library: Library | None = None
) -> Summary:
    """The current snapshot with other decisions, or a `library` of the same documents. The caller holds the lock."""
    current = folder.read(Path.absolute)
    seals.check(current, thoroughly=True)  # the copies get a new seal, under which damage could not be told
    with folder.snapshots.publishing() as draft:
        for path in current.iterdir():
            if path.is_file() and path.name != layout.CURATION:
                shutil.copyfile(
                    extracted(current) / path.name if path.name in _CURATED_FILES else path, draft / path.name
                )
        if library:
            library.save(draft)
        return finish(folder, draft, files, curator)


def axiom_record(curator: Curator, name: str) -> DecisionRecord:
    words = f"{curator.names.compress(name)} {as_turtle(curator.axioms[name], curator.names)}"
    return DecisionRecord(None, words, *curator.axiom_outcomes[name])


def _write_curated(draft: Path, curator: Curator, files: CurationFiles, summary: Summary) -> Summary:
    graph, names, source = curator.graph, curator.names, draft / _EXTRACTED
    triples = graph.write(draft)
    terms, wording = curated_terms(curator, [TermRecord(**record) for record in _read(source / layout.TERMS)])
    edges = curated_tree(curator, [EdgeRecord(**record) for record in _read(source / layout.TREE)])
    write_json(draft / layout.TERMS, list(map(vars, terms)))
    write_json(draft / layout.TREE, list(map(vars, edges)))
    outcomes = [(one.written(names), *outcome) for one, outcome in zip(files.decisions, curator.outcomes, strict=True)]
    axioms = [vars(axiom_record(curator, name)) for name in curator.axioms]
    record = {"fingerprint": files.fingerprint, "outcomes": outcomes, "axioms": axioms, "wording": wording}
    write_json(draft / layout.CURATION, record)
    return replace(
        summary,
        terms=len(terms),
        classes=len(domain_classes(curator)),
        entities=len(graph.pointing_at(nodes.ENTITY, nodes.TYPE)),
        events=graph.count(iri("kg:predicate"), parts.INDIVIDUALS),
        unasserted_events=graph.count(iri("kg:predicate"), parts.UNASSERTED),
        triples=triples,
    )


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())
