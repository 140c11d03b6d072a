"""Zip archives: the makers' own downloads (a wheel is one), and those that NLTK has left on disk."""

import zipfile
import zlib
from pathlib import Path

from ontoloom.extractors.resources._cache import BrokenDownload, FetchError, stage
from ontoloom.extractors.resources._catalogue import Resource
from ontoloom.progress import Progress

PATIENCE_SECONDS = 30


def download_and_unpack(url: str, resources: list[Resource], stage_folder: Path, progress: Progress) -> None:
    import requests  # slow to import, and most runs fetch nothing

    archive = stage_folder / url.rpartition("/")[2]
    try:
        with requests.get(url, stream=True, timeout=PATIENCE_SECONDS) as response, archive.open("wb") as file:
            response.raise_for_status()
            size = int(response.headers.get("Content-Length", 0)) or None
            with progress.task(f"Downloading {archive.name}", size) as advance:
                for chunk in response.iter_content(1 << 16):
                    advance(file.write(chunk))
    except requests.HTTPError as error:
        failure = BrokenDownload if response.status_code >= 500 else FetchError
        raise failure(f"{url} answered with status {response.status_code}") from error
    except requests.exceptions.ChunkedEncodingError as error:
        raise BrokenDownload(f"the download of {url} broke off") from error
    except requests.RequestException as error:
        failure = BrokenDownload if archive.exists() else FetchError  # it went silent halfway
        raise failure(f"could not reach {url} ({type(error).__name__})") from error
    try:
        unpack(archive, resources, stage_folder, progress)
    except FetchError as error:
        raise BrokenDownload(error) from error


def unpack(archive: Path, resources: list[Resource], stage_folder: Path, progress: Progress) -> None:
    try:
        with zipfile.ZipFile(archive) as contents:
            members = [member for member in contents.infolist() if not member.is_dir()]
            with progress.task(f"Unpacking {archive.name}", len(members)) as advance:
                for member in members:
                    for target in stage(resources, member.filename, stage_folder):
                        target.write_bytes(contents.read(member))
                    advance(1)
    except (zipfile.BadZipFile, zlib.error, EOFError) as error:
        raise FetchError(f"{archive.name} is damaged ({error})") from error
