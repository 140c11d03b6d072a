"""The classes of events and the properties of their roles: FrameNet's, and the corpus's own verbs where none fits."""

from collections import defaultdict
from functools import cache
from urllib.parse import quote

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.facts import Fact, Verb
from ontoloom.extractors.frames.framenet import FrameRelation, RelationKind, framenet
from ontoloom.ontology import event_vocabulary
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import iri, text

_SAID_OF_THE_SUB_FRAME = {
    RelationKind.USING: "kg:usesFrame",
    RelationKind.PERSPECTIVE: "kg:perspectiveOn",
    RelationKind.SUBFRAME: "kg:subframeOf",
}
_SAID_OF_THE_SUPER_FRAME = {
    RelationKind.PRECEDENCE: "kg:precedes",
    RelationKind.CAUSATIVE: "kg:causativeOf",
    RelationKind.INCHOATIVE: "kg:inchoativeOf",
}
_OF_ONE_SCENE = (RelationKind.PERSPECTIVE, RelationKind.CAUSATIVE, RelationKind.INCHOATIVE)


class EventClasses:
    """Each method declares what is new, with all that it inherits from, and returns its IRI."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._ontology = graph, graph.ontology
        self.verbs: dict[Verb, str] = {}
        self._frames: dict[str, str] = {}
        self._roles: dict[tuple[str, str], str] = {}
        self._arguments: dict[str, str] = {}

    def frame(self, frame: str) -> str:
        if frame not in self._frames:
            name = self._frames[frame] = iri(f"frame:{quote(frame)}")
            parents = [self.frame(parent) for parent in _nearest_parents(frame)]
            self._declare(name, "owl:Class", text(frame, "en"), "framenet")
            self._ontology.add(name, "rdfs:subClassOf", *(parents or [iri("kg:FrameEvent")]))
            self._ontology.add(name, "skos:exactMatch", iri(f"premon:fn17-{quote(frame.lower())}"))
        return self._frames[frame]

    def role(self, frame: str, role: str) -> str:
        """Only inheritance makes a subproperty, so a role's domain is always among its event's own classes."""
        if (frame, role) not in self._roles:
            name = self._roles[frame, role] = iri(f"frame:{quote(frame)}.{quote(role.replace(' ', '_'))}")
            parents = [self.role(*above) for above in _roles_above(frame, role, RelationKind.INHERITANCE)]
            self._declare(name, "owl:ObjectProperty", text(f"{frame}.{role}", "en"))
            self._ontology.add(name, "rdfs:subPropertyOf", iri("kg:role"), *parents)
            self._ontology.add(name, "rdfs:domain", self.frame(frame))
        return self._roles[frame, role]

    def verb(self, fact: Fact, corpus: Corpus) -> str:
        if fact.verb not in self.verbs:
            name = self.verbs[fact.verb] = self._graph.iris.verb("verb", fact.verb)
            self._declare(name, "owl:Class", text(f"{fact.verb.lemma} (event)", fact.verb.language), "verb")
            self._ontology.add(name, "rdfs:subClassOf", iri("kg:VerbEvent"))
            self._ontology.add(name, "kg:evidence", *self._graph.cite(corpus, [fact.sentence]))
        return self.verbs[fact.verb]

    def argument(self, argument: str) -> str:
        if argument not in self._arguments:
            name = self._arguments[argument] = iri(f"kg:{quote(argument)}")
            self._declare(name, "owl:ObjectProperty", text(argument, "en"))
            self._ontology.add(name, "rdfs:subPropertyOf", iri("kg:role"))
            if comment := event_vocabulary.ARGUMENTS.get(argument):
                self._ontology.add(name, "rdfs:comment", text(comment, "en"))
        return self._arguments[argument]

    def finish(self) -> None:
        """Once every event is in: declare the vocabulary, and relate the frames."""
        self._ontology.declare(event_vocabulary.OF_EVENTS)
        for kind in ("kg:FrameEvent", "kg:VerbEvent"):
            self._ontology.add(iri(kind), "rdfs:subClassOf", iri("kg:Event"))
        self._relate_frames()

    def _relate_frames(self) -> None:
        """FrameNet's other relations among the frames in use, as annotations: none makes one event another's kind."""
        for frame, role in list(self._roles):  # buying and selling meet only in the frame that both are views of
            for above in _roles_above(frame, role, RelationKind.PERSPECTIVE):
                self.role(*above)
        for kind, sub_frame, super_frame, roles in framenet().relations:
            if kind != RelationKind.INHERITANCE and sub_frame in self._frames and super_frame in self._frames:
                is_turned = kind in _SAID_OF_THE_SUPER_FRAME
                link, step = (_SAID_OF_THE_SUB_FRAME | _SAID_OF_THE_SUPER_FRAME)[kind], -1 if is_turned else 1
                one, other = (self._frames[sub_frame], self._frames[super_frame])[::step]
                self._ontology.add(one, link, other)
                for sub_role, super_role in roles if kind in _OF_ONE_SCENE else ():
                    pair = self._roles.get((sub_frame, sub_role)), self._roles.get((super_frame, super_role))
                    if pair[0] and pair[1]:
                        one, other = (pair[0], pair[1])[::step]
                        self._ontology.add(one, "kg:correspondsTo", other)

    def _declare(self, name: str, kind: str, label: str, method: str = "") -> None:
        self._ontology.add(name, "rdf:type", iri(kind))
        self._ontology.add(name, "rdfs:label", label)
        if method:
            self._ontology.add(name, "kg:method", text(method))


@cache
def _ancestors(frame: str) -> frozenset[str]:
    parents = framenet().parents.get(frame, [])
    return frozenset(parents).union(*map(_ancestors, parents))


def _nearest_parents(frame: str) -> list[str]:
    """FrameNet states some inheritance that a longer path already implies."""
    parents = framenet().parents.get(frame, [])
    return [parent for parent in parents if not any(parent in _ancestors(other) for other in parents)]


@cache
def _relations_by_sub_frame() -> dict[str, list[FrameRelation]]:
    relations = defaultdict(list)
    for relation in framenet().relations:
        relations[relation.sub_frame].append(relation)
    return dict(relations)


def _roles_above(frame: str, role: str, kind: RelationKind) -> list[tuple[str, str]]:
    return [
        (relation.super_frame, super_role)
        for relation in _relations_by_sub_frame().get(frame, ())
        if relation.kind == kind
        for sub_role, super_role in relation.roles
        if sub_role == role
    ]
