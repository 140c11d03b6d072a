"""How one version of the ontology differs from another, in a person's terms."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.hierarchy import is_edge
from ontoloom.ontology.curation.identities import identity_decisions
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.curation.nodes import LABEL, Statement
from ontoloom.ontology.statements import iri

_KINDS = {
    LABEL: "label",
    nodes.ALTERNATIVE: "alternative label",
    nodes.DEFINITION: "definition",
    **dict.fromkeys(nodes.MATCHES, "alignment"),
}
_ORDER = ("class", "entity", "property", "edge", *dict.fromkeys(_KINDS.values()), "annotation")
# Each build works these out afresh from counts, so they would bury the changes that matter.
_STATISTICS = frozenset(
    map(
        iri,
        (
            "kg:similarTo",
            "kg:valency",
            "kg:prefersSubject",
            "kg:prefersObject",
            "schema:domainIncludes",
            "schema:rangeIncludes",
        ),
    )
)


@dataclass(frozen=True)
class Change:
    change: str
    """added, removed, moved, changed, renamed (to another IRI) or merged."""
    kind: str
    subject: str
    before: str | None
    after: str | None
    iri: str


def find_changes(earlier: Iterable[Statement], later: Iterable[Statement], names: Names) -> list[Change]:
    """What a class gained or lost by another's coming or going is not listed again."""
    changes = _Versions(_graph(earlier), _graph(later), names).changes()
    return sorted(changes, key=lambda one: (_ORDER.index(one.kind), one.change, one.subject.casefold(), repr(one)))


def _graph(statements: Iterable[Statement]) -> EditableGraph:
    graph = EditableGraph({})
    for statement in statements:
        graph.add(statement, part=parts.ONTOLOGY)
    return graph


class _Versions:
    def __init__(self, old: EditableGraph, new: EditableGraph, names: Names) -> None:
        self._old, self._new, self._names = old, new, names

    def changes(self) -> Iterator[Change]:
        old, new = self._old, self._new
        before, after = self._listed(old), self._listed(new)
        gained = (
            one for node in sorted(after.keys() - before.keys()) for one in new.about(node) + new.pointing_at(node)
        )
        kinds = {node: new.kind(node) or "" for node in after.keys() - before.keys()}
        for rename in list(identity_decisions(old, sorted(before.keys() - after.keys()), gained, kinds, kinds)):
            if rename.verb == "rename":
                node, name = rename.subject, rename.values[0]
                yield self._change(
                    "renamed", before[node], name, self._names.compress(node), self._names.compress(name)
                )
                old.substitute(node, name)
                before[name] = before.pop(node)
        come_or_gone = before.keys() ^ after.keys()
        for node in before.keys() | after.keys():
            successors = new.values(node, nodes.REPLACED_BY)
            if successors and not old.values(node, nodes.REPLACED_BY):
                yield self._change("merged", after.get(node, "class"), node, None, self._told(successors))
            elif node not in before:
                yield self._change("added", after[node], node, None, self._told(_parents(new, node)))
            elif node not in after:
                yield self._change("removed", before[node], node, self._told(_parents(old, node)), None)
            else:
                yield from self._within(node, after[node], come_or_gone)

    def _within(self, node: str, its_kind: str, come_or_gone: set[str]) -> Iterator[Change]:
        was, now = _parents(self._old, node), _parents(self._new, node)
        if was - now and now - was:
            yield self._change("moved", its_kind, node, self._told(was), self._told(now))
        old, new = set(self._old.about(node)), set(self._new.about(node))
        for predicate in {one[1] for one in old ^ new} - nodes.BOOKKEEPING - _STATISTICS:
            lost, gained = ([one for one in side if one[1] == predicate] for side in (old - new, new - old))
            if predicate in (LABEL, nodes.DEFINITION) and lost and gained:
                told = (self._told(one[2] for one in side) for side in (lost, gained))
                yield self._change("changed", _KINDS[predicate], node, *told)
                continue
            for one in (*lost, *gained):
                if (was - now and now - was) if is_edge(one) else one[2] in come_or_gone:
                    continue
                kind = _KINDS.get(predicate, "annotation" if one[2][0] == '"' else "edge")
                words = f"{self._names.compress(predicate)} " * (predicate not in _KINDS) + (self._told([one[2]]) or "")
                sides = (words, None) if one in lost else (None, words)
                yield self._change("removed" if one in lost else "added", kind, node, *sides)

    def _listed(self, graph: EditableGraph) -> dict[str, str]:
        kinds = {
            nodes.ENTITY: "entity",
            nodes.OBJECT_PROPERTY: "property",
            nodes.DATA_PROPERTY: "property",
            nodes.CLASS: "class",
        }
        declared = ((one[0], kind) for type, kind in kinds.items() for one in graph.pointing_at(type, nodes.TYPE))
        return {node: kind for node, kind in declared if self._names.prefix_of(node) not in ("kg", "owl")}

    def _label(self, node: str) -> str:
        if node[0] == '"':
            return nodes.wording(node)
        graph = self._new if self._new.kind(node) else self._old
        return graph.label(node, "en") if graph.kind(node) else self._names.compress(node)

    def _told(self, values: Iterable[str]) -> str | None:
        return "; ".join(sorted(map(self._label, values))) or None

    def _change(self, change: str, kind: str, node: str, before: str | None, after: str | None) -> Change:
        return Change(change, kind, self._label(node), before, after, node[1:-1])


def _parents(graph: EditableGraph, node: str) -> set[str]:
    return {edge[2] for edge in graph.about(node) if is_edge(edge)}
