"""What is sent to a worker process, and what comes back."""

from typing import NamedTuple

from ontoloom.sparql.formats import FORMATS, Format, Kind

MIB = 1 << 20


class Dataset(NamedTuple):
    """The graphs to query, by IRI. They replace the store's own and any FROM clause."""

    default_graphs: tuple[str, ...]
    named_graphs: tuple[str, ...]


class Job(NamedTuple):
    """A query for whichever snapshot is current in a folder when the worker gets to it."""

    folder: str
    query: str
    timeout: float | None
    max_answer_bytes: int
    formats: tuple[Format, ...] = FORMATS
    dataset: Dataset | None = None
    max_streamed_bytes: int = 0
    """If not 0, a large answer may come in pieces, and then has this limit instead."""


class Answer(NamedTuple):
    """A query's result, serialised as UTF-8, or a piece of it."""

    kind: Kind
    media_type: str
    body: bytes
    is_last: bool = True
