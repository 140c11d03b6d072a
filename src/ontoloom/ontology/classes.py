"""Terms as classes, with their subclass edges, similarities and WordNet senses."""

from collections.abc import Iterable

from ontoloom.extractors.findings import Findings
from ontoloom.extractors.terms import Term
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import iri


def add_concepts(graph: Graph, findings: Findings) -> None:
    for term in findings.terminology.concepts:
        graph.add_class(term, findings.corpus)


def add_taxonomy(graph: Graph, findings: Findings) -> None:
    corpus = findings.corpus
    for edge in findings.taxonomy.edges:
        child, parent = graph.add_class(edge.child, corpus), graph.add_class(edge.parent, corpus)
        evidence = graph.cite(corpus, edge.sentences)
        graph.ontology.add_edge(child, "rdfs:subClassOf", parent, edge.method, edge.confidence, evidence)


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
            sense = iri(f"wn:{meaning.synset}")
            graph.ontology.add_edge(
                graph.iris.of(term), "skos:closeMatch", sense, "sense", meaning.confidence, evidence
            )
