"""The web server: the SPARQL protocol at /sparql, a page for each IRI, and whatever else the caller mounts."""

from collections.abc import AsyncIterator, Callable, Collection, Iterable
from contextlib import asynccontextmanager, suppress
from typing import Any
from urllib.parse import urlsplit

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware
from starlette.routing import Route

from ontoloom.errors import UsageError
from ontoloom.sparql.dumps import Dumps
from ontoloom.sparql.editions import Editions
from ontoloom.sparql.http_server import listen, run
from ontoloom.sparql.linked_data.routes import LinkedData
from ontoloom.sparql.linked_data.site import Site
from ontoloom.sparql.origins import LOOPBACK_HOSTS, OriginGuard, hosts_for, is_loopback, normalise_origin
from ontoloom.sparql.pool import WorkerPool
from ontoloom.sparql.protocol import QueryService
from ontoloom.sparql.snapshots import Snapshots
from ontoloom.sparql.visits import Reception, checked_public_url
from ontoloom.sparql.worker import check_timeout

__all__ = ["Extension", "create_app", "serve"]

# More than most machines have cores: a few runaway queries then slow the others down but do not shut them out.
DEFAULT_WORKERS = 8

Extension = Callable[[FastAPI, Site], None]
"""Adds routes of its own, which come before the graph's pages."""


def create_app(
    snapshots: Snapshots,
    *,
    timeout: float = 30.0,
    workers: int | None = None,
    allowed_origins: Collection[str] = (),
    allowed_hosts: Collection[str] = LOOPBACK_HOSTS,
    public_url: str | None = None,
    with_sources: bool = False,
    dumps: Dumps | None = None,
    extensions: Iterable[Extension] = (),
) -> FastAPI:
    """The application, which always answers from the current snapshot. "*" allows any origin, or any host.

    It is public if it has a `public_url`, or answers to a name other than this machine's own.
    """
    check_timeout(timeout)
    if workers is not None and workers < 1:
        raise UsageError(f"The server needs at least one worker, not {workers}.")
    origins = [normalise_origin(origin) for origin in allowed_origins]
    public_url = checked_public_url(public_url) if public_url else None
    hosts = [*allowed_hosts, urlsplit(public_url).hostname or ""] if public_url else allowed_hosts
    pool = WorkerPool(workers or DEFAULT_WORKERS)
    site = Site(Editions(snapshots, dumps or Dumps(), with_sources=with_sources, timeout=timeout))
    site.on_shutdown.push_async_callback(site.editions.close)
    site.on_shutdown.callback(pool.close)

    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        site.warm_up()
        async with site.on_shutdown:
            yield

    # FastAPI's documentation pages load their scripts from a CDN, and its redirects would lose a proxy's prefix.
    app = FastAPI(
        title="Ontoloom", lifespan=lifespan, docs_url=None, redoc_url=None, openapi_url=None, redirect_slashes=False
    )
    app.state.pool, app.state.site = pool, site
    app.state.public = public_url is not None or not all(map(is_loopback, hosts))
    linked_data = LinkedData(site)
    queries = QueryService(site.editions, pool, timeout, without_query=linked_data.service)
    app.router.routes.append(Route("/sparql", queries, methods=["GET", "POST"]))
    for extend in extensions:
        extend(app, site)
    linked_data.mount(app)
    app.add_middleware(GZipMiddleware, minimum_size=1400, compresslevel=3)
    if origins:
        app.add_middleware(CORSMiddleware, allow_origins=origins, allow_methods=["GET", "POST"], allow_headers=["*"])
    app.add_middleware(Reception, public=app.state.public, public_url=public_url)
    app.add_middleware(OriginGuard, hosts=hosts, origins=origins)
    return app


def serve(
    snapshots: Snapshots,
    *,
    host: str = "127.0.0.1",
    port: int = 8000,
    on_ready: Callable[[str], None] = lambda url: None,
    **options: Any,
) -> None:
    """Serve `create_app(snapshots, **options)` until Ctrl-C.

    `on_ready` gets the root URL, ending in a slash, once the port is bound (0 picks one).
    """
    with listen(host, port) as listener:
        address, port = listener.getsockname()[:2]
        app = create_app(snapshots, allowed_hosts=hosts_for(host, address), **options)
        name = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(address, host)
        with suppress(KeyboardInterrupt):
            on_ready(f"http://[{name}]:{port}/" if ":" in name else f"http://{name}:{port}/")
            run(app, listener, before_shutdown=app.state.pool.close)
