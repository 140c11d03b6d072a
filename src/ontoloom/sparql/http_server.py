"""Bind a port and run an application on it with uvicorn."""

import logging
import os
import socket
from collections.abc import Callable

import uvicorn
from starlette.types import ASGIApp
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from ontoloom.errors import OntoloomError, UsageError

_MAX_URL_BYTES = 65_535  # httptools' own limit
_MAX_HEAD_BYTES = 1 << 20
_TOO_LONG = "The URL is over 64 KiB, or the headers are over 1 MiB. Send a long query by POST."


class CutOff(Exception):
    """Raised in mid-response, it makes the server drop the connection without the chunk that marks the end."""


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Port 0 picks a free one."""
    if not 0 <= port <= 65535:
        raise UsageError(f"The port must be between 0 and 65535, not {port}.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "unknown host"
        raise OntoloomError(
            f"Cannot listen on {host}, port {port}: {cause}. "
            "Choose another --port (0 picks a free one), or check --host."
        ) from None
    # Connections inherit this. Without it, each answer's body waits 40 ms for its headers to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def run(app: ASGIApp, listener: socket.socket, *, before_shutdown: Callable[[], None]) -> None:
    """Serve until a signal comes. uvicorn then waits for open requests, so `before_shutdown` should end them."""

    class Server(uvicorn.Server):
        async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
            before_shutdown()
            await super().shutdown(sockets)

    config = uvicorn.Config(
        app, http=_BoundedHeads, ws="none", log_level="error", access_log=False, timeout_graceful_shutdown=3
    )
    logging.getLogger("uvicorn.error").addFilter(lambda entry: not (entry.exc_info and entry.exc_info[0] is CutOff))
    Server(config).run([listener])


class _BoundedHeads(HttpToolsProtocol):
    """uvicorn's fast parser would buffer a URL or a header of any length."""

    _head_bytes: int | None = None  # None outside a request's head

    def on_message_begin(self) -> None:
        self._head_bytes = 0
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        super().on_headers_complete()
        self._head_bytes = None

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self._head_bytes is not None and not self.transport.is_closing():
            self._head_bytes += len(data)
            if self._head_bytes > _MAX_HEAD_BYTES:
                self.send_400_response(_TOO_LONG)

    def send_400_response(self, msg: str) -> None:
        super().send_400_response(_TOO_LONG if len(getattr(self, "url", b"")) > _MAX_URL_BYTES else msg)
