import re
from pathlib import Path

import networkx as nx
import pytest

from ontoloom.extractors.facts.preferences import Preferences
from owl_tools import is_consistent, profile_violations

ROOT = Path(__file__).parents[2]
IN_THE_MANUAL = [
    query
    for page in ("graph.md", "entities.md")
    for query in re.findall(r"```sparql\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.DOTALL)
]


@pytest.mark.parametrize("query", IN_THE_MANUAL, ids=lambda query: query[:40])
def test_an_example_query_finds_something_in_the_sample(sample, query):
    assert sample.query(query)


def test_the_graph_is_owl_2_dl_and_consistent(sample, tmp_path):
    sample.export(tmp_path / "all.owl", part="all")
    assert profile_violations(tmp_path / "all.owl") == []
    assert is_consistent(tmp_path / "all.owl")


def test_a_general_frame_and_its_role_find_the_special_ones(sample):
    assert sample.query("""ASK {
        ?event a frame:Commerce_buy ; a/rdfs:subClassOf* frame:Getting ; ?role entity:halvmark-energy .
        ?role rdfs:subPropertyOf* frame:Getting.Recipient }""")


def test_no_inherited_role_gives_an_event_a_new_class(sample):
    assert not sample.query("""ASK {
        ?role rdfs:subPropertyOf kg:role, ?above ; rdfs:domain ?frame . ?above rdfs:domain ?other .
        FILTER NOT EXISTS { ?frame rdfs:subClassOf+ ?other } }""")


def test_event_classes_hang_from_one_class_with_no_cycle_or_redundant_edge(sample):
    rows = sample.query("SELECT DISTINCT ?class ?parent { ?class rdfs:subClassOf ?parent ; rdfs:subClassOf+ kg:Event }")
    graph = nx.DiGraph((row["class"], row["parent"]) for row in rows)
    assert len(nx.transitive_reduction(graph).edges) == len(graph.edges) > 100
    assert [node for node in graph if not graph.out_degree(node)] == ["https://w3id.org/ontoloom#Event"]


def test_a_learnt_domain_or_range_retypes_nothing(sample):
    assert sample.query("ASK { [] rdfs:subPropertyOf kg:relation ; rdfs:domain|rdfs:range [] }")
    assert not sample.query("""ASK {
        ?link rdfs:subPropertyOf kg:relation .
        { ?link rdfs:domain ?class . ?member ?link [] } UNION { ?link rdfs:range ?class . [] ?link ?member }
        FILTER NOT EXISTS { ?member a/rdfs:subClassOf* ?class } }""")


def test_a_generic_sentence_relates_two_classes(sample):
    assert sample.query("""ASK {
        relation:raise schema:domainIncludes concept:transformer ; schema:rangeIncludes concept:voltage }""")


def test_a_verb_prefers_the_class_that_is_unusually_common_after_it():
    wine, tea, stone = ("wine", "drink", "thing"), ("tea", "drink", "thing"), ("stone", "thing")
    preferences = Preferences([wine, tea] * 2 + [stone] * 20)
    assert preferences.strongest([wine, tea, wine, tea, stone]) == ("drink", 0.8)
    assert preferences.strongest([wine, tea]) is None


def test_wordnet_relates_the_senses_of_verbs_and_of_nouns(sample):
    assert sample.query('ASK { [] kg:predicate "buy" ; kg:sense/gwn:hypernym+/rdfs:label "get"@en }')
    assert sample.query("ASK { entity:north-sea skos:closeMatch/gwn:instance_hypernym/rdfs:label 'sea'@en }")
    for link in ("mero_part", "antonym", "entails"):
        assert sample.query(f"ASK {{ [] gwn:{link} [ rdfs:label [] ] }}")


def test_nothing_has_two_labels_in_one_language(sample):
    assert not sample.query("ASK { [] rdfs:label ?one, ?other FILTER(?one != ?other && LANG(?one) = LANG(?other)) }")
