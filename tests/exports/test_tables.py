"""SSSOM, TBX, GraphML and Neo4j."""

import csv
import io
import json
import re

import networkx
import pytest
from lxml import etree

import kg
from graphs import project_with, term

# The content models that ISO 30042:2008 gives to the elements which we use, narrowed to those elements.
TBX_RULES = """
<!ELEMENT martif (martifHeader, text)> <!ATTLIST martif type CDATA #REQUIRED xml:lang CDATA #REQUIRED>
<!ELEMENT martifHeader (fileDesc, encodingDesc?)> <!ELEMENT fileDesc (titleStmt?, publicationStmt?, sourceDesc+)>
<!ELEMENT titleStmt (title)> <!ELEMENT publicationStmt (p+)> <!ELEMENT sourceDesc (p+)> <!ELEMENT encodingDesc (p+)>
<!ELEMENT title (#PCDATA)> <!ELEMENT p (#PCDATA)> <!ATTLIST p type (XCSURI) #IMPLIED>
<!ELEMENT text (body)> <!ELEMENT body (termEntry+)>
<!ELEMENT termEntry ((descrip | ref | xref)*, langSet+)> <!ATTLIST termEntry id ID #IMPLIED>
<!ELEMENT langSet (descrip*, tig+)> <!ATTLIST langSet xml:lang CDATA #REQUIRED>
<!ELEMENT tig (term, termNote*, note*)> <!ELEMENT term (#PCDATA)> <!ELEMENT note (#PCDATA)>
<!ELEMENT termNote (#PCDATA)> <!ATTLIST termNote type CDATA #REQUIRED>
<!ELEMENT descrip (#PCDATA)> <!ATTLIST descrip type CDATA #REQUIRED xml:lang CDATA #IMPLIED>
<!ELEMENT ref (#PCDATA)> <!ATTLIST ref type CDATA #REQUIRED target IDREF #IMPLIED>
<!ELEMENT xref (#PCDATA)> <!ATTLIST xref type CDATA #IMPLIED target CDATA #REQUIRED>
"""
LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"


class Notes(kg.Progress):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


def rows_of(path):
    with path.open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def test_the_mapping_set_declares_what_it_uses(sample, tmp_path):
    sample.export(tmp_path / "wind.sssom.tsv", title='Wind: "all"\nof it', licence="Ours alone")
    lines = (tmp_path / "wind.sssom.tsv").read_text(encoding="utf-8").splitlines()
    block = [line[1:].strip().partition(": ") for line in lines if line.startswith("#")]
    slots = {slot: json.loads(value) for slot, _, value in block if value}
    assert (slots["mapping_set_title"], slots["comment"]) == ('Wind: "all"\nof it', "Licence: Ours alone")
    assert slots["license"] == "https://w3id.org/sssom/license/unspecified"
    rows = list(csv.DictReader(lines[len(block) :], delimiter="\t"))
    expanded = {
        tuple(slots[prefix] + local for prefix, local in (row[end].split(":") for end in ("subject_id", "object_id")))
        for row in rows
    }
    assert expanded == {
        (row["s"], row["o"]) for row in sample.query("SELECT * { ?s skos:closeMatch|skos:exactMatch ?o }")
    }
    turbine = next(row for row in rows if row["subject_id"] == "concept:turbine")
    assert (turbine["object_label"], turbine["mapping_justification"]) == ("turbine", "semapv:CompositeMatching")
    assert 0 < float(turbine["confidence"]) <= 1


def test_tbx_follows_its_rules_and_marks_an_english_definition(italian_sample, tmp_path):
    italian_sample.export(tmp_path / "rifiuti.tbx")
    document, rules = etree.parse(tmp_path / "rifiuti.tbx"), etree.DTD(io.StringIO(TBX_RULES))
    assert rules.validate(document), rules.error_log
    assert document.xpath("//ref[@target]")
    glosses = italian_sample.query("SELECT ?text { [] skos:definition ?text FILTER(LANG(?text) = 'en') }")
    languages = {
        node.xpath("ancestor-or-self::*[@xml:lang][1]")[0].get(LANGUAGE)
        for node in document.xpath("//descrip[@type='definition']")
        if {"text": node.text} in glosses
    }
    assert languages == {"en"}


def test_a_project_without_terms_has_no_tbx(sample, tmp_path):
    with pytest.raises(kg.OntoloomError, match="no terms"):
        project_with(sample, tmp_path, alone=True).export(tmp_path / "terms.tbx")


def test_graphml_holds_the_taxonomy(sample, tmp_path):
    sample.export(tmp_path / "wind.graphml")
    graph, concept = (
        networkx.read_graphml(tmp_path / "wind.graphml", force_multigraph=True),
        sample.prefixes()["concept"],
    )
    edges = {(one, other): data for one, other, data in graph.edges(data=True) if data["type"] == "SUB_CLASS_OF"}
    assert {pair for pair in edges if pair[0].startswith(concept)} == set(sample.to_networkx().edges)
    assert 0 < edges[f"{concept}offshore-wind-turbine", f"{concept}wind-turbine"]["confidence"] <= 1
    assert graph.nodes[f"{concept}wind-turbine"]["frequency"] > 10
    assert "HAS_PART" in {data["type"] for *_, data in graph.edges(data=True)}


def test_property_graphs_hold_only_asserted_events_and_say_so(sample, tmp_path):
    project = kg.Project(sample.path, progress=Notes())
    project.export(tmp_path / "wind.graphml", part="all")
    project.export(tmp_path / "wind.neo4j", part="all")
    asserted = {row["e"] for row in sample.query("SELECT ?e { ?e kg:predicate [] }")}
    unasserted = sample.query("SELECT DISTINCT ?e { GRAPH kg:unasserted { ?e kg:predicate [] } }")
    assert [note.split()[2] for note in project.progress.notes] == [str(len(unasserted))] * 2
    graph = networkx.read_graphml(tmp_path / "wind.graphml")
    nodes, edges = (rows_of(tmp_path / "wind.neo4j" / f"{name}.csv") for name in ("nodes", "relationships"))
    assert {name for name, kind in graph.nodes(data="kind") if kind == "Event"} == asserted
    assert {node["iri:ID"]: node[":LABEL"] for node in nodes} == dict(graph.nodes(data="kind"))
    assert sorted((edge[":START_ID"], edge[":END_ID"]) for edge in edges) == sorted(graph.edges())
    assert {"INSTANCE_OF", "EVIDENCE", "ROLE_BUYER", "VERB_ACQUIRE"} <= {edge[":TYPE"] for edge in edges}
    assert all(re.fullmatch(r"\w+", edge[":TYPE"]) for edge in edges)
    assert {node["generic:boolean"] for node in nodes} == {"", "true"}


def test_awkward_text_stays_text_in_neo4j(sample, tmp_path):
    odd = r"""concept:odd a owl:Class ; rdfs:label "=1+1"@en, "strano"@it ;
        rdfs:comment "a \"b\";\nc" ; kg:frequency "many" ."""
    project_with(sample, tmp_path, alone=True, ontology=odd + term("pump")).export(tmp_path / "wind.neo4j")
    nodes = {node["iri:ID"].split("/")[-1]: node for node in rows_of(tmp_path / "wind.neo4j" / "nodes.csv")}
    assert [nodes["odd"][name] for name in ("label", "label_it", "comment")] == [" =1+1", "strano", 'a "b"; c']
    assert (nodes["odd"]["frequency"], nodes["pump"]["frequency"]) == ("many", "5")
