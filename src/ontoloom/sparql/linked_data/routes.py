"""The server's linked data: each IRI as a page or as RDF, the dumps, and the descriptions of the service."""

import hashlib
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from http import HTTPStatus
from pathlib import PurePosixPath

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles
from pyoxigraph import NamedNode
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.types import Receive, Scope, Send

from ontoloom.sparql.caching import REVALIDATED, is_known, not_modified
from ontoloom.sparql.failures import NotFound, QueryFailure, UnfitFormat
from ontoloom.sparql.linked_data import descriptions
from ontoloom.sparql.linked_data.downloads import Downloads
from ontoloom.sparql.linked_data.pages import Page, page_at, page_of
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.linked_data.site import Site
from ontoloom.sparql.linked_data.templating import STATIC
from ontoloom.sparql.negotiation import HTML, RDF_SUFFIXES, preferred_suffix, rdf_format
from ontoloom.sparql.snapshots import read_prefixes
from ontoloom.sparql.visits import visit_of

_INDEX_LENGTH = 400
_OF_THE_ONTOLOGY = (".owl", ".ttl", ".nt", ".jsonld")  # Every OWL tool reads RDF/XML, so it is the default.


class LinkedData:
    def __init__(self, site: Site) -> None:
        self._site = site
        self._dumps, self._downloads = site.editions.dumps, Downloads(site)

    def mount(self, app: FastAPI) -> None:
        """Whatever path no route claims is looked up in the graph."""
        app.mount("/static", StaticFiles(directory=STATIC))
        app.add_route("/prefixes", lambda request: JSONResponse(self._site.editions.own.read(read_prefixes) or {}))
        app.add_route("/.well-known/void", self._void)
        app.add_exception_handler(QueryFailure, self._failure)
        app.router.default = self._any_path  # A route for every path would also take other routes' wrong methods.

    async def service(self, request: Request) -> Response:
        """What the endpoint answers when it is asked nothing."""
        suffix = _negotiated(request, RDF_SUFFIXES)
        if suffix != HTML:
            return _about_data(request, descriptions.of_service(), "sparql", suffix)
        with suppress(QueryFailure):
            return _tagged(request, await self._site.read(request, partial(self._site.page, request, "query.html")))
        return _tagged(request, self._site.page(request, "query.html"))

    async def _any_path(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await (await self._dereference(Request(scope, receive)))(scope, receive, send)

    async def _dereference(self, request: Request) -> Response:
        path = request.scope["path"].removeprefix(request.scope.get("root_path", "")).removeprefix("/")
        if request.method not in ("GET", "HEAD"):
            raise HTTPException(405, headers={"Allow": "GET, HEAD"})
        if path in self._dumps.names:
            return await self._downloads.respond(request, path)
        if path == "" and (suffix := _negotiated(request, _OF_THE_ONTOLOGY)) != HTML:
            # A client drops the fragment, so every IRI under a `#` base asks for this one document.
            is_whole = await self._site.read(request, lambda graph: graph.base.endswith("#"))
            return await self._downloads.respond(request, ("graph" if is_whole else "ontology") + suffix)
        if stem := await self._downloads.describing(request, path):
            suffix = _negotiated(request, _OF_THE_ONTOLOGY).replace(HTML, ".ttl")
            return RedirectResponse(visit_of(request).root + stem + suffix, 303, REVALIDATED)
        return _tagged(request, await self._site.read(request, partial(self._resource, request, path)))

    def _resource(self, request: Request, path: str, graph: Reader) -> Response:
        find = partial(page_at, graph, start=request.query_params.get("from", ""), limit=_INDEX_LENGTH)
        page, suffix = _foreign(graph, request.query_params.get("iri", "")) if path == "about" else find(path), ""
        if page is None and (suffix := PurePosixPath(path).suffix) in (HTML, *RDF_SUFFIXES):
            path = path.removesuffix(suffix)
            page = find(path) if path else None
        if page is None:
            raise NotFound("The graph has nothing at this address. It may have gone in a later build.")
        suffix = suffix or _negotiated(request, RDF_SUFFIXES)
        if suffix == HTML:
            return self._site.page(request, page.template, graph, path=path, dumps=self._dumps.names, **page.context())
        format = rdf_format(suffix)
        return Response(page.serialised(graph, format), media_type=format.media_type)

    async def _void(self, request: Request) -> Response:
        suffix = _negotiated(request, RDF_SUFFIXES)
        turtle = await self._site.read(request, partial(descriptions.of_data_set, dumps=self._dumps, has_endpoint=True))
        return _about_data(request, turtle, ".well-known/void", ".ttl" if suffix == HTML else suffix)

    async def _failure(self, request: Request, failure: Exception) -> Response:
        status = failure.status if isinstance(failure, QueryFailure) else 500
        if preferred_suffix(request.headers, RDF_SUFFIXES) != HTML:
            return PlainTextResponse(f"{failure}\n", status, REVALIDATED)
        show = partial(self._site.page, request, "error.html")
        context = {"heading": HTTPStatus(status).phrase.capitalize(), "message": str(failure)}
        if isinstance(failure, NotFound):
            return await self._site.read(request, lambda graph: show(graph, status, **context))
        return show(None, status, **context)


def _foreign(graph: Reader, iri: str) -> Page | None:
    """What this graph says of someone else's IRI, such as a synset or a class of the ontology that it extends."""
    try:
        node = NamedNode(iri)
    except ValueError:
        return None
    return page_of(graph, node) if graph.knows(node) else None


def _negotiated(request: Request, offered: Collection[str]) -> str:
    if suffix := preferred_suffix(request.headers, offered):
        return suffix
    choices = ", ".join(rdf_format(suffix).media_type for suffix in offered)
    raise UnfitFormat(f"None of the formats asked for is on offer. Ask for one of: text/html, {choices}.")


def _about_data(request: Request, turtle: str, path: str, suffix: str) -> Response:
    try:
        quads = descriptions.parsed(turtle, visit_of(request).url + path)
    except ValueError:
        raise HTTPException(400, "The Host or the forwarded address is not part of a valid URL.") from None
    body = descriptions.serialised(quads, rdf_format(suffix), {})
    return _tagged(request, Response(body, media_type=rdf_format(suffix).media_type))


def _tagged(request: Request, response: Response) -> Response:
    tag = f'W/"{hashlib.blake2b(response.body, digest_size=12).hexdigest()}"'
    if is_known(request, tag):
        return not_modified(REVALIDATED | {"ETag": tag})
    response.headers.update(REVALIDATED | {"ETag": tag})
    return response
