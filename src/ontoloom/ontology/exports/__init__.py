"""The graph's files as the formats that other tools read. The same graph always gives the same bytes."""

from ontoloom.ontology.exports.owl import PARTS, export_lines
from ontoloom.ontology.exports.rdf import RDF_FORMATS, leaves_out_unasserted, write_rdf

__all__ = ["PARTS", "RDF_FORMATS", "export_lines", "leaves_out_unasserted", "write_rdf"]
