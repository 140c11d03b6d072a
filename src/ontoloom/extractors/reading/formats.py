"""One file to its text, by the reader that its suffix names."""

import stat
from importlib import import_module
from pathlib import Path

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.plain import clean_text

MAX_FILE_BYTES = 200_000_000

# Each module has `read(data: bytes) -> list[str]`, which gives the blocks of text in reading order.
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
}


def read_document(path: Path) -> str:
    """The clean text of a document. In formats other than plain text, a blank line follows each block.

    Raises `DocumentError` if the file cannot be read or holds no text at all.
    """
    reader = READERS.get(path.suffix.lower())
    if reader is None:
        raise DocumentError(f"This type of file is not supported. Save it as one of: {', '.join(READERS)}.")
    blocks = import_module(f"{__package__}.{reader}").read(file_content(path))
    text = clean_text("\n\n".join(blocks))
    if not text.strip():
        raise DocumentError("The document is empty: it holds no text. Remove it, or replace it with a full copy.")
    return text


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
        raise DocumentError("The file is empty. Remove it, or replace it with a full copy.")
    return data
