import csv
from pathlib import Path
from xml.etree import ElementTree

import networkx
import pyoxigraph
import pytest
import rdflib

import kg
from ontoloom.extractors.reading import read_document
from owl_tools import is_consistent, profile_violations
from texts import TURBINES, folder

AWKWARD = (
    "Programmers write C, C++ and C#. Crohn's disease is treated at St. Mary's. The 50/60 Hz converter hums.\x00 "
    'Acme sold "<b>" & \\ to Globex.\x1b\x0c La più bella.'
)


@pytest.mark.parametrize("part", ["ontology", "all"])
def test_the_sample_is_consistent_owl_2_dl(sample, tmp_path, part):
    sample.export(tmp_path / "wind.owl", part=part)
    assert profile_violations(tmp_path / "wind.owl") == []
    assert is_consistent(tmp_path / "wind.owl")


def test_the_italian_sample_is_consistent_owl_2_dl(italian_sample, tmp_path):
    italian_sample.export(tmp_path / "rifiuti.owl", part="all")
    assert profile_violations(tmp_path / "rifiuti.owl") == []
    assert is_consistent(tmp_path / "rifiuti.owl")


def test_the_checks_can_fail(tmp_path):
    graph, thing = rdflib.Graph(), rdflib.URIRef("https://example.org/x")
    graph.add((rdflib.URIRef("https://example.org/"), rdflib.RDF.type, rdflib.OWL.Ontology))
    graph.add((thing, rdflib.RDFS.subClassOf, rdflib.OWL.Nothing))
    graph.add((rdflib.URIRef("https://example.org/y"), rdflib.RDF.type, thing))
    graph.serialize(tmp_path / "bad.owl", "xml")
    assert profile_violations(tmp_path / "bad.owl")
    assert not is_consistent(tmp_path / "bad.owl")


def test_awkward_terms_get_distinct_iris_that_protege_opens(tmp_path):
    labels = ["C", "C++", "C#", "Crohn's disease", "St. Mary's", "50/60 Hz converter", "più", "=cmd"]
    (tmp_path / "terms.txt").write_text("\n".join(labels), encoding="utf-8")
    project = kg.Project(tmp_path / "project")
    project.build(folder(tmp_path / "docs", awkward=AWKWARD), glossary=tmp_path / "terms.txt", lang="en")
    iris = {term.term: term.iri for term in project.terms()}
    assert len({iris[label] for label in labels}) == len(labels)
    project.export(tmp_path / "all.owl", part="all")
    assert profile_violations(tmp_path / "all.owl") == []
    project.export(tmp_path / "terms.csv")
    with (tmp_path / "terms.csv").open(encoding="utf-8-sig") as file:
        assert "'=cmd" in [row["term"] for row in csv.DictReader(file)]


@pytest.mark.parametrize("suffix", [".owl", ".ttl", ".nt", ".nq", ".trig", ".jsonld"])
def test_every_format_holds_the_same_graph(sample, tmp_path, suffix):
    def quads(path):
        sample.export(path, part="all")
        format = pyoxigraph.RdfFormat.RDF_XML if path.suffix == ".owl" else None
        dataset = pyoxigraph.Dataset(pyoxigraph.parse(path=path, format=format))
        dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
        return {quad for quad in dataset if not quad.predicate.value.endswith("#manifest")}  # it lists the others

    whole = quads(tmp_path / "reference.nq")
    asserted = {quad for quad in whole if quad.graph_name == pyoxigraph.DefaultGraph()}
    assert asserted < whole
    assert quads(tmp_path / f"graph{suffix}") == (whole if suffix in (".nq", ".trig", ".jsonld") else asserted)


def test_every_class_and_edge_says_how_it_was_found(sample):
    classes = (
        '?class a owl:Class FILTER(STRSTARTS(STR(?class), STR(concept:))) FILTER NOT EXISTS { ?class kg:method "root" }'
    )
    assert sample.query(f"SELECT (COUNT(*) AS ?n) {{ {classes} }}")[0]["n"] > 200
    grounds = "kg:method ?method ; kg:confidence ?confidence ; kg:evidence/kg:text ?text"
    assert sample.query(f"SELECT ?class {{ {classes} FILTER NOT EXISTS {{ ?class {grounds} }} }}") == []
    edges = "VALUES ?p { rdfs:subClassOf kg:similarTo skos:closeMatch } ?class ?p ?other FILTER(isIRI(?other))"
    axiom = f"[] owl:annotatedSource ?class ; owl:annotatedProperty ?p ; owl:annotatedTarget ?other ; {grounds}"
    assert sample.query(f"SELECT * {{ {classes} {edges} FILTER NOT EXISTS {{ {axiom} }} }}") == []


def test_evidence_offsets_point_at_the_sentence(sample):
    texts = {document.name: read_document(Path(document.path)) for document in sample.documents()}
    rows = sample.query("SELECT * { ?s kg:text ?text ; kg:start ?start ; kg:end ?end ; kg:document/rdfs:label ?name }")
    assert len(rows) > 200
    assert all(" ".join(texts[row["name"]][row["start"] : row["end"]].split()) == row["text"] for row in rows)


def test_the_tree_is_acyclic_without_redundant_edges_under_few_roots(sample):
    tree = sample.to_networkx()
    assert set(networkx.transitive_reduction(tree).edges) == set(tree.edges)
    assert sum(degree == 0 for _, degree in tree.out_degree) < 30
    twice = "SELECT ?x { ?x rdfs:label ?a, ?b FILTER(LANG(?a) = LANG(?b) && STR(?a) < STR(?b)) }"
    assert sample.query(twice) == []


def test_the_ontology_part_holds_no_sentence_or_file_name(tmp_path):
    project = kg.Project(tmp_path / "project")
    project.build(folder(tmp_path / "docs", confidential=TURBINES))
    project.export(tmp_path / "ontology.xml")
    written = (tmp_path / "ontology.xml").read_text(encoding="utf-8")
    assert "wind turbine" in written
    assert "confidential" not in written
    assert "need regular maintenance" not in written


def test_the_graph_opens_in_rdflib_and_owlready(sample):
    offshore, turbine = (
        f"https://example.org/wind/concept/{name}" for name in ("offshore-wind-turbine", "wind-turbine")
    )
    assert (rdflib.URIRef(offshore), rdflib.RDFS.subClassOf, rdflib.URIRef(turbine)) in sample.to_rdflib()
    world = sample.to_owlready().world
    assert world[turbine] in world[offshore].is_a


def test_the_term_bank(sample, tmp_path):
    sample.export(tmp_path / "terms.csv")
    with (tmp_path / "terms.csv").open(encoding="utf-8-sig") as file:
        row = next(row for row in csv.DictReader(file) if row["term"] == "horizontal-axis wind turbine")
    assert (row["head"], "HAWT" in row["variants"].split("; ")) == ("turbine", True)
    sample.export(tmp_path / "terms.tbx")
    entries = ElementTree.parse(tmp_path / "terms.tbx").findall("text/body/termEntry")
    assert len({entry.get("id") for entry in entries}) == len(entries) == len({term.iri for term in sample.terms()})
    entry = next(entry for entry in entries if entry.find("xref").get("target") == row["id"])
    assert ("HAWT", "acronym") in [(tig.findtext("term"), tig.findtext("termNote")) for tig in entry.iter("tig")]


def test_the_indexed_texts(tmp_path):
    project = kg.Project(tmp_path / "project")
    project.build(folder(tmp_path / "docs", turbines=TURBINES + " Rotors < towers & blades."))
    project.export(tmp_path / "texts.xml", part="texts")
    (document,) = ElementTree.parse(tmp_path / "texts.xml").getroot()
    assert "".join(document.itertext()) == TURBINES + " Rotors < towers & blades."
    marked = {"".join(term.itertext()): term for term in document.iter("term")}
    assert marked["offshore wind turbines"].get("label") == "offshore wind turbine"
    assert marked["offshore wind turbines"][-1].get("lemma") == "turbine"
    assert "Acme" in [entity.get("label") for entity in document.iter("entity")]
    project.export(tmp_path / "texts.conllu")
    rows = [line.split("\t") for line in (tmp_path / "texts.conllu").read_text(encoding="utf-8").splitlines()]
    assert [row[5] for row in rows if len(row) > 1][:5] == ["O", "B-concept", "I-concept", "I-concept", "O"]


def test_word_vectors(sample, tmp_path):
    sample.export(tmp_path / "wind.vec")
    header, *rows = (tmp_path / "wind.vec").read_text(encoding="utf-8").splitlines()
    assert header.split() == [str(len(rows)), str(len(rows[0].split()) - 1)]
    assert any(row.startswith("wind_turbine ") for row in rows)


def test_a_failed_export_leaves_the_old_file(sample, tmp_path):
    (tmp_path / "wind.owl").write_text("precious")
    with pytest.raises(kg.UsageError, match="no part named"):
        sample.export(tmp_path / "wind.owl", part="everything")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["precious"]
