import json
import os
import subprocess
import sys

import pytest

from graphs import edge, project_with, term

SENTENCE = """
document:d a kg:Document ; rdfs:label "pumps.txt" .
sentence:s a kg:Sentence ; kg:text "Pumps are places."@en ; kg:document document:d ; kg:start 0 ; kg:end 17 .
"""
CLASSES = "".join(map(term, ("machine", "pump", "booster", "place")))
CLASSES += edge("concept:pump", "concept:machine", 0.9) + edge("concept:booster", "concept:pump", 0.9)
MISTAKE = edge("concept:pump", "concept:place", 0.4, more="; kg:evidence sentence:s")
RELATION = 'relation:move a owl:ObjectProperty ; rdfs:label "move"@en .'


def small(sample, tmp_path, ontology="", individuals="", **more):
    return project_with(
        sample, tmp_path, alone=True, ontology=CLASSES + ontology, individuals=SENTENCE + individuals, **more
    )


def run(project, *arguments, **environment):
    command = [sys.executable, "-m", "kg", "check", "-p", project.path, *arguments]
    return subprocess.run(command, capture_output=True, encoding="utf-8", env=os.environ | environment, check=False)


def test_the_samples_have_no_problem(sample, italian_sample, java):
    report = sample.check()
    assert (report.problems, report.checks[:2], report.passed) == ([], ["consistency", "satisfiability"], True)
    assert italian_sample.check(reasoner=False).problems == []


def test_an_unsatisfiable_class_is_shown_with_its_axioms_and_sentence(sample, tmp_path, java):
    disjoint = "concept:machine owl:disjointWith concept:place . <https://example.org/wind/> owl:imports <x:nothing> ."
    done = run(small(sample, tmp_path, MISTAKE + disjoint))
    assert done.returncode == 1
    assert done.stdout.splitlines() == [
        "error [satisfiability] concept:pump: It can have no members, nor can the 1 below it.",
        "    concept:machine owl:disjointWith concept:place",
        "    concept:pump rdfs:subClassOf concept:machine  # pattern, 0.9",
        "    concept:pump rdfs:subClassOf concept:place  # pattern, 0.4",
        "    > pumps.txt: Pumps are places.",
        "",
    ]


def test_an_inconsistency_is_narrowed_down_among_thousands_of_axioms(sample, tmp_path, java):
    theirs = (
        "[] a owl:AllDisjointClasses ; owl:members ( concept:wind-turbine concept:più ) . concept:più a owl:Class ."
    )
    individual = "entity:odd a concept:offshore-wind-turbine, concept:più ."
    (problem,) = project_with(sample, tmp_path, their_ontology=theirs, individuals=individual).check().problems
    assert (problem.check, problem.severity) == ("consistency", "error")
    assert sorted(axiom.split("  #")[0] for axiom in problem.axioms) == [
        "[] a owl:AllDisjointClasses ; owl:members ( concept:wind-turbine concept:più )",
        "concept:offshore-wind-turbine rdfs:subClassOf concept:wind-turbine",
        "entity:odd a concept:offshore-wind-turbine",
        "entity:odd a concept:più",
    ]
    assert any("offshore wind turbine" in sentence.lower() for sentence in problem.sentences)


def test_what_hermit_refuses_is_no_pass(sample, tmp_path, java):
    not_simple = RELATION + "relation:move a owl:TransitiveProperty, owl:IrreflexiveProperty ."
    (problem,) = small(sample, tmp_path, not_simple).check().problems
    assert (problem.check, problem.severity) == ("reasoner", "error")
    assert "wind/relation/move" in problem.message


def test_the_reasoner_has_a_time_limit(sample, tmp_path, java):
    (problem,) = small(sample, tmp_path).check(timeout=0.05).problems
    assert "did not finish in 0.05 s" in problem.message


def test_without_java_the_other_checks_still_run(sample, tmp_path):
    project = small(sample, tmp_path, "concept:bare a owl:Class .")
    done = run(project, "--format", "json", PATH=str(tmp_path))
    reasoner, label = json.loads(done.stdout)
    assert (done.returncode, label["check"]) == (1, "missing-labels")
    assert "needs Java" in reasoner["message"]
    assert "consistency" not in done.stderr
    assert run(project, "--no-reasoner", PATH=str(tmp_path)).returncode == 0
    assert run(project, "--no-reasoner", "--strict").returncode == 1


@pytest.mark.parametrize(
    ("check", "subject", "turtle"),
    [
        ("cycles", "concept:booster", "concept:machine rdfs:subClassOf concept:booster ."),
        ("cycles", "relation:move", RELATION + "relation:move rdfs:subPropertyOf relation:move ."),
        ("undeclared", "concept:ghost", "concept:pump rdfs:subClassOf concept:ghost ."),
        ("undeclared", "relation:haunt", "concept:pump relation:haunt 1 ."),
        ("undeclared", "concept:ghost", "[] a owl:AllDisjointClasses ; owl:members ( concept:pump concept:ghost ) ."),
        ("property-kinds", "relation:move", RELATION + "relation:move a owl:AnnotationProperty ."),
        ("missing-labels", "concept:bare", 'concept:bare a owl:Class ; rdfs:label " " .'),
        ("duplicate-labels", "concept:pump", 'concept:twin a owl:Class ; rdfs:label "pump"@en .'),
        ("duplicate-labels", "concept:pump", 'concept:pump rdfs:label "pomp"@en .'),
        ("several-domains", "relation:move", RELATION + "relation:move rdfs:domain concept:pump, concept:place ."),
        ("several-domains", "relation:move", RELATION + "relation:move rdfs:range concept:pump, concept:place ."),
        ("deprecated", "concept:pump", "concept:pump owl:deprecated true ."),
    ],
)
def test_each_pitfall_is_found(sample, tmp_path, check, subject, turtle):
    report = small(sample, tmp_path, turtle).check(reasoner=False)
    assert [(problem.check, problem.subject) for problem in report.problems] == [(check, subject)]
    assert report.passed == (check not in ("cycles", "undeclared", "property-kinds"))
    assert report.problems[0].axioms


def test_a_deprecated_class_may_share_its_label(sample, tmp_path):
    retired = 'concept:old a owl:Class ; rdfs:label "pump"@en ; owl:deprecated true ; rdfs:subClassOf concept:pump .'
    assert small(sample, tmp_path, retired).check(reasoner=False).problems == []


def test_faults_of_the_extended_ontology_alone_fail_nothing(sample, tmp_path):
    project = small(sample, tmp_path, their_ontology="their:A a owl:Class ; rdfs:subClassOf their:A .")
    assert [(one.check, one.severity) for one in project.check(reasoner=False).problems] == [("cycles", "warning")]


@pytest.mark.parametrize(
    ("words", "turtle"),
    [
        ("from 0 to 1", "concept:pump kg:confidence 1.5 ."),
        ("Evidence is a sentence", "concept:pump kg:evidence sentence:gone ."),
        ("is a count", 'concept:pump kg:frequency "often"^^xsd:integer .'),
        ("by which method", "entity:x kg:frequency 1 ."),
        ("one target", "[] a owl:Axiom ; owl:annotatedSource concept:pump ; owl:annotatedProperty rdfs:label ."),
        ("has a name", "entity:x a kg:Entity ."),
        ("one text", 'sentence:s kg:text "Another."@en .'),
        (
            "before its end",
            'sentence:t a kg:Sentence ; kg:text "A"@en ; kg:document document:d ; kg:start 9 ; kg:end 1 .',
        ),
        ("as its evidence", 'event:e a kg:VerbEvent ; kg:predicate "move" .'),
        ("belongs in the graph kg:unasserted", "event:e kg:modality kg:Negated ."),
        ("is a decimal", 'thing:t kg:value "three" .'),
        ("below its start", "thing:t kg:minValue 5.0 ; kg:maxValue 2.0 ."),
        ("ISO 4217", 'thing:t kg:currency "euro" .'),
        ("one xsd:dateTime", 'thing:t kg:date "2020-01-01"^^xsd:date ; kg:precision "day" .'),
    ],
)
def test_each_shape_can_be_broken(sample, tmp_path, words, turtle):
    (problem,) = small(sample, tmp_path, individuals=turtle).check(reasoner=False).problems
    assert (problem.check, problem.severity, words in problem.message) == ("shapes", "error", True)


def test_the_shapes_cover_unasserted_events(sample, tmp_path):
    (problem,) = small(sample, tmp_path, unasserted="event:e kg:modality kg:Dreamt .").check(reasoner=False).problems
    assert problem.subject == "kg:Dreamt"
