"""The program that a worker process runs: jobs in on standard input, answers out on standard output, as pickles."""

import math
import os
import pickle
import signal
import sys
import threading
from queue import Empty, SimpleQueue

from ontoloom.sparql.evaluation import close_store, evaluate
from ontoloom.sparql.failures import QueryFailure
from ontoloom.sparql.jobs import MIB, Answer, Job

_STACK_BYTES = 64 * MIB  # Oxigraph recurses once for each UNION or ||, and default stacks differ between systems.
_IDLE_SECONDS = 5  # An open store keeps a replaced snapshot on disk.
_GRACE_SECONDS = 5


def main(memory_limit: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent decides what Ctrl-C means.
    _limit_resources(memory_limit)
    jobs: SimpleQueue[Job] = SimpleQueue()
    threading.stack_size(_STACK_BYTES)
    threading.excepthook = _die
    threading.Thread(target=_answer_jobs, args=(jobs,), daemon=True).start()
    try:
        # Reading goes on during a query, so that the parent's death is noticed at once.
        while True:
            jobs.put(pickle.load(sys.stdin.buffer))
    finally:
        os._exit(0)


def _answer_jobs(jobs: SimpleQueue[Job]) -> None:
    while True:
        try:
            job = jobs.get(timeout=_IDLE_SECONDS)
        except Empty:
            close_store()
            job = jobs.get()
        _send(_outcome(job))


def _send(outcome: Answer | QueryFailure) -> None:
    pickle.dump(outcome, sys.stdout.buffer)
    sys.stdout.buffer.flush()


def _outcome(job: Job) -> Answer | QueryFailure:
    # The parser holds the GIL, so an orphan that is stuck in it can be ended only by the kernel.
    _set_alarm(0 if job.timeout is None else math.ceil(job.timeout) + _GRACE_SECONDS)
    try:
        return evaluate(job, _send)
    except QueryFailure as failure:
        # A copy, as the traceback holds Oxigraph's iterators and with them the store.
        return type(failure)(*failure.args)
    finally:
        _set_alarm(0)


def _set_alarm(seconds: int) -> None:
    if sys.platform != "win32":
        signal.alarm(seconds)


def _limit_resources(memory_limit: int) -> None:
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        inherited, ceiling = resource.getrlimit(resource.RLIMIT_DATA)
        if sys.platform == "linux" and memory_limit and not 0 <= inherited < memory_limit:
            resource.setrlimit(resource.RLIMIT_DATA, (memory_limit, ceiling))


def _die(thread_failure: threading.ExceptHookArgs) -> None:
    print(repr(thread_failure.exc_value), file=sys.stderr, flush=True)
    os._exit(1)


if __name__ == "__main__":
    main(int(sys.argv[1]))
