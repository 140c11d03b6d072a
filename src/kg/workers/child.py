"""A worker process. For each bundle it answers once when it is prepared, and then once for each call."""

import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from threading import Thread
from traceback import format_exception_only
from typing import IO, Any, NoReturn

from ontoloom.errors import DocumentError, OntoloomError

_IDLE_SECONDS = 120


def main() -> NoReturn:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent hears Ctrl-C too, and stops us
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for standard in (0, 1):  # whatever a library reads or prints must not touch those pipes
        os.dup2(os.open(os.devnull, os.O_RDWR), standard)
    requests: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=(questions, requests), daemon=True).start()
    with suppress(Empty, OSError):
        while True:
            task, calls, seconds = pickle.loads(requests.get(timeout=_IDLE_SECONDS))
            steps = [(task.prepare or int, _unprepared)]
            steps += [(partial(task.function, *call.arguments), partial(_failed, task.doing)) for call in calls]
            for step, explain in steps:
                if sys.platform != "win32":  # ends a loop in native code even if the parent, which watches, is killed
                    signal.setitimer(signal.ITIMER_PROF, seconds)
                pickle.dump(_outcome(step, explain), answers)
                answers.flush()
    os._exit(0)


def _listen(questions: IO[bytes], requests: SimpleQueue[bytes]) -> None:
    """The pipe closes when the parent ends, however it does."""
    try:
        while True:
            requests.put(pickle.load(questions))
    finally:
        os._exit(0)


def _outcome(step: Callable[[], Any], explain: Callable[[str], OntoloomError]) -> bytes:
    try:
        return pickle.dumps(step(), pickle.HIGHEST_PROTOCOL)
    except OntoloomError as error:
        return pickle.dumps(error)
    except MemoryError:
        return pickle.dumps(explain("out of memory"))
    except BaseException as error:  # a panic in a Rust library is no `Exception`
        return pickle.dumps(explain(" ".join(format_exception_only(error)[0].split())[:300]))


def _unprepared(cause: str) -> OntoloomError:
    return OntoloomError(f"A worker could not load the models ({cause}). Check the memory and the installation.")


def _failed(doing: str, cause: str) -> DocumentError:
    return DocumentError(f"An error stopped the worker that was {doing} it ({cause}).")
