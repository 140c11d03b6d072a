"""What the server's routes share, ours and those that are mounted beside them: the graph, and the means to show it."""

from collections.abc import Callable
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import HTMLResponse

from ontoloom.sparql.editions import Editions
from ontoloom.sparql.failures import NO_GRAPH, Unavailable
from ontoloom.sparql.linked_data.addresses import Links
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.linked_data.templating import environment
from ontoloom.sparql.snapshots import Snapshots
from ontoloom.sparql.visits import visit_of

T = TypeVar("T")

PAGE_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; "
    "img-src 'self' data:; form-action 'self'; base-uri 'none'; frame-ancestors 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "private, no-cache",
}


class Site:
    def __init__(self, editions: Editions) -> None:
        self.editions = editions
        self.templates = environment()
        self.on_shutdown = AsyncExitStack()
        """Unwound when the server stops."""
        self._readers: dict[Path, Reader] = {}

    def override_templates(self, folder: Path) -> None:
        """Look in this folder first. Its `class.html` can extend `ontoloom/class.html`, and fill its blocks."""
        self.templates.loader = environment(folder).loader

    def warm_up(self) -> None:
        """Compile the shared templates and open the store, which would be most of the first page's time."""
        for name in ("base.html", "parts.html", "resource.html"):
            self.templates.get_template(name)
        with suppress(Unavailable, OSError, RuntimeError, ValueError):  # A request will report it.
            self.read_from(self.editions.own, lambda graph: graph.language)

    async def read(self, request: Request, look_up: Callable[[Reader], T]) -> T:
        """Call `look_up`, in a thread, on the graph that this visitor may see. Raises Unavailable before a build."""
        return await run_in_threadpool(self.read_from, await self.editions.for_visitor(request), look_up)

    def read_from(self, snapshots: Snapshots, look_up: Callable[[Reader], T]) -> T:
        """It is called again if a build replaces the snapshot meanwhile."""

        def on(snapshot: Path) -> tuple[T]:
            reader = self._readers.get(snapshots.folder)
            if reader is None or reader.snapshot != snapshot:
                reader = self._readers[snapshots.folder] = Reader(snapshot)
            result = look_up(reader)
            if snapshots.current() != snapshot:  # A file that a build has deleted would pass for one that never was.
                raise FileNotFoundError(snapshot)
            return (result,)

        if (result := snapshots.read(on)) is None:
            raise Unavailable(NO_GRAPH)
        return result[0]

    def page(
        self, request: Request, template: str, graph: Reader | None = None, status: int = 200, /, **context: Any
    ) -> HTMLResponse:
        """Every template gets `request`, `visit`, `graph`, `links` and `shows_sources`."""
        visit = visit_of(request)
        html = self.templates.get_template(template).render(
            request=request,
            visit=visit,
            graph=graph,
            links=Links(visit.root, graph.base if graph else visit.url),
            shows_sources=self.editions.shows_sources(request),
            **context,
        )
        return HTMLResponse(html, status, PAGE_HEADERS)
