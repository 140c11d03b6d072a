"""Any part of the graph in any RDF format. The writers are our own: no library keeps an axiom beside its class."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import BinaryIO

from ontoloom.ontology.curation.manifest import manifest_lines
from ontoloom.ontology.exports.json_ld import as_json_ld
from ontoloom.ontology.exports.metadata import Metadata, header_of
from ontoloom.ontology.exports.owl import count_events, finished, graphs
from ontoloom.ontology.exports.prefixes import with_foreign
from ontoloom.ontology.exports.rdf_xml import as_rdf_xml
from ontoloom.ontology.exports.selection import EVERYTHING, Selection
from ontoloom.ontology.exports.triples import split
from ontoloom.ontology.exports.turtle import as_turtle
from ontoloom.ontology.vocabulary import UNASSERTED_GRAPH

RDF_FORMATS = (".owl", ".rdf", ".xml", ".ttl", ".nt", ".nq", ".trig", ".jsonld")
WITH_NAMED_GRAPHS = (".nq", ".trig", ".jsonld")


def write_rdf(
    snapshot: Path,
    part: str,
    suffix: str,
    prefixes: Mapping[str, str],
    output: BinaryIO,
    selection: Selection = EVERYTHING,
    metadata: Metadata | None = None,
) -> int:
    """Write an OWL export. Returns how many unasserted events the format has no place for."""
    asserted, unasserted = graphs(snapshot, part, selection)
    has_room = suffix in WITH_NAMED_GRAPHS
    lines, written = finished(asserted, metadata), unasserted if has_room else set()
    base = header_of(lines).ontology[1:-1]
    lines = sorted({*lines, *manifest_lines([*lines, *written], base)})
    output.write(serialised(lines, suffix, prefixes, written))
    return 0 if has_room else count_events(unasserted)


def serialised(
    lines: Collection[str], suffix: str, prefixes: Mapping[str, str], unasserted: Collection[str] = ()
) -> bytes:
    by_name = {None: lines} | ({f"<{UNASSERTED_GRAPH}>": unasserted} if unasserted else {})
    if suffix in (".nt", ".nq"):
        return "".join(sorted([*lines, *(f"{line[:-2]}<{UNASSERTED_GRAPH}> .\n" for line in unasserted)])).encode()
    prefixes = with_foreign(prefixes, (term for line in lines for term in split(line)))
    if suffix in (".ttl", ".trig"):
        return as_turtle(by_name, prefixes).encode()
    return (as_json_ld(by_name, prefixes) if suffix == ".jsonld" else as_rdf_xml(lines, prefixes)).encode()
