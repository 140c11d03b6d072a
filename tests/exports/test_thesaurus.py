import pyoxigraph
import pytest

from graphs import Exported, edge, parsed, project_with, term
from skos_integrity import breaches

THEIR_THESAURUS = """
their:scheme a skos:ConceptScheme ; skos:hasTopConcept their:1 .
their:1 a skos:Concept ; skos:prefLabel "Machines"@en ; skos:topConceptOf their:scheme ; skos:narrower their:2 .
their:2 a skos:Concept ; skos:prefLabel "Pumps"@en ; skos:broader their:1 .
"""


def test_the_samples_meet_the_integrity_conditions(sample, italian_sample, tmp_path):
    assert breaches(Exported(italian_sample, tmp_path / "rifiuti.rdf", part="thesaurus").store) == []
    thesaurus = Exported(sample, tmp_path / "wind.ttl", part="thesaurus")
    assert breaches(thesaurus.store) == []
    assert thesaurus.holds(
        "thesaurus:offshore-wind-turbine skos:broader thesaurus:wind-turbine ;"
        "foaf:focus concept:offshore-wind-turbine ."
        '[] skos:altLabel "HAWT"@en . [] skos:related [] . [] skos:closeMatch [] . [] skos:definition []'
    )
    assert 3 < len(thesaurus.values("[] skos:hasTopConcept ?x")) < 30
    assert not thesaurus.holds("?x a skos:Concept FILTER(!STRSTARTS(STR(?x), STR(thesaurus:)))")


@pytest.mark.parametrize(
    ("condition", "turtle"),
    [
        ("S9", "their:scheme skos:related their:2 ."),
        ("S12", "their:1 skos:altLabel their:2 ."),
        ("S13", 'their:1 skos:altLabel "Machines"@en .'),
        ("S14", 'their:1 skos:prefLabel "Engines"@en .'),
        ("S27", "their:3 skos:broader their:2 . their:1 skos:related their:3 ."),
        ("S37", "their:1 a skos:Collection ."),
        ("S46", "their:3 skos:exactMatch their:4 . their:4 skos:relatedMatch their:3 ."),
        ("cycle", "their:1 skos:broader their:2 ."),
    ],
)
def test_each_condition_can_be_broken(sample, condition, turtle):
    store = pyoxigraph.Store()
    store.extend(parsed(sample, THEIR_THESAURUS))
    assert breaches(store) == []
    store.extend(parsed(sample, turtle))
    assert condition in breaches(store)


def test_what_owl_allows_and_skos_forbids_is_mended(sample, tmp_path):
    ontology = "".join(map(term, ("machine", "pump", "booster", "valve")))
    ontology += edge("concept:pump", "concept:machine", 0.9) + edge("concept:booster", "concept:pump", 0.9)
    ontology += """
    concept:booster skos:related concept:machine, concept:valve ; rdfs:label "intensifier"@en ;
        skos:altLabel "booster"@en ;
        skos:exactMatch their:9 ; skos:relatedMatch their:9 .
    concept:pump rdfs:subClassOf [ owl:onProperty kg:hasPart ; owl:someValuesFrom concept:valve ] .
    concept:pomp a owl:Class ; rdfs:label "pomp"@en ; owl:deprecated true ; dcterms:isReplacedBy concept:pump .
    """
    project = project_with(sample, tmp_path, alone=True, ontology=ontology)
    thesaurus = Exported(project, tmp_path / "wind.ttl", part="thesaurus")
    assert breaches(thesaurus.store) == []
    assert thesaurus.values("thesaurus:valve skos:related ?x") == {"booster", "pump"}
    assert thesaurus.values("thesaurus:booster skos:altLabel ?x") == {"intensifier"}
    assert thesaurus.values("[] skos:hasTopConcept ?x") == {"machine", "valve"}
    assert thesaurus.holds("thesaurus:pomp owl:deprecated true ; dcterms:isReplacedBy thesaurus:pump")


def test_new_concepts_hang_beneath_theirs_which_stay_as_they_are(sample, tmp_path):
    ontology = 'concept:device a owl:Class ; rdfs:label "device"@en ; kg:method "root" .'
    ontology += "".join(map(term, ("machine", "pump", "booster")))
    ontology += edge("concept:pump", "concept:device", 0.9) + edge("concept:booster", "concept:pump", 0.9)
    ontology += """
    concept:pump skos:exactMatch their:2 ; skos:definition "Ours."@en ; skos:related concept:machine .
    concept:machine skos:exactMatch their:1 . concept:booster skos:related concept:machine .
    """
    project = project_with(sample, tmp_path, alone=True, ontology=ontology, their_thesaurus=THEIR_THESAURUS)
    thesaurus = Exported(project, tmp_path / "wind.ttl", part="thesaurus")
    assert breaches(thesaurus.store) == []
    assert thesaurus.values("?x a skos:Concept") == {"vocabulary#1", "vocabulary#2", "booster"}
    of_theirs = {quad for quad in thesaurus.store if "their.example" in quad.subject.value}
    assert of_theirs == set(parsed(sample, THEIR_THESAURUS + "their:2 skos:narrower thesaurus:booster ."))
    project.export(tmp_path / "wind.sssom.tsv")
    table = (tmp_path / "wind.sssom.tsv").read_text(encoding="utf-8")
    assert '#  vocabulary: "https://their.example/vocabulary#"\n' in table
    assert "concept:pump\tpump\tskos:exactMatch\tvocabulary:2\tPumps\t" in table
