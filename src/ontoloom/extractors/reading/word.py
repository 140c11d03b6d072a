"""Word documents, as they read once all tracked changes are accepted.

The XML is walked directly, as python-docx's paragraphs leave out insertions, content controls and text boxes.
"""

import posixpath
from collections.abc import Iterator

from lxml import etree

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.archive import Archive

_COMPOUND_FILE = b"\xd0\xcf\x11\xe0"  # the container of both encrypted documents and the old .doc format
_CHARACTERS = {"tab": " ", "ptab": " ", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
# Deleted and moved-away text, a drawing's copy for older programs, phonetic guides and display equations.
_UNREAD = ("{*}del", "{*}moveFrom", "{*}Fallback", "{*}rt", "{*}oMathPara")


def read(data: bytes) -> list[str]:
    """The body's paragraphs and table cells in order, then the footnotes and endnotes."""
    if data.startswith(_COMPOUND_FILE):
        raise DocumentError("The file is encrypted, or in the old .doc format. Save it as .docx with no password.")
    archive = Archive(data, "a Word document")
    bodies = _related(archive, "", "officeDocument")
    if not bodies or _name(body := archive.xml(bodies[0])) != "document":
        raise archive.damaged
    notes = [archive.xml(name) for name in _related(archive, bodies[0], "footnotes", "endnotes")]
    return [text for part in (body, *notes) for paragraph in _paragraphs(part) if (text := paragraph.strip())]


def _related(archive: Archive, source: str, *kinds: str) -> list[str]:
    """The names of the parts that `source` refers to in one of these ways."""
    folder, name = posixpath.split(source)
    index = posixpath.join(folder, "_rels", f"{name}.rels")
    return [
        posixpath.normpath(posixpath.join(folder, relation.get("Target", ""))).lstrip("/")
        for relation in (archive.xml(index).iter("{*}Relationship") if index in archive else ())
        if posixpath.basename(relation.get("Type", "")) in kinds
    ]


def _paragraphs(part: etree._Element) -> Iterator[str]:
    # A paragraph whose closing mark is deleted runs on into the next.
    run_on = set(_owners(part, "{*}p", ".//{*}pPr/{*}rPr/{*}del"))
    for row in _owners(part, "{*}tr", ".//{*}trPr/{*}del"):
        row.clear()
    for mark in part.findall(".//{*}r/{*}rPr/{*}vanish"):
        if _value(mark) not in ("0", "false", "off"):
            next(mark.iterancestors("{*}r")).clear()
    for style in part.findall(".//{*}p/{*}pPr/{*}pStyle"):
        if _value(style).rstrip("123456789").upper() == "TOC":
            next(style.iterancestors("{*}p")).clear()
    etree.strip_elements(part, *_UNREAD, "{*}pPr", etree.Entity, with_tail=False)

    texts: dict[etree._Element, list[str]] = {paragraph: [] for paragraph in part.iter("{*}p")}
    for node in part.iter("{*}t", *(f"{{*}}{name}" for name in _CHARACTERS)):
        # The nearest paragraph, as those of a text box lie inside the one that it is anchored to.
        if (paragraph := next(node.iterancestors("{*}p"), None)) is not None:
            texts[paragraph].append(_CHARACTERS.get(_name(node), node.text or ""))
    pieces: list[str] = []
    for paragraph, text in texts.items():
        pieces += text
        if paragraph not in run_on:
            yield "".join(pieces)
            pieces = []
    yield "".join(pieces)


def _owners(part: etree._Element, tag: str, mark_path: str) -> list[etree._Element]:
    return [owner for mark in part.findall(mark_path) if (owner := next(mark.iterancestors(tag), None)) is not None]


def _name(element: etree._Element) -> str:
    """The tag without its namespace, which differs between Strict and Transitional documents."""
    return str(element.tag).rpartition("}")[2]


def _value(element: etree._Element) -> str:
    return str(element.get(element.tag.removesuffix(_name(element)) + "val", ""))
