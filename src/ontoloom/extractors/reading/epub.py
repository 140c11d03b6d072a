"""E-books: the chapters, in the order of the spine."""

import posixpath
import re
from html import escape
from urllib.parse import unquote

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.archive import Archive
from ontoloom.extractors.reading.markup import parse_html, text_blocks
from ontoloom.extractors.reading.plain import decode_text

_ENCRYPTION = "META-INF/encryption.xml"
_CDATA = re.compile(r"<!\[CDATA\[(.*?)(?:]]>|\Z)", re.DOTALL)  # text in XHTML, but a comment to an HTML parser


def read(data: bytes) -> list[str]:
    """The text of each heading, paragraph, list item and table cell."""
    archive = Archive(data, "an EPUB book")
    chapters = _chapters(archive)
    if _ENCRYPTION in archive:
        # Books that are free to read list their fonts here.
        encrypted = {unquote(part.get("URI", "")) for part in archive.xml(_ENCRYPTION).iter("{*}CipherReference")}
        if encrypted.intersection(chapters):
            raise DocumentError("The book is encrypted (DRM). Use a copy that is not.")
    pages = (_CDATA.sub(lambda text: escape(text[1]), decode_text(archive.read(name))) for name in chapters)
    return [block for page in pages for block in text_blocks(parse_html(page))]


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
