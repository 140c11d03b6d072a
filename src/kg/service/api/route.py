"""What every route of the API does around its own work: it bounds the body, and gives each failure a status."""

import errno
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import BaseModel

from kg.uploads import Clash
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.sparql.failures import QueryFailure

MAX_JSON_BYTES = 1 << 20
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


class Failure(BaseModel):
    detail: str


ERRORS: dict[int | str, dict[str, Any]] = {"4XX": {"model": Failure, "description": "The cause and the remedy."}}


class GuardedRoute(APIRoute):
    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def guarded(request: Request) -> Response:
            if self.body_field:  # FastAPI reads such a body whole, before any check.
                _require_small_body(request)
            try:
                response = await handle(request)
            except (OntoloomError, OSError, RequestValidationError) as error:
                status, message = _explained(error)
                message = message.replace(str(request.app.state.service.folder.path), "the project")
                raise HTTPException(status, message.encode(errors="replace").decode(), _HEADERS) from None
            response.headers.update(_HEADERS)
            return response

        return guarded


def _require_small_body(request: Request) -> None:
    if "transfer-encoding" in request.headers:
        raise HTTPException(411, "Send JSON with a Content-Length.")
    if int(request.headers.get("content-length", 0)) > MAX_JSON_BYTES:
        raise HTTPException(413, "The body is over the limit of 1 MiB.")


def _explained(error: OntoloomError | OSError | RequestValidationError) -> tuple[int, str]:
    if isinstance(error, RequestValidationError):
        return 400, " ".join(f"{'.'.join(map(str, one['loc']))}: {one['msg']}." for one in error.errors())
    if isinstance(error, OSError):
        is_full = error.errno in (errno.ENOSPC, errno.EDQUOT)
        return 507 if is_full else 500, f"The project's folder cannot be used: {error.strerror or 'the disk failed'}."
    if isinstance(error, QueryFailure):
        return error.status, str(error)
    return 400 if isinstance(error, UsageError) else 409 if isinstance(error, Clash) else 422, str(error)
