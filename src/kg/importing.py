"""`import` and `diff`: an edited export or an answered review sheet comes back."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from kg import folder as layout
from kg import review_sheet
from kg.curated_snapshot import axiom_record, base_of, curator_of, republish
from kg.curating import editing, withdrawn
from kg.curation_files import AXIOMS, CurationFiles, import_tag
from kg.records import DecisionRecord
from kg.typed_decisions import Typed
from ontoloom.collector import without_collection
from ontoloom.errors import OntoloomError
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.changes import Change, find_changes
from ontoloom.ontology.curation.comparison import Comparison
from ontoloom.ontology.curation.curator import Curator
from ontoloom.ontology.curation.decisions import Decision
from ontoloom.ontology.curation.edits import Edits
from ontoloom.ontology.curation.folding import fold
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.curation.saved import Saved
from ontoloom.ontology.curation.units import Unit
from ontoloom.ontology.exports import export_lines
from ontoloom.ontology.statements import short_hash
from ontoloom.progress import Progress


def import_file(folder: layout.Folder, path: Path, dry_run: bool, progress: Progress) -> list[DecisionRecord]:
    """What an earlier import of the same file decided is replaced where it stands, so later decisions still win."""
    with editing(folder, progress) as (snapshot, loaded):
        decided: Sequence[tuple[Decision, str]]
        if path.suffix.lower() in review_sheet.SUFFIXES:
            rows = review_sheet.read_sheet(path)
            tag = import_tag(path.name, "sheet", short_hash(*sorted({row["id"] for row in rows if row.get("id")})))
            decided, axioms = review_sheet.answers(rows, Typed(snapshot)), []
        else:
            tag, edits = _edits(folder, snapshot, loaded, path)
            decided, axioms = [(decision, "") for decision in dict.fromkeys(edits.decisions)], edits.axioms
            for cause in edits.ignored:
                progress.note(f"A deletion was not imported: {cause}.")
        lines = [(decision, f"{tag}: {comment}" if comment else tag) for decision, comment in decided]
        marker = [(None, f"{tag}: see {AXIOMS}")] if axioms else []
        files = loaded.without((), [tag]).with_lines([*lines, *marker], min(loaded.tagged(tag), default=None))
        files = files.with_axioms(axioms, tag)
        standing = {line.decision for line in files.lines if line.tag == tag}
        dropped = [line.number for line in loaded.lines if line.tag == tag and line.decision not in standing]
        undone = withdrawn(snapshot, loaded, files, dropped)
        curator = curator_of(folder, snapshot, files)
        if not dry_run and files != loaded:
            files.save(loaded)
            republish(folder, files, curator)
        return [*undone, *_records(files, curator, tag, axioms)]


def holds_new_edits(folder: layout.Folder, path: Path) -> bool:
    """Whether `path` is an export of this project with edits that importing it would add."""

    def compare(snapshot: Path) -> bool:
        loaded = CurationFiles.load(folder.path, base_of(snapshot))
        try:
            tag, edits = _edits(folder, snapshot, loaded, path)
        except OntoloomError:
            return False
        new_axioms = edits.axioms and loaded.without((), [tag]).with_axioms(edits.axioms, tag).turtle != loaded.turtle
        return bool(new_axioms or set(edits.decisions) - set(loaded.decisions))

    with without_collection():
        return folder.read(compare)


def diff(folder: layout.Folder, path: Path) -> list[Change]:
    def compare(snapshot: Path) -> list[Change]:
        names = Names(base_of(snapshot))
        earlier = Saved.read(path, names.base).folded.statements
        types = {value for _, predicate, value in earlier if predicate == nodes.TYPE}
        if nodes.CLASS not in types:
            raise OntoloomError(f"{path} has no classes. Give an OWL export, as `kg export ontology.owl` writes.")
        lines = export_lines(snapshot, "all" if nodes.ENTITY in types else "ontology")
        return find_changes(earlier, fold(nodes.statements_of(lines)).statements, names)

    with without_collection():
        return folder.read(compare)


def _edits(folder: layout.Folder, snapshot: Path, loaded: CurationFiles, path: Path) -> tuple[str, Edits]:
    saved = Saved.read(path, loaded.names.base)
    if saved.manifest is None:
        raise OntoloomError(
            f"{path} has no kg:manifest annotations, so it is not an OWL export of a project, and its edits cannot be "
            "told. To build on an ontology of your own, use `kg build --extend FILE`."
        )
    tag = import_tag(path.name, "export", saved.manifest.identity)
    earlier = loaded.before(min(loaded.tagged(tag), default=len(loaded.text) + 1))
    curator = curator_of(folder, snapshot, replace(earlier, turtle=loaded.without((), [tag]).turtle))
    terms = {one[0] for one in saved.folded.statements if one[1] == nodes.FREQUENCY and "concept/" in one[0]}
    known = [node for node in terms if curator.graph.kind(curator.subjects.latest(node))]
    if saved.manifest.base != loaded.names.base and 2 * len(known) < len(terms):
        raise OntoloomError(f"{path} was exported from another project, {saved.manifest.base}. Name that one with -p.")
    return tag, Edits(Comparison(saved.folded, saved.manifest, curator), curator)


def _records(files: CurationFiles, curator: Curator, tag: str, axioms: Sequence[Unit]) -> list[DecisionRecord]:
    lines = [line for line in files.lines if line.decision]
    return [
        DecisionRecord(line.number, decision.written(files.names), *outcome, line.comment)
        for line, decision, outcome in zip(lines, files.decisions, curator.outcomes, strict=True)
        if line.tag == tag
    ] + [axiom_record(curator, name) for name in sorted(set(map(curator.name_of, axioms)) & set(curator.axioms))]
