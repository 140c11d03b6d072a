"""Timing a whole command, start-up included, with the memory of all its processes."""

import os
import subprocess
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import NamedTuple

import psutil

_BETWEEN_SAMPLES = 0.1  # seconds


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak of the processes' resident memory, summed. Shared pages count once for each process."""
    cpu_seconds: float
    """Of the command, and of the processes that it waited for."""


def cost_of(command, **options) -> Cost:
    with tempfile.TemporaryFile() as log, ThreadPoolExecutor(1) as sampler:
        ended, before, began = threading.Event(), os.times(), time.perf_counter()
        process = subprocess.Popen(list(map(str, command)), stdout=log, stderr=log, **options)
        peak = sampler.submit(_peak_memory, psutil.Process(process.pid), ended)
        try:
            status = process.wait()  # with a time limit it would poll, and be late
        finally:
            seconds, after = time.perf_counter() - began, os.times()
            ended.set()
        if status:
            log.seek(0)
            print(log.read().decode(errors="replace")[-3000:])
            raise subprocess.CalledProcessError(status, command)
    cpu_seconds = after.children_user + after.children_system - before.children_user - before.children_system
    return Cost(seconds, peak.result() / 1e9, cpu_seconds)


def with_descendants(process):
    return [process, *process.children(recursive=True)]


def _peak_memory(process, ended):
    peak = 0
    while not ended.wait(_BETWEEN_SAMPLES):
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in with_descendants(process)))
    return peak
