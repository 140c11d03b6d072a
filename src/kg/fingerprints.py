"""Hashes that name stored things, and tell when the code or models that made them have changed."""

import hashlib
from functools import cache
from pathlib import Path

import ontoloom

_PACKAGE = Path(ontoloom.__file__).parent
_LARGEST_FILE_READ = 1_000_000  # the models' weights are told apart by their size


def digest(*parts: str | bytes) -> str:
    hashed = hashlib.blake2b(digest_size=16)
    for part in parts:
        hashed.update(part if isinstance(part, bytes) else part.encode(errors="surrogatepass"))
        hashed.update(b"\0")
    return hashed.hexdigest()


@cache
def of_code(*patterns: str) -> str:
    """Of the package's files that match. No one has to remember to raise a version number."""
    paths = sorted(path for pattern in patterns for path in _PACKAGE.glob(pattern))
    sizes = [path.stat().st_size for path in paths]
    return digest(
        *(
            str(size) if size > _LARGEST_FILE_READ else path.read_bytes()
            for path, size in zip(paths, sizes, strict=True)
        )
    )
