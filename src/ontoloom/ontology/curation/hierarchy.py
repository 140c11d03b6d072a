"""Changes to what is under what, which leave no cycle, no redundant edge and no stray top class."""

from collections.abc import Callable, Iterable, Sequence

from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.nodes import SUBCLASS, SUBPROPERTY, TYPE, Pair, Statement
from ontoloom.ontology.statements import TRUE, decimal, iri, text

DECIDED: tuple[Pair, ...] = ((nodes.METHOD, text("curated")), (nodes.CONFIDENCE, decimal(1)), (nodes.ACCEPTED, TRUE))
UPWARD = (SUBCLASS, SUBPROPERTY, TYPE)
_NO_PARENTS = (*nodes.KINDS, nodes.ENTITY)


def is_edge(statement: Statement) -> bool:
    is_trait = statement[1] == TYPE and (statement[2] in _NO_PARENTS or nodes.is_built_in(statement[2]))
    return statement[1] in UPWARD and not is_trait


def accept_statement(graph: EditableGraph, statement: Statement) -> None:
    """Make it certain. One that the extractors found keeps their method and evidence."""
    graph.add(statement, DECIDED)
    if statement in graph.notes:
        kept = [note for note in graph.notes[statement] if note[0] not in (nodes.CONFIDENCE, nodes.ACCEPTED)]
        graph.notes[statement] = [*kept, *DECIDED[1:]]


class Hierarchy:
    def __init__(self, graph: EditableGraph, unclassified: str) -> None:
        self._graph, self.unclassified = graph, unclassified
        self.denied: set[Statement] = set()
        """Rejected edges, which must not come back as a side effect."""
        self.changed: set[str] = set()

    def upward(self, node: str) -> str:
        kind = self._graph.kind(node)
        return SUBPROPERTY if kind in nodes.PROPERTIES else TYPE if kind == nodes.INDIVIDUAL else SUBCLASS

    def edges_from(self, node: str) -> list[Statement]:
        return list(filter(is_edge, self._graph.about(node)))

    def edges_to(self, node: str) -> list[Statement]:
        return list(filter(is_edge, self._graph.pointing_at(node)))

    def parents(self, node: str) -> list[str]:
        return [edge[2] for edge in self.edges_from(node)]

    def ancestors(self, node: str) -> set[str]:
        return reached_from([node], self.parents)

    def descendants(self, tops: Iterable[str]) -> set[str]:
        """Instances too."""
        return reached_from(tops, lambda node: [edge[0] for edge in self.edges_to(node)])

    def move(self, node: str, parents: Sequence[str]) -> None:
        for parent in parents:
            self.attach(node, parent)
        self._graph.remove(*(edge for edge in self.edges_from(node) if edge[2] not in parents))

    def attach(self, node: str, parent: str) -> None:
        """If the parent is below the node, it is first lifted to where the node is."""
        graph, edge = self._graph, (node, self.upward(node), parent)
        self.changed.add(node)
        while path := self._path(parent, node):
            ours = [one for one in path if graph.part_of(one) != parts.THEIR_ONTOLOGY]
            weakest = next((one for one in ours if not graph.noted(one, nodes.ACCEPTED)), ours[0])
            self.lift(weakest, self.parents(node))
        if not nodes.is_built_in(parent):
            self.denied.discard(edge)
            if parent != self.unclassified:
                graph.remove((*edge[:2], self.unclassified))
            accept_statement(graph, edge)

    def lift(self, edge: Statement, parents: Iterable[str]) -> None:
        """Put these parents in the place of an edge's own."""
        notes = self._graph.notes.get(edge, ())
        self._graph.remove(edge)
        self.changed.add(edge[0])
        for parent in parents:
            lifted = (edge[0], edge[1], parent)
            if lifted not in self.denied and not (parent == self.unclassified and self.parents(edge[0])):
                self._graph.add(lifted, notes)

    def detach(self, edge: Statement) -> None:
        self._graph.remove(edge)
        self.denied.add(edge)
        self.changed.add(edge[0])

    def tidy(self) -> None:
        """Drop what the changes made redundant or untrue."""
        graph = self._graph
        affected = self.changed | self.descendants(self.changed)
        above = {node: self.ancestors(node) for node in affected}
        for node in sorted(affected):
            edges = self.edges_from(node)
            for edge in edges if len(edges) > 1 and self.upward(node) != SUBPROPERTY else ():
                if any(edge[2] in self.ancestors(other) for other in self.parents(node) if other != edge[2]):
                    graph.remove(edge)
            for _, predicate, other in graph.about(node, iri("skos:related")):
                if other in above[node]:  # SKOS forbids both at once
                    graph.remove((node, predicate, other), (other, predicate, node))
        for bound, end in ((iri("rdfs:domain"), 0), (iri("rdfs:range"), 2)):
            for use in (one for node in affected for one in (graph.pointing_at(node) if end else graph.about(node))):
                for learnt in graph.about(use[1], bound):  # it was asserted only because every use agreed
                    if graph.noted(learnt, nodes.METHOD) == [text("every use")] and learnt[2] not in above[use[end]]:
                        graph.remove(learnt)

    def _path(self, start: str, goal: str) -> list[Statement]:
        arrivals: dict[str, list[Statement]] = {start: []}
        queue = [start]
        for node in queue:
            for edge in self.edges_from(node):
                if edge[2] not in arrivals:
                    arrivals[edge[2]] = [*arrivals[node], edge]
                    queue.append(edge[2])
        return arrivals.get(goal, [])


def reached_from(starts: Iterable[str], step: Callable[[str], list[str]]) -> set[str]:
    reached: set[str] = set()
    frontier = list(starts)
    while frontier:
        new = set(step(frontier.pop())) - reached
        reached |= new
        frontier += new
    return reached
