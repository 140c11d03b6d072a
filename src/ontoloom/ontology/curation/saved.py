"""An export that has come back, perhaps from another tool, read in the terms of the project as it is now."""

from dataclasses import dataclass
from pathlib import Path

from ontoloom.errors import OntoloomError
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.folding import Folded, fold
from ontoloom.ontology.curation.manifest import Manifest, read_manifest
from ontoloom.ontology.curation.units import as_strings
from ontoloom.ontology.naming import prefixes_under
from ontoloom.ontology.rdf_files import read_rdf


@dataclass(frozen=True)
class Saved:
    folded: Folded
    manifest: Manifest | None

    @classmethod
    def read(cls, path: Path, base: str) -> "Saved":
        """IRIs under the base that it was exported with, or that Protégé moved it to, come under `base`."""
        triples = list(as_strings(read_rdf(path)))
        try:
            manifest = read_manifest(triples)
        except OntoloomError as error:
            raise OntoloomError(f"{path} cannot be used. {error}") from None
        header = next((one[0] for one in triples if one[1:] == (nodes.TYPE, nodes.ONTOLOGY)), "")
        moves = {f"<{manifest.base}": f"<{base}"} if manifest else {}
        if header.startswith("<") and not (manifest and header[1:-1] == manifest.base):
            own = {prefix for prefix, namespace in prefixes_under(base).items() if namespace.startswith(base)}
            moves = {f"{header[:-1]}{end}{kind}/": f"<{base}{kind}/" for kind in own for end in ("", "/", "#")} | moves
        starts = tuple(moves)

        def rebased(node: str) -> str:
            if node == header or not node.startswith(starts):
                return f"<{base}>" if node == header else node
            start = next(start for start in starts if node.startswith(start))
            return moves[start] + node[len(start) :]

        return cls(fold(dict.fromkeys((rebased(s), rebased(p), rebased(o)) for s, p, o in triples)), manifest)
