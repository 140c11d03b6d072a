"""Any part of the graph in any RDF format. The writers are our own: no library keeps an axiom beside its class."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from ontoloom.collector import without_collection
from ontoloom.ontology.curation.manifest import manifest_lines
from ontoloom.ontology.exports.json_ld import as_json_ld
from ontoloom.ontology.exports.metadata import Metadata, header_of, with_header
from ontoloom.ontology.exports.owl import count_events, graphs
from ontoloom.ontology.exports.prefixes import with_foreign
from ontoloom.ontology.exports.rdf_xml import as_rdf_xml
from ontoloom.ontology.exports.selection import EVERYTHING, Selection
from ontoloom.ontology.exports.triples import Triples, merged
from ontoloom.ontology.exports.turtle import as_turtle
from ontoloom.ontology.vocabulary import UNASSERTED_GRAPH

RDF_FORMATS = (".owl", ".rdf", ".xml", ".ttl", ".nt", ".nq", ".trig", ".jsonld")
WITH_NAMED_GRAPHS = (".nq", ".trig", ".jsonld")


@without_collection()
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
    lines, unasserted = graphs(snapshot, part, selection)
    left_out, unasserted = (0, unasserted) if suffix in WITH_NAMED_GRAPHS else (count_events(unasserted), [])
    lines = with_header(lines, metadata or Metadata())
    lines = merged(lines, manifest_lines([*lines, *unasserted], header_of(lines).ontology[1:-1]))
    output.writelines(_pieces(lines, suffix, prefixes, unasserted))
    return left_out


def serialised(lines: Collection[str], suffix: str, prefixes: Mapping[str, str]) -> bytes:
    return b"".join(_pieces(lines, suffix, prefixes))


def _pieces(
    lines: Collection[str], suffix: str, prefixes: Mapping[str, str], unasserted: Collection[str] = ()
) -> Iterator[bytes]:
    """Never one text: a single emoji would make that four times as large."""
    if suffix in (".nt", ".nq"):
        return map(str.encode, sorted([*lines, *(f"{line[:-2]}<{UNASSERTED_GRAPH}> .\n" for line in unasserted)]))
    default = Triples(lines)
    by_name = {None: default} | ({f"<{UNASSERTED_GRAPH}>": Triples(unasserted)} if unasserted else {})
    prefixes = with_foreign(prefixes, chain(default.about, default.terms))
    if suffix in (".ttl", ".trig"):
        return map(str.encode, as_turtle(by_name, prefixes))
    return map(str.encode, as_json_ld(by_name, prefixes) if suffix == ".jsonld" else as_rdf_xml(default, prefixes))
