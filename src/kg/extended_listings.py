"""The terms and the tree of a project that extends an ontology."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

from kg.records import EdgeRecord, TermRecord
from ontoloom.extractors.roots import Root
from ontoloom.ontology.exports.triples import Triples, local_name
from ontoloom.ontology.extension.extending import Extension
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import iri


class ExtendedListings:
    def __init__(self, extension: Extension, graph: Graph) -> None:
        self.extension, self.graph, self.theirs = extension, graph, extension.theirs
        corpora = (found.corpus for found, _ in extension.languages)
        self.language = max(corpora, key=len).language.code if extension.languages else "en"

    def label(self, name: str) -> str:
        if name in self.theirs.concepts:
            return self.theirs.label(name, self.language)
        if concept := self.graph.classes.get(name):
            return concept.labels[self.language] if isinstance(concept, Root) else concept.label
        return self._individuals.label(name, self.language) or local_name(name)

    def terms(self, extracted: Sequence[TermRecord]) -> list[TermRecord]:
        terms = [replace(term, iri=self.extension.name_in_graph(f"<{term.iri}>")[1:-1]) for term in extracted]
        for term, name in self.extension.unranked.items():
            figures = (term.frequency, term.score, term.language)
            terms.append(TermRecord(name[1:-1], term.label, term.kind, list(term.forms), term.head, *figures, None))
        return sorted(terms, key=lambda term: -term.score)

    @cached_property
    def edges(self) -> list[EdgeRecord]:
        """Ours, and theirs from the classes that we use upwards."""
        edges = [
            EdgeRecord(self.label(child), self.label(parent), method, confidence, child[1:-1], parent[1:-1])
            for child, parent, method, confidence in (*self._our_edges(), *self._their_edges())
        ]
        return sorted(edges, key=lambda edge: (edge.child, edge.parent, edge.child_iri, edge.parent_iri))

    def _our_edges(self) -> Iterator[tuple[str, str, str, float]]:
        ours = self._ontology
        for axiom, link in ours.pairs("owl:annotatedProperty"):
            child, parent = (ours.values(axiom, f"owl:annotated{end}")[0] for end in ("Source", "Target"))
            if link == iri("rdfs:subClassOf") and child in self.graph.classes and parent[0] == "<":
                yield child, parent, ours.texts(axiom, "kg:method")[0].text, ours.number(axiom, "kg:confidence", 1)

    def _their_edges(self) -> Iterator[tuple[str, str, str, float]]:
        if self.theirs.is_thesaurus:
            return
        axioms = self.theirs.axioms
        used = {parent for _, parent, _, _ in self._our_edges()}
        used |= {match.concept for _, match in self.extension.matches()}
        for child in {above for name in used if self.theirs.is_class(name) for above in axioms.above(name)}:
            for parent in set(axioms.parents.get(child, ())):
                if child not in axioms.above(parent):  # equivalent classes would make a loop
                    yield child, parent, "theirs", 1

    @cached_property
    def _ontology(self) -> Triples:
        return Triples(self.graph.ontology.lines())

    @cached_property
    def _individuals(self) -> Triples:
        lines = (*self.graph.ontology.lines(), *self.graph.individuals.lines(), *self.graph.unasserted.lines())
        return Triples(line for line in lines if iri("rdfs:label") in line)
