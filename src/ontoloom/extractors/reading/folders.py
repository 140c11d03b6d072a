"""Which files under a folder are documents."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path

from ontoloom.errors import OntoloomError
from ontoloom.extractors.reading.formats import READERS

_NOT_CONTENT = (".", "~$")  # hidden files, and the lock files of Microsoft Office
_PROJECT_MARKER = "kg.toml"


def walk(folder: str | Path, *, skip: Collection[Path] = ()) -> Iterator[str]:
    """The files under `folder`, leaving out hidden ones, projects and the folders in `skip`.

    Links are followed, but each folder is visited once, under its own name if it has one inside `folder`.
    """
    visited = {os.path.realpath(path) for path in skip}
    folders, linked_folders = [str(folder)], list[str]()
    while folders or linked_folders:
        current = (folders or linked_folders).pop()
        if (real := os.path.realpath(current)) in visited:
            continue
        visited.add(real)
        try:
            with os.scandir(current) as listing:
                entries = {entry.name: entry for entry in listing if not entry.name.startswith(_NOT_CONTENT)}
            for _, entry in sorted(entries.items(), reverse=True) if _PROJECT_MARKER not in entries else ():
                kind = Path(entry) if entry.is_symlink() else entry  # a Path takes a loop of links for a broken one
                if kind.is_dir():
                    (folders if kind is entry else linked_folders).append(entry.path)
                elif kind.is_file():
                    yield entry.path
        except OSError as error:
            raise OntoloomError(
                f"Cannot list the folder {current}: {error.strerror}. Check its name and permissions."
            ) from error


def suffix_of(path: str) -> str:
    return os.path.splitext(path)[1].lower()  # noqa: PTH122 (making a Path takes longer than hashing a small file)


def find_documents(folder: Path, *, skip: Collection[Path] = ()) -> list[Path]:
    """Those of the files that are of a type that can be read, sorted."""
    return sorted(Path(path) for path in walk(folder, skip=skip) if suffix_of(path) in READERS)
