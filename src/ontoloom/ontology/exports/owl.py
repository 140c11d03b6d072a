"""What an OWL export holds."""

from pathlib import Path

from ontoloom.errors import UsageError
from ontoloom.ontology import parts
from ontoloom.ontology.exports.metadata import Metadata, with_header
from ontoloom.ontology.exports.selection import EVERYTHING, Selection, select
from ontoloom.ontology.exports.triples import TYPE, read_lines, split
from ontoloom.ontology.statements import iri

PARTS = {"ontology": (parts.ONTOLOGY,), "all": (parts.ONTOLOGY, parts.INDIVIDUALS, parts.DECLARATIONS)}


def export_lines(
    snapshot: Path, part: str = "ontology", selection: Selection = EVERYTHING, metadata: Metadata | None = None
) -> list[str]:
    """The default graph of an OWL export, as sorted lines of N-Triples that each end in a line feed."""
    lines = with_header(graphs(snapshot, part, selection)[0], metadata or Metadata())
    return sorted(lines)


def graphs(snapshot: Path, part: str, selection: Selection = EVERYTHING) -> tuple[set[str], set[str]]:
    """The lines of the default graph, and those of the unasserted events."""
    if part not in PARTS:
        raise UsageError(f"There is no part named {part!r} in OWL. Choose one of: {', '.join(PARTS)}.")
    unasserted = read_lines(snapshot, parts.UNASSERTED) if part == "all" else set()
    return select(read_lines(snapshot, *PARTS[part]), unasserted, selection, read_lines(snapshot, parts.THEIR_ONTOLOGY))


def named_lines(snapshot: Path, selection: Selection = EVERYTHING) -> set[str]:
    """The ontology and the named entities: all that has a name, without the events or the text of any sentence."""
    individuals = [(line, *split(line)) for line in read_lines(snapshot, parts.INDIVIDUALS)]
    typed = {(subject, value) for _, subject, predicate, value in individuals if predicate == TYPE}
    entities = {subject for subject, kind in typed if kind == iri("kg:Entity")}
    unnamed = {subject for subject, _ in typed if subject[0] == "<"} - entities
    unnamed -= {value for _, _, predicate, value in individuals if predicate == iri("kg:evidence")}
    ends = (iri("owl:annotatedSource"), iri("owl:annotatedTarget"))
    notes = {subject for _, subject, predicate, value in individuals if predicate in ends and value in entities}
    notes -= {subject for _, subject, predicate, value in individuals if predicate in ends and value in unnamed}
    wanted = entities | notes
    lines = {line for line, subject, _, value in individuals if subject in wanted and value not in unnamed}
    theirs = read_lines(snapshot, parts.THEIR_ONTOLOGY)
    return select(read_lines(snapshot, parts.ONTOLOGY) | lines, set(), selection, theirs)[0]


def count_events(unasserted: set[str]) -> int:
    return len({subject for subject, predicate, _ in map(split, unasserted) if predicate == iri("kg:modality")})
