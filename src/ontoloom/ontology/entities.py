"""Named entities as individuals. They are always in the default graph: a name says nothing of what happened."""

from collections.abc import Iterable

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.entities import Entity
from ontoloom.extractors.findings import Findings
from ontoloom.extractors.terms import Term
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import integer, iri, text


class NamedEntities:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.names: dict[Entity, str] = {}
        """The IRI of each entity in the graph. One name in two languages has one IRI."""
        self._languages: dict[str, set[str]] = {}

    def __len__(self) -> int:
        return len(self._languages)

    def add_terms(self, findings: Findings, terms: Iterable[Term]) -> None:
        """The names among these terms, each of which takes the IRI of the entity that it was merged into."""
        for term in terms:
            if term.kind == "name":
                entity = findings.entities.named(term)
                self._graph.iris.merge(term, entity)
                self.add(entity, findings.corpus)

    def add(self, entity: Entity, corpus: Corpus) -> str:
        """Describe an entity if it is new. Returns its IRI."""
        if entity in self.names:
            return self.names[entity]
        graph, part = self._graph, self._graph.individuals
        name = self.names[entity] = graph.iris.of(entity)
        languages = self._languages.setdefault(name, set())
        if not languages:
            graph.add_individual(part, name, iri("kg:Entity"))
            part.add(name, "kg:frequency", integer(entity.frequency))
            part.justify(name, "name", entity.confidence, graph.cite(corpus, entity.sentences))
            if typing := entity.typing:
                kind, evidence = graph.add_class(typing.kind, corpus), graph.cite(corpus, [typing.sentence])
                part.add_edge(name, "rdf:type", kind, typing.method, typing.confidence, evidence)
        if entity.language not in languages:
            languages.add(entity.language)
            part.add(name, "rdfs:label", text(entity.label, entity.language))
            part.add(name, "skos:altLabel", *(text(other, entity.language) for other in entity.alternatives))
        return name
