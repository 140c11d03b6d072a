"""The exports that a site offers for download."""

import io
from pathlib import Path

from ontoloom.ontology.exports import write_rdf
from ontoloom.sparql.snapshots import read_prefixes


class Dumps:
    """Those that need the graph alone. A project adds its metadata, and the exports that need its listings."""

    def __init__(self) -> None:
        self.names = [f"ontology{suffix}" for suffix in (".owl", ".ttl", ".nt", ".jsonld")]
        self.names += [f"graph{suffix}" for suffix in (".trig", ".nq", ".jsonld", ".owl", ".ttl", ".nt")]

    def named(self, snapshot: Path, name: str) -> bytes:
        stem, _, extension = name.partition(".")
        return self.export(snapshot, "all" if stem == "graph" else stem, f".{extension}")

    def export(self, snapshot: Path, part: str, suffix: str) -> bytes:
        write_rdf(snapshot, part, suffix, read_prefixes(snapshot), output := io.BytesIO())
        return output.getvalue()

    def equip(self, copy: Path, snapshot: Path) -> None:
        """Add to a snapshot's public copy whatever else `export` reads."""
