"""The graph's files as the RDF formats that other tools read. The same graph always gives the same bytes."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import BinaryIO

from pyoxigraph import NamedNode, Quad, RdfFormat, parse, serialize

from ontoloom.ontology import parts
from ontoloom.ontology.exports.owl import export_lines
from ontoloom.ontology.vocabulary import UNASSERTED_GRAPH

RDF_FORMATS = {
    ".owl": RdfFormat.RDF_XML,
    ".rdf": RdfFormat.RDF_XML,
    ".xml": RdfFormat.RDF_XML,
    ".ttl": RdfFormat.TURTLE,
    ".nt": RdfFormat.N_TRIPLES,
    ".nq": RdfFormat.N_QUADS,
    ".trig": RdfFormat.TRIG,
    ".jsonld": RdfFormat.JSON_LD,
}


def leaves_out_unasserted(part: str, suffix: str) -> bool:
    return part == "all" and not RDF_FORMATS[suffix].supports_datasets


def write_rdf(snapshot: Path, part: str, suffix: str, prefixes: Mapping[str, str], output: BinaryIO) -> None:
    named_graph = part == "all" and not leaves_out_unasserted(part, suffix)
    serialize(_quads(snapshot, part, named_graph), output, RDF_FORMATS[suffix], prefixes=dict(prefixes))


def _quads(snapshot: Path, part: str, named_graph: bool) -> Iterator[Quad]:
    yield from parse("".join(export_lines(snapshot, part)), RdfFormat.N_TRIPLES)
    if named_graph:
        unasserted = NamedNode(UNASSERTED_GRAPH)
        for quad in parse((snapshot / parts.UNASSERTED).read_bytes(), RdfFormat.N_TRIPLES):
            yield Quad(quad.subject, quad.predicate, quad.object, unasserted)
