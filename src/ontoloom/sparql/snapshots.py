"""Whole, immutable versions of the graph on disk, each published by one rename."""

import gc
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from pyoxigraph import Store

from ontoloom.sparql.loading import Part, bulk_load
from ontoloom.sparql.patching import patch
from ontoloom.sparql.seals import DamagedSnapshot, check, checked, seal
from ontoloom.syncing import sync

__all__ = ["Snapshots", "base_of", "load_store", "open_store", "read_prefixes", "write_prefixes"]

T = TypeVar("T")

# A published name is a serial number and a random tag, so that a path never stands for two graphs.
_PUBLISHED = re.compile(r"\d{10}-[0-9a-f]{8}")
_DRAFT = "draft-"
_STORE = "store"
_PREFIXES = "prefixes.json"


class Snapshots:
    """A folder of snapshots, of which the one with the highest serial number is current."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()

    def current(self) -> Path | None:
        """The published snapshot's directory, or None before the first one."""
        name = max(filter(_PUBLISHED.fullmatch, self._names()), default=None)
        return None if name is None else self.folder / name

    def read(self, reader: Callable[[Path], T]) -> T | None:
        """Call `reader` on the current snapshot, and again on its successor if that deletes it meanwhile."""
        snapshot = self.current()
        while snapshot is not None:
            try:
                with checked(snapshot):
                    return reader(snapshot)
            except (OSError, RuntimeError, DamagedSnapshot):  # pyoxigraph reports a lost file as a RuntimeError
                failed, snapshot = snapshot, self.current()
                if snapshot == failed:
                    raise
        return None

    @contextmanager
    def publishing(self) -> Iterator[Path]:
        """Yield an empty directory to fill. A clean exit renames it, which makes it the current snapshot.

        The caller must hold the project's build lock, and close its files before the exit.
        """
        self.delete_all_but_current()
        previous = self.current()
        serial = 1 if previous is None else int(previous.name.partition("-")[0]) + 1
        name = f"{serial:010}-{os.urandom(4).hex()}"
        draft = self.folder / (_DRAFT + name)
        draft.mkdir(parents=True)
        try:
            yield draft
            seal(draft)
            sync([*draft.rglob("*"), draft])
            draft.rename(self.folder / name)
            sync([self.folder, self.folder.parent])
        finally:
            self.delete_all_but_current()

    def withdraw(self) -> None:
        """Leave no snapshot. The caller must hold the project's build lock."""
        self.delete_all_but_current()
        if current := self.current():
            current.rename(self.folder / (_DRAFT + current.name))
            self.delete_all_but_current()

    def _names(self) -> list[str]:
        try:
            return os.listdir(self.folder)  # noqa: PTH208 (runs for every query, and Path objects are slow)
        except FileNotFoundError:
            return []

    def delete_all_but_current(self) -> None:
        current = self.current()
        for name in self._names():
            if _PUBLISHED.fullmatch(name.removeprefix(_DRAFT)) and self.folder / name != current:
                # Windows keeps files that a reader has open. The next build deletes them.
                shutil.rmtree(self.folder / name, ignore_errors=True)


def load_store(snapshot: Path, parts: Sequence[Part], prefixes: Mapping[str, str], like: Path | None = None) -> None:
    """Load N-Triples files into their graphs, and save the prefixes.

    The store of `like`, a snapshot made from sorted files of the same names, is patched if that is quicker. All the
    strings that it ever held then stay in the new store's files.
    """
    if not (like and _is_sound(like) and patch(like / _STORE, snapshot / _STORE, parts, like)):
        gc.collect()  # a build's findings are garbage by now, and the load needs their memory
        store = Store(snapshot / _STORE)
        bulk_load(store, parts)
        store.flush()
        del store  # the only way to close it
    write_prefixes(snapshot, prefixes)


def _is_sound(snapshot: Path) -> bool:
    """A patch would pass damage on, under a new seal."""
    try:
        check(snapshot, thoroughly=True)
    except DamagedSnapshot:
        return False
    return True


def write_prefixes(snapshot: Path, prefixes: Mapping[str, str]) -> None:
    (snapshot / _PREFIXES).write_text(json.dumps(dict(prefixes), indent=1), encoding="utf-8")


def open_store(snapshot: Path) -> Store:
    """The snapshot's store, read-only. It follows SERVICE: give it no query that a user wrote."""
    return Store.read_only(str(snapshot / _STORE))


def read_prefixes(snapshot: Path) -> dict[str, str]:
    """The prefixes that `load_store` saved."""
    return dict(json.loads((snapshot / _PREFIXES).read_bytes()))


def base_of(prefixes: Mapping[str, str]) -> str:
    """The IRI under which the graph with these prefixes mints its own."""
    return prefixes.get("concept", "https://example.org/").removesuffix("concept/")
