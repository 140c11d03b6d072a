import networkx as nx
import pyoxigraph
import pytest

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.findings import Findings
from ontoloom.extractors.roots import ROOTS
from ontoloom.ontology.builder import build_graph
from ontoloom.ontology.vocabulary import PREFIXES

BASE = "https://example.org/test/"


def test_the_hierarchy_is_acyclic_reduced_and_rooted(sample):
    graph = nx.DiGraph([*sample.methods, *((root.name, root.parent) for root in ROOTS.values() if root.parent)])
    assert set(nx.transitive_reduction(graph).edges) == set(graph.edges)
    assert {node for node, parents in graph.out_degree if not parents} <= set(ROOTS)
    assert all(edge.sentences and 0 < edge.confidence <= 1 for edge in sample.findings.taxonomy.edges)


def test_an_empty_corpus():
    findings = Findings(Corpus([], "en"))
    assert (findings.taxonomy.edges, findings.class_relations, findings.definitions) == ([], [], {})


@pytest.mark.parametrize("text", ["Yes.", "Such as", "Metals such as", "A pump is a", "And other", "Copper and other"])
def test_a_text_that_breaks_off(tree_of, text):
    assert not {"pattern", "definition"} & set(tree_of(text).methods.values())


def test_parts_synonyms_and_antonyms(sample):
    assert ("rotor", "has part", "hub") in sample.relations
    unordered = {(kind, frozenset((one, other))) for one, kind, other in sample.relations}
    assert ("antonym", frozenset({"offshore wind turbine", "onshore wind turbine"})) in unordered
    assert ("synonym", frozenset({"electricity", "electrical energy"})) in unordered


def test_a_stated_synonym(tree_of):
    tree = tree_of("The yaw drive, also called the azimuth drive, turns the nacelle.")
    assert ("yaw drive", "synonym", "azimuth drive") in tree.relations


def test_a_property_is_no_part(tree_of):
    assert not [one for one in tree_of("A turbine has a high efficiency.").relations if one[1] == "has part"]


def test_definitions_come_from_the_text_before_wordnet(sample):
    definitions = {term.label: definition for term, definition in sample.findings.definitions.items()}
    assert definitions["wind turbine"].source == "corpus"
    assert definitions["wind turbine"].text.startswith("A wind turbine is a machine")
    assert (definitions["megawatt"].source, definitions["megawatt"].language) == ("wordnet", "en")


def test_the_graph_says_why(tree_of, tmp_path):
    tree = tree_of("A gearbox consists of gears and shafts. Countries such as Italy make gearboxes.")
    build_graph([tree.findings], ["terms", "taxonomy"], base=BASE, title="test").graph.write(tmp_path)
    store = pyoxigraph.Store()
    for path in tmp_path.glob("*.nt"):
        store.load(path=path)
    prefixes = PREFIXES | {"concept": f"{BASE}concept/", "entity": f"{BASE}entity/"}
    question = """ASK {
        concept:gearbox rdfs:subClassOf ?some . ?some owl:onProperty kg:hasPart ; owl:someValuesFrom concept:gear .
        [] owl:annotatedTarget ?some ; kg:method "pattern" ; kg:evidence [] .
        entity:italy a concept:country .
        [] owl:annotatedSource entity:italy ; owl:annotatedTarget concept:country ; kg:method "pattern" }"""
    assert store.query(question, prefixes=prefixes)
