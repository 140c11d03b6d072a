"""The server's linked data: each IRI as a page or as RDF, the dumps, and the descriptions of the service."""

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from ontoloom.sparql.linked_data.site import Site
from ontoloom.sparql.linked_data.templating import STATIC
from ontoloom.sparql.snapshots import read_prefixes


class LinkedData:
    def __init__(self, site: Site) -> None:
        self._site = site

    def mount(self, app: FastAPI) -> None:
        app.mount("/static", StaticFiles(directory=STATIC))
        app.add_route("/prefixes", lambda request: JSONResponse(self._site.editions.own.read(read_prefixes) or {}))
        app.add_route("/", lambda request: RedirectResponse("./sparql"))

    async def service(self, request: Request) -> Response:
        return self._site.page(request, "query.html")
