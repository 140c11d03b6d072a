"""Keep other web sites from using the server through a visitor's browser."""

import ipaddress
from collections.abc import Collection
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from ontoloom.errors import UsageError

ANY = "*"
LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "::1")


def normalise_origin(origin: str) -> str:
    """The origin as a browser would send it."""
    if origin == ANY:
        return origin
    try:
        url = urlsplit(origin.lower())
        if url.scheme and url.hostname and url.path in ("", "/"):
            default_port = {"http": ":80", "https": ":443"}.get(url.scheme, "")
            return f"{url.scheme}://{url.netloc.removesuffix(default_port)}"
    except ValueError:
        pass
    raise UsageError(f"{origin!r} is not an origin. Give a scheme and a host with no path, as in https://example.org.")


def hosts_for(host: str, address: str) -> tuple[str, ...]:
    """The Host names to answer when `host` was bound as `address`. A public server may go by any name."""
    return (*LOOPBACK_HOSTS, host, address) if ipaddress.ip_address(address).is_loopback else (ANY,)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host.lower().rpartition(".")[2] == "localhost"


class OriginGuard:
    """Refuses unknown Host names, which is what DNS rebinding looks like, and requests that other sites' pages make.

    CORS alone would hide the answer from such a page but still run its query, whose duration tells secrets.
    """

    def __init__(self, app: ASGIApp, hosts: Collection[str], origins: Collection[str]) -> None:
        self._app = app
        self._hosts = {host.lower().strip("[]") for host in hosts}
        self._origins = origins

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        objection = self._objection(scope) if scope["type"] == "http" else None
        respond = self._app if objection is None else PlainTextResponse(objection + "\n", 403)
        await respond(scope, receive, send)

    def _objection(self, scope: Scope) -> str | None:
        headers = Headers(scope=scope)
        host = headers.get("host", "").lower()
        name = (host if host.endswith("]") else host.rsplit(":", 1)[0]).strip("[]")
        if ANY not in self._hosts and name not in self._hosts:
            return "This server does not go by that Host name. Behind a proxy, name it with `kg serve --public-url`."
        origin, site = headers.get("origin"), headers.get("sec-fetch-site")
        if ANY in self._origins or origin in self._origins or site in ("same-origin", "none"):
            return None
        if origin is None:
            # No browser, or a visitor who follows a link. Images, scripts and frames send no Origin either.
            if site is None or headers.get("sec-fetch-dest") == "document":
                return None
        elif origin.partition("://")[2] == host:
            return None
        return "Pages of other sites may not use this server. Name the page's origin with `kg serve --allow-origin`."
