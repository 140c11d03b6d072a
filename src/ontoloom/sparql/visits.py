"""Who is asking, and by which address: the owner on this machine, or the public, perhaps through a proxy."""

import re
from typing import NamedTuple
from urllib.parse import quote, unquote, urlsplit

from starlette.requests import HTTPConnection
from starlette.responses import RedirectResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ontoloom.errors import UsageError

_SIGNS_OF_A_PROXY = (b"forwarded", b"x-forwarded-", b"x-real-ip", b"x-original-", b"via", b"cf-", b"tailscale-")
_HOST = re.compile(r"[A-Za-z0-9._-]+(:\d+)?|\[[0-9A-Fa-f:.]+\](:\d+)?")


class Visit(NamedTuple):
    public: bool
    """The server is on a public address, or this request came through a proxy."""
    root: str
    """The server's root relative to this request, such as `../`. Links that start with it work under any prefix."""
    url: str
    """The server's root as the visitor knows it, ending in a slash."""


def visit_of(request: HTTPConnection) -> Visit:
    visit: Visit = request.scope["ontoloom.visit"]
    return visit


def checked_public_url(url: str) -> str:
    try:
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and _HOST.fullmatch(parts.netloc) and not (parts.query or parts.fragment):
            return f"{parts.scheme}://{parts.netloc}{quote(unquote(parts.path)).rstrip('/')}/"
    except ValueError:
        pass
    raise UsageError(f"{url!r} is not the address of a site. Give one like https://example.org/wind/.")


class Reception:
    """Notes each request's Visit, and takes off the public URL's path if the proxy has left it on."""

    def __init__(self, app: ASGIApp, public: bool, public_url: str | None) -> None:
        self._app, self._public, self._url = app, public, public_url
        self._prefix = unquote(urlsplit(public_url or "").path).rstrip("/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            path = scope["path"].removeprefix(scope.get("root_path", ""))
            if self._prefix and path == self._prefix:
                return await RedirectResponse(f"./{quote(path.rpartition('/')[2])}/")(scope, receive, send)
            if self._prefix and path.startswith(self._prefix + "/"):
                path = scope["path"] = path.removeprefix(self._prefix)
            root = "../" * (path.count("/") - 1) or "./"
            scope["ontoloom.visit"] = Visit(self._public or _is_proxied(scope), root, self._url or _root_url(scope))
        return await self._app(scope, receive, send)


def _is_proxied(scope: Scope) -> bool:
    """Unless told otherwise, nginx adds no header, but it has long spoken HTTP/1.0, which clients no longer do."""
    return scope["http_version"] == "1.0" or any(name.startswith(_SIGNS_OF_A_PROXY) for name, _ in scope["headers"])


def _root_url(scope: Scope) -> str:
    """Anyone can send these headers, so the result goes only into what that same visitor gets back."""
    headers = {name: value.decode("latin-1").partition(",")[0].strip() for name, value in scope["headers"]}
    forwarded = dict(re.findall(r'(\w+)="?([^";]*)', headers.get(b"forwarded", "").lower()))
    scheme = forwarded.get("proto") or headers.get(b"x-forwarded-proto") or scope["scheme"]
    host = forwarded.get("host") or headers.get(b"x-forwarded-host") or headers.get(b"host", "")
    prefix = quote(unquote(headers.get(b"x-forwarded-prefix") or scope.get("root_path", ""))).strip("/")
    origin = f"{'https' if scheme == 'https' else 'http'}://{host if _HOST.fullmatch(host) else 'localhost'}"
    return f"{origin}/{prefix}/" if prefix else f"{origin}/"
