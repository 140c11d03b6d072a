"""Terms as classes, with their subclass edges, relations, definitions, similarities and WordNet senses."""

from collections.abc import Iterable

from ontoloom.extractors.findings import Findings
from ontoloom.extractors.terms import Term
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import iri, short_hash, text

_RESTRICTED = {"has part": "kg:hasPart", "part of": "kg:partOf"}
_SYMMETRIC = {"synonym": "kg:synonym", "antonym": "kg:antonym", "related": "skos:related"}


def add_concepts(graph: Graph, findings: Findings) -> None:
    for term in findings.terminology.concepts:
        graph.add_class(term, findings.corpus)


def add_taxonomy(graph: Graph, findings: Findings) -> None:
    corpus = findings.corpus
    for edge in findings.taxonomy.edges:
        child, parent = graph.add_class(edge.child, corpus), graph.add_class(edge.parent, corpus)
        evidence = graph.cite(corpus, edge.sentences)
        graph.ontology.add_edge(child, "rdfs:subClassOf", parent, edge.method, edge.confidence, evidence)
    _add_instances(graph, findings)
    _add_relations(graph, findings)
    _add_definitions(graph, findings)


def _add_instances(graph: Graph, findings: Findings) -> None:
    corpus, part = findings.corpus, graph.individuals
    for instance in findings.taxonomy.instances:
        name, kind = graph.iris.of(instance.name), graph.add_class(instance.kind, corpus)
        evidence = graph.cite(corpus, instance.sentences)
        part.add_edge(name, "rdf:type", kind, instance.method, instance.confidence, evidence)


def _add_relations(graph: Graph, findings: Findings) -> None:
    part = graph.ontology
    for relation in findings.class_relations:
        one, other = graph.iris.of(relation.term), graph.iris.of(relation.other)
        grounds = (relation.method, relation.confidence, graph.cite(findings.corpus, relation.sentences))
        if link := _RESTRICTED.get(relation.kind):
            restriction = f"_:r{short_hash(one, link, other)}{short_hash(other, one)}"
            part.add(restriction, "rdf:type", iri("owl:Restriction"))
            part.add(restriction, "owl:onProperty", iri(link))
            part.add(restriction, "owl:someValuesFrom", other)
            part.add_edge(one, "rdfs:subClassOf", restriction, *grounds)
        else:
            part.add_edge(one, _SYMMETRIC[relation.kind], other, *grounds)
            part.add(other, _SYMMETRIC[relation.kind], one)


def _add_definitions(graph: Graph, findings: Findings) -> None:
    for term, definition in findings.definitions.items():
        wording, evidence = (
            text(definition.text, definition.language),
            graph.cite(findings.corpus, definition.sentences),
        )
        graph.ontology.add_edge(
            graph.iris.of(term), "skos:definition", wording, definition.source, definition.confidence, evidence
        )


def add_similarities(graph: Graph, findings: Findings) -> None:
    for pair in findings.similarities:
        one, other = graph.iris.of(pair.term), graph.iris.of(pair.other)
        evidence = graph.cite(findings.corpus, pair.sentences)
        for subject, value in ((one, other), (other, one)):
            graph.ontology.add_edge(subject, "kg:similarTo", value, pair.method, pair.score, evidence)


def add_senses(graph: Graph, findings: Findings, classes: Iterable[Term]) -> None:
    for term in classes:
        meaning = findings.meanings.of(term)
        if meaning.synset:
            evidence = graph.cite(findings.corpus, term.sentences[:1])
            sense = graph.synset(meaning.synset)
            graph.ontology.add_edge(
                graph.iris.of(term), "skos:closeMatch", sense, "sense", meaning.confidence, evidence
            )
