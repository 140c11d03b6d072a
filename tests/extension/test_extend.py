import shutil
from pathlib import Path

import owlready2
import pytest
from pyoxigraph import BlankNode, NamedNode
from typer.testing import CliRunner

import kg
from extension.extension_texts import PIZZAS, STARS, ZOO
from kg.cli import app
from ontoloom.ontology.rdf_files import read_rdf
from owl_tools import need_java, profile_violations
from texts import EXAMPLES, RIFIUTI, TURBINES, exported, folder

HOSTILE = Path(__file__).with_name("hostile.ttl")
GOLD = EXAMPLES.parent.parent / "shared" / "gold"
ZOO_IRI = "https://example.org/zoo#"
TURTLE = """@prefix : <https://example.org/mine#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> . """


def built(path, text, ontology, **options):
    project = kg.Project(path / "project")
    project.build(folder(path / "texts", text=text), extend=ontology, workers=1, **options)
    return project


def shared(name):
    if not (GOLD / name).exists():
        pytest.skip(f"needs ../shared/gold/{name}")
    return GOLD / name


def unsatisfiable(project):
    """By HermiT, with every individual. It raises if the export is inconsistent."""
    need_java()
    project.export(path := project.path.with_name("all.owl"), part="all")
    world = owlready2.World()
    with path.open("rb") as file:
        world.get_ontology("https://example.org/loaded").load(fileobj=file)
    owlready2.sync_reasoner_hermit(world, debug=0)
    return {one.name for one in world.inconsistent_classes()} - {"Nothing"}


def parents(project, label):
    return {edge.parent for edge in project.tree() if edge.child == label}


def rows(project, status):
    return {row.label: row for row in project.coverage(status)}


@pytest.fixture(scope="module")
def zoo(tmp_path_factory):
    return built(tmp_path_factory.mktemp("zoo"), ZOO, HOSTILE)


def test_their_iris_are_reused_by_name_synonym_spelling_and_inflection(zoo):
    iris = {term.term: term.iri.removeprefix(ZOO_IRI) for term in zoo.terms()}
    expected = {"mammal": "Mammal", "marine turtle": "C_0001", "sea turtle": "C_0001", "fiber": "Fibre"}
    assert {term: iris.get(term) for term in expected} == expected
    assert iris["Flipper"] == "Flipper"
    assert iris["aquarium"] == "FishTank"  # the deprecated class's successor
    assert rows(zoo, "mentioned")["Larva"].forms == ["larvae"]
    assert rows(zoo, "mentioned")["sea turtle"].frequency == 2
    assert zoo.query("SELECT ?n { zoo:C_0001 kg:frequency ?n }") == [{"n": 2}]


def test_false_friends_are_not_matched(zoo):
    assert {"AIDS", "Apple", "cane"} <= set(rows(zoo, "unmentioned"))
    assert "visitor" not in rows(zoo, "mentioned")  # it is deprecated
    assert "reptile" not in " ".join(rows(zoo, "mentioned")["sea turtle"].forms)
    (seal,) = zoo.coverage("ambiguous")
    assert (seal.frequency, "C_0002" in seal.note, "C_0003" in seal.note) == (2, True, True)


def test_new_classes_hang_beneath_theirs_unless_they_would_clash(zoo):
    assert parents(zoo, "dolphin") == {"Mammal"}
    assert parents(zoo, "Mammal") == {"Animal"}
    assert len(parents(zoo, "whale") & {"Mammal", "Fish"}) == 1
    causes = {row.note for row in zoo.coverage("withheld")}
    assert {"by their axioms nothing can be Fish and Mammal", "by their axioms nothing can be Tail"} <= causes
    assert zoo.query("ASK { ?thing a zoo:Fish }")
    assert zoo.query("ASK { ?thing kg:describedAs ?class }")


def test_hermit_and_the_owl_api_accept_the_result(zoo):
    assert unsatisfiable(zoo) == {"Tail"}
    assert profile_violations(zoo.path.with_name("all.owl")) == []


def test_theirs_reaches_the_export_whole_and_gains_only_our_annotations(zoo, tmp_path):
    zoo.export(tmp_path / "all.ttl", part="all")
    before, after = (
        {tuple("_" if isinstance(term, BlankNode) else str(term) for term in triple) for triple in read_rdf(path)}
        for path in (HOSTILE, tmp_path / "all.ttl")
    )
    assert {value for _, _, value in before - after} == {
        "<https://example.org/zoo/2>",
        "<http://www.w3.org/2002/07/owl#Ontology>",
    }
    added = {link for subject, link, _ in after - before if subject.startswith(f"<{ZOO_IRI}")}
    assert added
    assert all("w3id.org/ontoloom#" in link or "/relation/" in link for link in added)
    assert sum(value.endswith("#Ontology>") for _, _, value in after) == 1


def test_a_property_has_the_one_kind_that_they_give_it(zoo):
    assert len(zoo.query("SELECT ?kind { skos:definition a ?kind }")) == 1
    assert zoo.query("ASK { ?class skos:closeMatch ?sense ; a owl:Class, owl:NamedIndividual }")
    assert not zoo.query("ASK { ?class skos:definition|skos:related ?value }")  # they would break its axioms


def test_the_report(zoo):
    table = CliRunner().invoke(app, ["coverage", "-p", str(zoo.path)]).stdout
    assert "Frequent terms that they lack" in table
    assert "under Mammal" in table
    listed = CliRunner().invoke(app, ["coverage", "-p", str(zoo.path), "--status", "ambiguous", "-f", "csv"]).stdout
    assert [line.split(",")[0] for line in listed.splitlines()] == ["status", "ambiguous"]


def test_extending_is_remembered_outlives_the_file_and_can_be_stopped(tmp_path):
    project, mine = built(tmp_path, TURBINES, None, only="taxonomy"), tmp_path / "mine.ttl"
    plain, analyses = exported(project), {path: path.stat().st_mtime_ns for path in project.folder.analyses.iterdir()}
    mine.write_text(TURTLE + ":WindTurbine a owl:Class .")
    project.build(extend=mine)
    assert parents(project, "offshore wind turbine") == {"Wind Turbine"}
    with pytest.raises(kg.OntoloomError, match="own inputs"):
        project.export(mine)
    mine.write_text(TURTLE + ":WindTurbine a owl:Class ; rdfs:subClassOf :Asset .")
    assert project.build().changed
    assert parents(project, "Wind Turbine") == {"Asset"}
    mine.unlink()
    assert not project.build().changed
    with pytest.raises(kg.OntoloomError, match="There is no file"):
        project.build(extend=mine)
    project.build(extend=False)
    assert exported(project) == plain
    assert {path: path.stat().st_mtime_ns for path in project.folder.analyses.iterdir()} == analyses
    assert not (project.path / "extended.nt").exists()
    with pytest.raises(kg.OntoloomError, match="extends no ontology"):
        project.coverage()


def test_imports_come_from_local_files_and_a_missing_one_is_named(tmp_path):
    (tmp_path / "far away").mkdir()
    (tmp_path / "catalog-v001.xml").write_text(
        '<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog">'
        '<group><uri name="urn:listed" uri="far%20away/a.owl"/></group></catalog>'
    )
    (tmp_path / "far away/a.owl").write_text(TURTLE + "<urn:a> owl:imports <urn:mine> . :Gearbox a owl:Class .")
    (tmp_path / "b.ttl").write_text(TURTLE + "<urn:beside> a owl:Ontology . :WindTurbine a owl:Class .")
    (tmp_path / "broken.rdf").write_text("not RDF")
    header = "<urn:mine> a owl:Ontology ; owl:imports <urn:listed>, <urn:beside>, <urn:lost> ."
    (tmp_path / "mine.ttl").write_text(TURTLE + header)
    arguments = ["build", str(folder(tmp_path / "texts", text=TURBINES)), "--extend", str(tmp_path / "mine.ttl")]
    done = CliRunner().invoke(app, [*arguments, "-p", str(tmp_path / "project"), "--workers", "1"])
    assert [line.split()[2] for line in done.stderr.splitlines() if line.startswith("The import")] == ["urn:lost"]
    project = kg.Project(tmp_path / "project")
    assert set(rows(project, "mentioned")) == {"Gearbox", "Wind Turbine"}
    assert b"#imports" not in exported(project)
    assert not project.query("ASK { ?thing a/rdfs:subClassOf* mine:WindTurbine }")  # the lost one might forbid it


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (":a :b :c .", "nothing to extend"),
        ("<https://example.org/project/concept/pump> a owl:Class .", "kg import"),
        (":A a owl:Class . <https://w3id.org/ontoloom#hasPart> rdfs:domain :A .", "axioms of its own"),
    ],
)
def test_what_cannot_be_extended_is_refused_before_a_project_is_made(tmp_path, content, cause):
    (tmp_path / "mine.ttl").write_text(TURTLE + content)
    with pytest.raises(kg.OntoloomError, match=cause):
        built(tmp_path, TURBINES, tmp_path / "mine.ttl")
    assert not (tmp_path / "project").exists()


def test_another_projects_export_can_be_extended(sample, tmp_path):
    sample.export(tmp_path / "wind.owl", part="all")
    project = built(tmp_path, TURBINES, tmp_path / "wind.owl", only="taxonomy")
    assert "https://example.org/wind/concept/wind-turbine" in {term.iri for term in project.terms()}


def test_labels_match_in_the_texts_language_and_inflection(tmp_path):
    (tmp_path / "mine.ttl").write_text(
        TURTLE
        + """:c1 a owl:Class ; rdfs:label "rifiuto pericoloso"@it . :c2 a owl:Class ; rdfs:label "Discariche"@it .
        :c3 a owl:Class ; rdfs:label "impianto"@en . :c4 a owl:Class ; rdfs:label "raccolto"@it ."""
    )
    project = built(tmp_path, RIFIUTI, tmp_path / "mine.ttl", only="taxonomy", lang="it")
    assert {label: row.frequency for label, row in rows(project, "mentioned").items()} == {
        "rifiuto pericoloso": 2,
        "Discariche": 1,
    }


def test_a_text_with_no_terms_and_a_project_with_no_text(tmp_path):
    project = built(tmp_path, "It is so, and it was.", HOSTILE, lang="en")
    assert {row.status for row in project.coverage()} == {"unmentioned"}
    assert project.remove("text.txt").documents == 0
    assert project.query("ASK { zoo:Mammal a owl:Class }")


def test_pizza(tmp_path):
    project = built(tmp_path, PIZZAS, shutil.copy(shared("pizza/pizza.owl"), tmp_path))
    assert parents(project, "sourdough pizza") == {"Pizza"}
    assert "Margherita pizza" in rows(project, "mentioned")["Margherita"].forms
    assert "Hot" in rows(project, "unmentioned")  # it is only a part of "American Hot"
    assert project.query("ASK { ?thing a pizza:VegetarianPizza }")
    assert unsatisfiable(project) == {"IceCream", "CheeseyVegetableTopping"}


def test_a_thesaurus_keeps_its_iris_and_gains_narrower_concepts(tmp_path):
    uat = shared("skos-uat/UAT.rdf")
    project = built(tmp_path, STARS, uat, only="taxonomy")
    mentioned = rows(project, "mentioned")
    assert {"Supernovae", "Spiral galaxies", "H II regions", "Active galactic nuclei", "Jupiter"} <= set(mentioned)
    assert {"Elliptical galaxies", "The Sun"} <= set(mentioned)
    assert "ocean" not in rows(project, "missing")  # it is only a part of "magma ocean"
    assert "A stars" not in mentioned
    pulsars = mentioned["Millisecond pulsars"].iri
    assert project.query(f"ASK {{ concept:millisecond-pulsar skos:exactMatch <{pulsars}> }}")
    project.export(tmp_path / "thesaurus.ttl", part="thesaurus")
    triples = set(read_rdf(tmp_path / "thesaurus.ttl"))
    assert triples >= {triple for triple in read_rdf(uat) if "_:" not in str(triple)}
    narrower = {one.object.value for one in triples if one.subject == NamedNode(pulsars) and "narrower" in str(one)}
    assert "https://example.org/project/thesaurus/transitional-millisecond-pulsar" in narrower
