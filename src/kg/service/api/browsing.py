"""The lists that the workbench draws. Each comes from the edition of the graph that this visitor may see."""

from collections import Counter
from itertools import islice, takewhile
from typing import Annotated

from fastapi import APIRouter, Query, Request
from pydantic import BaseModel

from kg.service import catalogue, examples, word_map
from kg.service.api.route import GuardedRoute
from kg.service.catalogue import Item
from kg.service.state import Served
from ontoloom.sparql.linked_data.reader import Reader

router = APIRouter(route_class=GuardedRoute, tags=["Browsing"])

_STANDARD = {  # What our graphs use and do not describe.
    "rdf": "type",
    "rdfs": "comment domain label range subClassOf subPropertyOf",
    "owl": "Axiom Class ObjectProperty annotatedProperty annotatedSource annotatedTarget onProperty someValuesFrom",
}


class Point(BaseModel):
    iri: str
    label: str
    count: int
    branch: str
    x: float
    y: float
    neighbours: list[tuple[str, float]]


class Examples(BaseModel):
    queries: dict[str, str]
    questions: list[str]


@router.get("/classes")
async def list_classes(request: Request, service: Served) -> list[Item]:
    """Every class of the domain, with its parents, the commonest first."""
    return await service.site.read(request, catalogue.classes)


@router.get("/search")
async def search(
    q: Annotated[str, Query(max_length=200)],
    request: Request,
    service: Served,
    limit: Annotated[int, Query(ge=1, le=100)] = 10,
) -> list[Item]:
    """The classes, entities and frames with this in one of their names, whatever the case and the accents."""
    return await service.site.read(request, lambda graph: catalogue.search(graph, q, limit))


@router.get("/names")
async def complete_name(
    prefix: Annotated[str, Query(max_length=50)],
    request: Request,
    service: Served,
    start: Annotated[str, Query(max_length=200)] = "",
) -> list[str]:
    """The first local names under one of the graph's prefixes that start so, for completion in a query."""

    def read(graph: Reader) -> list[str]:
        if (namespace := graph.prefixes.get(prefix)) is None:
            return []
        described = (node.value.removeprefix(namespace) for node in graph.listing(namespace, start))
        standard = [name for name in _STANDARD.get(prefix, "").split() if name.startswith(start)]
        return sorted({*standard, *islice(takewhile(lambda name: name.startswith(start), described), 12)})

    return await service.site.read(request, read)


@router.get("/examples")
async def list_examples(request: Request, service: Served) -> Examples:
    """SPARQL queries about this graph's own classes, entities and frames, and questions that it may answer."""

    def read(graph: Reader) -> Examples:
        return Examples(queries=examples.queries(graph), questions=examples.questions(graph))

    return await service.site.read(request, read)


@router.get("/map")
async def map_of_the_word_space(
    request: Request, service: Served, lang: Annotated[str | None, Query(pattern="^[a-z]{2,3}$")] = None
) -> list[Point]:
    """The commonest classes in a plane, by t-SNE, each with its widest ancestor that has at most a third."""

    def read(graph: Reader) -> tuple[list[Item], str]:
        return catalogue.classes(graph), lang or graph.language

    classes, language = await service.site.read(request, read)
    by_iri = {item.iri: item for item in classes}
    by_label = {item.label: item for item in classes if item.count and item.language == language}

    def lineage(item: Item) -> list[str]:
        line = [item]
        while above := [by_iri[iri] for iri in line[-1].parents if iri in by_iri and by_iri[iri] not in line]:
            line.append(above[0])
        return [one.label for one in reversed(line)]

    placed = await service.lexicographer.call(word_map.lay_out, service.folder.path, language, tuple(by_label))
    lines = [lineage(by_label[at.word]) for at in placed]
    sizes = Counter(label for line in lines for label in line)
    branches = (next((one for one in line if sizes[one] <= len(lines) / 3), line[-1]) for line in lines)
    return [
        Point(iri=it.iri, label=it.label, count=it.count, branch=branch, x=at.x, y=at.y, neighbours=at.neighbours)
        for at, branch in zip(placed, branches, strict=True)
        for it in [by_label[at.word]]
    ]
