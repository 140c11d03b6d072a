"""What an OWL export holds."""

from pathlib import Path

from ontoloom.errors import UsageError
from ontoloom.ontology import parts
from ontoloom.ontology.exports.metadata import Metadata, with_header
from ontoloom.ontology.exports.selection import EVERYTHING, Selection, select
from ontoloom.ontology.exports.triples import TYPE, joined, read_lines, split
from ontoloom.ontology.statements import iri

PARTS = {"ontology": (parts.ONTOLOGY,), "all": (parts.ONTOLOGY, parts.INDIVIDUALS, parts.DECLARATIONS)}


def export_lines(
    snapshot: Path, part: str = "ontology", selection: Selection = EVERYTHING, metadata: Metadata | None = None
) -> list[str]:
    """The default graph of an OWL export, as sorted lines of N-Triples that each end in a line feed."""
    return finished(graphs(snapshot, part, selection)[0], metadata)


def finished(lines: set[str], metadata: Metadata | None) -> list[str]:
    """What the filters left, with all that an OWL export says of itself."""
    return sorted(with_header(lines, metadata or Metadata()))


def graphs(snapshot: Path, part: str, selection: Selection = EVERYTHING) -> tuple[set[str], set[str]]:
    """The lines of the default graph, and those of the unasserted events."""
    if part not in PARTS:
        raise UsageError(f"There is no part named {part!r} in OWL. Choose one of: {', '.join(PARTS)}.")
    unasserted = read_lines(snapshot, parts.UNASSERTED) if part == "all" else set()
    return select(read_lines(snapshot, *PARTS[part]), unasserted, selection, read_lines(snapshot, parts.THEIR_ONTOLOGY))


def named_lines(snapshot: Path, selection: Selection = EVERYTHING) -> set[str]:
    """The ontology and the named entities: all that has a name, without the events or the text of any sentence."""
    ontology = read_lines(snapshot, parts.ONTOLOGY)
    individuals = list(map(split, read_lines(snapshot, parts.INDIVIDUALS)))
    verbs = {subject for subject, _, value in map(split, ontology) if value == iri("kg:relation")}
    wanted = {subject for subject, link, value in individuals if (link, value) == (TYPE, iri("kg:Entity"))}
    wanted |= {note for note, link, value in individuals if link == iri("owl:annotatedSource") and value in wanted}
    wanted -= {note for note, link, value in individuals if link == iri("owl:annotatedProperty") and value in verbs}
    lines = joined(triple for triple in individuals if triple[0] in wanted and triple[1] not in verbs)
    theirs = read_lines(snapshot, parts.THEIR_ONTOLOGY)
    return select(ontology | lines, set(), selection, theirs)[0]


def count_events(unasserted: set[str]) -> int:
    return len({subject for subject, predicate, _ in map(split, unasserted) if predicate == iri("kg:modality")})
