"""Getting files onto the disk, so that a power cut cannot take them back."""

import errno
import os
from collections.abc import Collection
from pathlib import Path

_AT_ONCE = 32  # A file system commits the syncs that wait together in one write.


def sync(paths: Collection[Path]) -> None:
    """A file's name lasts only once its folder is synced too."""
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and queries do not need it

    with ThreadPoolExecutor(_AT_ONCE) as threads:
        list(threads.map(_sync, paths))


def _sync(path: Path) -> None:
    if os.name == "nt" and path.is_dir():
        return  # Windows cannot open a directory, and flushes only files that are open for writing.
    descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
    try:
        os.fsync(descriptor)
    except OSError as error:
        if error.errno != errno.EINVAL:  # which some network file systems give for a folder
            raise
    finally:
        os.close(descriptor)
