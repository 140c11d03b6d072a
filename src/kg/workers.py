"""Runs the map on several cores, or in this process when starting others would take longer than the work."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from typing import Any, Self, TypeVar

from ontoloom.errors import OntoloomError, UsageError

T = TypeVar("T")

_MOST_BY_DEFAULT = 8  # each takes about half a gigabyte
_WORTH_SHARING = 20_000  # characters: two seconds of work, which is what a worker needs to start
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")
ENVIRONMENT = _ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "4e9"}  # loky would take a loaded model for a leak


class Workers:
    """loky's processes, unlike those of multiprocessing, do not run the caller's script again."""

    def __init__(self, count: int | None) -> None:
        if count is not None and count < 1:
            raise UsageError(f"The number of workers must be at least 1, not {count}.")
        self._count = count
        self._pool: Any = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._pool is not None:
            self._pool.shutdown(wait=True, kill_workers=True)
            self._pool = None

    def expect(self, characters: int) -> None:
        """Start the workers if this much text is worth it. They load their libraries while the caller goes on."""
        if self._pool is not None or characters < _WORTH_SHARING:
            return
        import loky

        count = min(self._count or min(loky.cpu_count(), _MOST_BY_DEFAULT), 2 * characters // _WORTH_SHARING)
        if count > 1:
            self._pool = loky.ProcessPoolExecutor(count, initializer=_prepare, initargs=(os.getpid(),), env=ENVIRONMENT)
            self._pool.submit(int)

    def map(self, function: Callable[..., T], calls: Sequence[tuple[Any, ...]]) -> Iterator[T]:
        """The results in order. If there are workers, they start on the calls at once."""
        if self._pool is None:
            return (function(*arguments) for arguments in calls)
        return _results([self._pool.submit(function, *arguments) for arguments in calls])


def _results(futures: list[Any]) -> Iterator[Any]:
    futures.reverse()
    try:
        while futures:
            yield futures.pop().result()
    except BrokenExecutor:
        raise OntoloomError(
            "A worker process died, most likely for want of memory. Build again with fewer --workers: "
            "the documents that were finished are kept."
        ) from None


def follow(parent: int) -> None:
    """Make this process end when its parent does, and not before."""
    import signal
    import threading
    import time

    def leave_with_parent() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and stops us
    if os.getppid() == parent:  # not so behind the launcher of a Windows virtual environment
        threading.Thread(target=leave_with_parent, daemon=True).start()


def _prepare(parent: int) -> None:
    follow(parent)
    import ontoloom.extractors.analyser  # noqa: F401
