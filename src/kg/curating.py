"""`curate`, `undo` and the listings of decisions and doubts."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from kg import folder as layout
from kg.curated_snapshot import base_of, curator_of, republish
from kg.curation_files import DECISIONS, CurationFiles, file_of
from kg.records import DecisionRecord
from kg.typed_decisions import Typed
from ontoloom.collector import without_collection
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.ontology import parts
from ontoloom.ontology.curation import axiom_file
from ontoloom.ontology.curation.doubts import KINDS, Doubt, find_doubts
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.names import Names
from ontoloom.progress import SILENT, Progress


@contextmanager
def editing(folder: layout.Folder, progress: Progress) -> Iterator[tuple[Path, CurationFiles]]:
    """The current snapshot and the curation files, under the project's lock."""
    folder.read(Path.stat)
    with folder.locked(progress), without_collection():
        snapshot = folder.read(Path.absolute)
        yield snapshot, CurationFiles.load(folder.path, base_of(snapshot))


def curate(folder: layout.Folder, typed: Sequence[str | Sequence[str]], progress: Progress) -> list[DecisionRecord]:
    with editing(folder, progress) as (snapshot, loaded):
        added, comments = zip(*map(Typed(snapshot).read, typed), strict=True) if typed else ((), ())
        curator = curator_of(folder, snapshot, loaded.with_lines([(decision, "") for decision in added]))
        first = len(loaded.decisions)
        for decision, outcome in zip(added, curator.outcomes[first:], strict=True):
            if outcome.state == "dormant":
                raise OntoloomError(f"Nothing was changed. `{decision.written(loaded.names)}`: {outcome.note}.")
        files = loaded.with_lines(list(zip(curator.decisions[first:], comments, strict=True)))
        files.save(loaded)
        # The graph is always made from the lines as written, so that a later build gives the same bytes.
        republish(folder, files, curator if files.decisions[first:] == list(added) else None)
        return [record for record in folder.read(files.records) if record.line][first:]


def undo(folder: layout.Folder, which: Collection[int | str], progress: Progress) -> list[DecisionRecord]:
    with editing(folder, progress) as (snapshot, loaded):
        lines = [line for line in loaded.lines if line.decision or line.tag]
        if not which and not lines:
            raise OntoloomError("There is no decision to undo.")
        known_tags = {*axiom_file.sections(loaded.turtle), *(line.tag for line in lines if line.tag)}
        numbers = {one for one in which if isinstance(one, int)}
        tags = set()
        for name in (Path(one).name for one in which if isinstance(one, str)):
            if not (its_tags := {tag for tag in known_tags if file_of(tag) == name}):
                raise OntoloomError(f"Nothing was imported from {name}. Give a line's number from `kg curate list`.")
            tags |= its_tags
        if unknown := numbers - {line.number for line in lines if line.decision}:
            raise OntoloomError(f"Line {min(unknown)} of {DECISIONS} holds no decision. See `kg curate list`.")
        if not which:
            numbers, tags = {lines[-1].number}, {lines[-1].tag} if lines[-1].tag else set()
        files = loaded.without(numbers, tags)
        undone = withdrawn(snapshot, loaded, files, {*numbers, *(n for tag in tags for n in loaded.tagged(tag))})
        files.save(loaded)
        republish(folder, files)
        return undone


def withdrawn(snapshot: Path, old: CurationFiles, new: CurationFiles, numbers: Collection[int]) -> list[DecisionRecord]:
    """The records of these lines of the old files, and of the axioms that the new ones lack."""
    gone = {f"axiom:{axiom.key(old.names.base)}" for axiom in set(old.axioms) - set(new.axioms)}
    records = (one for one in old.records(snapshot) if one.line in numbers or one.decision.split()[0] in gone)
    return [replace(record, state="undone", note="") for record in records]


def decisions(folder: layout.Folder) -> list[DecisionRecord]:
    return folder.read(lambda snapshot: CurationFiles.load(folder.path, base_of(snapshot)).records(snapshot))


def doubts(folder: layout.Folder, limit: int | None, kind: str | None, progress: Progress = SILENT) -> list[Doubt]:
    if kind not in (None, *KINDS):
        raise UsageError(f"There is no kind of doubt named {kind!r}. Choose from: {', '.join(KINDS)}.")
    languages = folder.read_json(layout.SUMMARY)["languages"]

    def read(snapshot: Path) -> list[Doubt]:
        graph = EditableGraph.load(snapshot, names=(parts.ONTOLOGY, parts.INDIVIDUALS))
        found = find_doubts(graph, names := Names(base_of(snapshot)), languages[0] if len(languages) == 1 else "en")
        if kind in (None, "ambiguity"):
            from kg.sense_doubts import ambiguity_doubts

            found += ambiguity_doubts(folder, snapshot, graph, names, progress)
        return sorted(found, key=lambda doubt: -doubt.weight)

    with without_collection():
        return [doubt for doubt in folder.read(read) if kind in (None, doubt.kind)][:limit]
