"""Answer one job from a snapshot. This may hang or crash, so it runs only in a worker process."""

import io
from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import Any

import pyoxigraph as ox

from ontoloom.sparql.failures import NO_GRAPH, MalformedQuery, QueryFailure, Unavailable
from ontoloom.sparql.formats import Format, Kind, first_fitting
from ontoloom.sparql.jobs import Answer, Dataset, Job
from ontoloom.sparql.screening import Result, screened_query
from ontoloom.sparql.snapshots import Snapshots, open_store, read_prefixes
from ontoloom.sparql.streaming import AnswerWriter


def evaluate(job: Job, send: Callable[[Answer], None]) -> Answer:
    """The job's answer from the current snapshot, or a QueryFailure. Earlier pieces, if any, go to `send`."""
    try:
        answer = Snapshots(Path(job.folder)).read(lambda snapshot: _evaluate_on(snapshot, job, send))
    except UnicodeEncodeError:
        raise MalformedQuery("The query is not valid Unicode text. Save it as UTF-8.") from None
    except RuntimeError as error:
        raise MalformedQuery(f"The query cannot be evaluated: {error}") from None
    except OSError as error:
        reason = error.strerror or error
        raise QueryFailure(f"The query failed: {reason}. If the store is damaged, run `kg build` again.") from None
    if answer is None:
        raise Unavailable(NO_GRAPH)
    return answer


def close_store() -> None:
    """Let go of the open snapshot's files. The next job opens them again."""
    _opened.cache_clear()


@lru_cache(maxsize=1)
def _opened(snapshot: Path) -> tuple[ox.Store, dict[str, str]]:
    try:
        return open_store(snapshot), read_prefixes(snapshot)
    except (RuntimeError, ValueError) as error:
        raise OSError("the store cannot be opened") from error


def _evaluate_on(snapshot: Path, job: Job, send: Callable[[Answer], None]) -> Answer:
    store, prefixes = _opened(snapshot)
    result = screened_query(store, job.query, prefixes, **_dataset_options(job.dataset))
    kind: Kind = (
        "graph" if isinstance(result, ox.QueryTriples) else "ask" if isinstance(result, ox.QueryBoolean) else "select"
    )
    format = first_fitting(job.formats, kind)
    writer = AnswerWriter(job, kind, format, send)
    try:
        _serialise(result, format, prefixes, writer)
    except (OSError, RuntimeError):
        if writer.sent:  # It is too late to start again on the next snapshot.
            raise QueryFailure("The graph was replaced, or the query failed, in mid-answer. Ask again.") from None
        raise
    return writer.rest()


def _dataset_options(dataset: Dataset | None) -> dict[str, Any]:
    if dataset is None:
        return {}
    try:
        return {
            "default_graph": [ox.NamedNode(iri) for iri in dataset.default_graphs],
            "named_graphs": [ox.NamedNode(iri) for iri in dataset.named_graphs],
        }
    except ValueError as error:
        raise MalformedQuery(f"default-graph-uri and named-graph-uri must be absolute IRIs: {error}") from None


def _serialise(result: Result, format: Format, prefixes: dict[str, str], output: io.BytesIO) -> None:
    if not isinstance(result, ox.QueryTriples):
        result.serialize(output, ox.QueryResultsFormat.from_media_type(format.media_type))
    elif format.name == "turtle":
        ox.serialize(result, output, ox.RdfFormat.TURTLE, prefixes=prefixes)
    else:
        result.serialize(output, ox.RdfFormat.from_media_type(format.media_type))
