"""A process beside the server, for work that loads models or would hold the interpreter's lock for seconds."""

import asyncio
import gc
import os
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from typing import Any, TypeVar

import loky
from fastapi import HTTPException

from kg.service.following import follow
from kg.workers.process import ONE_THREAD

T = TypeVar("T")

MAX_WAITING = 16
_IDLE_SECONDS = 900
_ENVIRONMENT = ONE_THREAD | {"LOKY_MAX_MEMORY_LEAK_SIZE": "4e9"}  # loky would take a loaded model for a leak


class Sideline:
    """Calls run in the order in which they came. The process starts with the first, and ends when long idle."""

    def __init__(self) -> None:
        self._pool: Any = None
        self._waiting = 0

    async def call(self, function: Callable[..., T], *arguments: Any) -> T:
        if self._waiting >= MAX_WAITING:
            raise HTTPException(
                429, f"{MAX_WAITING} such requests are waiting. Try again shortly.", {"Retry-After": "2"}
            )
        pool = self._pool = self._pool or loky.ProcessPoolExecutor(
            1, timeout=_IDLE_SECONDS, initializer=follow, initargs=(os.getpid(),), env=_ENVIRONMENT
        )
        self._waiting += 1
        try:
            result: T = await asyncio.wrap_future(pool.submit(function, *arguments))
            return result
        except BrokenExecutor:
            self._pool = None if self._pool is pool else self._pool
            raise HTTPException(500, "A process died, most likely for want of memory. Try again.") from None
        finally:
            self._waiting -= 1

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(wait=True, kill_workers=True)
            self._pool = None
            gc.collect()  # frees its semaphores, which a process that ends by a signal would leave behind
