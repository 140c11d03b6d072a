"""Share worker processes among a server's requests."""

import asyncio
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor

from ontoloom.sparql.failures import QueryFailure, QueryTimeout, Unavailable
from ontoloom.sparql.jobs import MIB, Answer, Job
from ontoloom.sparql.worker import Worker, take_worker

MAX_WAITING = 64
MEMORY_LIMIT = 2048 * MIB

_BUSY = "The server is busy with other queries. Try again shortly."
_CLOSING = "The server is shutting down. Try again once it is back."

Forward = Callable[[Answer], Awaitable[None]]


async def _nowhere(piece: Answer) -> None:
    raise ValueError("A job that allows pieces needs somewhere to send them.")


class WorkerPool:
    """At most `size` workers, each started when first needed. It belongs to one event loop."""

    def __init__(self, size: int) -> None:
        self._free_places = asyncio.Semaphore(size)
        self._threads = ThreadPoolExecutor(size, thread_name_prefix="sparql")
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._waiting = 0
        self._closed = False

    async def answer(self, job: Job, forward: Forward = _nowhere) -> Answer:
        """Answer the job within its time limit, waiting included. Cancelling this kills the query.

        If the job allows pieces, `forward` gets all but the last.
        """
        if self._waiting >= MAX_WAITING:
            raise Unavailable(_BUSY)
        waiting = True
        self._waiting += 1
        try:
            async with asyncio.timeout(job.timeout), self._free_places:
                waiting = False
                self._waiting -= 1
                return await self._run(job, forward)
        except TimeoutError:
            raise (Unavailable(_BUSY) if waiting else QueryTimeout.after(job.timeout or 0)) from None
        finally:
            self._waiting -= waiting

    def close(self) -> None:
        """Stop every query, and refuse further ones."""
        self._closed = True
        for worker in self._busy:
            worker.stop(Unavailable(_CLOSING))
        while self._idle:
            self._idle.pop().close()
        self._threads.shutdown()

    async def _run(self, job: Job, forward: Forward) -> Answer:
        if self._closed:
            raise Unavailable(_CLOSING)
        worker = take_worker(self._idle, MEMORY_LIMIT)
        self._busy.add(worker)
        exchange, is_settled = self._threads.submit(worker.answer, job), False
        try:
            while not (answer := await asyncio.wrap_future(exchange)).is_last:
                await forward(answer)
                if self._closed:
                    raise Unavailable(_CLOSING)
                exchange = self._threads.submit(worker.answer, None)
            is_settled = True
            return answer
        except QueryFailure:
            is_settled = exchange.done() and exchange.exception() is not None
            raise
        finally:
            self._busy.remove(worker)
            if not is_settled:  # Its pipe would give the rest of this answer to the next job.
                worker.stop(QueryFailure("The query was cancelled."))
            if worker.usable:
                self._idle.append(worker)
            else:
                exchange.add_done_callback(lambda _: worker.close())
