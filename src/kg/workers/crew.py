"""The worker processes of one machine: a lost one is replaced, and only a call that loses two in a row fails."""

import atexit
import os
from collections.abc import Sequence
from threading import Lock
from typing import Any

from kg.workers.calls import Call, Task
from kg.workers.process import WorkerLost, WorkerProcess
from ontoloom.errors import DocumentError, OntoloomError

_TRIES_TO_START = 3

_spare: dict[int, WorkerProcess] = {}
"""By our own process id, which a fork changes: a worker left by a small build, so that the next need load no model."""


class Crew:
    """Each thread that calls `run` has a process to itself meanwhile."""

    def __init__(self) -> None:
        self._idle: list[WorkerProcess] = []
        self._busy: set[WorkerProcess] = set()
        self._lock, self._dismissed = Lock(), False

    def run(self, task: Task[Any], bundle: Sequence[Call]) -> list[Any]:
        """For each call, its result or a `DocumentError`."""
        results: list[Any] = []
        suspect, false_starts = None, 0
        while len(results) < len(bundle):
            process, started = self._take(), False
            try:
                for answer in process.answers(task, bundle[len(results) :]):
                    if isinstance(answer, OntoloomError) and not (started and isinstance(answer, DocumentError)):
                        raise answer
                    if started:
                        results.append(answer)
                    started = True
            except WorkerLost as loss:
                false_starts = 0 if started else false_starts + 1
                if false_starts == _TRIES_TO_START:
                    raise OntoloomError(
                        f"No worker could start: the last {loss}. Build again with fewer --workers: "
                        "the documents that were finished are kept."
                    ) from None
                if started and suspect == len(results):
                    results.append(DocumentError(f"The worker that was {task.doing} it {loss}, twice."))
                elif started:
                    suspect = len(results)
            finally:
                self._release(process)
        return results

    def dismiss(self, *, keep_one: bool) -> None:
        """End the processes. A `run` that is under way raises an error."""
        with self._lock:
            self._dismissed = True
            for process in self._busy:
                process.kill()
            if keep_one and self._idle and _spare.setdefault(os.getpid(), self._idle[-1]) is self._idle[-1]:
                self._idle.pop()
            while self._idle:
                self._idle.pop().close()

    def _take(self) -> WorkerProcess:
        with self._lock:
            if self._dismissed:
                raise OntoloomError("The workers were stopped.")
            if spare := _spare.pop(os.getpid(), None):
                self._idle.append(spare)
            while self._idle and not self._idle[-1].usable:
                self._idle.pop().close()
            process = self._idle.pop() if self._idle else WorkerProcess()
            self._busy.add(process)
            return process

    def _release(self, process: WorkerProcess) -> None:
        with self._lock:
            self._busy.remove(process)
            if process.owes_answers or self._dismissed:
                process.close()
            else:
                self._idle = sorted([*self._idle, process], key=lambda idle: idle.has_models)


@atexit.register
def _close_spare() -> None:
    if spare := _spare.pop(os.getpid(), None):
        spare.close()
