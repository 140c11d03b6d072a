"""Exports that the OWL API, which Protégé is built on, has edited and saved."""

import owlready2
import pytest

import kg
from curation_checks import holds, parents, words
from owl_tools import is_consistent, profile_violations, run_owl_api
from texts import exported, folder

SYNTAXES = ("rdfxml", "turtle", "owlxml")
EDITS = """
- AnnotationAssertion(rdfs:label concept:gearbox "gearbox"@en)
+ AnnotationAssertion(rdfs:label concept:gearbox "transmission"@en)
rename concept:impeller concept:runner
- SubClassOf(concept:centrifugal-pump concept:pump)
+ SubClassOf(concept:centrifugal-pump concept:turbine)
delete concept:wind-turbine
+ Declaration(Class(:Tidal_turbine))
+ AnnotationAssertion(rdfs:label :Tidal_turbine "tidal turbine")
+ SubClassOf(:Tidal_turbine concept:turbine)
+ SubClassOf(:Tidal_turbine ObjectSomeValuesFrom(kg:hasPart concept:runner))
+ Declaration(ObjectProperty(:drives))
+ SubClassOf(Annotation(rdfs:comment "by design") concept:gearbox ObjectMaxCardinality(1 :drives ObjectUnionOf(concept:pump concept:turbine)))
+ DisjointClasses(concept:pump concept:gearbox concept:runner)
- SubClassOf(concept:rotor-blade concept:blade)
+ SubClassOf(Annotation(rdfs:comment "Checked: “yes”.") concept:rotor-blade concept:blade)
"""  # noqa: E501
DECISIONS = [
    "rename concept:impeller to concept:runner",
    "accept concept:rotor-blade rdfs:subClassOf concept:blade",
    'add :Tidal_turbine "tidal turbine" under concept:turbine',
    "move concept:centrifugal-pump under concept:turbine",
    'rename concept:gearbox to "transmission"@en',
    "add :Tidal_turbine kg:hasPart some concept:runner",
    "reject concept:wind-turbine",
]
STILL_THERE = """
    concept:gearbox rdfs:label "transmission"@en ;
        rdfs:subClassOf [ owl:maxQualifiedCardinality 1 ; owl:onClass/owl:unionOf/rdf:rest*/rdf:first concept:pump ] .
    concept:runner rdfs:label "impeller"@en .
    concept:centrifugal-pump rdfs:subClassOf concept:turbine .
    ?new rdfs:label "tidal turbine"@en ; rdfs:subClassOf concept:turbine, [ owl:someValuesFrom concept:runner ] .
    [] a owl:AllDisjointClasses .
    [] owl:annotatedSource concept:rotor-blade ; rdfs:comment "Checked: “yes”." ; kg:evidence [] .
    FILTER NOT EXISTS { concept:wind-turbine ?p ?o }
    FILTER NOT EXISTS { concept:centrifugal-pump rdfs:subClassOf concept:pump }
"""
MORE = (
    "A submersible pump lifts groundwater from a borehole. The impeller of a submersible pump wears. "
    "A wind turbine has a gearbox, and a centrifugal pump has none. Every rotor blade needs a lightning receptor."
)


def edit(home, script):
    (home / "script.txt").write_text(script, encoding="utf-8")
    run_owl_api("Edit", home / "script.txt")


def saves(path):
    return "\n".join(f"save {path}-{syntax}.owl {syntax}" for syntax in SYNTAXES)


@pytest.fixture(scope="module")
def saved(_small, sample, tmp_path_factory):
    home = tmp_path_factory.mktemp("saved")
    _small.export(home / "small.owl")
    _small.export(home / "all.ttl", part="all")
    sample.export(home / "wind.owl")
    edit(
        home,
        f"""open {home}/wind.owl\n{saves(home / "wind")}\nopen {home}/all.ttl\n{saves(home / "all")}
        delete entity:globex\nrename entity:zyxwell entity:acme\nsave {home}/individuals.owl rdfxml
        open {home}/small.owl\n{EDITS}\n{saves(home / "edited")}
        open {home}/small.owl\ndelete concept:gearbox\nsave {home}/other.owl turtle""",
    )
    return home


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_saving_without_an_edit_decides_nothing(wind, small, saved, syntax):
    assert wind.import_file(saved / f"wind-{syntax}.owl") == []
    assert small.import_file(saved / f"all-{syntax}.owl") == []
    assert not (small.path / "curation.txt").exists()


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_edits_become_decisions_and_axioms(small, saved, syntax):
    records = small.import_file(saved / f"edited-{syntax}.owl")
    assert words(record for record in records if record.line) == DECISIONS
    assert [record.state for record in records] == ["applied"] * (len(DECISIONS) + 4)
    assert holds(small, STILL_THERE)


def test_the_whole_story(small, saved, tmp_path):
    small.import_file(saved / "edited-rdfxml.owl")
    small.build(folder(tmp_path / "more", more=MORE))
    assert holds(small, STILL_THERE + "concept:submersible-pump a owl:Class")
    assert {record.state for record in small.decisions()} == {"applied"}
    small.export(second := tmp_path / "second.owl")
    small.export(tmp_path / "all.owl", part="all")
    assert "nonNegativeInteger" in second.read_text(encoding="utf-8")
    assert profile_violations(tmp_path / "all.owl") == []
    assert is_consistent(tmp_path / "all.owl")
    changes = {(one.change, one.kind, one.subject, one.after) for one in small.diff(saved / "small.owl")}
    assert changes >= {
        ("added", "class", "submersible pump", "pump"),
        ("removed", "class", "wind turbine", None),
        ("moved", "class", "centrifugal pump", "turbine"),
        ("renamed", "class", "impeller", "concept:runner"),
        ("changed", "label", "transmission", "transmission"),
    }
    assert small.diff(second) == []

    edit(
        tmp_path,
        f"""open {second}\n{saves(tmp_path / "same")}
        - DisjointClasses(concept:pump concept:gearbox concept:runner)\ndelete :Tidal_turbine
        save {tmp_path}/third.owl owlxml""",
    )
    assert [small.import_file(tmp_path / f"same-{syntax}.owl") for syntax in SYNTAXES] == [[], [], []]
    assert [one.split(":")[0] for one in words(small.import_file(tmp_path / "third.owl"))] == [
        "reject axiom",
        "reject ",
    ]
    assert not holds(small, '{ [] a owl:AllDisjointClasses } UNION { [] rdfs:label "tidal turbine"@en }')


def test_an_old_export_rejects_nothing_found_since(small, saved, tmp_path):
    small.build(folder(tmp_path / "more", more=MORE), base="https://example.com/moved#")
    assert words(small.import_file(saved / "other.owl")) == ["reject concept:gearbox"]
    assert parents(small, "submersible pump") == {"pump"}


def test_importing_again_replaces_but_another_persons_file_adds(small, saved, tmp_path):
    first, mine = exported(small), tmp_path / "mine.owl"
    mine.write_bytes((saved / "edited-turtle.owl").read_bytes())
    assert small.import_file(mine, dry_run=True)
    assert exported(small) == first
    small.import_file(mine)
    small.curate('add "sea turbine" under "tidal turbine"')
    small.import_file(mine)
    assert parents(small, "sea turbine") == {"tidal turbine"}
    small.import_file(saved / "other.owl")
    assert holds(small, "concept:runner a owl:Class FILTER NOT EXISTS { concept:gearbox ?p ?o }")
    small.undo("other.owl")
    small.undo()
    mine.write_bytes((saved / "small.owl").read_bytes())
    assert {record.state for record in small.import_file(mine)} == {"undone"}
    assert exported(small) == first


def test_individuals_are_deleted_and_merged(small, saved):
    decided = words(small.import_file(saved / "individuals.owl"))
    assert decided == ["merge entity:zyxwell into entity:acme", "reject entity:globex"]


def test_owlready2_edits_come_back(small, tmp_path):
    ontology = small.to_owlready()
    ontology.save(str(tmp_path / "same.owl"))
    assert small.import_file(tmp_path / "same.owl") == []
    owlready2.destroy_entity(ontology.world["https://example.org/small/concept/gearbox"])
    ontology.save(str(tmp_path / "edited.owl"))
    assert words(small.import_file(tmp_path / "edited.owl")) == ["reject concept:gearbox"]


def test_a_file_that_cannot_be_compared_is_refused(small, saved, tmp_path):
    small.export(path := tmp_path / "small.nt")
    lines = path.read_text(encoding="utf-8").splitlines(keepends=True)
    manifest = [line for line in lines if "/manifest> " in line]
    for left_out, cause in ((manifest, "--extend"), (manifest[:1], "incomplete")):
        path.write_text("".join(line for line in lines if line not in left_out), encoding="utf-8")
        with pytest.raises(kg.OntoloomError, match=cause):
            small.import_file(path)
    with pytest.raises(kg.OntoloomError, match="another project"):
        small.import_file(saved / "wind.owl")


def test_an_import_is_kept_but_never_followed(small, tmp_path):
    (tmp_path / "upper.owl").write_text("not to be opened")
    upper, pump = (tmp_path / "upper.owl").as_uri(), "<https://example.org/small/concept/pump>"
    small.export(path := tmp_path / "small.nt")
    under = f"{pump} <http://www.w3.org/2000/01/rdf-schema#subClassOf> "
    lines = [line for line in path.read_text(encoding="utf-8").splitlines() if not line.startswith(under + "<")]
    lines += [
        f"<https://example.org/small/> <http://www.w3.org/2002/07/owl#imports> <{upper}> .",
        f"{under}<{upper}#Machine> .",
    ]
    path.write_text("\n".join(lines), encoding="utf-8")
    small.import_file(path)
    assert parents(small, "pump") == {"Machine"}
    (imported,) = small.to_owlready().imported_ontologies
    assert imported.base_iri.startswith(upper) and not list(imported.classes())


@pytest.mark.parametrize(
    "edit",
    [
        '<{0}gearbox> <http://www.w3.org/2004/02/skos/core#altLabel> "gear unit"@en .',
        "<{0}gearbox> <http://www.w3.org/2002/07/owl#disjointWith> <{0}impeller> .",
    ],
)
def test_an_export_does_not_write_over_edits_until_they_are_imported(small, tmp_path, edit):
    path = tmp_path / "edited.nt"
    small.export(path, part="all")
    small.export(path)
    edited = path.read_text(encoding="utf-8") + edit.format(small.prefixes()["concept"]) + "\n"
    path.write_text(edited, encoding="utf-8")
    with pytest.raises(kg.OntoloomError, match="kg import"):
        small.export(path)
    assert path.read_text(encoding="utf-8") == edited
    small.import_file(path)
    small.export(path)
    assert edit.format(small.prefixes()["concept"]) in path.read_text(encoding="utf-8")


def test_a_note_on_a_plain_label_is_kept(small, tmp_path):
    owl, rdfs = "http://www.w3.org/2002/07/owl#", "http://www.w3.org/2000/01/rdf-schema#"
    small.export(path := tmp_path / "small.nt")
    note = {
        "http://www.w3.org/1999/02/22-rdf-syntax-ns#type": f"<{owl}Axiom>",
        f"{owl}annotatedSource": "<https://example.org/small/concept/gearbox>",
        f"{owl}annotatedProperty": f"<{rdfs}label>",
        f"{owl}annotatedTarget": '"gearbox"@en',
        f"{rdfs}comment": '"As in the standard"',
    }
    with path.open("a", encoding="utf-8") as file:
        file.writelines(f"_:note <{link}> {value} .\n" for link, value in note.items())
    small.import_file(path)
    assert small.query('ASK { [] owl:annotatedSource concept:gearbox ; rdfs:comment "As in the standard" }')
