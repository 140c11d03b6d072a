"""A snapshot's list of its own files, by which damage is told before it can give a wrong answer.

As in Git's index, a file is read to check it only if its time of modification has changed.
"""

import json
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path

from ontoloom.sparql.failures import Unavailable

SEAL = "checksums.json"
LAYOUT = 1
"""Raise it when a snapshot's file changes its form or meaning. Older snapshots then ask for `kg build`."""


class DamagedSnapshot(Unavailable):
    """The graph must be made again from the project's texts."""

    @classmethod
    def at(cls, name: str) -> "DamagedSnapshot":
        return cls(f"The stored graph is damaged: its {name} is missing or has changed. Run `kg build` to mend it.")


def seal(snapshot: Path) -> None:
    (snapshot / SEAL).unlink(missing_ok=True)
    files = {
        path.relative_to(snapshot).as_posix(): (status.st_size, status.st_mtime_ns, _checksum(path))
        for path in sorted(snapshot.rglob("*"))
        if path.is_file() and (status := path.stat())
    }
    (snapshot / SEAL).write_text(json.dumps({"layout": LAYOUT, "files": files}), encoding="utf-8")


def check(snapshot: Path, *, only: str | None = None, thoroughly: bool = False) -> None:
    """Raise DamagedSnapshot unless the files, or `only` one of them, are as they were sealed."""
    try:
        record = json.loads((snapshot / SEAL).read_bytes())
        layout, names = record["layout"], [only] if only else record["files"]
        files = {name: (size, time, checksum) for name in names for size, time, checksum in [record["files"][name]]}
    except (FileNotFoundError, ValueError, KeyError, TypeError):
        raise DamagedSnapshot.at(SEAL) from None
    if layout != LAYOUT and only is None:
        raise DamagedSnapshot(
            "The stored graph was written by another version of Ontoloom. Run `kg build` to renew it."
        )
    for name, (size, time, checksum) in files.items():
        path = f"{snapshot}/{name}"
        try:
            status = os.stat(path)  # noqa: PTH116 (runs for every query, and Path is slow)
        except (FileNotFoundError, NotADirectoryError, ValueError):
            raise DamagedSnapshot.at(name) from None
        if status.st_size != size or ".." in name:
            raise DamagedSnapshot.at(name)
        if thoroughly or status.st_mtime_ns != time:
            is_sound = (_checksum(Path(path)) if thoroughly else _checksum_at(path, status.st_mtime_ns)) == checksum
            with suppress(OSError, TypeError, OverflowError):  # The next check is quick, and comes to the same verdict.
                os.utime(path, ns=(status.st_atime_ns, time)) if is_sound else os.utime(path)
            if not is_sound:
                raise DamagedSnapshot.at(name)


@contextmanager
def checked(snapshot: Path) -> Iterator[None]:
    """For reading a snapshot. A failure that damage explains is reported as damage."""
    check(snapshot)
    try:
        yield
    except Exception as error:
        _check_once_thoroughly(snapshot)
        if isinstance(error, FileNotFoundError) and Path(error.filename or "").parent == snapshot:
            raise DamagedSnapshot.at(Path(error.filename).name) from None
        raise


@lru_cache(maxsize=2)
def _check_once_thoroughly(snapshot: Path) -> None:
    check(snapshot, thoroughly=True)


@lru_cache(maxsize=256)
def _checksum_at(path: str, modified: int) -> int:
    """On a read-only disk the time cannot be put back, and each query would read the whole graph."""
    return _checksum(Path(path))


def _checksum(path: Path) -> int:
    checksum = 0
    with path.open("rb", buffering=0) as file:
        while block := file.read(1 << 20):
            checksum = zlib.crc32(block, checksum)
    return checksum
