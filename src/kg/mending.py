"""Recovery from damage and from kills. With a second list of its documents, a project can lose any snapshot."""

from contextlib import suppress
from pathlib import Path

from kg import curation_files, extended_file, sense_methods, settings
from kg.files import delete_drafts, write_lasting
from kg.folder import DOCUMENTS, Folder
from kg.library import Library
from ontoloom.errors import OntoloomError
from ontoloom.progress import Progress
from ontoloom.sparql.seals import DamagedSnapshot, check

_UNREADABLE = (FileNotFoundError, ValueError, KeyError, TypeError, DamagedSnapshot)


def last_library(folder: Folder) -> Library | None:
    """That of the last build, even if its snapshot is damaged or gone. None before the first."""
    found = _sound_list(folder)
    return found and found[1]


def withdraw_if_damaged(folder: Folder, progress: Progress) -> None:
    """So that the next snapshot takes nothing from a damaged one. The caller holds the project's lock."""
    if not (snapshot := folder.snapshots.current()):
        return
    try:
        check(snapshot)
    except DamagedSnapshot:
        progress.note("The stored graph is damaged, or from another version. It is made again from the texts.")
        if found := _sound_list(folder):
            _copy_list(found[0], folder)
        folder.snapshots.withdraw()


def tidy(folder: Folder) -> None:
    """Copy the published list of documents, and delete what a killed command left. The caller holds the lock."""
    folder.read(lambda snapshot: _copy_list(snapshot, folder))
    folder.snapshots.delete_all_but_current()
    lasting = (
        settings.FILE_NAME,
        curation_files.DECISIONS,
        curation_files.AXIOMS,
        extended_file.COPY,
        sense_methods.COPY,
    )
    for path in (*(folder.path / name for name in lasting), folder.texts / DOCUMENTS):
        delete_drafts(path)


def _copy_list(place: Path, folder: Folder) -> None:
    write_lasting(folder.texts / DOCUMENTS, (place / DOCUMENTS).read_bytes())


def _sound_list(folder: Folder) -> tuple[Path, Library] | None:
    snapshot, copy = folder.snapshots.current(), folder.texts / DOCUMENTS
    if snapshot:
        with suppress(*_UNREADABLE):
            check(snapshot, only=DOCUMENTS, thoroughly=True)
            return snapshot, Library.load(snapshot)
    elif not copy.exists():
        return None
    for place in filter(None, (folder.texts, snapshot)):  # the snapshot's seal may be what is damaged
        with suppress(*_UNREADABLE):
            return place, Library.load(place)
    if folder.snapshots.current() != snapshot:
        return _sound_list(folder)
    raise OntoloomError(
        f"The project's list of documents, {copy}, is damaged, and no snapshot has a sound one. Restore it from a "
        f"backup. Or delete it and {folder.snapshots.folder}, and `kg build` reads the sources afresh: documents whose "
        "files are gone are then lost, and removed ones come back."
    )
