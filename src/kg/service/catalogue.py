"""Lists of a graph's classes, entities and frames, each read once for a snapshot."""

import heapq
import threading
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Generic, Literal, TypeVar
from weakref import WeakKeyDictionary

from pyoxigraph import NamedNode

from ontoloom.sparql.linked_data.reader import Reader

T = TypeVar("T")


@dataclass
class Item:
    iri: str
    label: str
    kind: Literal["class", "entity", "frame", "verb"]
    count: int
    """Its mentions. For a frame or a verb, its asserted events."""
    unasserted: int = 0
    variants: list[str] = field(default_factory=list)
    parents: list[str] = field(default_factory=list)
    """The IRIs of a class's parents, or of an entity's classes."""
    language: str = ""

    @cached_property
    def keys(self) -> list[str]:
        return list(map(folded, (self.label, *self.variants)))


class PerGraph(Generic[T]):
    """Caches a function of a graph. Its result must not hold the reader, or a deleted store would stay open."""

    def __init__(self, make: Callable[[Reader], T]) -> None:
        self._make, self._made, self._making = make, WeakKeyDictionary[Reader, T](), threading.Lock()

    def __call__(self, graph: Reader) -> T:
        with self._making:
            if graph not in self._made:
                self._made[graph] = self._make(graph)
            return self._made[graph]

    def is_made(self, graph: Reader) -> bool:
        return graph in self._made


def folded(text: str) -> str:
    """
    >>> folded("Qualità dell'Aria"), folded("Commerce_buy")
    ("qualita dell'aria", 'commerce buy')
    """
    letters = (one for one in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(one))
    return " ".join("".join(letters).replace("_", " ").replace("-", " ").replace("’", "'").split())


@PerGraph
def classes(graph: Reader) -> list[Item]:
    return _commonest_first(_described(graph, "class", "owl:Class", "rdfs:subClassOf"))


@PerGraph
def entities(graph: Reader) -> list[Item]:
    return _commonest_first(_described(graph, "entity", "kg:Entity", "rdf:type"))


@PerGraph
def frames(graph: Reader) -> list[Item]:
    """Those that have events, and the verbs of the events that no frame fits."""

    def counted(pattern: str) -> Counter[NamedNode]:
        rows = graph.select(f"SELECT ?kind (COUNT(*) AS ?n) {{ {pattern} }} GROUP BY ?kind")
        return Counter({row["kind"]: int(row["n"].value) for row in rows})

    events = "?event kg:predicate [] ; a ?kind"
    asserted, unasserted = counted(events), counted(f"GRAPH kg:unasserted {{ {events} }}")
    return _commonest_first(
        Item(
            node.value,
            graph.label(node).value.replace("_", " ").removesuffix(" (event)"),
            "frame" if graph.name(node.value).startswith("frame:") else "verb",
            asserted[node],
            unasserted[node],
        )
        for node in asserted + unasserted
    )


def matching(items: Iterable[Item], typed: str) -> list[Item]:
    wanted = folded(typed)
    return [item for item in items if not wanted or any(wanted in key for key in item.keys)]


def search(graph: Reader, typed: str, limit: int) -> list[Item]:
    """A whole name comes before the start of a word, and that before the middle of one."""
    wanted = folded(typed)

    def rank(item: Item) -> tuple[object, ...]:
        starts_a_word = any(f" {wanted}" in f" {key}" for key in item.keys)
        return wanted not in item.keys, not starts_a_word, item.kind == "verb", -item.count, item.iri

    return heapq.nsmallest(limit, matching([*classes(graph), *entities(graph), *frames(graph)], typed), key=rank)


def _described(graph: Reader, kind: Literal["class", "entity"], type: str, above: str) -> Iterator[Item]:
    too_general = {graph.node(name) for name in ("kg:Entity", "owl:Thing", "owl:NamedIndividual")}
    not_the_domains = tuple(graph.node(f"{prefix}:").value for prefix in ("frame", "kg", "verb", "owl"))
    for typed in graph.pointing(graph.node(type), graph.node("rdf:type"), None, False):
        node = typed.subject
        if not isinstance(node, NamedNode) or node.value.startswith(not_the_domains):
            continue
        said = defaultdict[NamedNode, list[Any]](list)
        for quad in graph.about(node):
            said[quad.predicate].append(quad.object)
        labels, others, counts, deprecated = (
            [value.value for value in said[graph.node(link)]]
            for link in ("rdfs:label", "skos:altLabel", "kg:frequency", "owl:deprecated")
        )
        if "true" not in deprecated:
            label, count = graph.label(node), sum(int(value) for value in counts if value.isdecimal())
            parents = sorted(
                one.value for one in set(said[graph.node(above)]) - too_general if isinstance(one, NamedNode)
            )
            variants = sorted({*labels, *others} - {label.value})
            yield Item(node.value, label.value, kind, count, 0, variants, parents, label.language or "")


def _commonest_first(items: Iterable[Item]) -> list[Item]:
    return sorted(items, key=lambda item: (-item.count - item.unasserted, item.label.casefold(), item.iri))
