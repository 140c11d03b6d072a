"""Entities and events as individuals, and the frames and roles that they use as classes and properties."""

from urllib.parse import quote

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.entities import Entity
from ontoloom.extractors.facts import Fact, Thing
from ontoloom.extractors.findings import Findings
from ontoloom.ontology import vocabulary
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import TRUE, Statements, decimal, iri, text


class Individuals:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.entities: set[str] = set()
        self.events: set[str] = set()
        self.unasserted_events: set[str] = set()
        self._things: set[str] = set()
        self._declared: set[str] = set()

    def add_names(self, findings: Findings) -> None:
        for term in findings.terminology.terms:
            if term.kind == "name":
                self._add_entity(findings.entities.named(term), self._graph.individuals, findings.corpus)

    def add_events(self, findings: Findings) -> None:
        """Asserted events go first, so that a thing which both kinds mention lands in the default graph."""
        graph, corpus = self._graph, findings.corpus
        first_of: dict[object, int] = {}
        for fact in findings.facts:  # a sentence that a document repeats has one IRI, and is read once
            first_of.setdefault(graph.iris.sentence(graph.sentence(corpus, fact.sentence)), fact.sentence)
        read = set(first_of.values())
        for fact in sorted(findings.facts, key=lambda fact: bool(fact.modality)):
            if fact.sentence in read:
                self._add_event(fact, corpus)

    def _add_event(self, fact: Fact, corpus: Corpus) -> None:
        graph, name = self._graph, self._name("event", fact, corpus)
        part = graph.unasserted if fact.modality else graph.individuals
        (self.unasserted_events if fact.modality else self.events).add(name)
        graph.add_individual(part, name, self._frame(fact.frame))
        part.add(name, "rdfs:label", text(fact.word, corpus.language.code))
        part.add(name, "kg:confidence", decimal(fact.confidence))
        part.add(name, "kg:evidence", *graph.cite(corpus, [fact.sentence]))
        if fact.modality:
            part.add(name, "kg:modality", iri(f"kg:{fact.modality.name.title()}"))
        if fact.generic:
            part.add(name, "kg:generic", TRUE)
        for role, filler in fact.roles:
            link = self._role(fact.frame, role)
            if isinstance(filler, Fact):
                (graph.unasserted if filler.modality else part).add(name, link, self._name("event", filler, corpus))
            elif isinstance(filler, Entity):
                part.add(name, link, self._add_entity(filler, part, corpus))
            else:
                part.add(name, link, self._add_thing(filler, part, corpus, fact.generic))

    def _add_entity(self, entity: Entity, part: Statements, corpus: Corpus) -> str:
        name = self._graph.iris.of(entity.name)
        if name not in self.entities:
            self.entities.add(name)
            kinds = [self._graph.add_class(entity.kind, corpus)] if entity.kind else []
            self._graph.add_individual(part, name, iri("kg:Entity"), *kinds)
            self._graph.describe(part, entity.name, corpus)
        return name

    def _add_thing(self, thing: Thing, part: Statements, corpus: Corpus, generic: bool) -> str:
        name = self._name("thing", thing, corpus)
        if name not in self._things:
            self._things.add(name)
            self._graph.add_individual(part, name, self._graph.add_class(thing.kind, corpus))
            part.add(name, "rdfs:label", text(thing.text, corpus.language.code))
            part.add(name, "kg:evidence", *self._graph.cite(corpus, [thing.sentence]))
            if generic:
                part.add(name, "kg:generic", TRUE)
        return name

    def _name(self, kind: str, mention: Fact | Thing, corpus: Corpus) -> str:
        return self._graph.iris.mention(kind, self._graph.sentence(corpus, mention.sentence), mention.position)

    def _frame(self, frame: str) -> str:
        name, ontology = iri(f"frame:{quote(frame)}"), self._graph.ontology
        if not self._declared:
            ontology.declare(vocabulary.OF_FRAMES)
        if name not in self._declared:
            self._declared.add(name)
            ontology.add(name, "rdf:type", iri("owl:Class"))
            ontology.add(name, "rdfs:label", text(frame, "en"))
            ontology.add(name, "rdfs:subClassOf", iri("kg:Event"))
            ontology.add(name, "skos:exactMatch", iri(f"premon:fn17-{quote(frame.lower())}"))
            ontology.add(name, "kg:method", text("framenet"))
        return name

    def _role(self, frame: str, role: str) -> str:
        name, ontology = iri(f"frame:{quote(frame)}.{quote(role.replace(' ', '_'))}"), self._graph.ontology
        if name not in self._declared:
            self._declared.add(name)
            ontology.add(name, "rdf:type", iri("owl:ObjectProperty"))
            ontology.add(name, "rdfs:label", text(f"{frame}.{role}", "en"))
            ontology.add(name, "rdfs:subPropertyOf", iri("kg:role"))
            ontology.add(name, "rdfs:domain", self._frame(frame))
        return name
