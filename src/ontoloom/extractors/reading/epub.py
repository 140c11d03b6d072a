"""E-books: the chapters, in the order of the spine."""

import posixpath
from urllib.parse import unquote

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.archive import Archive
from ontoloom.extractors.reading.markup import parse_html, text_blocks
from ontoloom.extractors.reading.plain import decode_text

_ENCRYPTION = "META-INF/encryption.xml"


def read(data: bytes) -> list[str]:
    """The text of each heading, paragraph, list item and table cell."""
    archive = Archive(data, "an EPUB book")
    chapters = _chapters(archive)
    if _ENCRYPTION in archive:
        # Books that are free to read list their fonts here.
        encrypted = {unquote(part.get("URI", "")) for part in archive.xml(_ENCRYPTION).iter("{*}CipherReference")}
        if encrypted.intersection(chapters):
            raise DocumentError("The book is encrypted (DRM). Use a copy that is not.")
    return [block for name in chapters for block in text_blocks(parse_html(decode_text(archive.read(name))))]


def _chapters(archive: Archive) -> list[str]:
    root_file = archive.xml("META-INF/container.xml").find(".//{*}rootfile")
    if root_file is None:
        raise archive.damaged
    name = root_file.get("full-path", "")
    package = archive.xml(name)
    pages = {
        item.get("id"): posixpath.normpath(posixpath.join(posixpath.dirname(name), unquote(item.get("href", ""))))
        for item in package.iter("{*}item")
        if "html" in item.get("media-type", "")
    }
    return [pages[key] for entry in package.iter("{*}itemref") if (key := entry.get("idref")) in pages]
