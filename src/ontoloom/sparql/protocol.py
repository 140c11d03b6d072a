"""The query operation of the SPARQL 1.1 Protocol: an HTTP request in, a response out."""

import asyncio
import hashlib
import os
import re
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NoReturn
from urllib.parse import parse_qs

from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from ontoloom.sparql.caching import REVALIDATED, is_known, not_modified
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
from ontoloom.sparql.http_server import CutOff
from ontoloom.sparql.jobs import MIB, Answer, Dataset, Job
from ontoloom.sparql.negotiation import acceptable_formats
from ontoloom.sparql.pool import WorkerPool
from ontoloom.sparql.visits import visit_of

MAX_REQUEST_BYTES = 1 * MIB
MAX_ANSWER_BYTES = 64 * MIB
MAX_STREAMED_BYTES = 2048 * MIB

_FORM = "application/x-www-form-urlencoded"
_DIRECT = "application/sparql-query"
_CHANGEABLE = re.compile(r"\b(?:RAND|NOW|(?:STR)?UUID|BNODE)\b|\\u", re.IGNORECASE)
_PUBLIC_FAILURE = "The query failed in the server. Try again, or simplify it."


class QueryService:
    """Answers requests from the current snapshot. A failure is a status and one line of plain text."""

    def __init__(
        self,
        editions: Editions,
        pool: WorkerPool,
        timeout: float,
        without_query: Callable[[Request], Awaitable[Response]],
    ) -> None:
        self._editions, self._pool, self._timeout = editions, pool, timeout
        self._without_query = without_query
        self._salt = os.urandom(16)  # Another version of the product may write the same answer differently.

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, reply = Request(scope, receive), _Reply(send)
        try:
            response = await self._respond(request, reply)
        except ClientDisconnect:
            return
        except QueryFailure as failure:
            # The store's own messages may name its files.
            message = _PUBLIC_FAILURE if failure.status == 500 and visit_of(request).public else str(failure)
            if reply.has_begun:
                await reply.cut_off(message)
            retry = {"Retry-After": "1"} if isinstance(failure, Unavailable) else {}
            response = PlainTextResponse(f"{message}\n", failure.status, REVALIDATED | retry)
        if response is not None:
            await response(scope, receive, send)

    async def _respond(self, request: Request, reply: "_Reply") -> Response | None:
        if request.method != "POST" and not request.scope["query_string"]:
            return await self._without_query(request)
        parameters = await _parameters(request)
        snapshots = await self._editions.for_visitor(request)
        job = self._job(str(snapshots.folder), parameters, ",".join(request.headers.getlist("accept")))
        if request.scope["http_version"] != "1.0":  # It has no chunks, so a cut-off body would look whole.
            job = job._replace(max_streamed_bytes=MAX_STREAMED_BYTES)
        if request.method != "POST" and not _CHANGEABLE.search(job.query):
            asked = repr((snapshots.current(), job.query, job.dataset, [format.name for format in job.formats]))
            tag = f'W/"{hashlib.blake2b(asked.encode(), digest_size=12, key=self._salt).hexdigest()}"'
            reply.headers["ETag"] = tag
            if is_known(request, tag):
                return not_modified(reply.headers)
        answer = await self._answer_while_connected(job, request, reply)
        if not reply.has_begun:
            return Response(answer.body, headers=reply.headers, media_type=answer.media_type)
        await reply.forward(answer)
        return None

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

    async def _answer_while_connected(self, job: Job, request: Request, reply: "_Reply") -> Answer:
        try:
            async with asyncio.timeout(None) as interest:
                watching = asyncio.create_task(_expire_on_disconnection(interest, request))
                try:
                    return await self._pool.answer(job, reply.forward)
                finally:
                    watching.cancel()
        except TimeoutError:
            raise ClientDisconnect from None


class _Reply:
    """An answer that goes out in pieces."""

    def __init__(self, send: Send) -> None:
        self._send = send
        self.headers = dict(REVALIDATED)
        self.has_begun = False

    async def forward(self, piece: Answer) -> None:
        if not self.has_begun:
            self.has_begun = True
            head = StreamingResponse((), headers=self.headers, media_type=piece.media_type)
            await self._send({"type": "http.response.start", "status": 200, "headers": head.raw_headers})
        await self._send({"type": "http.response.body", "body": piece.body, "more_body": not piece.is_last})

    async def cut_off(self, reason: str) -> NoReturn:
        """A client may save what it got regardless, so the last line is one that no format's parser accepts."""
        line = f'\n"\x00INCOMPLETE ANSWER. {reason.replace(chr(34), "")}\n'
        with suppress(TimeoutError):
            async with asyncio.timeout(1):  # The client may have stopped reading.
                await self._send({"type": "http.response.body", "body": line.encode(), "more_body": True})
        raise CutOff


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
