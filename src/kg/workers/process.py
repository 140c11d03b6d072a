"""One worker process, and the watch for its death or a hang."""

import os
import pickle
import signal
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import IO, Any, cast

from kg.workers.calls import Call, Task

# Neither limit is on the clock, so a machine that is loaded or asleep reaches neither.
CPU_SECONDS = 120.0
"""For one call, and one more for each `_SIZE_A_SECOND` of its size. A passage needs about one."""
IDLE_CHECKS = 120
"""How often in a row a worker that owes an answer may be found to have done nothing."""
_SIZE_A_SECOND = 10_000
_SECONDS_BETWEEN_CHECKS = 1.0
_ORPHANS_GRACE = 60  # seconds past the limit at which a worker ends itself

ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "RAYON_NUM_THREADS"), "1")


class WorkerLost(Exception):
    """Its message completes "The worker …"."""


def _surroundings() -> dict[str, str]:
    """What decides which code and models a new worker uses."""
    ours = {name: value for name, value in os.environ.items() if name.startswith("ONTOLOOM_")}
    return ours | {"PYTHONPATH": os.pathsep.join(str(entry) for entry in sys.path if entry)}


class WorkerProcess:
    """A plain subprocess: unlike multiprocessing's it does not rerun the caller's script, and Dask's can start it."""

    def __init__(self) -> None:
        self._surroundings, self.has_models, self.owes_answers = _surroundings(), False, False
        command = [sys.executable, "-P", "-c", "from kg.workers.child import main; main()"]
        environment = os.environ | ONE_THREAD | self._surroundings
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=environment)

    @property
    def usable(self) -> bool:
        return self._process.poll() is None and self._surroundings == _surroundings()

    def answers(self, task: Task[Any], calls: Sequence[Call]) -> Iterator[Any]:
        """The outcome of the task's preparation, and then of each call. Raises `WorkerLost`."""
        limits = [CPU_SECONDS + size / _SIZE_A_SECOND for size in (0, *(call.size for call in calls))]
        request = pickle.dumps((task, calls, max(limits) + _ORPHANS_GRACE))
        inbox: SimpleQueue[bytes] = SimpleQueue()
        Thread(target=self._exchange, args=(request, len(limits), inbox), daemon=True).start()
        self.has_models, self.owes_answers = self.has_models or task.prepare is not None, True
        for limit in limits:
            if not (answer := self._await(inbox, limit)):
                raise WorkerLost(self._cause_of_death())
            yield pickle.loads(answer)
        self.owes_answers = False

    def kill(self) -> None:
        """From any thread."""
        self._process.kill()

    def close(self) -> None:
        self._process.kill()
        self._process.wait()
        for pipe in (self._process.stdin, self._process.stdout):
            with suppress(OSError):
                cast(IO[bytes], pipe).close()

    def _exchange(self, request: bytes, count: int, inbox: SimpleQueue[bytes]) -> None:
        questions, answers = cast(IO[bytes], self._process.stdin), cast(IO[bytes], self._process.stdout)
        try:
            pickle.dump(request, questions)
            questions.flush()
            for _ in range(count):
                inbox.put(pickle.load(answers))
        except Exception:  # it has died, perhaps in the middle of an answer
            inbox.put(b"")

    def _await(self, inbox: SimpleQueue[bytes], limit: float) -> bytes:
        began, last, idle = None, None, 0
        while True:
            with suppress(Empty):
                return inbox.get(timeout=_SECONDS_BETWEEN_CHECKS)
            used, wants_a_core = self._activity()
            began = used if began is None else began
            idle, last = idle + 1 if used == last and not wants_a_core else 0, used
            if used - began > limit:
                raise WorkerLost(f"was stopped after {limit:,.0f} seconds of processor time")
            if idle >= IDLE_CHECKS:
                raise WorkerLost(f"was stopped after doing nothing for {idle * _SECONDS_BETWEEN_CHECKS:,.0f} seconds")

    def _activity(self) -> tuple[float, bool]:
        """Its processor time, and whether it is running or waiting for its turn, which only Linux tells."""
        import psutil

        try:
            own = psutil.Process(self._process.pid)
            family = [own, *own.children()] if psutil.WINDOWS else [own]  # a virtual environment has a launcher
            used = sum(sum(member.cpu_times()[:2]) for member in family)
            return used, psutil.LINUX and own.status() == psutil.STATUS_RUNNING
        except psutil.Error:
            return 0, True  # its end will be heard on the pipe

    def _cause_of_death(self) -> str:
        with suppress(subprocess.TimeoutExpired):
            self._process.wait(5)
        self._process.kill()
        status = self._process.wait()
        if sys.platform != "win32" and status == -signal.SIGKILL:
            return "was killed, most likely for want of memory"
        return f"crashed ({signal.strsignal(-status) if status < 0 else f'exit status {status}'})"
