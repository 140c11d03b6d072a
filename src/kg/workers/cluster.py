"""The pool on a Dask cluster. Texts travel in the calls and analyses in the results, so no disk is shared."""

import pickle
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError, Future, wait
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, cast

from kg.workers import remote
from kg.workers.calls import Call, Task
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.progress import Progress

_SECONDS_TO_CONNECT = 5
_SECONDS_BETWEEN_COUNTS = 2.0
_COUNTS_WITHOUT_WORKERS = 300  # ten minutes, in which a batch system or an adaptive cluster can start some
_RESUME = "Build again: the documents that were finished are kept."


@dataclass(frozen=True)
class _Errand:
    """Unpickling one runs it. So the scheduler needs no Ontoloom, and a worker without it gives a plain error."""

    task: Task[Any]
    bundle: Sequence[Call]

    def __reduce__(self) -> tuple[Any, ...]:
        return remote.serve, (remote.versions(self.task.resources or ()), self.task, self.bundle)


class Cluster:
    def __init__(self, address: str, progress: Progress) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise UsageError("--scheduler needs Dask. Install it with: pip install 'dask[distributed]'") from None
        wrong = f"{address!r} is not the address of a Dask scheduler. Give one like tcp://10.0.0.5:8786."
        if not address.rpartition(":")[2].isdigit():  # for an empty one, Dask would choose a cluster itself
            raise UsageError(wrong)
        try:
            self._client = cast(Any, Client)(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
        except ValueError:
            raise UsageError(wrong) from None
        except Exception as error:
            raise OntoloomError(
                f"No Dask scheduler answers at {address} ({error.__cause__ or error}). "
                "Check the address, that the scheduler is running, and Dask's TLS settings."
            ) from None
        self._address, self._progress, self._executor = address, progress, self._client.get_executor(pure=False)
        self._threads, self._counted = 0, -float("inf")

    def width(self) -> int:
        return max(1, self._count_threads())

    def submit(self, task: Task[Any], bundle: Sequence[Call]) -> Future[list[Any]]:
        with self._explaining():
            future: Future[list[Any]] = self._executor.submit(pickle.loads, pickle.dumps(_Errand(task, bundle)))
            return future

    def result(self, future: Future[list[Any]]) -> list[Any]:
        """Dask itself runs again what a lost worker had in hand."""
        deserted = 0
        while not wait([future], _SECONDS_BETWEEN_COUNTS).done:
            deserted = 0 if self._count_threads() else deserted + 1
            if deserted == 1:
                self._progress.note(f"The cluster has no workers. Waiting for one: `dask worker {self._address}`.")
            if deserted == _COUNTS_WITHOUT_WORKERS:
                raise OntoloomError(f"No worker has joined the cluster at {self._address}. Start some. {_RESUME}")
        with self._explaining():
            return future.result()

    def close(self) -> None:
        """The scheduler then forgets our texts and results."""
        self._client.close()

    def _count_threads(self) -> int:
        if time.monotonic() - self._counted >= _SECONDS_BETWEEN_COUNTS:
            with self._explaining():
                self._threads, self._counted = sum(self._client.nthreads().values()), time.monotonic()
        return self._threads

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OntoloomError:
            raise
        except Exception as error:
            if self._client.status != "running" or isinstance(error, CancelledError):
                raise OntoloomError(f"The scheduler at {self._address} was lost. {_RESUME}") from None
            if isinstance(error, ImportError | AttributeError | TypeError):
                raise OntoloomError(
                    f"A Dask worker has no Ontoloom, or another version ({error}). Install this one on every worker."
                ) from None
            raise OntoloomError(f"The cluster failed ({type(error).__name__}: {error}). {_RESUME}") from None
