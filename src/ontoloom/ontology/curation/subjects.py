"""Finds what a decision speaks of, in a graph that has been rebuilt since the decision was made."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple, Protocol

from ontoloom.extractors import languages
from ontoloom.extractors.roots import ROOTS, UNCLASSIFIED
from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.hierarchy import DECIDED, Hierarchy
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.curation.nodes import CLASS, TYPE, Statement
from ontoloom.ontology.naming import slug
from ontoloom.ontology.statements import decimal, integer, text

_ROOTS = {f"concept:{slug(name)}": root for name, root in ROOTS.items()}


class Mention(NamedTuple):
    label: str
    language: str
    frequency: int


class Documents(Protocol):
    """What the corpus says, apart from the graph."""

    main_language: str

    def respelt(self, node: str, *, loosely: bool) -> str | None:
        """The node of the term that has this name among its forms: with `loosely`, even as an acronym."""

    def mention(self, words: str) -> Mention | None:
        """How the texts write these words, in any inflection. None if they do not."""


class Unfit(Exception):
    """A decision cannot be applied to this graph."""


class Subjects:
    def __init__(self, graph: EditableGraph, names: Names, documents: Documents, named: Collection[str]) -> None:
        self._graph, self._names, self._documents, self._named = graph, names, documents, named
        self.hierarchy = Hierarchy(graph, names.expand(f"concept:{slug(UNCLASSIFIED.name)}"))
        self.successors: dict[str, str] = {}
        """Of what was merged or renamed."""
        self.former: defaultdict[str, list[str]] = defaultdict(list)
        """The earlier IRIs of what was renamed."""
        self.rejected: set[str] = set()
        self.remarks: list[str] = []

    def latest(self, node: str) -> str:
        while node in self.successors:
            node = self.successors[node]
        return node

    def current(self, statement: Statement) -> Statement:
        return nodes.replaced(statement, map(self.latest, nodes.nodes_of(statement)))

    def wanted(self, name: str) -> str:
        """The node that a decision wants in the graph. It is brought back if the documents still mention it."""
        node = self.latest(name)
        if node in self.rejected:
            raise Unfit(f"{self._names.compress(node)} is rejected")
        if self._graph.kind(node) or self._add_root(node):
            return node
        if other := self._respelt(node, loosely=True):
            old, new = (node, other) if other in self._named or self._graph.is_theirs(other) else (other, node)
            self.rename(old, new)  # where it can, the class keeps the IRI that the user knows
            return new
        mention = self._mention(node)
        self.create(node, text(mention.label, mention.language))
        self._graph.add((node, nodes.FREQUENCY, integer(mention.frequency)))
        if self._graph.kind(node) == CLASS:
            self.file_by_head(node, mention.language)
        self.remarks.append(f"the extractors no longer yield {self._names.compress(node)}, but it stays")
        return node

    def unwanted(self, name: str) -> str:
        """The node that a decision wants gone. It need not be in the graph, so long as the documents mention it."""
        node = self.latest(name)
        if self._graph.kind(node) or node in self.rejected or self._names.compress(node) in _ROOTS:
            return node
        if (other := self._respelt(node, loosely=False)) and other not in self._named:
            self.remarks.append(f"{self._names.compress(node)} is now {self._names.compress(other)}")
            return other
        self._mention(node)
        return node

    def rename(self, old: str, new: str) -> None:
        self._graph.substitute(old, new)
        self.forget(new)
        self.successors[old] = new
        self.former[new] += [old, *self.former[old]]
        if old in self.hierarchy.changed:
            self.hierarchy.changed.add(new)
        self.hierarchy.denied = set(map(self.current, self.hierarchy.denied))

    def forget(self, node: str) -> None:
        """Free a name that was merged away or rejected."""
        self.rejected.discard(node)
        if self.successors.pop(node, None):
            self._graph.remove(*self._graph.about(node, nodes.DEPRECATED), *self._graph.about(node, nodes.REPLACED_BY))

    def create(self, node: str, label: str = "", kind: str | None = None) -> None:
        graph, prefix = self._graph, self._names.prefix_of(node)
        if kind == nodes.INDIVIDUAL or prefix in ("entity", "event", "thing"):
            graph.add((node, TYPE, nodes.INDIVIDUAL), part=parts.DECLARATIONS)
            if prefix not in ("event", "thing"):
                graph.add((node, TYPE, nodes.ENTITY))
        else:
            is_property = prefix == "relation" or (prefix == "frame" and "." in nodes.local_name(node))
            graph.add((node, TYPE, nodes.OBJECT_PROPERTY if is_property else CLASS))
        for pair in (*DECIDED, *([(nodes.LABEL, label)] if label else [])):
            graph.add((node, *pair))

    def file_by_head(self, node: str, language: str) -> None:
        """Under the longest class that its name ends with, or where the head comes first, starts with."""
        words = nodes.local_name(node).split("-")
        is_head_first = not languages.language(language).head_last
        shorter = (words[:-cut] if is_head_first else words[cut:] for cut in range(1, len(words)))
        heads = (self.latest(self._names.expand("concept:" + "-".join(head))) for head in shorter)
        self._file_under(node, [head for head in heads if head != node and self._graph.kind(head) == CLASS][:1], "head")

    def file_if_orphaned(self, node: str) -> None:
        if self._graph.kind(node) == CLASS and not self.hierarchy.parents(node):
            self._file_under(node, [], "")

    def _file_under(self, node: str, parents: Iterable[str], method: str) -> None:
        graph, unclassified = self._graph, self.latest(self.hierarchy.unclassified)
        for parent in parents:
            graph.add((node, nodes.SUBCLASS, parent), [(nodes.METHOD, text(method)), (nodes.CONFIDENCE, decimal(0.5))])
        edge = (node, nodes.SUBCLASS, unclassified)
        is_free = unclassified not in self.rejected and edge not in self.hierarchy.denied
        if (
            is_free
            and not self.hierarchy.parents(node)
            and node not in self.hierarchy.ancestors(unclassified) | {edge[2]}
        ):
            self._add_root(unclassified)
            graph.add(edge, DECIDED[:2])

    def _add_root(self, node: str) -> bool:
        """A root is in the extracted graph only while something is under it."""
        root, language = _ROOTS.get(self._names.compress(node)), self._documents.main_language
        if root and not self._graph.kind(node):
            self._graph.add((node, TYPE, CLASS))
            self._graph.add((node, nodes.METHOD, text("root")))
            for code in {"en", language}:
                self._graph.add((node, nodes.LABEL, text(root.labels[code], code)))
            parent = self.latest(self._names.expand(f"concept:{slug(root.parent)}")) if root.parent else None
            if parent and parent not in self.rejected and (self._add_root(parent) or self._graph.kind(parent)):
                self._graph.add((node, nodes.SUBCLASS, parent), [(nodes.METHOD, text("root")), DECIDED[1]])
        return root is not None

    def _respelt(self, node: str, *, loosely: bool) -> str | None:
        other = self._documents.respelt(node, loosely=loosely)
        return self.latest(other) if other and self._graph.kind(self.latest(other)) else None

    def _mention(self, node: str) -> Mention:
        is_worded = self._names.prefix_of(node) in ("concept", "entity")
        if mention := is_worded and self._documents.mention(nodes.local_name(node).replace("-", " ")):
            return mention
        raise Unfit(f"{self._names.compress(node)} is not in the {'documents' if is_worded else 'graph'}")
