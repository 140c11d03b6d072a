"""Run a query from the command line or from Python, under the same guards as the endpoint."""

import atexit
import os
import threading
from collections import defaultdict

from ontoloom.sparql.failures import QueryTimeout, UnfitFormat
from ontoloom.sparql.formats import FORMATS, formats_named
from ontoloom.sparql.jobs import MIB, Answer, Job
from ontoloom.sparql.snapshots import Snapshots
from ontoloom.sparql.worker import Worker, check_timeout, take_worker

__all__ = ["Answer", "run_query"]

MAX_ANSWER_BYTES = 1024 * MIB

# By process id: a forked child must not talk through its parent's pipes.
_idle_workers: defaultdict[int, list[Worker]] = defaultdict(list)


def run_query(snapshots: Snapshots, query: str, *, format: str | None = None, timeout: float | None = 30) -> Answer:
    """Answer a query from the current snapshot, with its prefixes predeclared, or raise a QueryError.

    `format` is json, xml, csv, tsv, turtle, ntriples, rdfxml or jsonld. By default it is SPARQL JSON, or Turtle for
    a graph. For a graph, json means JSON-LD and xml means RDF/XML. `timeout` is in seconds, None for no limit.
    """
    formats = FORMATS if format is None else formats_named(format)
    if not formats:
        raise UnfitFormat(f"Unknown format {format!r}. Use one of: {', '.join(known.name for known in FORMATS)}.")
    if timeout is not None:
        check_timeout(timeout)
    idle = _idle_workers[os.getpid()]
    worker = take_worker(idle)
    try:
        return _answer_in_time(worker, Job(str(snapshots.folder), query, timeout, MAX_ANSWER_BYTES, formats))
    finally:
        if worker.usable:
            idle.append(worker)
        else:
            worker.close()


def _answer_in_time(worker: Worker, job: Job) -> Answer:
    if job.timeout is None:
        return worker.answer(job)
    timer = threading.Timer(job.timeout, worker.stop, [QueryTimeout.after(job.timeout)])
    timer.daemon = True
    timer.start()
    try:
        return worker.answer(job)
    finally:
        timer.cancel()
        timer.join()  # A late stop must not hit the next query.


@atexit.register
def _close_workers() -> None:
    for worker in _idle_workers.pop(os.getpid(), []):
        worker.close()
