"""Events, and the things that take part in them, as individuals."""

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.entities import Entity
from ontoloom.extractors.facts import Fact, Participant, Thing
from ontoloom.extractors.findings import Findings
from ontoloom.ontology.entities import NamedEntities
from ontoloom.ontology.frames import EventClasses
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import TRUE, Statements, decimal, iri, text
from ontoloom.ontology.values import add_value


class Individuals:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.entities = NamedEntities(graph)
        self.classes = EventClasses(graph)
        self.events: dict[Fact, str] = {}
        self.unasserted_events: dict[Fact, str] = {}
        self._things: set[str] = set()

    def add_events(self, findings: Findings) -> None:
        """Asserted events go first, so that a thing which both kinds mention lands in the default graph."""
        graph, corpus = self._graph, findings.corpus
        first_of: dict[str, int] = {}
        for fact in findings.facts:  # a sentence that a document repeats has one IRI, and is read once
            first_of.setdefault(graph.iris.sentence(graph.sentence(corpus, fact.sentence)), fact.sentence)
        read = set(first_of.values())
        for fact in sorted(findings.facts, key=lambda fact: bool(fact.modality)):
            if fact.sentence in read:
                self._add_event(fact, corpus)

    def name(self, participant: Participant, corpus: Corpus) -> str:
        if isinstance(participant, Entity):
            return self.entities.add(participant, corpus)
        kind = "event" if isinstance(participant, Fact) else "thing"
        return self._graph.iris.mention(kind, self._graph.sentence(corpus, participant.sentence), participant.position)

    def _add_event(self, fact: Fact, corpus: Corpus) -> None:
        graph, name = self._graph, self.name(fact, corpus)
        part = graph.unasserted if fact.modality else graph.individuals
        (self.unasserted_events if fact.modality else self.events)[fact] = name
        kind = self.classes.frame(fact.frame) if fact.frame else self.classes.verb(fact, corpus)
        graph.add_individual(part, name, kind)
        part.add(name, "rdfs:label", text(fact.word, corpus.language.code))
        part.add(name, "kg:predicate", text(fact.verb.lemma))
        part.add(name, "kg:confidence", decimal(fact.confidence))
        part.add(name, "kg:evidence", *graph.cite(corpus, [fact.sentence]))
        if fact.context:
            part.add(name, "kg:context", *graph.cite(corpus, fact.context))
        if fact.modality:
            part.add(name, "kg:modality", iri(f"kg:{fact.modality.name.title()}"))
        if fact.generic:
            part.add(name, "kg:generic", TRUE)
        for role, argument, participant, _ in fact.fillers:
            link = self.classes.role(fact.frame, role) if fact.frame and role else self.classes.argument(argument)
            is_unasserted = isinstance(participant, Fact) and participant.modality
            filler = self._add_participant(participant, part, corpus, fact.generic)
            (graph.unasserted if is_unasserted else part).add(name, link, filler)
        for source in fact.sources:
            part.add(name, "kg:source", self._add_participant(source, part, corpus, generic=False))

    def _add_participant(self, participant: Participant, part: Statements, corpus: Corpus, generic: bool) -> str:
        name = self.name(participant, corpus)
        if isinstance(participant, Thing) and name not in self._things:
            self._things.add(name)
            self._graph.add_individual(part, name, self._graph.add_class(participant.kind, corpus))
            part.add(name, "rdfs:label", text(participant.text, corpus.language.code))
            part.add(name, "kg:evidence", *self._graph.cite(corpus, [participant.sentence]))
            add_value(part, name, participant)
            if generic and participant.value is None:
                part.add(name, "kg:generic", TRUE)
        return name
