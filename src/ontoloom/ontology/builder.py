"""Merges what the extractors found, in every language, into one graph."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from ontoloom.collector import without_collection
from ontoloom.extractors.facts.states import copular_sentences
from ontoloom.extractors.findings import Findings
from ontoloom.extractors.terms import Term
from ontoloom.ontology import classes, synsets
from ontoloom.ontology.events import Individuals
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.relations import add_relations


@dataclass(frozen=True)
class Built:
    graph: Graph
    individuals: Individuals


@without_collection()
def build_graph(findings: Sequence[Findings], stages: Collection[str], *, base: str, title: str) -> Built:
    """The terms, which every stage needs, and what the other `stages` add. No stage changes what another yields."""
    graph = Graph(base, title, (found.corpus.language.code for found in findings))
    individuals = Individuals(graph)
    graph.iris.reserve(term for found in findings for term in found.terminology.concepts)
    if {"taxonomy", "frames", "senses"} & set(stages):  # senses are read in the taxonomy's batches, which sway them
        graph.iris.reserve(term for found in findings for term in found.taxonomy.classes)
    for found in findings:
        for name in found.corpus.names:
            graph.add_document(name)
        classes.add_concepts(graph, found)
        individuals.entities.add_terms(found, found.terminology.terms)
    for found in findings:
        if "taxonomy" in stages:
            individuals.entities.add_terms(found, [instance.name for instance in found.taxonomy.instances])
            classes.add_taxonomy(graph, found)
        if "similarity" in stages:
            classes.add_similarities(graph, found)
        if "frames" in stages:
            individuals.add_events(found)
            add_relations(graph, found, individuals)
            graph.cite(found.corpus, copular_sentences(found.corpus))
        if "senses" in stages:
            code = found.corpus.language.code
            own = [term for term in graph.classes.values() if isinstance(term, Term) and term.language == code]
            classes.add_senses(graph, found, own)
            synsets.link_entities(graph, found, individuals)
            if "frames" in stages:
                synsets.link_verbs(graph, found, individuals)
    if individuals.events or individuals.unasserted_events:
        individuals.classes.finish()
    if "senses" in stages:
        synsets.add_synsets(graph)
    return Built(graph, individuals)
