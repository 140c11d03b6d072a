"""The workbench's own pages, and what its templates add to the graph's."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import RedirectResponse
from starlette.routing import Match, Route
from starlette.types import Scope

from kg.folder import SUMMARY
from kg.service import api, catalogue, reading
from kg.service.state import Service
from ontoloom.extractors.reading.formats import MAX_FILE_BYTES, READERS
from ontoloom.sparql.failures import Unavailable
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.negotiation import HTML, RDF_SUFFIXES, preferred_suffix

_QUICK_TO_LIST = 50_000  # triples


def mount(app: FastAPI, service: Service) -> None:
    site, editions = service.site, service.site.editions
    site.override_templates(Path(__file__).with_name("templates"))

    def is_slow(request: Request, graph: Reader, *lists: catalogue.PerGraph[Any]) -> bool:
        """Whether a page should go out without these lists, and fetch them afterwards."""
        if "whole" in request.query_params or all(one.is_made(graph) for one in lists):
            return False
        return bool(service.folder.read_json(SUMMARY)["triples"] > _QUICK_TO_LIST)

    site.templates.globals |= {
        "is_slow": is_slow,
        "catalogue": catalogue,
        "page_of_document": partial(reading.page_of, service.folder),
        "api_description": api.description,
        "summary": partial(service.folder.read_json, SUMMARY),
        "is_owner": service.access.may_read_all,
        "is_public": editions.is_public,
        "is_read_only": service.access.is_read_only,
        "file_types": list(READERS),
        "max_file_bytes": MAX_FILE_BYTES,
    }

    def page(template: str, is_withheld: Callable[[Request], bool]) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            name, status = ("withheld.html", 403) if is_withheld(request) else (template, 200)
            try:
                return await site.read(request, lambda graph: site.page(request, name, graph, status))
            except Unavailable:
                if template not in ("documents.html", "api.html"):
                    raise
            return site.page(request, name, None, status)

        return respond

    app.add_route("/workbench/documents", page("documents.html", editions.is_public))
    app.add_route("/workbench/review", page("review.html", editions.is_public))
    app.add_route("/workbench/ask", page("ask.html", lambda request: not editions.shows_sources(request)))
    app.add_route("/workbench/map", page("map.html", lambda request: False))
    app.add_route("/api/docs", page("api.html", lambda request: False))

    class BeforeTheFirstBuild(Route):
        def matches(self, scope: Scope) -> tuple[Match, Scope]:
            match = super().matches(scope)
            is_early = match[0] == Match.FULL and editions.own.current() is None
            is_page = is_early and preferred_suffix(Request(scope).headers, RDF_SUFFIXES) == HTML
            return match if is_page else (Match.NONE, {})

    app.router.routes.append(BeforeTheFirstBuild("/", lambda request: RedirectResponse("workbench/documents")))
