"""The graph under construction: its parts, and the citing of sentences, which every kind of statement needs."""

from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

from ontoloom.extractors.corpus import Corpus, Sentence
from ontoloom.extractors.roots import ROOTS, Root, root_labelled
from ontoloom.extractors.terms import Term
from ontoloom.ontology import parts, vocabulary
from ontoloom.ontology.iris import Iris, sentence_hash
from ontoloom.ontology.statements import Statements, integer, iri, saying, text


@lru_cache(maxsize=1 << 14)
def _is_a(kind: str) -> str:
    return saying("rdf:type", kind)


_IS_NAMED = _is_a(iri("owl:NamedIndividual"))


class Graph:
    def __init__(self, base: str, title: str, languages: Iterable[str]) -> None:
        self.iris = Iris(base)
        self.ontology, self.individuals, self.unasserted, self.declarations = (Statements() for _ in range(4))
        self.classes: dict[str, Term | Root] = {}
        """By IRI. Where a term is one of the roots, the term."""
        self._languages = sorted({"en", *languages})
        self._cited: dict[str, str] = {}
        self.synsets: set[str] = set()
        self.sentence = cache(self._hashed_sentence)
        """A sentence of a corpus, and the hash that names it."""
        self._document = cache(self.iris.document)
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
        return [self.cite_one(corpus, number) for number in sentences]

    def cite_one(self, corpus: Corpus, number: int) -> str:
        sentence, hashed = self.sentence(corpus, number)
        if hashed not in self._cited:
            self._cited[hashed] = self._add_sentence(sentence, hashed, corpus.language.code)
        return self._cited[hashed]

    def add_individual(self, part: Statements, name: str, kind: str) -> list[str]:
        """Returns what is said of it, to add to."""
        said = part.about[name]
        said.append(_is_a(kind))
        if part is not self.unasserted:
            self.declarations.about[name].append(_IS_NAMED)
        return said

    def add_document(self, name: str) -> None:
        said = self.add_individual(self.individuals, self._document(name), iri("kg:Document"))
        said.append(saying("rdfs:label", text(name)))

    def synset(self, synset: str) -> str:
        """Its IRI, for a statement that points to it."""
        self.synsets.add(synset)
        return iri(f"wn:{synset}")

    def write(self, folder: Path) -> int:
        """Returns how many triples the store will hold."""
        stored = {parts.ONTOLOGY: self.ontology, parts.INDIVIDUALS: self.individuals, parts.UNASSERTED: self.unasserted}
        self.declarations.write(folder / parts.DECLARATIONS)
        return sum(part.write(folder / name) for name, part in stored.items())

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

    @staticmethod
    def _hashed_sentence(corpus: Corpus, number: int) -> tuple[Sentence, str]:
        sentence = corpus.sentence_at(number)
        return sentence, sentence_hash(sentence)

    def _add_sentence(self, sentence: Sentence, hashed: str, language: str) -> str:
        name = self.iris.sentence(hashed)
        said = self.add_individual(self.individuals, name, iri("kg:Sentence"))
        said += (
            saying("kg:text", text(sentence.text, language)),
            saying("kg:document", self._document(sentence.document)),
            saying("kg:start", integer(sentence.start)),
            saying("kg:end", integer(sentence.end)),
        )
        return name
