"""The HTTP API, under /api/."""

from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.openapi.utils import get_openapi

from kg.service.api import browsing, curation, documents, language
from kg.service.api.route import ERRORS, GuardedRoute
from kg.service.state import TOKEN, Served

session = APIRouter(route_class=GuardedRoute, tags=["Session"])


@session.post("/session", status_code=204, response_class=Response, dependencies=[TOKEN])
async def open_session(request: Request, response: Response, service: Served) -> None:
    """Set a cookie with which a browser sees the owner's pages. It never allows a change."""
    service.access.admit(request, response)


router = APIRouter(prefix="/api", responses=ERRORS)
for part in (documents.router, curation.router, language.router, browsing.router, session):
    router.include_router(part)


def description() -> dict[str, Any]:
    """The OpenAPI document. Its server's address is relative, so it holds behind a proxy."""
    summary = "Build, curate and browse a project. SPARQL is at /sparql, by the W3C's protocol."
    return get_openapi(
        title="Ontoloom",
        version=version("ontoloom"),
        description=summary,
        routes=router.routes,
        servers=[{"url": ".."}],
    )


def mount(app: FastAPI) -> None:
    app.include_router(router)
    app.add_api_route("/api/openapi.json", description)
