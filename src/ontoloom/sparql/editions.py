"""The two editions of the graph that a server answers from: the project's own, and a copy for the public."""

import asyncio
import tempfile
from collections.abc import Callable
from pathlib import Path

from starlette.requests import Request

from ontoloom.errors import OntoloomError
from ontoloom.sparql.dumps import Dumps
from ontoloom.sparql.failures import Unavailable
from ontoloom.sparql.public_copy import write_public_copy
from ontoloom.sparql.snapshots import Snapshots
from ontoloom.sparql.visits import visit_of


class Editions:
    """The copy lies outside the project, is made when first needed after each build, and goes with the server."""

    def __init__(self, snapshots: Snapshots, dumps: Dumps, *, with_sources: bool, timeout: float) -> None:
        self.own, self.dumps = snapshots, dumps
        self.is_owner: Callable[[Request], bool] = lambda request: False
        """Set by whoever authenticates requests: the owner gets the project's own edition from any address."""
        self._with_sources, self._timeout = with_sources, timeout
        self._scratch: tempfile.TemporaryDirectory[str] | None = None
        self._copied: Path | None = None
        self._copying: asyncio.Future[None] | None = None

    def is_public(self, request: Request) -> bool:
        return visit_of(request).public and not self.is_owner(request)

    def shows_sources(self, request: Request) -> bool:
        """Whether this visitor may see sentences and file names, from the graph or from anywhere else."""
        return self._with_sources or not self.is_public(request)

    async def for_visitor(self, request: Request) -> Snapshots:
        """After a build the public waits for the new copy, as the old one may hold what was just removed."""
        if not self.is_public(request):
            return self.own
        self._scratch = self._scratch or tempfile.TemporaryDirectory(prefix="ontoloom-", ignore_cleanup_errors=True)
        copies = Snapshots(Path(self._scratch.name))
        try:
            async with asyncio.timeout(self._timeout):
                while (current := self.own.current()) and (current != self._copied or not copies.current()):
                    if self._copying is None or self._copying.done():
                        self._copying = asyncio.ensure_future(asyncio.to_thread(self._copy, copies))
                    await asyncio.shield(self._copying)
        except TimeoutError:
            raise Unavailable("The new graph is being prepared. Try again shortly.") from None
        except (OSError, OntoloomError) as error:
            cause = error.strerror or "the disk failed" if isinstance(error, OSError) else error
            raise Unavailable(f"The graph's public copy cannot be made: {cause}") from None
        return copies if current else self.own

    async def close(self) -> None:
        if self._copying:
            await asyncio.gather(self._copying, return_exceptions=True)
        if self._scratch:
            self._scratch.cleanup()

    def _copy(self, copies: Snapshots) -> None:
        def copy(snapshot: Path) -> Path:
            with copies.publishing() as draft:
                write_public_copy(snapshot, draft, with_sources=self._with_sources)
                self.dumps.equip(draft, snapshot)
            return snapshot

        self._copied = self.own.read(copy)
