"""A node of the graph, as the templates see it. It looks up only what a page asks for."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import product
from typing import NamedTuple, cast

from pyoxigraph import Literal, NamedNode, Quad

from ontoloom.ontology.vocabulary import PREFIXES
from ontoloom.sparql.linked_data.reader import UNASSERTED, Node, Reader

MOST_SHOWN = 30
_MOST_READ = 1000  # Of the statements that point to a node. A common frame may have a hundred thousand.
_KINDS_OF_INDIVIDUAL = ("entity", "event", "thing", "sentence", "document")
_MOST_ANCESTORS = 30


class Some(NamedTuple):
    shown: "list[Resource]"
    has_more: bool


class Edge(NamedTuple):
    subject: "Resource"
    link: "Resource"
    value: "Resource"


class Resource:
    def __init__(self, graph: Reader, node: Node) -> None:
        self.graph, self.node = graph, node
        self.iri = node.value if isinstance(node, NamedNode) else ""

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Resource) and other.node == self.node

    def __hash__(self) -> int:
        return hash(self.node)

    @property
    def name(self) -> str:
        return self.graph.name(self.iri)

    @property
    def label(self) -> str:
        return self.graph.label(self.node).value

    @property
    def language(self) -> str:
        return self.graph.label(self.node).language or ""

    @cached_property
    def kind(self) -> str:
        """Which template shows it."""
        if kind := next((kind for kind in _KINDS_OF_INDIVIDUAL if self._is_minted_as(kind)), None):
            return kind
        types = [kind.name for kind in self.resources("rdf:type")]
        if "owl:Class" in types:
            return "frame" if self._is_minted_as("verb") or self.iri.startswith(PREFIXES["frame"]) else "class"
        return "property" if any(name.endswith("Property") for name in types) else "resource"

    @cached_property
    def unasserted(self) -> bool:
        """Whether the default graph says nothing of it."""
        return bool(self._quads) and all(quad.graph_name == UNASSERTED for quad in self._quads)

    @cached_property
    def statements(self) -> "dict[Resource, list[Resource | Literal]]":
        """Its values by property, from any graph."""
        return {link: self.values(link.iri) for link in self._sorted(self._values)}

    def values(self, link: str) -> "list[Resource | Literal]":
        """`link` is a name such as `skos:altLabel`."""
        literals = (value for value in self._values.get(self.graph.node(link), ()) if isinstance(value, Literal))
        return [*self.resources(link), *sorted(literals, key=str)]

    def resources(self, link: str) -> "list[Resource]":
        return self._sorted(self._values.get(self.graph.node(link), ()))

    def text(self, link: str) -> str:
        """Its first literal of this property, or nothing."""
        return next((value.value for value in self.values(link) if isinstance(value, Literal)), "")

    def having(self, link: str, limit: int = MOST_SHOWN, *, unasserted: bool = False, kind: str = "") -> Some:
        """What has this as the value of `link`. `kind` keeps to IRIs that are minted as that."""
        quads = self.graph.pointing(self.node, self.graph.node(link), _MOST_READ if kind else limit + 1, unasserted)
        return self._some(quads, kind, limit)

    def grounds(self, link: str, value: "Resource | Literal") -> "Resource | None":
        """The `owl:Axiom` of one of its statements, which has the method, the confidence and the evidence."""
        return self._axioms.get((self.graph.node(link), value.node if isinstance(value, Resource) else value))

    @cached_property
    def parents(self) -> "list[Resource]":
        return [parent for parent in self.resources("rdfs:subClassOf") if parent.iri]

    @property
    def ancestry(self) -> "list[Resource]":
        """From a root down to its first parent."""
        line = [self]
        while len(line) <= _MOST_ANCESTORS and (parents := [one for one in line[-1].parents if one not in line]):
            line.append(parents[0])
        return line[:0:-1]

    @cached_property
    def types(self) -> "list[Resource]":
        return [kind for kind in self.resources("rdf:type") if kind.name != "kg:Entity"]

    @cached_property
    def roles(self) -> "list[Edge]":
        """An event's participants."""
        links = (link for link in self._sorted(self._values) if link._is_role)
        return [Edge(self, link, filler) for link in links for filler in self.resources(link.iri)]

    def events(self, *, unasserted: bool = False) -> Some:
        """Those in which it takes part."""
        return self._some(self.graph.pointing(self.node, None, _MOST_READ, unasserted), "event", MOST_SHOWN)

    def uses(self, *, unasserted: bool = False) -> "list[Edge]":
        """The first statements that have this property."""
        return self._edges(self.graph.pointing(None, cast(NamedNode, self.node), MOST_SHOWN, unasserted))

    @cached_property
    def relations(self) -> "list[Edge]":
        """An individual's edges by a verb, from it and to it."""
        learnt, incoming = f"{self.graph.base}relation/", self.graph.pointing(self.node, None, _MOST_READ, False)
        return self._edges(quad for quad in self._quads + incoming if quad.predicate.value.startswith(learnt))

    @cached_property
    def restrictions(self) -> "list[Edge]":
        """A class's existential restrictions, such as its parts, and those of other classes on it."""
        edges = [
            Edge(self, link, value)
            for restriction in self.resources("rdfs:subClassOf")
            for link in restriction.resources("owl:onProperty")
            for value in restriction.resources("owl:someValuesFrom")
        ]
        edges += [
            Edge(subject, link, self)
            for quad in self.graph.pointing(self.node, self.graph.node("owl:someValuesFrom"), _MOST_READ, False)
            for restriction in [Resource(self.graph, cast(Node, quad.subject))]
            for link in restriction.resources("owl:onProperty")
            for subject in restriction.having("rdfs:subClassOf").shown
        ]
        return sorted((edge for edge in edges if edge.value.iri), key=self._edge_order)

    @cached_property
    def _quads(self) -> list[Quad]:
        return self.graph.about(self.node)

    @property
    def _values(self) -> Mapping[NamedNode, Sequence[object]]:
        return self.graph.values(self.node)

    @cached_property
    def _axioms(self) -> "dict[tuple[object, object], Resource]":
        source, link, target = (self.graph.node(f"owl:annotated{part}") for part in ("Source", "Property", "Target"))
        quads = self.graph.pointing(self.node, source, _MOST_READ, False)
        axioms = (Resource(self.graph, cast(Node, quad.subject)) for quad in quads)
        return {pair: ax for ax in axioms for pair in product(ax._values.get(link, ()), ax._values.get(target, ()))}

    @property
    def _is_role(self) -> bool:
        return self.iri.startswith((PREFIXES["frame"], PREFIXES["kg"] + "ARG")) or self.name == "kg:source"

    def _is_minted_as(self, kind: str) -> bool:
        return self.iri.startswith(f"{self.graph.base}{kind}/")

    def _some(self, quads: list[Quad], kind: str, limit: int) -> Some:
        namespace = f"{self.graph.base}{kind}/" if kind else ""
        subjects = dict.fromkeys(quad.subject for quad in quads)
        found = [node for node in subjects if isinstance(node, NamedNode) and node.value.startswith(namespace)]
        return Some(self._sorted(found[:limit]), len(found) > limit or (bool(found) and len(quads) == _MOST_READ))

    def _sorted(self, terms: Iterable[object]) -> "list[Resource]":
        found = [Resource(self.graph, term) for term in set(terms) if isinstance(term, Node)]
        if len(found) < 2:  # which saves looking up its label
            return found
        return sorted(found, key=lambda one: (one.label.casefold(), one.iri) if one.iri else ("", ""))

    def _edges(self, quads: Iterable[Quad]) -> "list[Edge]":
        named = [quad.triple for quad in quads if all(isinstance(term, NamedNode) for term in quad.triple)]
        edges = {Edge(*(Resource(self.graph, cast(Node, term)) for term in triple)) for triple in named[:MOST_SHOWN]}
        return sorted(edges, key=self._edge_order)

    def _edge_order(self, edge: Edge) -> tuple[object, ...]:
        return edge.subject != self, *((one.label, one.iri) for one in (edge.link, edge.subject, edge.value))
