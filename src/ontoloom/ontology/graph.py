"""The graph under construction: its parts, and the citing of sentences, which every kind of statement needs."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ontoloom.extractors.corpus import Corpus, Sentence
from ontoloom.extractors.roots import ROOTS, Root, root_labelled
from ontoloom.extractors.terms import Term
from ontoloom.ontology import parts, vocabulary
from ontoloom.ontology.iris import Iris
from ontoloom.ontology.statements import Statements, integer, iri, text


class Graph:
    def __init__(self, base: str, title: str, languages: Iterable[str]) -> None:
        self.iris = Iris(base)
        self.ontology, self.individuals, self.unasserted, self.declarations = (Statements() for _ in range(4))
        self.classes: dict[str, Term | Root] = {}
        """By IRI. Where a term is one of the roots, the term."""
        self._languages = sorted({"en", *languages})
        self._cited: set[str] = set()
        self.sentence = cache(Corpus.sentence_at)
        self.ontology.add(f"<{base}>", "rdf:type", iri("owl:Ontology"))
        self.ontology.add(f"<{base}>", "dcterms:title", text(title))
        self.ontology.declare(vocabulary.OF_CLASSES)
        self.individuals.declare(vocabulary.OF_INDIVIDUALS)

    def add_class(self, concept: Term | Root, corpus: Corpus) -> str:
        """Declare a class if it is new. Returns its IRI."""
        name = self.iris.of(concept)
        known = self.classes.get(name)
        if isinstance(concept, Root):
            if known is None:
                self._add_root(concept)
        elif known is not concept:
            if root := root_labelled(concept.label, concept.language):
                self.add_class(root, corpus)
                if isinstance(known, Term):  # the same root in another language: its figures stand for both
                    return name
            self.classes[name] = concept
            self.ontology.add(name, "rdf:type", iri("owl:Class"))
            self.describe(self.ontology, concept, corpus)
        return name

    def describe(self, part: Statements, term: Term, corpus: Corpus) -> None:
        if term.kind == "name":  # its labels and figures are those of the entity that it was merged into
            return
        name = self.iris.of(term)
        part.add(name, "rdfs:label", text(term.label, term.language))
        part.add(name, "skos:altLabel", *(text(other, term.language) for other in term.alternatives))
        part.add(name, "kg:frequency", integer(term.frequency))
        part.justify(name, term.method, term.confidence, self.cite(corpus, term.sentences))

    def cite(self, corpus: Corpus, sentences: Iterable[int]) -> list[str]:
        """The IRIs of these sentences. Only sentences that are cited enter the graph."""
        return [self._add_sentence(self.sentence(corpus, number), corpus.language.code) for number in sentences]

    def add_individual(self, part: Statements, name: str, *types: str) -> None:
        part.add(name, "rdf:type", *types)
        if part is not self.unasserted:
            self.declarations.add(name, "rdf:type", iri("owl:NamedIndividual"))

    def add_document(self, name: str) -> None:
        self.add_individual(self.individuals, self.iris.document(name), iri("kg:Document"))
        self.individuals.add(self.iris.document(name), "rdfs:label", text(name))

    def write(self, folder: Path) -> None:
        self.ontology.write(folder / parts.ONTOLOGY)
        self.individuals.write(folder / parts.INDIVIDUALS)
        self.unasserted.write(folder / parts.UNASSERTED)
        self.declarations.write(folder / parts.DECLARATIONS)

    def _add_root(self, root: Root) -> None:
        name = self.iris.of(root)
        self.classes[name] = root
        self.ontology.add(name, "rdf:type", iri("owl:Class"))
        self.ontology.add(name, "rdfs:label", *(text(root.labels[code], code) for code in self._languages))
        self.ontology.add(name, "kg:method", text("root"))
        if root.parent:
            parent = ROOTS[root.parent]
            if self.iris.of(parent) not in self.classes:
                self._add_root(parent)
            self.ontology.add_edge(name, "rdfs:subClassOf", self.iris.of(parent), "root", 1)

    def _add_sentence(self, sentence: Sentence, language: str) -> str:
        name = self.iris.sentence(sentence)
        if name not in self._cited:
            self._cited.add(name)
            self.add_individual(self.individuals, name, iri("kg:Sentence"))
            self.individuals.add(name, "kg:text", text(sentence.text, language))
            self.individuals.add(name, "kg:document", self.iris.document(sentence.document))
            self.individuals.add(name, "kg:start", integer(sentence.start))
            self.individuals.add(name, "kg:end", integer(sentence.end))
        return name
