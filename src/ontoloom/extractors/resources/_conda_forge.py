"""conda-forge's packages, read through py-rattler: no conda needed, and nothing is installed."""

import asyncio
from collections.abc import Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace

from rattler import Client, Gateway, RepoDataRecord
from rattler.exceptions import GatewayError
from rattler.package_streaming import PackageArchive, download_to_writer

from ontoloom.extractors.resources._cache import BrokenDownload, FetchError, sha256, stage
from ontoloom.extractors.resources._catalogue import MEGABYTE, CondaPackage, Resource
from ontoloom.progress import Progress

CHANNEL = "conda-forge"
PATIENCE_SECONDS = 120  # long enough for the channel's whole index, where a mirror has no sharded one


def download_and_unpack(
    package: CondaPackage, resources: list[Resource], stage_folder: Path, progress: Progress
) -> None:
    async def steps() -> None:
        record = await _look_up(package, stage_folder / "index")
        archive = stage_folder / record.file_name
        size = f" ({record.size / MEGABYTE:.0f} MB)" if record.size else ""
        with progress.task(f"Downloading {package.name}{size}", record.size) as advance:
            await _download(record.url, archive, advance)
        if record.sha256 is None or sha256(archive) != record.sha256.hex():
            raise BrokenDownload(f"{archive.name} does not match its checksum")
        with progress.task(f"Unpacking {package.name}", package.file_count) as advance:
            async for entry in (await PackageArchive.from_path(archive)).stream("pkg"):
                targets = stage(resources, entry.name.removeprefix(package.root), stage_folder) if entry.is_file else []
                contents = await entry.read() if targets else b""
                for target in targets:
                    target.write_bytes(contents)
                advance(1)

    try:
        _run(steps())
    except TimeoutError as error:
        raise FetchError(f"no answer for {PATIENCE_SECONDS} seconds") from error


async def _look_up(package: CondaPackage, index_cache: Path) -> RepoDataRecord:
    spec = f"{package.name} =={package.version}"
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            found = await Gateway(index_cache).query([CHANNEL], [package.subdir], [spec], recursive=False)
    except GatewayError as error:
        raise FetchError(f"could not read the channel's index ({_first_line(error)})") from error
    builds = [record for records in found for record in records]
    if not builds:
        raise FetchError(f"the channel has no {package.name} {package.version}")
    return max(builds, key=lambda record: record.build_number)


async def _download(url: str, archive: Path, advance: Callable[[int], None]) -> None:
    """Give up on silence, not on slowness: the client's own timeout would cut a long download short."""
    with archive.open("wb") as file:
        download = asyncio.ensure_future(
            download_to_writer(Client(), url, SimpleNamespace(write=lambda chunk: advance(file.write(chunk))))
        )
        written = -1
        while not download.done():
            if written == (written := file.tell()):
                download.cancel()
                raise BrokenDownload(f"no answer for {PATIENCE_SECONDS} seconds")
            await asyncio.wait([download], timeout=PATIENCE_SECONDS)
    if error := download.exception():
        raise BrokenDownload(f"the download of {archive.name} failed ({_first_line(error)})") from error


def _first_line(error: BaseException) -> str:
    return str(error).partition("\n")[0]


def _run(coroutine: Coroutine[None, None, None]) -> None:
    """`asyncio.run`, even in a notebook, whose own event loop is running."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        pass
    else:
        with ThreadPoolExecutor(1) as thread:
            return thread.submit(asyncio.run, coroutine).result()
    return asyncio.run(coroutine)
