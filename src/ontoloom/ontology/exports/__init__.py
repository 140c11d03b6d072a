"""The graph's files as the formats that other tools read. The same graph always gives the same bytes."""

from ontoloom.ontology.exports.metadata import Metadata
from ontoloom.ontology.exports.owl import PARTS, export_lines
from ontoloom.ontology.exports.rdf import RDF_FORMATS, write_rdf
from ontoloom.ontology.exports.selection import Selection

__all__ = ["PARTS", "RDF_FORMATS", "Metadata", "Selection", "export_lines", "write_rdf"]
