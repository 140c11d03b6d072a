"""With this folder on their path, worker processes go wrong for real on a text that holds one of these words."""

import ctypes
import os
import re
import signal
import sys
from pathlib import Path


def _once(number):
    def strike():
        mark = Path(os.environ["ONTOLOOM_TEST_LOG"]).with_suffix(f".{number}")
        if not mark.exists():
            mark.touch()
            os.kill(os.getpid(), number)

    return strike


FAULTS = {
    "segfaults": lambda: ctypes.string_at(0),
    "raises": lambda: [][0],
    "spins": lambda: re.match("(a+)+$", "a" * 99 + "b"),  # which holds the interpreter's lock
    "blocks": signal.pause,
    "dies": _once(signal.SIGKILL),
    "stops": _once(signal.SIGSTOP),
}


def _sabotaged(function, stage, text_of):
    def sabotaged(first, *others):
        text = text_of(first)
        with Path(os.environ["ONTOLOOM_TEST_LOG"]).open("a") as log:
            print(stage, repr(text[:60]), file=log)
        if not Path(os.environ["ONTOLOOM_TEST_LOG"]).with_suffix(".mended").exists():
            for fault in re.findall(rf"{stage} ({'|'.join(FAULTS)})", text):
                FAULTS[fault]()
        return function(first, *others)

    return sabotaged


def _keep_out(event, arguments):
    if event == "open" and str(arguments[0]).startswith(tuple(os.environ["ONTOLOOM_TEST_FORBIDDEN"].split(os.pathsep))):
        raise PermissionError(f"Another machine could not open {arguments[0]}")


if "ONTOLOOM_TEST_FORBIDDEN" in os.environ:
    sys.addaudithook(_keep_out)
if "kg.workers.child" in " ".join(sys.orig_argv):
    import resource

    from ontoloom.extractors import analyser, reading

    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    analyser.analyse = _sabotaged(analyser.analyse, "analysis", lambda passage: " ".join(text for _, text in passage))
    reading.read_file = _sabotaged(reading.read_file, "reading", lambda path: path.read_text("latin-1"))
