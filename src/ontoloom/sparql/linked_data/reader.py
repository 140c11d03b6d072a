"""Our own look-ups on one snapshot, in this process. None runs a visitor's query, and each reads a bounded amount."""

import heapq
import mmap
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import Any, cast

from pyoxigraph import BlankNode, DefaultGraph, Literal, NamedNode, Quad, QuerySolutions

from ontoloom.ontology import parts
from ontoloom.ontology.sorted_lines import place_of
from ontoloom.ontology.vocabulary import PREFIXES, UNASSERTED_GRAPH
from ontoloom.sparql.snapshots import base_of, open_store, read_prefixes

Node = NamedNode | BlankNode
ASSERTED, UNASSERTED = DefaultGraph(), NamedNode(UNASSERTED_GRAPH)


class Reader:
    def __init__(self, snapshot: Path) -> None:
        self.snapshot = snapshot
        self.store = open_store(snapshot)
        self.prefixes = read_prefixes(snapshot)
        self.base = base_of(self.prefixes)
        self._files = [name for name in parts.IN_THE_STORE if (snapshot / name).exists()]
        self._namespaces = PREFIXES | self.prefixes
        self.node = lru_cache(maxsize=1 << 10)(self._node)
        self.label, self.name = lru_cache(maxsize=1 << 14)(self._label), lru_cache(maxsize=1 << 12)(self._name)
        self._about = lru_cache(maxsize=1 << 12)(self._read_about)  # a look-up in the store is most of a page's time

    def _node(self, name: str) -> NamedNode:
        """Of a name such as `rdfs:label`, or of a whole IRI."""
        prefix, _, local = name.partition(":")
        return NamedNode(self._namespaces[prefix] + local if prefix in self._namespaces else name)

    def _name(self, iri: str) -> str:
        """The IRI with a prefix, if one fits."""
        fitting = (item for item in self._namespaces.items() if iri.startswith(item[1]))
        prefix, namespace = max(fitting, key=lambda item: len(item[1]), default=(None, ""))
        return iri if prefix is None else f"{prefix}:{iri.removeprefix(namespace)}"

    def select(self, query: str, **bindings: Any) -> list[dict[str, Any]]:
        """The rows of a SELECT of our own, as pyoxigraph's terms. It has no time limit, and would follow SERVICE.

        What a visitor typed goes in `bindings`, never in the text. Each gives a variable one term, as by VALUES.
        """
        if bindings:
            head, brace, rest = query.partition("{")
            values = " ".join(f"VALUES ?{name} {{ {term} }}" for name, term in _terms(bindings))
            query = f"{head}{brace} {values} {rest}"
        solutions = cast(QuerySolutions, self.store.query(query, prefixes=self._namespaces))
        names = [variable.value for variable in solutions.variables]
        return [{name: solution[name] for name in names} for solution in solutions]

    def about(self, node: Node) -> list[Quad]:
        """What any graph says of it."""
        return list(self._about(node)[0])

    def values(self, node: Node) -> Mapping[NamedNode, Sequence[object]]:
        """The same, by property."""
        return self._about(node)[1]

    def knows(self, node: NamedNode) -> bool:
        return bool(self.values(node))

    def pointing(
        self, node: Node | Literal | None, link: NamedNode | None, limit: int | None, unasserted: bool
    ) -> list[Quad]:
        """The first statements with this value and property, in one of the two graphs."""
        graph = UNASSERTED if unasserted else ASSERTED
        return list(islice(self.store.quads_for_pattern(None, link, node, graph), limit))

    def listing(self, namespace: str, start: str = "") -> Iterator[NamedNode]:
        """The subjects in a namespace, in order, from the local name `start` on."""
        runs = (_subjects(self.snapshot / name, namespace, start) for name in self._files)
        return (NamedNode(subject[1:-1].decode()) for subject, _ in groupby(heapq.merge(*runs)))

    @cached_property
    def size(self) -> int:
        return len(self.store)

    @cached_property
    def title(self) -> str:
        titles = self.store.quads_for_pattern(NamedNode(self.base), self.node("dcterms:title"), None, None)
        return min((cast(Literal, quad.object).value for quad in titles), default="Ontology")

    @cached_property
    def language(self) -> str:
        """The commonest among the classes' labels."""
        classes = islice(self.listing(f"{self.base}concept/"), 100)
        counts = Counter(label.language or "en" for node in classes for label in self._labels(node))
        return max(sorted(counts), key=counts.__getitem__, default="en")

    def _label(self, node: Node) -> Literal:
        labels = self._labels(node) or self._labels(node, "skos:prefLabel")
        best = min(
            labels, key=lambda one: (one.language != self.language, one.language != "en", one.value), default=None
        )
        return Literal(self.name(node.value)) if best is None else best

    def _labels(self, node: Node, link: str = "rdfs:label") -> list[Literal]:
        return [value for value in self.values(node).get(self.node(link), ()) if isinstance(value, Literal)]

    def _read_about(self, node: Node) -> tuple[list[Quad], dict[NamedNode, list[object]]]:
        quads, values = list(self.store.quads_for_pattern(node, None, None, None)), dict[NamedNode, list[object]]()
        for quad in quads:
            values.setdefault(quad.predicate, []).append(quad.object)
        return quads, values


def _terms(bindings: dict[str, Any]) -> Iterator[tuple[str, NamedNode | Literal]]:
    return ((name, term if isinstance(term, NamedNode | Literal) else Literal(term)) for name, term in bindings.items())


def _subjects(path: Path, namespace: str, start: str) -> Iterator[bytes]:
    """The store has no order, but the graph's files are sorted, so bisection finds a namespace in any size of graph."""
    opening, wanted = f"<{namespace}".encode(), f"<{namespace}{start}".encode()
    # An empty file cannot be mapped.
    with path.open("rb") as file, suppress(ValueError), mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as lines:
        lines.seek(place_of(lines, wanted))
        while (text := lines.readline()).startswith(opening):
            yield text.partition(b" ")[0]
