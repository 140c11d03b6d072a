"""The small text files that users write: settings, decisions, lists and queries. Each is read within a limit."""

from pathlib import Path
from typing import BinaryIO

from ontoloom.errors import DocumentError

MAX_BYTES = 50_000_000
_HOLE = bytes(8)  # more zeros in a row than any encoding of text has


def content_of(file: BinaryIO) -> bytes:
    """It may be a pipe, whose size is not known."""
    data = file.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise DocumentError(f"The text is over the limit of {MAX_BYTES // 10**6} MB. Check that it is the right file.")
    return data


def text_of(file: BinaryIO) -> str:
    from ontoloom.extractors.reading import decode_text

    if _HOLE in (data := content_of(file)):
        raise DocumentError("The text holds a run of zero bytes, so it is damaged or is not plain text.")
    return decode_text(data)


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            return text_of(file)
    except OSError as error:
        raise DocumentError(f"{path} cannot be read: {error.strerror}.") from None
    except DocumentError as error:
        raise DocumentError(f"{path} cannot be read. {error}") from None
