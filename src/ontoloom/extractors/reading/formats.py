"""One file to its documents, by the reader that its suffix names."""

import stat
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.contents import Contents
from ontoloom.extractors.reading.parsed import text_of

MAX_FILE_BYTES = 200_000_000

TABLES = {
    **dict.fromkeys((".csv", ".tsv"), "delimited"),
    **dict.fromkeys((".xlsx", ".xlsm", ".xls", ".ods"), "workbook"),
    **dict.fromkeys((".jsonl", ".ndjson"), "json_lines"),
}
# Each module has `read(data) -> list[str]`, which gives the blocks of one text in reading order, or, if it can give
# several documents or lose a part, `contents(data, text_columns) -> Contents`.
READERS = {
    ".txt": "plain",
    ".text": "plain",
    ".md": "markdown",
    ".markdown": "markdown",
    ".html": "web_page",
    ".htm": "web_page",
    ".xhtml": "web_page",
    ".pdf": "pdf",
    ".docx": "word",
    ".epub": "epub",
    ".conllu": "conllu",
    **TABLES,
}


def read_file(path: Path, text_columns: Sequence[str] = ()) -> Contents:
    """The documents in a file. In formats other than plain text, a blank line follows each block.

    Raises `DocumentError` if the file cannot be read or holds no text at all.
    """
    name = READERS.get(path.suffix.lower())
    if name is None:
        raise DocumentError(f"This type of file is not supported. Save it as one of: {', '.join(READERS)}.")
    reader, data = import_module(f"{__package__}.{name}"), file_content(path)
    found = reader.contents(data, text_columns) if hasattr(reader, "contents") else Contents.whole(reader.read(data))
    if not found.parts:
        raise DocumentError(
            " ".join(found.losses)
            or "The document is empty: it holds no text. Delete the file, or replace it with a full copy."
        )
    return found


def read_document(path: Path, text_columns: Sequence[str] = ()) -> str:
    """All of a file's text. Raises `DocumentError` if any of it cannot be read."""
    found = read_file(path, text_columns)
    if found.losses:
        raise DocumentError(" ".join(found.losses))
    return text_of(found.joined())


def file_content(path: Path) -> bytes:
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise DocumentError("This is not an ordinary file. Save its text to a file first.")
        if status.st_size > MAX_FILE_BYTES:
            raise DocumentError(f"The file is over the limit of {MAX_FILE_BYTES // 10**6} MB. Split it into parts.")
        data = path.read_bytes()
    except OSError as error:
        raise DocumentError(f"The file cannot be read: {error.strerror}. Check its name and permissions.") from error
    if not data:
        raise DocumentError("The file is empty. Delete it, or replace it with a full copy.")
    return data
