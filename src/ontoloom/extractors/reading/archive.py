"""The ZIP container of Word, EPUB and Excel files, read within a limit and following no reference."""

import zlib
from collections.abc import Iterator
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from lxml import etree

from ontoloom.errors import DocumentError

MAX_UNPACKED_BYTES = 100_000_000
MAX_TAGS = 8_000_000  # each takes over a hundred bytes in a tree

_ZIP_FAILURES = (BadZipFile, EOFError, KeyError, RuntimeError, ValueError, zlib.error)


def within_limit(markup: bytes) -> bytes:
    if markup.count(b"<") > MAX_TAGS:
        raise DocumentError(f"The mark-up is over the limit of {MAX_TAGS:,} tags. Split the document.")
    return markup


class Archive:
    """The parts of one document. `kind` names its format in messages."""

    def __init__(self, data: bytes, kind: str, limit: int | None = None) -> None:
        self.damaged = DocumentError(f"The file is truncated, damaged or not {kind}. Get a new copy, or save it again.")
        self._limit = self._allowance = limit or MAX_UNPACKED_BYTES
        try:
            self._zip = ZipFile(BytesIO(data))
        except _ZIP_FAILURES as error:
            raise self.damaged from error

    def __contains__(self, name: str) -> bool:
        return name in self._zip.namelist()

    def read(self, name: str) -> bytes:
        """One part, unpacked."""
        try:
            entry = self._zip.getinfo(name)
            if entry.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # zipfile unpacks the others without a bound
                raise self.damaged
            self._spend(entry.file_size)
            with self._zip.open(entry) as part:
                return part.read(entry.file_size)
        except _ZIP_FAILURES as error:
            raise self.damaged from error

    def parts(self, suffix: str) -> Iterator[bytes]:
        """For a file that a library will unpack: whether the parts are as large as they say shows on reading them."""
        entries = [entry for entry in self._zip.infolist() if entry.filename.lower().endswith(suffix)]
        if (size := sum(entry.file_size for entry in entries)) > self._allowance:
            self._spend(size)
        return (self.read(entry.filename) for entry in entries)

    def _spend(self, size: int) -> None:
        self._allowance -= size
        if self._allowance < 0:
            raise DocumentError(
                f"The text unpacks to more than the limit of {self._limit // 10**6} MB. Split the document."
            )

    def xml(self, name: str) -> etree._Element:
        """The root element of one part."""
        parser = etree.XMLParser(resolve_entities=False, load_dtd=False, no_network=True)
        try:
            return etree.fromstring(within_limit(self.read(name)), parser)
        except etree.XMLSyntaxError as error:
            if "depth" in error.msg:
                raise DocumentError("The mark-up is nested too deeply to read. Save the document as text.") from None
            raise self.damaged from error
