"""The query operation of the SPARQL 1.1 Protocol: an HTTP request in, a response out."""

import asyncio
from collections.abc import Awaitable, Callable
from urllib.parse import parse_qs

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response

from ontoloom.sparql.editions import Editions
from ontoloom.sparql.failures import (
    READ_ONLY,
    MalformedQuery,
    OversizedQuery,
    QueryFailure,
    RefusedQuery,
    Unavailable,
    UnsupportedBody,
)
from ontoloom.sparql.formats import formats_named
from ontoloom.sparql.jobs import MIB, Answer, Dataset, Job
from ontoloom.sparql.negotiation import acceptable_formats
from ontoloom.sparql.pool import WorkerPool

MAX_REQUEST_BYTES = 1 * MIB
MAX_ANSWER_BYTES = 64 * MIB

_FORM = "application/x-www-form-urlencoded"
_DIRECT = "application/sparql-query"
_HEADERS = {"Vary": "Accept", "X-Content-Type-Options": "nosniff", "Cache-Control": "no-cache"}
_CLIENT_GONE = 499  # for logs only


class QueryService:
    """Answers requests from the current snapshot. A failure is a status and one line of plain text."""

    def __init__(
        self,
        editions: Editions,
        pool: WorkerPool,
        timeout: float,
        without_query: Callable[[Request], Awaitable[Response]],
    ) -> None:
        self._without_query = without_query
        self._editions = editions
        self._pool = pool
        self._timeout = timeout

    async def respond(self, request: Request) -> Response:
        if request.method != "POST" and not request.scope["query_string"]:
            return await self._without_query(request)
        try:
            folder = str((await self._editions.for_visitor(request)).folder)
            job = self._job(folder, await _parameters(request), ",".join(request.headers.getlist("accept")))
            answer = await self._answer_while_connected(job, request)
        except ClientDisconnect:
            return Response(status_code=_CLIENT_GONE)
        except QueryFailure as failure:
            retry = {"Retry-After": "1"} if isinstance(failure, Unavailable) else {}
            return PlainTextResponse(f"{failure}\n", failure.status, _HEADERS | retry)
        return Response(answer.body, headers=_HEADERS, media_type=answer.media_type)

    def _job(self, folder: str, parameters: dict[str, list[str]], accept: str) -> Job:
        if "update" in parameters:
            raise RefusedQuery(READ_ONLY)
        queries = parameters.get("query", [])
        if len(queries) != 1:
            raise MalformedQuery(
                f"The request has {len(queries)} queries. Send one, as the `query` parameter or as a POST of {_DIRECT}."
            )
        named = tuple(format for name in parameters.get("format", []) for format in formats_named(name))
        # Forms send an empty field where no graph was chosen.
        dataset = Dataset(
            *(tuple(filter(None, parameters.get(name, []))) for name in ("default-graph-uri", "named-graph-uri"))
        )
        formats = named + acceptable_formats(accept)
        return Job(folder, queries[0], self._timeout, MAX_ANSWER_BYTES, formats, dataset if any(dataset) else None)

    async def _answer_while_connected(self, job: Job, request: Request) -> Answer:
        try:
            async with asyncio.timeout(None) as interest:
                watching = asyncio.create_task(_expire_on_disconnection(interest, request))
                try:
                    return await self._pool.answer(job)
                finally:
                    watching.cancel()
        except TimeoutError:
            raise ClientDisconnect from None


async def _expire_on_disconnection(interest: asyncio.Timeout, request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
    interest.reschedule(0)


async def _parameters(request: Request) -> dict[str, list[str]]:
    """The URL's parameters together with the body's."""
    encoded: bytes = request.scope["query_string"]
    direct = None
    if request.method == "POST":
        media_type = request.headers.get("content-type", "").partition(";")[0].strip().lower()
        if media_type == _FORM:
            encoded += b"&" + await _body(request)
        elif media_type == _DIRECT:
            direct = await _body(request)
        elif media_type == "application/sparql-update":
            raise RefusedQuery(READ_ONLY)
        else:
            raise UnsupportedBody(f"A POST needs the Content-Type {_DIRECT} or {_FORM}.")
    try:
        parameters = parse_qs(encoded.decode(), keep_blank_values=True, errors="strict", max_num_fields=1000)
        if direct is not None:
            parameters.setdefault("query", []).append(direct.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise MalformedQuery("The request is not valid UTF-8. Encode the query as UTF-8.") from None
    except ValueError:
        raise MalformedQuery("The request has over 1,000 parameters. Is the query percent-encoded?") from None
    return parameters


async def _body(request: Request) -> bytes:
    body = bytearray()
    if int(request.headers.get("content-length", 0)) <= MAX_REQUEST_BYTES:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MAX_REQUEST_BYTES:
                break
        else:
            return bytes(body)
    raise OversizedQuery(f"The request is larger than {MAX_REQUEST_BYTES // MIB} MiB. Split the query.")
