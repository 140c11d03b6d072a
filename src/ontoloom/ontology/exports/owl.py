"""What an OWL export holds."""

from pathlib import Path

from ontoloom.errors import UsageError
from ontoloom.ontology import parts

PARTS = {"ontology": (parts.ONTOLOGY,), "all": (parts.ONTOLOGY, parts.INDIVIDUALS, parts.DECLARATIONS)}


def export_lines(snapshot: Path, part: str = "ontology") -> list[str]:
    """The default graph of an OWL export, as sorted lines of N-Triples that each end in a line feed."""
    if part not in PARTS:
        raise UsageError(f"There is no part named {part!r}. Choose one of: {', '.join(PARTS)}, texts.")
    lines: set[str] = set()
    for name in PARTS[part]:
        with (snapshot / name).open(encoding="utf-8", newline="\n") as file:
            lines.update(file)
    return sorted(lines)
