"""Our evaluation of the shapes agrees with pySHACL's, on a real graph that is damaged at random."""

import random

import pyshacl
import pytest
from rdflib import SH, Graph

from ontoloom.ontology import parts
from ontoloom.ontology.checks.shapes import SHAPES, violations
from ontoloom.ontology.exports.triples import Triples, joined, read_lines, split
from ontoloom.ontology.statements import decimal, integer, iri, text

VALUES = [text("euro"), text("day"), text("day", "en"), integer(-1), integer(10**6), decimal(1.5), "<urn:x:gone>"]
VALUES += [f'"often"^^{iri("xsd:integer")}', f'"2020-13-01T00:00:00"^^{iri("xsd:dateTime")}']
COMPARED = [iri(f"kg:{name}") for name in ("start", "end", "minValue", "maxValue", "minCount", "maxCount")]


@pytest.mark.parametrize("seed", [1, 2])
def test_the_same_nodes_break_the_same_shapes(sample, seed):
    chance, shapes = random.Random(seed), Graph().parse(SHAPES)
    spoken_of = {term.n3() for term in shapes.objects()} | {iri("rdf:type"), iri("rdfs:subClassOf")}
    lines = read_lines(sample.folder.snapshots.current(), parts.ONTOLOGY, parts.INDIVIDUALS, parts.UNASSERTED)
    triples = [one for one in map(split, lines) if one[1] in spoken_of and chance.random() > 0.01]
    named = [one for one in triples if one[0][0] == "<"]
    for link in sorted(spoken_of - {iri("rdf:type"), iri("rdfs:subClassOf")}):
        uses = [one for one in named if one[1] == link] or named
        values = VALUES[3:6] if link in COMPARED else VALUES  # pySHACL raises an error where it cannot compare
        triples += [(chance.choice(uses)[0], link, value) for value in values if link[0] == "<"]

    report = pyshacl.validate(Graph().parse(data="".join(joined(triples)), format="nt"), shacl_graph=shapes)[1]
    theirs = {
        ("[]" if focus.n3()[0] == "_" else focus.n3(), str(report.value(result, SH.resultMessage)))
        for result, focus in report.subject_objects(SH.focusNode)
    }
    ours = {(fault.subject, fault.message) for fault in violations(Triples(()), Triples(joined(triples)))}
    assert len({message for _, message in ours}) > 15
    assert ours == theirs
