import csv

import pytest

import kg
from graphs import Exported, edge, project_with, term
from ontoloom.ontology import checks
from ontoloom.ontology.exports.triples import Triples
from owl_tools import profile_violations

SMALL = (
    'concept:device a owl:Class ; rdfs:label "device"@en ; kg:method "root" .\n'
    'concept:place a owl:Class ; rdfs:label "place"@en ; kg:method "root" .\n'
    + "".join(
        [term("pump", frequency=50), term("gizmo", 0.3), term("booster", frequency=40), term("stray"), term("site")]
    )
    + edge("concept:pump", "concept:device", 0.95)
    + edge("concept:gizmo", "concept:pump", 0.85)
    + edge("concept:booster", "concept:gizmo", 0.9)
    + edge("concept:stray", "concept:pump", 0.4)
    + edge("concept:site", "concept:place", 0.9)
    + edge("concept:pump", "concept:site", 0.5, "skos:related")
    + """concept:site skos:related concept:pump .
    concept:pump rdfs:subClassOf [ a owl:Restriction ; owl:onProperty kg:hasPart ; owl:someValuesFrom concept:gizmo ] .
    [] a owl:AllDisjointClasses ; owl:members ( concept:pump concept:site ) .
    concept:old-pump a owl:Class ; owl:deprecated true ; dcterms:isReplacedBy concept:pump .
    concept:old-site a owl:Class ; owl:deprecated true ; dcterms:isReplacedBy concept:site .
    """
)
FILTERS = [
    {"min_confidence": 0.8},
    {"max_classes": 40},
    {"subtree": "turbine"},
    {"subtree": "artifact", "max_classes": 15, "min_confidence": 0.7},
]
DOMAIN_CLASS = "?x a owl:Class FILTER(STRSTARTS(STR(?x), STR(concept:)))"


@pytest.fixture
def small(sample, tmp_path):
    return project_with(sample, tmp_path, alone=True, ontology=SMALL)


def test_a_class_keeps_its_place_when_its_parent_is_in_doubt(small, tmp_path):
    graph = Exported(small, tmp_path / "sure.ttl", min_confidence=0.8)
    assert graph.values("concept:booster rdfs:subClassOf ?x") == {"pump"}
    assert graph.values("[] owl:annotatedSource concept:booster ; kg:confidence|kg:method ?x") == {"0.85", "inherited"}
    assert graph.values("concept:stray rdfs:subClassOf ?x . ?x a owl:Class") == {"unclassified-concept"}
    assert not graph.holds("{ ?s ?p concept:gizmo } UNION { [] a owl:Restriction } UNION { [] skos:related [] }")
    assert graph.holds("[] a owl:AllDisjointClasses")


def test_a_subtree_takes_what_is_about_its_classes_alone(small, tmp_path):
    graph = Exported(small, tmp_path / "pumps.ttl", subtree="Pumps")
    assert graph.values("?x a owl:Class") == {"pump", "gizmo", "booster", "stray", "old-pump"}
    assert graph.holds("concept:pump rdfs:subClassOf/owl:someValuesFrom concept:gizmo")
    assert not graph.holds("{ [] rdf:first [] } UNION { [] ?p concept:site }")


def test_the_best_classes_come_with_their_roots(small, tmp_path):
    graph = Exported(small, tmp_path / "three.ttl", max_classes=3)
    assert graph.values("?x a owl:Class MINUS { ?x owl:deprecated true }") == {"device", "pump", "booster"}


def test_the_ontology_that_is_extended_stays_whole(sample, tmp_path):
    theirs = "their:Machine a owl:Class . their:Crane a owl:Class ; rdfs:subClassOf their:Machine ."
    ours = SMALL + edge("concept:booster", "their:Machine", 0.9)
    project = project_with(sample, tmp_path, alone=True, ontology=ours, their_ontology=theirs)
    graph = Exported(project, tmp_path / "machines.ttl", subtree="https://their.example/vocabulary#Machine")
    assert graph.values("?x rdfs:subClassOf their:Machine") == {"booster", "vocabulary#Crane"}
    assert graph.values(DOMAIN_CLASS) == {"booster"}


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"subtree": "pomp"}, "Did you mean 'pump'"), ({"subtree": "gizmo", "min_confidence": 0.5}, "itself below")],
)
def test_a_subtree_that_cannot_be_had_is_refused(small, tmp_path, options, cause):
    with pytest.raises(kg.OntoloomError, match=cause):
        small.export(tmp_path / "none.ttl", **options)


@pytest.mark.parametrize("options", FILTERS)
def test_what_a_filter_leaves_is_whole_and_connected(sample, tmp_path, options):
    graph = Exported(sample, tmp_path / "wind.nq", part="all", **options)
    classes = graph.values(DOMAIN_CLASS)
    assert 5 < len(classes) <= options.get("max_classes", len(sample.terms()))
    least = options.get("min_confidence", 0)
    anywhere = "{{ {0} }} UNION {{ GRAPH ?g {{ {0} }} }}".format
    assert not graph.holds(anywhere(f"[] kg:confidence ?c FILTER(?c < {least})"))
    tops = graph.values(f"{DOMAIN_CLASS} FILTER NOT EXISTS {{ ?x rdfs:subClassOf [ a owl:Class ] }}")
    assert tops == {options["subtree"]} if "subtree" in options else tops <= graph.values('?x kg:method "root"')
    assert not graph.holds("?c rdfs:subClassOf ?a, ?b . ?a rdfs:subClassOf+ ?b")
    assert not graph.holds(
        "[] owl:annotatedSource ?s ; owl:annotatedProperty ?p ; owl:annotatedTarget ?o MINUS { ?s ?p ?o }"
    )
    quads = list(graph.store)
    ours = ("https://example.org/wind/", "https://w3id.org/ontoloom", "http://wordnet-rdf")
    mentioned = {one.value for quad in quads for one in (quad.predicate, quad.object) if one.value.startswith(ours)}
    assert {name for name in mentioned - {quad.subject.value for quad in quads} if "/version/" not in name} == set()
    assert graph.holds("GRAPH kg:unasserted { [] kg:modality [] }")
    sample.export(path := tmp_path / "wind.nt", part="all", **options)
    lines = set(path.read_text(encoding="utf-8").splitlines(keepends=True))
    assert checks.check(Triples(lines), Triples(()), set(), {}, seconds=None).problems == []


def test_a_filtered_export_is_owl_2_dl(sample, tmp_path):
    graph = Exported(sample, tmp_path / "wind.owl", max_classes=60, min_confidence=0.6, licence="Ours alone")
    assert 50 < len(graph.values("?x a owl:Class")) <= 60
    assert profile_violations(graph.path) == []


def test_the_other_formats_are_filtered_alike(sample, tmp_path):
    options = {"subtree": "wind turbine"}
    classes = Exported(sample, tmp_path / "o.ttl", **options).values("?x a owl:Class")
    assert Exported(sample, tmp_path / "t.ttl", part="thesaurus", **options).values("?x a skos:Concept") == classes
    lexicon = Exported(sample, tmp_path / "l.ttl", part="lexicon", **options)
    assert lexicon.values("[] ontolex:denotes ?x FILTER(STRSTARTS(STR(?x), STR(concept:)))") == classes
    sample.export(tmp_path / "terms.csv", **options)
    with (tmp_path / "terms.csv").open(encoding="utf-8-sig") as file:
        listed = {row["id"].split("/")[-1] for row in csv.DictReader(file) if row["kind"] == "concept"}
    assert {"wind-turbine", "offshore-wind-turbine"} <= listed <= classes


def test_names_follow_their_classes_into_the_term_bank(sample, tmp_path):
    sample.export(tmp_path / "terms.tsv", subtree="organization")
    with (tmp_path / "terms.tsv").open(encoding="utf-8-sig") as file:
        names = {row["id"] for row in csv.DictReader(file, delimiter="\t") if row["kind"] == "name"}
    members = sample.query("SELECT ?x { ?x a kg:Entity ; a/rdfs:subClassOf* concept:organization }")
    assert set() < names == {row["x"] for row in members} & {term.iri for term in sample.terms()}
