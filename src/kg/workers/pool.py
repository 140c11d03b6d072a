"""Shares calls out among worker processes, here or on a cluster, and gives their results back in order."""

from collections import deque
from collections.abc import Hashable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, Protocol, Self, TypeVar

from kg.workers.calls import Call, Task
from kg.workers.crew import Crew
from ontoloom.errors import DocumentError, UsageError
from ontoloom.progress import SILENT, Progress

T = TypeVar("T")

_MOST_BY_DEFAULT = 8  # each takes about half a gigabyte
_SIZE_OF_A_BUNDLE = 10_000  # up to a second of work, beside which sending it costs nothing
_CALLS_A_BUNDLE = 64
_BUNDLES_AHEAD = 24  # for each worker: enough to keep it busy while the caller loads the reduce's lexicons
_SMALL_JOB = 200_000  # characters


class Pool(Protocol):
    """Where bundles run. Each kind ends in `Crew.run`."""

    def width(self) -> int:
        """How many bundles can run at once."""

    def submit(self, task: Task[Any], bundle: Sequence[Call]) -> Future[list[Any]]: ...

    def result(self, future: Future[list[Any]]) -> list[Any]: ...

    def close(self) -> None: ...


class Machine:
    """The pool on this machine. It has as many processes as the work that it expects is worth."""

    def __init__(self, count: int | None) -> None:
        self._count, self._width, self._characters = count, 1, 0
        self._crew, self._threads = Crew(), ThreadPoolExecutor(1)

    def expect(self, characters: int) -> None:
        self._characters = max(self._characters, characters)
        worth = characters // _SIZE_OF_A_BUNDLE
        if worth > self._width and (width := min(worth, self._count or _cores())) > self._width:
            self._threads.shutdown(wait=False)
            self._width, self._threads = width, ThreadPoolExecutor(width)

    def width(self) -> int:
        return self._width

    def submit(self, task: Task[Any], bundle: Sequence[Call]) -> Future[list[Any]]:
        return self._threads.submit(self._crew.run, task, bundle)

    def result(self, future: Future[list[Any]]) -> list[Any]:
        return future.result()

    def close(self) -> None:
        self._crew.dismiss(keep_one=self._characters < _SMALL_JOB)  # the reduce of a large job needs the memory
        self._threads.shutdown(cancel_futures=True)


class Workers:
    """No process starts before there is a call for it."""

    def __init__(self, count: int | None, scheduler: str | None = None, progress: Progress = SILENT) -> None:
        if count is not None and count < 1:
            raise UsageError(f"The number of workers must be at least 1, not {count}.")
        self._count, self._machine = count, Machine(count)
        self._cluster: Pool | None = None
        if scheduler is not None:
            from kg.workers.cluster import Cluster

            self._cluster = Cluster(scheduler, progress)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the workers' memory. A later `map` starts new ones, on this machine."""
        self._machine.close()
        if self._cluster:
            self._cluster.close()
        self._machine, self._cluster = Machine(self._count), None

    def expect(self, characters: int) -> None:
        """Say how much text is coming, or its equal in work. Without this, one process does it all."""
        self._machine.expect(characters)

    def map(self, task: Task[T], calls: Iterable[Call]) -> Iterator[T | DocumentError]:
        """The results in order. Work starts at once, and `calls` is read only a bounded way ahead of them."""
        pool = self._cluster if self._cluster and task.resources is not None else self._machine
        return _Results(pool, task, calls).in_order()


class _Results:
    def __init__(self, pool: Pool, task: Task[Any], calls: Iterable[Call]) -> None:
        self._pool, self._task, self._bundles = pool, task, _bundles(calls)
        self._sent: deque[tuple[list[Call], Any]] = deque()
        self._failed: dict[Hashable, DocumentError] = {}
        self._send()

    def in_order(self) -> Iterator[Any]:
        while self._sent:
            bundle, future = self._sent.popleft()
            results = [None] * len(bundle) if self._is_futile(bundle) else self._pool.result(future)
            for call, result in zip(bundle, results, strict=True):
                if isinstance(result, DocumentError) and self._failed.setdefault(call.document, result) is result:
                    self._cancel_futile()
            self._send()
            yield from (self._failed.get(call.document, result) for call, result in zip(bundle, results, strict=True))

    def _send(self) -> None:
        while len(self._sent) < _BUNDLES_AHEAD * self._pool.width() and (bundle := next(self._bundles, None)):
            self._sent.append((bundle, None if self._is_futile(bundle) else self._pool.submit(self._task, bundle)))

    def _cancel_futile(self) -> None:
        for bundle, future in self._sent:
            if future is not None and self._is_futile(bundle):
                future.cancel()

    def _is_futile(self, bundle: list[Call]) -> bool:
        return all(call.document in self._failed for call in bundle)


def _bundles(calls: Iterable[Call]) -> Iterator[list[Call]]:
    """Small calls travel together, but each is made alone: no result depends on its neighbours."""
    bundle: list[Call] = []
    size = 0
    for call in calls:
        bundle.append(call)
        size += call.size
        if size >= _SIZE_OF_A_BUNDLE or len(bundle) == _CALLS_A_BUNDLE:
            yield bundle
            bundle, size = [], 0
    if bundle:
        yield bundle


def _cores() -> int:
    from loky import cpu_count  # it heeds a container's share

    return min(int(cpu_count()), _MOST_BY_DEFAULT)
