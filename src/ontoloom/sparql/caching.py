"""Conditional requests (RFC 9110, section 13.1.2). The server keeps no results: only the client's copy is reused."""

from collections.abc import Mapping

from starlette.requests import Request
from starlette.responses import Response

REVALIDATED = {"Vary": "Accept", "X-Content-Type-Options": "nosniff", "Cache-Control": "private, no-cache"}


def is_known(request: Request, tag: str) -> bool:
    """Whether the client says that it has the representation with this ETag. The comparison is the weak one."""
    theirs = {one.strip().removeprefix("W/") for one in request.headers.get("if-none-match", "").split(",")}
    return request.method in ("GET", "HEAD") and tag.removeprefix("W/") in theirs


def not_modified(headers: Mapping[str, str]) -> Response:
    return Response(status_code=304, headers=headers)
