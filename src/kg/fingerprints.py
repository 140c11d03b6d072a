"""Hashes that name stored things, and tell when the code or models that made them have changed."""

import hashlib
from functools import cache
from pathlib import Path

import ontoloom

_PACKAGE = Path(ontoloom.__file__).parent
_LARGEST_FILE_READ = 1_000_000
_SAMPLES, _SAMPLE_BYTES = 32, 256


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
    return digest(*map(_telling_bytes, paths))


def _telling_bytes(path: Path) -> bytes:
    """Training changes a model's weights throughout, so its size and a few stretches tell it from another."""
    if (size := path.stat().st_size) <= _LARGEST_FILE_READ:
        return path.read_bytes()
    samples = [str(size).encode()]
    with path.open("rb", buffering=0) as file:
        for start in range(0, size, size // _SAMPLES):
            file.seek(start)
            samples.append(file.read(_SAMPLE_BYTES))
    return b"".join(samples)
