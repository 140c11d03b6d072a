"""Decisions about the graph, and the doubts that call for them."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from kg.project import Project
from kg.records import DecisionRecord
from kg.service import errands
from kg.service.api.route import GuardedRoute
from kg.service.state import GRAPH, PRIVATE, TOKEN, Served
from ontoloom.ontology.curation.doubts import Doubt

router = APIRouter(route_class=GuardedRoute, tags=["Curation"])


class Decisions(BaseModel):
    decisions: list[Annotated[str, Field(max_length=5000)]] = Field(
        min_length=1, max_length=500, description="Each in the words of `kg curate`, such as `reject concept:figure`."
    )


@router.get("/doubts", dependencies=[PRIVATE, GRAPH])
async def list_doubts(
    service: Served,
    limit: Annotated[int, Query(ge=1, le=1000)] = 100,
    kind: Literal["class", "edge", "alignment", "entity", "ambiguity"] | None = None,
) -> list[Doubt]:
    """The review queue, the most consequential first. Each doubt has the two decisions that would settle it."""
    return await service.lexicographer.call(errands.doubts, service.folder.path, limit, kind)


@router.get("/decisions", dependencies=[PRIVATE, GRAPH])
def list_decisions(service: Served) -> list[DecisionRecord]:
    """Those of the curation file, each with what became of it."""
    return Project(service.folder.path).decisions()


@router.post("/decisions", dependencies=[TOKEN, GRAPH])
async def curate(body: Decisions, service: Served) -> list[DecisionRecord]:
    """Record and apply decisions, all or none. The answer comes when the new graph is published, after any build."""
    return await service.curator.call(errands.curate, service.folder.path, body.decisions)


@router.delete("/decisions", dependencies=[TOKEN, GRAPH])
async def undo(decision: Annotated[str, Query(max_length=5000)], service: Served) -> list[DecisionRecord]:
    """Take back a decision, given as it is listed. Its line number would not do: other changes shift it."""
    return await service.curator.call(errands.undo, service.folder.path, decision)
