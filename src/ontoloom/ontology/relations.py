"""Verbs as object properties, with their direct edges and what is known of the classes that they join."""

from collections import defaultdict

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.facts import Fact, Slot, VerbRelation
from ontoloom.extractors.findings import Findings
from ontoloom.ontology.events import Individuals
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import integer, iri, text

_SENTENCES_OF_EVIDENCE = 3


def add_relations(graph: Graph, findings: Findings, individuals: Individuals) -> None:
    corpus, ontology = findings.corpus, graph.ontology
    for relation in findings.relations:
        name, facts = graph.iris.verb("relation", relation.verb), [link.fact for link in relation.links]
        ontology.add(name, "rdf:type", iri("owl:ObjectProperty"))
        ontology.add(name, "rdfs:label", text(*relation.verb))
        ontology.add(name, "rdfs:subPropertyOf", iri("kg:relation"))
        ontology.add(name, "kg:frequency", integer(len(facts)))
        ontology.justify(name, "verb", *_grounds(graph, corpus, facts))
        _add_slot(graph, corpus, name, relation.subjects, "domain", "kg:prefersSubject")
        _add_slot(graph, corpus, name, relation.objects, "range", "kg:prefersObject")
        for valency, share, sentences in relation.valencies:
            ontology.add_edge(name, "kg:valency", text(valency), "parse", share, graph.cite(corpus, sentences[:1]))
        _add_edges(graph, corpus, name, relation, individuals)


def _add_slot(graph: Graph, corpus: Corpus, name: str, slot: Slot, side: str, prefers: str) -> None:
    """Only `rdfs:domain` and `rdfs:range` mean anything to a reasoner."""
    for link, method, usages in (
        (f"rdfs:{side}", "every use", [slot.always]),
        (f"schema:{side}Includes", "verb", slot.attested),
        (prefers, "selectional association", [slot.preferred]),
    ):
        for kind, share, sentences in filter(None, usages):
            evidence = graph.cite(corpus, sentences[:_SENTENCES_OF_EVIDENCE])
            graph.ontology.add_edge(name, link, graph.add_class(kind, corpus), method, share, evidence)


def _add_edges(graph: Graph, corpus: Corpus, name: str, relation: VerbRelation, individuals: Individuals) -> None:
    facts_of: defaultdict[tuple[str, str], list[Fact]] = defaultdict(list)
    for subject, value, fact in relation.links:
        if fact in individuals.events:
            facts_of[individuals.name(subject, corpus), individuals.name(value, corpus)].append(fact)
    for (one, other), facts in facts_of.items():
        graph.individuals.add_edge(one, name, other, "event", *_grounds(graph, corpus, facts))


def _grounds(graph: Graph, corpus: Corpus, facts: list[Fact]) -> tuple[float, list[str]]:
    surest = sorted(facts, key=lambda fact: -fact.confidence)[:_SENTENCES_OF_EVIDENCE]
    return surest[0].confidence, graph.cite(corpus, [fact.sentence for fact in surest])
