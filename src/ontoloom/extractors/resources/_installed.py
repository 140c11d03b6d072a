"""Copies that the user already has: spaCy packages, NLTK's data directories and `WNSEARCHDIR`."""

import hashlib
import os
import sys
from importlib import metadata
from pathlib import Path

from ontoloom.extractors.resources._cache import checksum, is_complete
from ontoloom.extractors.resources._catalogue import PARTS_OF_SPEECH, SPACY_SERIES, Resource

PRINCETON_LAYOUT = "1f141f7d18eb1daff409e9053a661a1e94a8256ef5db884425eaee55927932eb"


def find_installed(resource: Resource) -> Path | None:
    for folder in _candidates(resource):
        try:
            if is_complete(resource, folder) and _is_right_edition(resource, folder):
                return folder
        except OSError:
            continue  # someone else's copy, which we may not read
    return None


def find_zipped(resource: Resource) -> Path | None:
    """The zip that holds this wordnet, where NLTK's downloader has left it packed."""
    if resource.kind not in ("wordnet", "omw"):
        return None
    collection = resource.archive_folder.partition("/")[0]
    archives = (corpora / f"{collection}.zip" for corpora in nltk_corpora_directories())
    return next((archive for archive in archives if os.access(archive, os.R_OK)), None)


def nltk_corpora_directories() -> list[Path]:
    """The places on `nltk.data.path`, which we cannot ask: NLTK is not a dependency."""
    roots = [*os.environ.get("NLTK_DATA", "").split(os.pathsep), "~/nltk_data"]
    roots += [f"{sys.prefix}/{folder}nltk_data" for folder in ("", "share/", "lib/")]
    if sys.platform == "win32":
        roots += [f"{parent}/nltk_data" for parent in (os.environ.get("APPDATA", "C:"), "C:", "D:", "E:")]
    else:
        roots += [f"/usr/{folder}/nltk_data" for folder in ("share", "local/share", "lib", "local/lib")]
    return [Path(os.path.expanduser(root), "corpora") for root in roots if root]  # noqa: PTH111 (Path's raises with no home)


def wordnet_layout(folder: Path) -> str:
    """A digest of the length of every line in the data files, since a synset is known by its byte offset.

    It tells Princeton's 3.0 from 3.1, from a copy with CRLF line ends, and from Debian's `wordnet-base`, which is
    regenerated and has other offsets for 9,026 verb and 8,946 adjective synsets.
    """
    lengths = [[len(line) for line in (folder / f"data.{pos}").read_bytes().split(b"\n")] for pos in PARTS_OF_SPEECH]
    return hashlib.sha256(str(lengths).encode()).hexdigest()


def _candidates(resource: Resource) -> list[Path]:
    if resource.kind == "model":
        return [
            Path(str(package.locate_file(f"{resource.name}/{resource.name}-{package.version}")))
            for package in metadata.distributions(name=resource.name)
            if package.version.startswith(f"{SPACY_SERIES}.")
        ]
    folders = [corpora / resource.archive_folder for corpora in nltk_corpora_directories()]
    if resource.kind == "wordnet" and (search_directory := os.environ.get("WNSEARCHDIR")):
        folders.insert(0, Path(search_directory))
    return folders


def _is_right_edition(resource: Resource, folder: Path) -> bool:
    if resource.kind == "wordnet":
        return wordnet_layout(folder) == PRINCETON_LAYOUT
    return resource.kind == "model" or checksum(resource, folder) == resource.checksum
