"""`export`: the file's extension chooses the writer."""

import json
from pathlib import Path

from kg import folder as layout
from kg.files import replacing
from ontoloom.errors import UsageError
from ontoloom.ontology.exports import RDF_FORMATS, leaves_out_unasserted, write_rdf
from ontoloom.progress import Progress
from ontoloom.sparql.snapshots import read_prefixes


def export(folder: layout.Folder, path: Path, part: str, progress: Progress) -> None:
    suffix = path.suffix.lower()
    if suffix not in RDF_FORMATS:
        raise UsageError(f"The name {path.name!r} does not tell the format. End it in one of: {' '.join(RDF_FORMATS)}.")

    def write(snapshot: Path) -> int:
        with replacing(path.expanduser()) as file:
            write_rdf(snapshot, part, suffix, read_prefixes(snapshot), file)
        return int(json.loads((snapshot / layout.SUMMARY).read_bytes())["unasserted_events"])

    unasserted = folder.read(write)
    if unasserted and leaves_out_unasserted(part, suffix):
        progress.note(
            f"Left out {unasserted:,} events that the text does not assert: {suffix} has no named graphs. "
            "Export to .trig or .nq to keep them."
        )
