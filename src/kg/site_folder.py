"""A folder that a site is published into, beside other people's files, which are never overwritten or deleted."""

import hashlib
import json
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from kg.files import replacing
from ontoloom.errors import OntoloomError

MANIFEST = ".ontoloom-site.json"


class SiteFolder:
    """A file is ours if the manifest lists it with its digest. One that someone has edited is theirs."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._ours = self._read_manifest()

    def tells_case_apart(self) -> bool:
        self._path.mkdir(parents=True, exist_ok=True)
        with tempfile.NamedTemporaryFile(prefix=".probe-", dir=self._path) as probe:
            return not (self._path / Path(probe.name).name.upper()).exists()

    def update(self, files: Iterable[tuple[str, bytes]]) -> tuple[int, int]:
        """Make these our only files, or change nothing if one is in the way. Returns how many there are and went."""
        with tempfile.TemporaryDirectory(prefix="ontoloom-") as scratch:
            new = {}
            for name, content in files:
                new[name] = _digest(content)
                Path(scratch, new[name]).write_bytes(content)
            present = {name: self._present(name) for name in sorted({*new, *self._ours})}
            foreign = [n for n, has in present.items() if has not in (None, new.get(n), *self._ours.get(n, ()))]
            if foreign:
                raise OntoloomError(
                    f"{self._path / foreign[0]}{f' (and {len(foreign) - 1:,} more)' if foreign[1:] else ''} was not "
                    "written by `kg publish`, or has been edited since. Nothing was changed. Move it away, or "
                    "publish to another folder."
                )
            # After a crash, a file may be in either state, and must still be known as ours.
            self._write_manifest({name: {has, new.get(name)} for name, has in present.items()})
            gone = [name for name in self._ours if name not in new]
            for name in gone:
                self._delete(name)
            for name, digest in new.items():
                if present[name] != digest:  # An untouched file keeps its date, so that uploads skip it.
                    with replacing(self._path / name) as file:
                        file.write(Path(scratch, digest).read_bytes())
        self._write_manifest({name: {digest} for name, digest in new.items()})
        return len(new), len(gone)

    def _present(self, name: str) -> str | None:
        """The digest of the file of this name; None if there is room for one; else a word that is no digest."""
        path = self._path / name
        if path.resolve() != path or path.is_dir():  # A link could lead anywhere.
            return "other"
        try:
            return _digest(path.read_bytes())
        except FileNotFoundError:
            return None
        except NotADirectoryError:
            return "other"

    def _delete(self, name: str) -> None:
        (self._path / name).unlink(missing_ok=True)
        with suppress(OSError):  # A folder that is not empty stays.
            for folder in Path(name).parents[:-1]:
                (self._path / folder).rmdir()

    def _read_manifest(self) -> dict[str, list[str]]:
        try:
            listed = json.loads((self._path / MANIFEST).read_bytes())
            files = {name: digests.split() for name, digests in listed.items()}
        except FileNotFoundError:
            return {}
        except (ValueError, AttributeError):
            files = None
        if files is None or any(Path(name).anchor or ".." in Path(name).parts or "\0" in name for name in files):
            raise OntoloomError(f"{self._path / MANIFEST} is damaged. Publish to an empty folder.")
        return files

    def _write_manifest(self, files: dict[str, set[str | None]]) -> None:
        listed = {name: " ".join(sorted(filter(None, digests))) for name, digests in files.items()}
        with replacing(self._path / MANIFEST) as file:
            file.write(json.dumps(listed, indent=0, sort_keys=True).encode())


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()
