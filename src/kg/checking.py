"""`check`: reads the graph from one snapshot, and then lets go of it while the reasoner works."""

from pathlib import Path
from typing import TYPE_CHECKING

from ontoloom.collector import without_collection
from ontoloom.errors import UsageError
from ontoloom.ontology import checks, parts
from ontoloom.ontology.exports import PARTS
from ontoloom.ontology.exports.triples import Triples, read_lines
from ontoloom.sparql.snapshots import read_prefixes

if TYPE_CHECKING:
    from kg.project import Project

_LONGEST = 1_000_000  # seconds; the operating system takes no wait of a month


@without_collection()
def check(project: "Project", reasoner: bool, timeout: float) -> checks.Report:
    if not timeout > 0:
        raise UsageError(f"The time limit must be more than 0 seconds, not {timeout:g}.")

    def read(snapshot: Path) -> tuple[Triples, Triples, set[str], dict[str, str]]:
        ours, unasserted = (Triples(read_lines(snapshot, *names)) for names in (PARTS["all"], [parts.UNASSERTED]))
        return ours, unasserted, set(read_lines(snapshot, parts.THEIR_ONTOLOGY)), read_prefixes(snapshot)

    seconds = min(timeout, _LONGEST) if reasoner else None
    return checks.check(*project.folder.read_whole(read), seconds=seconds, progress=project.progress)
