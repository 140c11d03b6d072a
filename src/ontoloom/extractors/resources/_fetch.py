"""Fills the cache: tries each source in turn, reads each archive once, and explains a failure."""

import os
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ontoloom.errors import ResourceError, UsageError
from ontoloom.extractors.resources import _cache, _zips
from ontoloom.extractors.resources._cache import BrokenDownload, FetchError, cache_directory, find_cached
from ontoloom.extractors.resources._catalogue import RESOURCES, CondaPackage, Resource
from ontoloom.extractors.resources._installed import find_zipped
from ontoloom.progress import Progress

PAUSES = (1, 4)
"""Seconds before each new try at a download that broke."""


@dataclass(frozen=True)
class Source:
    name: str
    archive_of: Callable[[Resource], object]  # None where this source lacks the resource
    unpack: Callable[[Any, list[Resource], Path, Progress], None]


def _from_conda_forge(package: CondaPackage, resources: list[Resource], folder: Path, progress: Progress) -> None:
    from ontoloom.extractors.resources import _conda_forge  # rattler is slow to import

    _conda_forge.download_and_unpack(package, resources, folder, progress)


ON_DISK = Source("NLTK's data directory", find_zipped, _zips.unpack)
REMOTE = (
    Source("upstream", lambda resource: resource.url, _zips.download_and_unpack),
    Source("conda-forge", lambda resource: resource.package, _from_conda_forge),
)


def fetch(resources: list[Resource], progress: Progress) -> None:
    """Put all of these in the cache, or raise `ResourceError`. What did arrive stays."""
    if not resources:
        return
    causes: dict[Resource, list[str]] = {resource: [] for resource in resources}
    sources = [source for source in _sources() if any(map(source.archive_of, resources))]
    if sources:
        try:
            with _cache.locked(progress):
                _try_sources(sources, causes, progress)
        except OSError as error:
            raise ResourceError(
                f"Could not put {', '.join(resource.name for resource in resources)} in {cache_directory()}: "
                f"{error.strerror or error}. Make room there, or set ONTOLOOM_CACHE to a folder that you can write to."
            ) from error
    if missing := _uncached(resources):
        raise ResourceError(_explain({resource: causes[resource] for resource in missing}))


def _is_offline() -> bool:
    return os.environ.get("ONTOLOOM_OFFLINE", "").lower() not in ("", "0", "false", "no")


def _sources() -> list[Source]:
    chosen = os.environ.get("ONTOLOOM_SOURCE")
    remote = [source for source in REMOTE if not chosen or source.name == chosen]
    if not remote:
        names = " or ".join(source.name for source in REMOTE)
        raise UsageError(f"ONTOLOOM_SOURCE is {chosen!r}. Set it to {names}, or unset it to try both.")
    return [ON_DISK] if _is_offline() else [ON_DISK, *remote]


def _uncached(resources: list[Resource]) -> list[Resource]:
    return [resource for resource in resources if not find_cached(resource)]


def _try_sources(sources: list[Source], causes: dict[Resource, list[str]], progress: Progress) -> None:
    wanted = _uncached(list(causes))  # another process may have fetched some while we waited for the lock
    _give_notice(wanted, progress)
    # The rest of the catalogue comes along if it is in the same archive, to spare a second download.
    candidates = list(dict.fromkeys([*wanted, *RESOURCES.values()]))
    for source in sources:
        for archive in dict.fromkeys(filter(None, map(source.archive_of, _uncached(wanted)))):
            held = [resource for resource in _uncached(candidates) if source.archive_of(resource) == archive]
            for resource, error in _take(source, archive, held, progress).items():
                if resource in causes:
                    causes[resource].append(f"{source.name}: {error}")
                    if source is not sources[-1]:
                        progress.note(f"{resource.name} did not come from {source.name}: {error}. Trying elsewhere.")


def _take(source: Source, archive: object, resources: list[Resource], progress: Progress) -> dict[Resource, FetchError]:
    failures = _take_once(source, archive, resources, progress)
    for pause in PAUSES:
        if broken := next((error for error in failures.values() if isinstance(error, BrokenDownload)), None):
            progress.note(f"{source.name}: {broken}. Trying again.")
            time.sleep(pause)
            failures = _take_once(source, archive, resources, progress)
    return failures


def _take_once(
    source: Source, archive: object, resources: list[Resource], progress: Progress
) -> dict[Resource, FetchError]:
    """Publish what one archive holds, and return the failures."""
    failures = {}
    with _cache.staging() as folder:
        try:
            source.unpack(archive, resources, folder, progress)
        except FetchError as error:
            return dict.fromkeys(resources, error)
        for resource in resources:
            try:
                _cache.publish(resource, folder)
            except FetchError as error:
                failures[resource] = error
    return failures


def _give_notice(resources: list[Resource], progress: Progress) -> None:
    for resource in resources:
        if resource.non_commercial:
            progress.note(f"{resource.name} is licensed under {resource.licence}: for non-commercial use only.")
        if resource.kind == "wordnet" and (ignored := os.environ.get("WNSEARCHDIR")):
            progress.note(f"WNSEARCHDIR ({ignored}) is not a whole WordNet 3.0 with Princeton's offsets: not using it.")
    if any(resource.kind == "corpus" for resource in resources):
        progress.note("Each NLTK corpus has its own terms, in its README. Some are for non-commercial use only.")


def _explain(causes: dict[Resource, list[str]]) -> str:
    lines = []
    for resource, failures in causes.items():
        forbidden = ["ONTOLOOM_OFFLINE forbids fetching it"] if _is_offline() else []
        reasons = [*failures, *forbidden] or ["the source that ONTOLOOM_SOURCE selects does not have it"]
        lines.append(f"{resource.name} ({resource.description}) is missing: {'; '.join(reasons)}.")
    languages = sorted({resource.language for resource in causes if resource.language})
    command = " ".join(["kg resources --fetch", *(f"--lang {language}" for language in languages)])
    retry = "try again" if all(resource.kind == "corpus" for resource in causes) else f"run `{command}`"
    lines.append(
        f"When online, {retry}{' with ONTOLOOM_OFFLINE unset' if _is_offline() else ''}, or copy the cache of a "
        f"machine that has done so to {cache_directory()}. ONTOLOOM_CACHE names another folder, and ONTOLOOM_SOURCE "
        "(upstream or conda-forge) selects a source."
    )
    return "\n".join(lines)
