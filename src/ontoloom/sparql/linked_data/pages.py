"""What is at each path of the site, for the server and for the static site alike."""

from collections import defaultdict
from collections.abc import Callable, Iterator
from itertools import islice
from typing import Any, NamedTuple, cast

from pyoxigraph import Literal, NamedNode, Quad, RdfFormat

from ontoloom.ontology.vocabulary import PREFIXES
from ontoloom.sparql.linked_data import descriptions
from ontoloom.sparql.linked_data.addresses import FRAMES, VOCABULARY, iris_at, path_of
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.linked_data.resources import Resource

INDEXES = {
    "concept/": "Classes",
    "entity/": "Entities",
    FRAMES: "Frames",
    "verb/": "Verbs",
    "relation/": "Relations",
    "document/": "Documents",
}


class Page(NamedTuple):
    template: str
    context: Callable[[], dict[str, Any]]
    quads: Callable[[bool], list[Quad]] | None = None
    """The same in RDF, for a format that has named graphs or one that has none."""

    def serialised(self, graph: Reader, format: RdfFormat) -> bytes:
        quads = self.quads(format.supports_datasets) if self.quads else []
        return descriptions.serialised(quads, format, graph.prefixes)


def page_at(graph: Reader, path: str, *, start: str = "", limit: int | None = None) -> Page | None:
    """An index lists up to `limit` of its members, from the local name `start` on."""
    if path == "":
        return Page("home.html", lambda: {"roots": _roots(graph)})
    if path == VOCABULARY:
        return Page("vocabulary.html", lambda: {"terms": _terms(graph)}, lambda _: descriptions.of_vocabulary(graph))
    if path in INDEXES:
        return _index(graph, path, start, limit)
    return next((page_of(graph, node) for node in iris_at(path, graph.base) if graph.knows(node)), None)


def page_of(graph: Reader, node: NamedNode) -> Page:
    resource = Resource(graph, node)
    return Page(
        f"{resource.kind}.html",
        lambda: {"it": resource},
        lambda named_graphs: descriptions.description(graph, node, named_graphs=named_graphs),
    )


def all_paths(graph: Reader) -> list[str]:
    nodes = (node for namespace in (graph.base, PREFIXES["frame"]) for node in graph.listing(namespace))
    return list(dict.fromkeys(["", VOCABULARY, *INDEXES, *(path_of(node.value, graph.base) or "" for node in nodes)]))


def _index(graph: Reader, path: str, start: str, limit: int | None) -> Page:
    namespace = PREFIXES["frame"] if path == FRAMES else graph.base + path

    def members() -> Iterator[NamedNode]:
        nodes = graph.listing(namespace, start)
        return (node for node in nodes if path != FRAMES or "." not in node.value.removeprefix(namespace))

    def context() -> dict[str, Any]:
        nodes = list(islice(members(), limit and limit + 1))
        shown = sorted((Resource(graph, node) for node in nodes[:limit]), key=lambda one: one.label.casefold())
        following = nodes[-1].value.removeprefix(namespace) if len(nodes) > len(shown) else ""
        return {"heading": INDEXES[path], "members": shown, "start": start, "following": following}

    def quads(named_graphs: bool) -> list[Quad]:
        if path == FRAMES:  # The namespace of a vocabulary gives the whole of it.
            return [quad for node in graph.listing(namespace) for quad in graph.about(node)]
        return [Quad(node, graph.node("rdfs:label"), graph.label(node)) for node in members()]

    return Page("index.html", context, quads)


def _roots(graph: Reader) -> list[Resource]:
    quads = graph.pointing(Literal("root"), graph.node("kg:method"), None, False)
    named = sorted((quad.subject for quad in quads if isinstance(quad.subject, NamedNode)), key=str)
    return [Resource(graph, node) for node in named if node.value.startswith(graph.base)]


def _terms(graph: Reader) -> dict[str, dict[str, str]]:
    """By local name, each term's type, label and comment."""
    terms = defaultdict[str, dict[str, str]](dict)
    for quad in sorted(descriptions.of_vocabulary(graph), key=str):
        if local := cast(NamedNode, quad.subject).value.removeprefix(PREFIXES["kg"]):
            value = cast(Literal, quad.object).value
            terms[local].setdefault(graph.name(quad.predicate.value), graph.name(value))
    return terms
