"""Timing a whole command, start-up included, with the memory of all its processes."""

import subprocess
import tempfile
import time
from contextlib import suppress
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak of the processes' resident memory, summed. Shared pages count once for each process."""


def cost_of(command, **options) -> Cost:
    with tempfile.TemporaryFile() as log:
        began, peak = time.perf_counter(), 0
        process = psutil.Popen(list(map(str, command)), stdout=log, stderr=log, **options)
        while True:
            with suppress(psutil.Error):
                peak = max(peak, sum(one.memory_info().rss for one in (process, *process.children(recursive=True))))
            with suppress(psutil.TimeoutExpired):
                status = process.wait(0.25)
                break
        seconds = time.perf_counter() - began
        if status:
            log.seek(0)
            print(log.read().decode(errors="replace")[-3000:])
            raise subprocess.CalledProcessError(status, command)
    return Cost(seconds, peak / 1e9)
