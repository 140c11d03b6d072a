"""What an OWL export holds."""

from collections.abc import Collection, Iterable
from pathlib import Path

from ontoloom.errors import UsageError
from ontoloom.ontology import parts
from ontoloom.ontology.exports.metadata import Metadata, with_header
from ontoloom.ontology.exports.selection import EVERYTHING, Selection, select
from ontoloom.ontology.exports.triples import TYPE, Triples, merged, read_lines, split
from ontoloom.ontology.sorted_lines import SortedLines
from ontoloom.ontology.statements import iri

PARTS = {"ontology": (parts.ONTOLOGY,), "all": (parts.ONTOLOGY, parts.INDIVIDUALS, parts.DECLARATIONS)}


def export_lines(
    snapshot: Path, part: str = "ontology", selection: Selection = EVERYTHING, metadata: Metadata | None = None
) -> list[str]:
    """The default graph of an OWL export, as sorted lines of N-Triples that each end in a line feed."""
    return with_header(graphs(snapshot, part, selection)[0], metadata or Metadata())


def graphs(snapshot: Path, part: str, selection: Selection = EVERYTHING) -> tuple[list[str], list[str]]:
    """The sorted lines of the default graph, and those of the unasserted events."""
    if part not in PARTS:
        raise UsageError(f"There is no part named {part!r} in OWL. Choose one of: {', '.join(PARTS)}.")
    unasserted = read_lines(snapshot, parts.UNASSERTED) if part == "all" else []
    if selection == EVERYTHING:
        return read_lines(snapshot, *PARTS[part], parts.THEIR_ONTOLOGY), unasserted
    whole = Triples(merged(read_lines(snapshot, *PARTS[part], parts.THEIR_ONTOLOGY), unasserted))
    return select(whole, set(unasserted), selection, read_lines(snapshot, parts.THEIR_ONTOLOGY))


def named_lines(snapshot: Path, selection: Selection = EVERYTHING) -> list[str]:
    """The ontology and the named entities: all that has a name, without the events or the text of any sentence."""
    ontology, individuals = read_lines(snapshot, parts.ONTOLOGY), SortedLines(snapshot / parts.INDIVIDUALS)

    def saying(link: str, values: Collection[str]) -> set[str]:
        found = map(split, individuals.containing(f" {iri(link)} "))
        return {subject for subject, its_link, value in found if its_link == iri(link) and value in values}

    verbs = {subject for subject, _, value in map(split, ontology) if value == iri("kg:relation")}
    typed = map(split, individuals.containing(f" {TYPE} {iri('kg:Entity')} .\n"))
    wanted = {subject for subject, _, _ in typed}
    wanted |= saying("owl:annotatedSource", wanted)
    wanted -= saying("owl:annotatedProperty", verbs)
    about_them = (line for subject in sorted(wanted) for line in individuals.starting(f"{subject} "))
    theirs = read_lines(snapshot, parts.THEIR_ONTOLOGY)
    lines = merged(ontology, (line for line in about_them if split(line)[1] not in verbs), theirs)
    return lines if selection == EVERYTHING else select(Triples(lines), (), selection, theirs)[0]


def count_events(unasserted: Iterable[str]) -> int:
    link = iri("kg:modality")
    marked = map(split, (line for line in unasserted if link in line))
    return len({subject for subject, predicate, _ in marked if predicate == link})
