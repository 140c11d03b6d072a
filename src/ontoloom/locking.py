"""One writer at a time for a folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ontoloom.progress import Progress


@contextmanager
def sole_writer(folder: Path, progress: Progress, while_waiting: str) -> Iterator[None]:
    """The lock goes with the process, so one that is killed leaves none behind."""
    from filelock import FileLock, Timeout  # slow to import, and most commands write nothing

    lock = FileLock(folder / ".lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        progress.note(while_waiting)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()
