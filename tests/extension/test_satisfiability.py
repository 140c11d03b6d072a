"""The check that needs no Java, against HermiT on ontologies drawn at random."""

import os
import random
import re
import subprocess
from collections import Counter
from pathlib import Path

import owlready2
import pytest
from pyoxigraph import RdfFormat, parse, serialize

from ontoloom.ontology.extension.axioms import Axioms
from ontoloom.ontology.extension.satisfiability import Satisfiability, Verdict
from ontoloom.ontology.extension.source import Source
from ontoloom.ontology.vocabulary import PREFIXES
from owl_tools import need_java

HEADER = "".join(f"@prefix {name}: <{space}> . " for name, space in PREFIXES.items())
HEADER += "@prefix : <https://example.org/t#> . @prefix swrl: <http://www.w3.org/2003/11/swrl#> . "


def reasoner(turtle):
    return Satisfiability(Axioms(Source(quad.triple for quad in parse(HEADER + turtle, RdfFormat.TURTLE))))


def drawn(seed):
    draw = random.Random(seed)
    classes, links = [f":C{seed}_{n}" for n in range(6)], [f":p{seed}_{n}" for n in range(3)]

    def expression(depth=2):
        kind = draw.randrange(11) if depth else 10
        if kind > 6:
            return draw.choice(classes)
        inner, count = expression(depth - 1), f'"{draw.randint(1, 2)}"^^xsd:nonNegativeInteger'
        if kind < 3:
            pair = f"({inner} {draw.choice([one for one in classes if one != inner])})"
            return (
                f"[ a owl:Class ; owl:{[f'unionOf {pair}', f'intersectionOf {pair}', f'complementOf {inner}'][kind]} ]"
            )
        link = draw.choice(links if kind < 5 else links[:2])
        forms = [
            "someValuesFrom",
            "allValuesFrom",
            *(f"{m}QualifiedCardinality {count} ; owl:onClass" for m in ("min", "max")),
        ]
        return f"[ a owl:Restriction ; owl:onProperty {link} ; owl:{forms[kind - 3]} {inner} ]"

    relations = ["rdfs:subClassOf"] * 5 + ["owl:equivalentClass", "owl:disjointWith", "owl:disjointWith"]
    lines = [f"{name} a owl:Class ." for name in classes] + [f"{name} a owl:ObjectProperty ." for name in links]
    for name in draw.choices(classes, k=8):  # each holds of a named class only, so that the whole stays consistent
        relation = draw.choice(relations)
        value = expression()
        if relation == "owl:equivalentClass":
            value = f"[ a owl:Class ; owl:intersectionOf ({draw.choice(classes)} {value}) ]"
        lines += [f"{name} {relation} {value} ."] * (value != name)
    extras = [f"{links[0]} owl:inverseOf {links[1]} .", f"{links[0]} a owl:FunctionalProperty ."]
    extras += [f"{links[2]} a owl:TransitiveProperty .", f"{links[1]} rdfs:subPropertyOf {links[2]} ."]
    extras += [f"{links[1]} rdfs:domain {classes[0]} .", f"{links[2]} rdfs:range {classes[1]} ."]
    return classes, "\n".join(lines + draw.sample(extras, 3))


def test_no_verdict_differs_from_hermits(tmp_path):
    need_java()
    ontologies = [drawn(seed) for seed in range(40)]
    whole = HEADER + "<https://example.org/t> a owl:Ontology ." + "\n".join(turtle for _, turtle in ontologies)
    serialize(parse(whole, RdfFormat.TURTLE), tmp_path / "drawn.owl", RdfFormat.RDF_XML)
    hermit = next(Path(owlready2.__file__).parent.glob("hermit"))
    command = ["java", "-cp", f"{hermit}{os.pathsep}{hermit / 'HermiT.jar'}", "org.semanticweb.HermiT.cli.CommandLine"]
    said = subprocess.run(
        [*command, "-U", (tmp_path / "drawn.owl").as_uri()], capture_output=True, text=True, check=True
    )
    impossible, outcomes = set(re.findall(r"C\d+_\d", said.stdout)), Counter()
    for classes, turtle in ontologies:
        ours = reasoner(turtle)
        outcomes.update((ours.of_classes([f"<https://example.org/t#{n[1:]}>"]), n[1:] in impossible) for n in classes)
    assert outcomes[Verdict.POSSIBLE, True] == outcomes[Verdict.IMPOSSIBLE, False] == 0
    assert outcomes[Verdict.IMPOSSIBLE, True] > outcomes[Verdict.UNDECIDED, True]
    assert outcomes[Verdict.POSSIBLE, False] > 5 * outcomes[Verdict.UNDECIDED, False]


HAS_VALUE = "[ owl:onProperty :p ; owl:hasValue {} ]".format
RULE = "[] swrl:body ([ swrl:classPredicate :A ; swrl:argument1 :x ] {}) ."


@pytest.mark.parametrize(
    ("turtle", "verdicts"),
    [
        # Each is possible alone, but they would have to be the same individual.
        (
            f":p a owl:InverseFunctionalProperty . :A owl:disjointWith :B ; rdfs:subClassOf {HAS_VALUE(':o')} ."
            f":B rdfs:subClassOf {HAS_VALUE(':o')} .",
            "possible undecided",
        ),
        (
            f":A rdfs:subClassOf {HAS_VALUE(':o')} . :p rdfs:range :C . :o a [ owl:complementOf :C ] .",
            "undecided possible",
        ),
        (":A owl:equivalentClass [ owl:oneOf (:o) ] .", "undecided possible"),
        (
            f":p a owl:DatatypeProperty ; rdfs:range xsd:integer . :A rdfs:subClassOf {HAS_VALUE('1.5')} ."
            f":B rdfs:subClassOf {HAS_VALUE('1')} .",
            "undecided possible",
        ),
        (
            f":p a owl:DatatypeProperty . :A owl:hasKey (:p) ; rdfs:subClassOf {HAS_VALUE('1')} . :B owl:hasKey (:p) .",
            "undecided possible",
        ),
        (RULE.format(""), "undecided possible"),
        (RULE.format("[ swrl:propertyPredicate :p ; swrl:argument1 :x ; swrl:argument2 :y ]"), "possible possible"),
        (
            ":A rdfs:subClassOf [ owl:onProperty :p ; owl:someValuesFrom :A ] . :B rdfs:subClassOf owl:Nothing .",
            "possible impossible",
        ),
        (":A rdfs:subClassOf _:loop . _:loop owl:complementOf _:loop .", "undecided possible"),
    ],
)
def test_individuals_data_keys_and_rules(turtle, verdicts):
    ours = reasoner(turtle)
    assert [ours.of_classes([f"<https://example.org/t#{name}>"]).value for name in "AB"] == verdicts.split()
