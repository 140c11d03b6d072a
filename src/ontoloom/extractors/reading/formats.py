"""One file to its text, by the reader that its suffix names."""

from importlib import import_module
from pathlib import Path

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.plain import clean_text

READERS = {".txt": "plain", ".text": "plain"}


def read_document(path: Path) -> str:
    """The text of a document."""
    if path.suffix.lower() not in READERS:
        raise DocumentError("This type of file is not supported. Save it as text.")
    try:
        data = path.read_bytes()
    except OSError as error:
        raise DocumentError(f"The file cannot be read: {error.strerror}.") from error
    return clean_text(import_module(f"{__package__}.{READERS[path.suffix.lower()]}").decode_text(data))
