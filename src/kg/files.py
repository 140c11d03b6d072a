"""Writing files so that a crash leaves either the old one or the new one."""

import json
import os
import re
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, BinaryIO

from ontoloom.syncing import sync

_NAMED_BY_HASH = re.compile(r"[0-9a-f]{32}\..*")


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        with draft.open("wb") as file:
            yield file
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_lasting(path: Path, content: bytes) -> None:
    """For what cannot be made again: even a power cut leaves the old content or the new. A link stays a link."""
    path = path.resolve()
    if path.is_file() and path.read_bytes() == content:
        return
    with replacing(path) as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
    sync([path.parent])


def delete_drafts(path: Path) -> None:
    """Those that `replacing` left when its process was killed."""
    for draft in path.parent.glob(f"{path.name}.[0-9]*.part"):
        draft.unlink()


def write_json(path: Path, value: Any) -> None:
    """Into a draft of a snapshot, which is published whole."""
    path.write_text(json.dumps(value), encoding="utf-8")


def keep_only(folder: Path, names: Collection[str]) -> None:
    """Delete what else we stored in `folder`. Files that are not named by a hash are someone else's."""
    for path in folder.glob("*"):
        if path.name not in names and _NAMED_BY_HASH.fullmatch(path.name):
            (shutil.rmtree if path.is_dir() else os.unlink)(path)
