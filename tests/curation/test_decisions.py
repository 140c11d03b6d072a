"""What each verb does, and how decisions fare in later builds."""

import networkx
import pytest

import kg
from curation_checks import holds, parents, words
from ontoloom.ontology.curation.decisions import parse_line
from ontoloom.ontology.curation.names import Names
from owl_tools import is_consistent, profile_violations
from texts import PUMPS, TURBINES, exported, folder

NAMES = Names("https://example.org/wind/")


def written(project, *lines):
    (project.path / "curation.txt").write_text("\n".join(lines), encoding="utf-8")
    return project.build()


@pytest.mark.parametrize(
    "line",
    [
        "accept concept:più",
        "reject concept:a kg:hasPart some concept:b",
        'reject concept:a skos:altLabel "C# \\"x\\" \\\\ \\n"@en-gb',
        'add entity:acme kg:value "1.50"^^xsd:decimal',
        "rename concept:a to :#B",
        'split "OWT"@en from concept:a as concept:OWT',
        "move concept:a under concept:b <http://purl.obolibrary.org/obo/BFO_0000040>",
        'add concept:a "a"@en under concept:b',
        "align concept:a with wn:04498523-n as skos:exactMatch",
    ],
)
def test_a_line_is_written_as_it_was_read(line):
    decision, comment = parse_line(f"  {line}  # why", NAMES)
    assert (decision.written(NAMES), comment) == (line, "why")


def test_every_verb_shows_everywhere_and_leaves_owl_2_dl(wind, tmp_path):
    before = {term.term: term for term in wind.terms()}
    wind.curate(
        'rename gearboxes to "transmission box"',
        "rename nacelle to concept:machine-house",
        'merge "rotor blade" into blade',
        'split HAWT from "horizontal-axis wind turbine"',
        'move turbine under "offshore wind turbine"',
        'define wake as "Slow air behind a rotor."',
        'add "tidal turbine" under turbine',
        'add "tidal turbine" kg:hasPart rotor',
        'add entity:kestrel "Kestrel" under company',
        "align wake with <http://www.wikidata.org/entity/Q1> as skos:broadMatch",
        "reject shaft",
        "reject relation:buy",
    )
    terms = {term.term: term for term in wind.terms()}
    assert not {"gearbox", "rotor blade", "shaft"} & set(terms)
    assert terms["transmission box"].iri == before["gearbox"].iri
    assert terms["nacelle"].iri.endswith("/machine-house")
    assert terms["blade"].frequency == before["blade"].frequency + before["rotor blade"].frequency
    assert "HAWT" not in terms["horizontal-axis wind turbine"].forms
    assert (terms["wake"].definition, terms["Kestrel"].kind) == ("Slow air behind a rotor.", "name")
    assert parents(wind, "HAWT") == {"wind turbine"}
    assert parents(wind, "turbine") == {"offshore wind turbine"}
    assert parents(wind, "main shaft")
    tree = wind.to_networkx()
    assert set(networkx.transitive_reduction(tree).edges) == set(tree.edges)
    neighbours = {neighbour.word for neighbour in wind.similar("rotor", limit=5000)}
    assert neighbours & {"transmission box", "gearbox", "shaft", "rotor blade"} == {"transmission box"}
    assert holds(wind, "concept:rotor-blade owl:deprecated true ; dcterms:isReplacedBy concept:blade")
    assert holds(wind, 'concept:blade skos:altLabel "rotor blade"@en')
    assert holds(wind, "concept:tidal-turbine rdfs:subClassOf [ owl:someValuesFrom concept:rotor ]")
    for gone in ("concept:shaft", "concept:nacelle", "relation:buy"):
        assert not holds(wind, f"{{ {gone} ?p ?o }} UNION {{ ?s {gone} ?o }} UNION {{ ?s ?p {gone} }}")
    wind.export(tmp_path / "all.owl", part="all")
    assert profile_violations(tmp_path / "all.owl") == []
    assert is_consistent(tmp_path / "all.owl")


def test_a_rejected_class_hands_its_children_and_instances_to_its_parents(small):
    above = parents(small, "wind turbine")
    small.curate('reject "wind turbine"')
    assert parents(small, "offshore wind turbine") == above
    small.curate('reject "offshore wind turbine"')
    rows = small.query('SELECT ?kind { [] rdfs:label "two offshore wind turbines"@en ; a/rdfs:label ?kind }')
    assert {row["kind"] for row in rows} == above


def test_a_rejected_edge_leaves_no_stray_top_class_and_accepting_restores_it(small):
    small.curate('reject "centrifugal pump" under pump')
    assert parents(small, "centrifugal pump") == {"unclassified concept"}
    small.curate('accept "centrifugal pump" under pump')
    assert parents(small, "centrifugal pump") == {"pump"}
    assert [record.state for record in small.decisions()] == ["overruled", "applied"]


def test_a_rejected_event_takes_its_edges_and_things_along(small):
    (row,) = small.query('SELECT * { ?event kg:predicate "buy" . entity:acme relation:buy ?thing }')
    small.curate(f"reject <{row['event']}>")
    assert not holds(small, f"{{ ?s relation:buy ?o }} UNION {{ <{row['thing']}> ?p ?o }}")
    assert holds(small, "?s relation:sell ?o")


def test_merged_entities_share_their_events(small):
    small.curate("merge Zyxwell into Acme")
    assert holds(small, 'entity:acme relation:buy ?one ; relation:sell ?other ; skos:altLabel "Zyxwell"@en')
    small.curate("split Zyxwell from Acme")
    assert holds(small, "entity:acme relation:buy ?one . entity:zyxwell relation:sell ?other")


def test_undo_and_an_empty_file_give_the_first_bytes_back(small):
    first = exported(small)
    written(small, "# nothing yet", "")
    assert exported(small) == first
    small.curate("reject impeller  # too fine", "accept pump")
    assert words(small.undo(2)) == ["reject concept:impeller"]
    assert words(small.undo()) == ["accept concept:pump"]
    assert exported(small) == first
    assert (small.path / "curation.txt").read_text() == "# nothing yet\n"


def test_a_fresh_build_with_the_same_file_gives_the_same_bytes_under_any_base(small, tmp_path):
    small.curate("merge impeller into pump", 'add "sump pump" under pump', "rename gearbox to transmission")
    fresh = kg.Project(tmp_path / "elsewhere" / "small")
    fresh.path.mkdir(parents=True)
    (fresh.path / "curation.txt").write_bytes((small.path / "curation.txt").read_text().encode("utf-16"))
    fresh.build(folder(tmp_path / "docs", pumps=PUMPS, turbines=TURBINES), workers=1)
    assert exported(fresh) == exported(small)
    fresh.build(base="urn:example:pumps:")
    assert holds(fresh, "<urn:example:pumps:concept/sump-pump> rdfs:subClassOf concept:pump")


def test_a_class_stays_when_it_is_dropped_or_respelt(small):
    assert not holds(small, "concept:water-pressure ?p ?o") and not holds(small, "concept:regular ?p ?o")
    written(small, "accept concept:regular", 'define concept:gear-box as "Gears."', "reject concept:impellers")
    assert holds(small, 'concept:regular a owl:Class ; rdfs:label "regular"@en ; kg:frequency 1')
    assert holds(small, 'concept:gear-box rdfs:label "gearbox"@en ; skos:definition "Gears."@en')
    assert not holds(small, "{ concept:gearbox ?p ?o } UNION { concept:impeller ?p ?o }")


def test_a_decision_whose_subject_has_left_is_reported_and_kept(small):
    small.curate('rename "centrifugal pump" to "rotary pump"')
    small.remove("pumps.txt")
    assert [(one.state, one.note) for one in small.decisions()] == [
        ("dormant", "concept:centrifugal-pump is not in the documents")
    ]
    assert any("line 3" in note and "centrifugal-pump" in note for note in small.progress.said)


@pytest.mark.parametrize(
    "line", ["rejct concept:pump", "reject pump", 'define concept:pump as "open', "move concept:a"]
)
def test_a_damaged_line_stops_the_build_and_is_left_alone(small, line):
    with pytest.raises(kg.OntoloomError, match=r"curation\.txt, line 2"):
        written(small, "accept concept:pump", line)
    assert (small.path / "curation.txt").read_text().endswith(line)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("reject blorp", "no term"),
        ("reject concept:blorp", "not in the documents"),
        ("move pump under pump", "under itself"),
        ("move pump under Acme", "not a class"),
        ("merge Acme into pump", "not an individual"),
        ("rename pump to concept:impeller", "use merge"),
        ("add pump kg:confidence high", "not a property"),
        ("reject kg:Sentence", "cannot be changed"),
    ],
)
def test_a_decision_that_cannot_apply_is_refused_with_the_others(small, line, cause):
    with pytest.raises(kg.OntoloomError, match=cause):
        small.curate("accept impeller", line)
    assert not (small.path / "curation.txt").exists()


def test_doubts_go_once_they_are_decided(small):
    doubts = small.doubts(None)
    assert {doubt.kind for doubt in doubts} == {"class", "edge", "alignment", "entity"}
    assert all(doubt.evidence for doubt in doubts if doubt.kind == "class")
    small.curate(*(doubt.accept for doubt in doubts))
    assert small.doubts() == []


def test_a_decision_keeps_the_sentences_that_only_questions_read(wind):
    uncited = "SELECT ?it { ?it a kg:Sentence FILTER NOT EXISTS { { [] ?p ?it } UNION { GRAPH ?g { [] ?p ?it } } } }"
    before = sorted(row["it"] for row in wind.query(uncited))
    wind.curate("accept turbine")
    assert before
    assert sorted(row["it"] for row in wind.query(uncited)) == before
