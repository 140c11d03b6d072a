"""The edits of a saved export, as decisions where there are words for them, and otherwise as axioms to keep."""

from collections import defaultdict
from collections.abc import Iterator

from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.comparison import Comparison, is_declaration
from ontoloom.ontology.curation.curator import Curator
from ontoloom.ontology.curation.decisions import Decision, about
from ontoloom.ontology.curation.hierarchy import UPWARD, is_edge
from ontoloom.ontology.curation.nodes import ALTERNATIVE, CLASS, DEFINITION, LABEL, THING, Statement, suffix_of
from ontoloom.ontology.curation.units import Unit
from ontoloom.ontology.curation.verbs import SYMMETRIC
from ontoloom.ontology.curation.well_formed import ANYTHING, LITERAL, ends_of
from ontoloom.ontology.statements import iri

_TOPS = (THING, *(iri(f"owl:top{kind}Property") for kind in ("Object", "Data")))
_MINTED = ("concept", "entity", "event", "thing", "relation", "verb", "frame")
_DATATYPES_TO_DECLARE = tuple(
    iri(f"xsd:{name}") for name in ("date", "time", "duration", "gYear", "gYearMonth", "gMonth", "gMonthDay", "gDay")
)
"""Those of XML Schema that OWL 2 does not build in."""
_NOT_MODELLED = tuple(map(iri, ("rdfs:domain", "rdfs:range")))


class Edits:
    def __init__(self, found: Comparison, curator: Curator) -> None:
        self._found, self._curator, self._graph = found, curator, curator.graph
        self.decisions: list[Decision] = list(found.identities)
        self.axioms: list[Unit] = []
        self.ignored: list[str] = []
        """Why some edits were not taken."""
        merged = {decision.subject for decision in found.identities}
        self._gone = set(found.vanished) | merged
        self._classes = [
            node for node in sorted(found.new) if found.kinds[node] == CLASS and curator.verbs.is_free(node)
        ]
        self._deleted = dict.fromkeys(one for one in found.deleted if one[0] not in self._gone)
        self._gained: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        """The added statements that decisions can say: their values, by subject and predicate."""
        for unit in self._deliberate([unit for unit in found.added if merged.isdisjoint(unit.nodes)]):
            self._sort(unit)
        self._add_classes()
        for node in sorted({node for node, _ in self._gained} | {one[0] for one in self._deleted if is_edge(one)}):
            self._move(node)
        for (node, predicate), values in self._gained.items():
            self.decisions += self._state(node, predicate, values)
        self.decisions += self._rejections()

    def _deliberate(self, added: list[Unit]) -> Iterator[Unit]:
        """Less what the OWL API writes of its own accord: declarations, and edges to owl:Thing."""
        declarations = {unit for unit in added if unit.statement and not unit.note and is_declaration(unit.statement)}
        used = {node for unit in set(added) - declarations for triple in unit.triples for node in _named_in(triple)}
        for unit in sorted(added, key=lambda unit: unit.triples):
            node, predicate, value = unit.statement or ("", "", "")
            if unit in declarations:
                is_needed = node in used or (node in self._found.new and not nodes.is_built_in(node))
                is_implied = nodes.is_built_in(node) and node not in _DATATYPES_TO_DECLARE
                if is_needed and not is_implied and node not in self._classes and self._graph.kind(node) != value:
                    yield unit
            elif unit.note or not (predicate in UPWARD and value in _TOPS):
                yield unit

    def _sort(self, unit: Unit) -> None:
        curator, statement = self._curator, unit.statement
        is_there = statement and curator.subjects.current(statement) in self._graph
        if statement and not unit.note and self._is_modelled(statement):
            if not is_there or statement[0] in self._classes:
                self._gained[statement[:2]].append(statement[2])
        elif unit.note or not is_there:
            if (name := curator.name_of(unit)) not in curator.axioms:
                self.axioms.append(unit)
            elif curator.axiom_outcomes[name].state != "applied":  # deleted in one round trip, and now made again
                self.decisions.append(
                    about("add", statement) if statement and not unit.note else Decision("accept", name)
                )
            if statement and unit.note and self._graph.noted(statement, nodes.CONFIDENCE):
                self.decisions.append(about("accept", statement))  # so that it outlives the extractors' doubts

    def _is_modelled(self, statement: Statement) -> bool:
        subject, predicate, value = statement
        if predicate in _NOT_MODELLED or nodes.is_under(predicate, "owl") or is_declaration(statement):
            return False
        if not (ends := ends_of(self._graph, predicate)) or not self._is_known(subject):
            return False
        if (is_edge(statement) or predicate in (LABEL, DEFINITION)) and self._curator.verbs.fixed(subject):
            return False
        if value[0] == '"':
            return ends[1] in (LITERAL, ANYTHING) and bool(nodes.wording(value).strip())
        kinds = (self._found.kinds.get(subject), self._found.kinds.get(value))
        return self._is_known(value) and kinds == ends if ends[1] != ANYTHING else value not in self._found.new

    def _is_known(self, node: str) -> bool:
        if node in self._found.new:
            return node in self._classes
        return self._graph.kind(node) not in (None, nodes.ONTOLOGY) or self._curator.names.prefix_of(node) in _MINTED

    def _add_classes(self) -> None:
        """Parents before their children."""
        waiting = {node: self._gained.pop((node, nodes.SUBCLASS), []) for node in self._classes}
        while waiting:
            ready = [node for node, parents in waiting.items() if waiting.keys().isdisjoint(parents)]
            for node in ready or list(waiting):
                labels, parents = self._gained.get((node, LABEL), []), waiting.pop(node)
                label = labels.pop(0) if labels else ""
                self.decisions.append(Decision("add", node, values=tuple(parents) if ready else (), text=label))
                if not ready:  # the user has made a cycle
                    self._gained[node, nodes.SUBCLASS] = parents

    def _move(self, node: str) -> None:
        """A move says what all the parents are, so it is used only where the user has seen them all."""
        hierarchy = self._curator.subjects.hierarchy
        link, edges = hierarchy.upward(node), hierarchy.edges_from(node)
        lost, gained = [edge for edge in edges if edge in self._deleted], self._gained.get((node, link), [])
        kept = (unit.statement for unit in self.axioms if unit.statement and not unit.note)
        gained = gained + [edge[2] for edge in kept if edge[0] == node and is_edge(edge)]  # as to an imported class
        parents = [*(edge[2] for edge in edges if edge not in lost), *gained]
        is_moved = lost and (gained or (not parents and any(edge[2] not in self._gone for edge in lost)))
        is_seen = all(self._found.was_exported(Unit(edge)) for edge in edges)
        if is_moved and is_seen and not self._curator.verbs.fixed(node):
            self.decisions.append(Decision("move", node, values=tuple(parents or [THING])))
            self._gained.pop((node, link), None)
            for edge in lost:
                del self._deleted[edge]

    def _state(self, node: str, predicate: str, values: list[str]) -> Iterator[Decision]:
        def language(literal: str) -> str:
            return suffix_of(self._curator.verbs.in_language(node, literal))

        others = [value for value in self._found.said[node, predicate] if value not in values]
        for value in values:
            if predicate not in (LABEL, DEFINITION):
                is_sole_match = predicate in nodes.MATCHES and value[0] == "<" and len(values + others) == 1
                yield about("align" if is_sole_match else "add", (node, predicate, value))
            elif language(value) in (language(other) for other in others if other[0] == '"'):
                second = (node, ALTERNATIVE if predicate == LABEL else predicate, value)
                yield from [about("add", second)] * (second not in self._graph)
            else:
                yield Decision("rename" if predicate == LABEL else "define", node, text=value)
                for old in self._graph.about(node, predicate):
                    if old[2][0] == '"' and suffix_of(old[2]) == language(value):
                        self._deleted.pop(old, None)
            others.append(value)

    def _rejections(self) -> Iterator[Decision]:
        """What went because its subject, property or value was deleted is no decision of its own."""
        graph, curator, said = self._graph, self._curator, set()
        for statement in (one for one in self._deleted if self._gone.isdisjoint(nodes.nodes_of(one))):
            if graph.part_of(statement) == parts.THEIR_ONTOLOGY:
                self.ignored.append(f"{curator.names.words(statement)} belongs to the ontology that you extend")
            elif not is_declaration(statement) and not (statement[1] in SYMMETRIC and statement[::-1] in said):
                said.add(statement)
                yield about("reject", statement)
        for name, axiom in self._found.deleted_axioms.items():
            if self._gone.isdisjoint(axiom.nodes) and axiom.statement not in self._deleted:
                yield Decision("reject", name)
        # A thing goes with its event, and what is left of a merged class with its successor: so those come first.
        for node in sorted(self._found.vanished, key=lambda node: (not self._goes_along(node), node)):
            if cause := curator.verbs.fixed(node):
                self.ignored.append(cause)
            elif all(decision.subject != node for decision in self._found.identities):
                yield Decision("reject", node)

    def _goes_along(self, node: str) -> bool:
        return self._curator.names.prefix_of(node) == "thing" or bool(self._graph.about(node, nodes.REPLACED_BY))


def _named_in(triple: Statement) -> Iterator[str]:
    """A literal names its datatype."""
    return (suffix_of(node).removeprefix("^^") if node[0] == '"' else node for node in triple)
