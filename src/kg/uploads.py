"""Documents that came over HTTP. They are ordinary files in the project's `uploads/`, which is one of its sources."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from kg import fingerprints
from kg.files import write_lasting
from kg.settings import FILE_NAME as SETTINGS
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.extractors.reading import find_documents
from ontoloom.extractors.reading.formats import READERS
from ontoloom.syncing import sync

MAX_NAME_BYTES = 240

# A build reads no name that starts with a dot, and no upload may have one.
_OURS, _DRAFT, _PENDING, _COLUMNS = ".ontoloom", ".draft-", ".pending-", ".columns-"
_NOT_PORTABLE = re.compile(r"[\x00-\x1f\x7f\\\ud800-\udfff\ufffd\ufffe\uffff]" + r'|[<>:"|?*]' * (os.name == "nt"))
_WINDOWS_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d) *(\.|$)")


class Clash(OntoloomError):
    """The request does not fit what the project holds."""


def checked_name(name: str) -> str:
    """A relative path, with forward slashes, to a type of file that is read."""
    name = unicodedata.normalize("NFC", name)
    if _NOT_PORTABLE.search(name) or len(name.encode()) > MAX_NAME_BYTES:
        raise UsageError(f"The name is over {MAX_NAME_BYTES} bytes, or has a character that files cannot. Rename it.")
    for part in name.split("/"):
        is_device = os.name == "nt" and _WINDOWS_DEVICE.match(part)
        if not part or part.startswith((".", "~$")) or part.lower() == SETTINGS or is_device:
            raise UsageError("No part of the name may be empty, reserved, or start with a dot or ~$. Rename it.")
    if PurePosixPath(name).suffix.lower() not in READERS:
        raise UsageError(f"This type of file is not supported. Save it as one of: {', '.join(READERS)}.")
    return name


def _columns_file(upload: Path) -> Path:
    return upload.with_name(f"{_COLUMNS}{fingerprints.digest(upload.name)}")


class Uploads:
    def __init__(self, project: Path) -> None:
        self.folder = project / "uploads"

    @property
    def exist(self) -> bool:
        """A folder that the user made under this name is theirs, and is never written to."""
        return (self.folder / _OURS).is_file() and not self.folder.is_symlink()

    def holds(self, path: str | Path) -> bool:
        return self.exist and Path(path).is_relative_to(self.folder)

    def files(self) -> list[Path]:
        return find_documents(self.folder) if self.exist else []

    def name_of(self, path: Path) -> str:
        return unicodedata.normalize("NFC", path.relative_to(self.folder).as_posix())

    def path_of(self, name: str) -> Path:
        path = self.folder / checked_name(name)
        if path.resolve() != path or path.is_dir() or any(parent.is_file() for parent in path.parents):
            raise Clash("A folder, a link or another file is in the way of this name. Rename the file.")
        return path

    @contextmanager
    def draft(self) -> Iterator[BinaryIO]:
        """A file to fill, which is deleted unless it is `accept`ed."""
        if not self.exist:
            if self.folder.is_symlink() or (self.folder.exists() and any(self.folder.iterdir())):
                raise Clash("The project has a folder `uploads` that Ontoloom did not make. Rename that folder.")
            self.folder.mkdir(parents=True, exist_ok=True)
            self.note_place()
        path = self.folder / f"{_DRAFT}{os.urandom(8).hex()}"
        try:
            with path.open("xb") as file:
                yield file
        finally:
            path.unlink(missing_ok=True)

    def accept(self, draft: BinaryIO, path: Path, text_columns: Sequence[str] | None = None) -> None:
        """With no `text_columns`, those of the file that it replaces hold."""
        draft.flush()
        os.fsync(draft.fileno())
        draft.close()
        path.parent.mkdir(parents=True, exist_ok=True)
        if text_columns is not None:
            write_lasting(_columns_file(path), "\n".join(" ".join(name.split()) for name in text_columns).encode())
        Path(draft.name).replace(path)
        self._note_change(path)
        sync([parent for parent in path.parents if parent.is_relative_to(self.folder.parent)])

    def text_columns(self, path: str) -> tuple[str, ...]:
        """Those that came with an upload. They lie beside it, as only a build may write the settings."""
        with suppress(FileNotFoundError):
            return tuple(_columns_file(Path(path)).read_text("utf-8").splitlines()) if self.holds(path) else ()
        return ()

    def delete(self, path: Path) -> None:
        self.discard(path)
        self._note_change(path)

    def refuse_removing_rows(self, tables: Iterable[str]) -> None:
        """An upload is kept as it was sent, so a removed row's text would stay in the project."""
        if path := min(filter(self.holds, tables), default=None):
            raise Clash(
                f"{self.name_of(Path(path))} was uploaded, and the project keeps the whole file. "
                "Upload it again without that row, or delete the file."
            )

    def discard(self, path: Path) -> None:
        """Delete the file, and the folders that held nothing else."""
        if path.parent.resolve() == path.parent:  # Beyond a link, the files are someone else's.
            path.unlink(missing_ok=True)
            _columns_file(path).unlink(missing_ok=True)
            with suppress(OSError):
                for parent in path.relative_to(self.folder).parents[:-1]:
                    (self.folder / parent).rmdir()

    def clear_drafts(self) -> None:
        for path in self.folder.glob(f"{_DRAFT}*") if self.exist else ():
            path.unlink(missing_ok=True)

    def pending(self) -> dict[Path, str]:
        """The notes of changes that no build has taken up, each with its document's name. They outlast the server."""
        notes = {}
        for note in self.folder.glob(f"{_PENDING}*") if self.exist else ():
            with suppress(FileNotFoundError):
                notes[note] = note.read_text(encoding="utf-8")
        return notes

    def former_place(self) -> str | None:
        """Where the folder was at the last build, if the project has been moved or copied since."""
        place = os.fsdecode((self.folder / _OURS).read_bytes()) if self.exist else ""
        return None if place in ("", str(self.folder)) else place

    def note_place(self) -> None:
        write_lasting(self.folder / _OURS, os.fsencode(self.folder))

    def _note_change(self, path: Path) -> None:
        (self.folder / f"{_PENDING}{os.urandom(8).hex()}").write_text(self.name_of(path), encoding="utf-8")
