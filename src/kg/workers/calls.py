"""What is sent to a worker."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Task(Generic[T]):
    function: Callable[..., T]
    doing: str
    """For messages: "reading" or "analysing"."""
    prepare: Callable[[], object] | None = None
    """Runs before each bundle, so it must be quick the second time. Its failure is no document's fault."""
    resources: tuple[str, ...] | None = None
    """What a cluster's workers must fetch first. None for a task that must stay here, as one that reads files must."""


class Call(NamedTuple):
    arguments: tuple[Any, ...]
    size: int
    """Characters to analyse, or bytes to read."""
    document: Hashable
    """Once a call has failed, the others for its document are spared."""
