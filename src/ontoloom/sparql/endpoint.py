"""The web server: the SPARQL protocol at /sparql and a query page at /."""

import base64
import hashlib
import re
from collections.abc import AsyncIterator, Callable, Collection
from contextlib import asynccontextmanager, suppress
from importlib.resources import files

from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.responses import HTMLResponse, JSONResponse

from ontoloom.errors import UsageError
from ontoloom.sparql.http_server import listen, run
from ontoloom.sparql.origins import LOOPBACK_HOSTS, OriginGuard, hosts_for, normalise_origin
from ontoloom.sparql.pool import WorkerPool
from ontoloom.sparql.protocol import QueryService
from ontoloom.sparql.snapshots import Snapshots, read_prefixes
from ontoloom.sparql.worker import check_timeout

__all__ = ["create_app", "serve"]

# More than most machines have cores: a few runaway queries then slow the others down but do not shut them out.
DEFAULT_WORKERS = 8


def create_app(
    snapshots: Snapshots,
    *,
    timeout: float = 30.0,
    workers: int | None = None,
    allowed_origins: Collection[str] = (),
    allowed_hosts: Collection[str] = LOOPBACK_HOSTS,
) -> FastAPI:
    """The application, which always answers from the current snapshot. "*" allows any origin, or any host."""
    check_timeout(timeout)
    if workers is not None and workers < 1:
        raise UsageError(f"The server needs at least one worker, not {workers}.")
    origins = [normalise_origin(origin) for origin in allowed_origins]
    pool = WorkerPool(workers or DEFAULT_WORKERS)
    page = files(__package__).joinpath("query_page.html").read_text(encoding="utf-8")
    page_headers = {"Content-Security-Policy": _content_policy(page), "Referrer-Policy": "same-origin"}

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        try:
            yield
        finally:
            pool.close()

    # FastAPI's documentation pages load their scripts from a CDN.
    app = FastAPI(title="Ontoloom", lifespan=lifespan, docs_url=None, redoc_url=None, openapi_url=None)
    app.state.pool = pool
    app.add_route("/sparql", QueryService(snapshots, pool, timeout).respond, methods=["GET", "POST"])

    def query_page(request: Request) -> HTMLResponse:
        return HTMLResponse(page, headers=page_headers)

    def prefixes(request: Request) -> JSONResponse:
        return JSONResponse(snapshots.read(read_prefixes) or {})

    app.add_route("/", query_page)
    app.add_route("/prefixes", prefixes)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"], allow_headers=["*"])
    app.add_middleware(OriginGuard, hosts=allowed_hosts, origins=origins)
    return app


def serve(
    snapshots: Snapshots,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    timeout: float = 30.0,
    allowed_origins: Collection[str] = (),
    on_ready: Callable[[str], None] = lambda url: None,
) -> None:
    """Serve until Ctrl-C. `on_ready` gets the root URL, ending in a slash, once the port is bound (0 picks one)."""
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        app = create_app(
            snapshots, timeout=timeout, allowed_origins=allowed_origins, allowed_hosts=hosts_for(host, address)
        )
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, host)
        with suppress(KeyboardInterrupt):
            on_ready(f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/")
            run(app, listener, before_shutdown=app.state.pool.close)


def _content_policy(page: str) -> str:
    """Let the page run its own script and style, and talk to this server; nothing else."""

    def source(tag: str) -> str:
        (text,) = re.findall(f"<{tag}>(.*?)</{tag}>", page, re.DOTALL)
        return f"{tag}-src 'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"

    fixed = "default-src 'none'; connect-src 'self'; img-src data:; form-action 'self'; frame-ancestors 'none'"
    return f"{fixed}; {source('script')}; {source('style')}"
