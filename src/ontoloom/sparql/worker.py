"""A process that answers queries. Oxigraph cannot be interrupted, so stopping a query means killing the process."""

import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import IO, cast

from ontoloom.errors import UsageError
from ontoloom.sparql.failures import CostlyQuery, QueryFailure
from ontoloom.sparql.jobs import Answer, Job

MAX_TIMEOUT = 1_000_000  # seconds; timers overflow on some systems not far above this


def check_timeout(timeout: float) -> None:
    if not 0 < timeout <= MAX_TIMEOUT:
        raise UsageError(f"The time limit must be above 0 and at most {MAX_TIMEOUT:,} seconds, not {timeout:g}.")


class Worker:
    """One process, one job at a time. `memory_limit` is in bytes, holds on Linux only, and is 0 for none."""

    def __init__(self, memory_limit: int = 0) -> None:
        self._stopped_by: QueryFailure | None = None
        # -P and PYTHONPATH: import what this process imports, and nothing from the working directory.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "ontoloom.sparql.worker_main", str(memory_limit)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(str(entry) for entry in sys.path if entry)},
        )
        self._jobs, self._answers, self._last_words = (
            cast(IO[bytes], pipe) for pipe in (self._process.stdin, self._process.stdout, self._process.stderr)
        )

    @property
    def usable(self) -> bool:
        return self._stopped_by is None and self._process.poll() is None

    def answer(self, job: Job | None) -> Answer:
        """Block until the job is answered, the process dies, or another thread calls `stop`. None: its next piece."""
        try:
            if job is not None:
                pickle.dump(job, self._jobs)
                self._jobs.flush()
            outcome: Answer | QueryFailure = pickle.load(self._answers)
        except (OSError, EOFError, pickle.UnpicklingError):
            self.stop(self._stopped_by or self._cause_of_death())
            raise cast(QueryFailure, self._stopped_by) from None
        except BaseException:  # After Ctrl-C the pipe would give this job's answer to the next one.
            self.stop(QueryFailure("The query was interrupted."))
            raise
        if isinstance(outcome, QueryFailure):
            raise outcome
        return outcome

    def stop(self, reason: QueryFailure) -> None:
        """Kill the process, from any thread. A waiting `answer` raises `reason`."""
        self._stopped_by = reason
        self._process.kill()

    def close(self) -> None:
        """End the process and free its pipes. No `answer` may be waiting."""
        self._process.kill()
        self._process.wait()
        for pipe in (self._jobs, self._answers, self._last_words):
            with suppress(OSError):  # A job that was not sent in full cannot be flushed.
                pipe.close()

    def _cause_of_death(self) -> QueryFailure:
        self._process.kill()
        last_words = self._last_words.read().decode(errors="replace").strip()
        if any(sign in last_words for sign in ("memory allocation", "MemoryError", "bad_alloc")):
            return CostlyQuery("The query ran out of memory. Narrow it before it sorts, groups or joins.")
        cause = last_words.splitlines()[-1] if last_words else f"exit status {self._process.wait()}"
        return QueryFailure(f"The query's process crashed ({cause}). Try again, or simplify the query.")


def take_worker(idle: list[Worker], memory_limit: int = 0) -> Worker:
    """Remove and return the last used of the idle workers that still live, or else start one."""
    with suppress(IndexError):  # Safe between threads, which testing the list before `pop` is not.
        while not (worker := idle.pop()).usable:
            worker.close()
        return worker
    return Worker(memory_limit)
