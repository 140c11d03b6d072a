"""The user's cache. A resource is gathered in a staging folder, checked, and published by one rename."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from ontoloom.extractors.resources._catalogue import Resource
from ontoloom.locking import sole_writer
from ontoloom.progress import Progress
from ontoloom.syncing import sync


class FetchError(Exception):
    """One source failed; the next may not."""


class BrokenDownload(FetchError):
    """The same source may do better at once."""


def cache_directory() -> Path:
    override = os.environ.get("ONTOLOOM_CACHE")
    return Path(override).expanduser().absolute() if override else platformdirs.user_cache_path("ontoloom", False)


def is_complete(resource: Resource, folder: Path) -> bool:
    return folder.is_dir() and all((folder / file).is_file() for file in resource.files)


def find_cached(resource: Resource) -> Path | None:
    folder = cache_directory() / resource.cache_folder
    return folder if is_complete(resource, folder) else None


def sha256(file: Path) -> str:
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def checksum(resource: Resource, folder: Path) -> str:
    """The SHA-256 of what `sha256sum` prints for the kept files, in order: the same from any kind of archive."""
    files = sorted(path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file())
    listing = "".join(f"{sha256(folder / file)}  {file}\n" for file in files if resource.keeps(file))
    return hashlib.sha256(listing.encode()).hexdigest()


@contextmanager
def locked(progress: Progress) -> Iterator[None]:
    """Hold the sole right to write to the cache. Readers need no lock."""
    cache_directory().mkdir(mode=0o755, parents=True, exist_ok=True)
    with sole_writer(cache_directory(), progress, "Waiting for another process that is fetching resources."):
        yield


@contextmanager
def staging() -> Iterator[Path]:
    """An empty folder on the cache's file system, for the holder of the lock."""
    folder = cache_directory() / ".staging"
    shutil.rmtree(folder, ignore_errors=True)  # a killed process leaves it behind
    folder.mkdir()
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def stage(resources: list[Resource], member: str, stage_folder: Path) -> list[Path]:
    """The places, with their folders made, where an archive's member belongs: none, for most."""
    targets = []
    for resource in resources:
        file = member.removeprefix(f"{resource.archive_folder}/")
        if file != member and resource.keeps(file):
            folder = stage_folder / resource.cache_folder
            target = folder / file
            # The checksum is known only afterwards, so the names cannot be trusted yet.
            if not target.resolve().is_relative_to(folder.resolve()):
                raise FetchError(f"the archive has a file outside its folder, {member}")
            target.parent.mkdir(parents=True, exist_ok=True)
            targets.append(target)
    return targets


def publish(resource: Resource, stage_folder: Path) -> None:
    staged = stage_folder / resource.cache_folder
    if not is_complete(resource, staged):
        raise FetchError("the archive does not hold it")
    if resource.checksum and checksum(resource, staged) != resource.checksum:
        raise FetchError("its files do not match their checksum")
    # NLTK refuses data that others may write to, whatever the user's umask.
    for path in (staged, *staged.rglob("*")):
        path.chmod(0o755 if path.is_dir() else 0o644)
    sync([staged, *staged.rglob("*")])  # or a power cut could leave it whole in name only
    for parent in reversed(Path(resource.cache_folder).parents):
        (cache_directory() / parent).mkdir(mode=0o755, exist_ok=True)
    published = cache_directory() / resource.cache_folder
    shutil.rmtree(published, ignore_errors=True)  # a copy that has lost files
    staged.rename(published)
