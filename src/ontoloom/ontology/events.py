"""Events, and the things that take part in them, as individuals."""

from functools import cache

from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.entities import Entity
from ontoloom.extractors.facts import Fact, Participant, Thing, Verb
from ontoloom.extractors.findings import Findings
from ontoloom.ontology.entities import NamedEntities
from ontoloom.ontology.frames import EventClasses
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import TRUE, Statements, iri, saying, text, with_confidence
from ontoloom.ontology.values import add_value

_LABEL, _EVIDENCE = iri("rdfs:label"), iri("kg:evidence")
_IS_GENERIC = saying("kg:generic", TRUE)
_MODALITIES = {modality: saying("kg:modality", iri(f"kg:{modality.name.title()}")) for modality in Modality}


class Individuals:
    """Most of a graph is written here, so what many nodes say alike is spelt out once."""

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.entities = NamedEntities(graph)
        self.classes = EventClasses(graph)
        self.events: dict[Fact, str] = {}
        self.unasserted_events: dict[Fact, str] = {}
        self._things: set[str] = set()
        self._class = cache(graph.add_class)
        self._wording = cache(_wording)

    def add_events(self, findings: Findings) -> None:
        """Asserted events go first, so that a thing which both kinds mention lands in the default graph."""
        graph, corpus = self._graph, findings.corpus
        first_of: dict[str, int] = {}
        for fact in findings.facts:  # a sentence that a document repeats has one IRI, and is read once
            first_of.setdefault(graph.sentence(corpus, fact.sentence)[1], fact.sentence)
        read = set(first_of.values())
        for fact in sorted(findings.facts, key=lambda fact: bool(fact.modality)):
            if fact.sentence in read:
                self._add_event(fact, corpus)

    def name(self, participant: Participant, corpus: Corpus) -> str:
        if isinstance(participant, Entity):
            return self.entities.add(participant, corpus)
        kind = "event" if isinstance(participant, Fact) else "thing"
        _, hashed = self._graph.sentence(corpus, participant.sentence)
        return self._graph.iris.mention(kind, hashed, participant.position)

    def _add_event(self, fact: Fact, corpus: Corpus) -> None:
        graph, name = self._graph, self.name(fact, corpus)
        part = graph.unasserted if fact.modality else graph.individuals
        (self.unasserted_events if fact.modality else self.events)[fact] = name
        kind = self.classes.frame(fact.frame) if fact.frame else self.classes.verb(fact, corpus)
        said = graph.add_individual(part, name, kind)
        said += self._wording(fact.word, fact.verb)
        said += (with_confidence(fact.confidence), f"{_EVIDENCE} {graph.cite_one(corpus, fact.sentence)}")
        if fact.context:
            part.add(name, "kg:context", *graph.cite(corpus, fact.context))
        if fact.modality:
            said.append(_MODALITIES[fact.modality])
        if fact.generic:
            said.append(_IS_GENERIC)
        for filler in fact.fillers:
            role, participant = filler.role, filler.participant
            link = (
                self.classes.role(fact.frame, role) if fact.frame and role else self.classes.argument(filler.argument)
            )
            other = self._add_participant(participant, part, corpus, fact.generic)
            is_unasserted = isinstance(participant, Fact) and participant.modality
            (graph.unasserted.about[name] if is_unasserted else said).append(f"{link} {other}")
        for source in fact.sources:
            said.append(saying("kg:source", self._add_participant(source, part, corpus, generic=False)))

    def _add_participant(self, participant: Participant, part: Statements, corpus: Corpus, generic: bool) -> str:
        name = self.name(participant, corpus)
        if isinstance(participant, Thing) and name not in self._things:
            self._things.add(name)
            said = self._graph.add_individual(part, name, self._class(participant.kind, corpus))
            evidence = self._graph.cite_one(corpus, participant.sentence)
            said += (f"{_LABEL} {text(participant.text, corpus.language.code)}", f"{_EVIDENCE} {evidence}")
            add_value(part, name, participant)
            if generic and participant.value is None:
                said.append(_IS_GENERIC)
        return name


def _wording(word: str, verb: Verb) -> tuple[str, str]:
    return saying("rdfs:label", text(word, verb.language)), saying("kg:predicate", text(verb.lemma))
