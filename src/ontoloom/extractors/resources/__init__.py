"""The spaCy models and wordnets that are not shipped: found where they are installed, or else fetched once."""

from collections.abc import Iterable
from pathlib import Path

from ontoloom.errors import UsageError
from ontoloom.extractors.resources._cache import cache_directory, find_cached
from ontoloom.extractors.resources._catalogue import CORPORA_FOLDER, RESOURCES, Resource, nltk_corpus
from ontoloom.extractors.resources._fetch import fetch
from ontoloom.extractors.resources._installed import find_installed
from ontoloom.progress import SILENT, Progress

__all__ = ["RESOURCES", "Resource", "cache_directory", "locate", "require", "require_all", "require_corpora"]


def locate(name: str) -> Path | None:
    """Where the resource is ready for use, if anywhere. Fetches nothing and writes nothing."""
    if name not in RESOURCES:
        raise UsageError(f"There is no resource named {name!r}. Choose from: {', '.join(RESOURCES)}.")
    resource = RESOURCES[name]
    folder = find_installed(resource) or find_cached(resource)
    return folder / resource.main_file if folder else None


def require(name: str, progress: Progress = SILENT) -> Path:
    """The resource's path, after fetching it if need be."""
    return require_all([name], progress)[name]


def require_all(names: Iterable[str], progress: Progress = SILENT) -> dict[str, Path]:
    """Each resource's path. An archive that holds several of the missing ones is read once."""
    located = {name: locate(name) for name in names}
    fetch([RESOURCES[name] for name, path in located.items() if path is None], progress)
    return {
        name: path or cache_directory() / RESOURCES[name].cache_folder / RESOURCES[name].main_file
        for name, path in located.items()
    }


def require_corpora(names: Iterable[str], progress: Progress = SILENT) -> Path:
    """The directory that holds these NLTK corpora, unzipped. Its parent can go on `nltk.data.path`."""
    corpora = [nltk_corpus(name) for name in dict.fromkeys(names)]
    fetch([corpus for corpus in corpora if not find_cached(corpus)], progress)
    return cache_directory() / CORPORA_FOLDER
