"""Validation against the SHACL shapes in `shapes.ttl`."""

import logging
from collections.abc import Iterable, Iterator
from pathlib import Path

import pyshacl
from rdflib import SH, Graph

from ontoloom.ontology.checks.problems import Fault
from ontoloom.ontology.exports.triples import split
from ontoloom.ontology.statements import iri

SHAPES = Path(__file__).with_name("shapes.ttl")


def violations(asserted: set[str], unasserted: set[str]) -> list[Fault]:
    misplaced = [subject for subject, link, _ in map(split, asserted) if link == iri("kg:modality")]
    faults = [Fault(event, "An event with a modality belongs in the graph kg:unasserted.", []) for event in misplaced]
    return sorted([*faults, *_results(asserted | unasserted)])


def _results(lines: Iterable[str]) -> Iterator[Fault]:
    shapes = Graph().parse(SHAPES)
    # Parsing costs more than validating, so pySHACL gets only the properties that the shapes speak of.
    spoken_of = {term.n3() for term in shapes.objects()} | {iri("rdf:type"), iri("rdfs:subClassOf")}
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)  # it prints a traceback for each ill-typed literal
    data = Graph().parse(data="".join(line for line in lines if split(line)[1] in spoken_of), format="nt")
    report = pyshacl.validate(data, shacl_graph=shapes, inplace=True)[1]
    found = {
        (focus.n3(), str(report.value(result, SH.resultMessage)))
        for result, focus in report.subject_objects(SH.focusNode)
    }
    yield from (Fault("[]" if focus[0] == "_" else focus, message, []) for focus, message in found)
