"""Which files under a folder are documents."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from ontoloom.errors import OntoloomError
from ontoloom.extractors.reading.formats import READERS

_NOT_CONTENT = (".", "~$")  # hidden files, and the lock files of Microsoft Office
_PROJECT_MARKER = "kg.toml"


@dataclass(frozen=True)
class Found:
    """The files under a folder, sorted: those of a type that can be read, and the others."""

    documents: list[Path]
    unsupported: list[Path]


def find_documents(folder: Path, *, skip: Collection[Path] = ()) -> Found:
    """List the files under `folder`, leaving out hidden ones, projects and the folders in `skip`.

    Links are followed, but each folder is visited once, under its own name if it has one inside `folder`.
    """
    visited = {os.path.realpath(path) for path in skip}
    files: list[Path] = []
    folders, linked_folders = [folder], list[Path]()
    while folders or linked_folders:
        current = (folders or linked_folders).pop()
        if (real := os.path.realpath(current)) in visited:
            continue
        visited.add(real)
        try:
            entries = sorted(current.iterdir(), reverse=True)
            if current / _PROJECT_MARKER in entries:
                continue
            for entry in entries:
                if entry.name.startswith(_NOT_CONTENT):
                    continue
                if entry.is_dir():
                    (linked_folders if entry.is_symlink() else folders).append(entry)
                elif entry.is_file():
                    files.append(entry)
        except OSError as error:
            raise OntoloomError(
                f"Cannot list the folder {current}: {error.strerror}. Check its name and permissions."
            ) from error
    files.sort()
    return Found(
        documents=[path for path in files if path.suffix.lower() in READERS],
        unsupported=[path for path in files if path.suffix.lower() not in READERS],
    )
