from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

import docx
import pytest

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading import archive

WORD = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def zipped(parts):
    buffer = BytesIO()
    with ZipFile(buffer, "w", ZIP_DEFLATED) as file:
        for name, content in parts.items():
            file.writestr(name, content)
    return buffer.getvalue()


def relation(kind, target):
    return f'<Relationships><Relationship Type="relationships/{kind}" Target="{target}"/></Relationships>'


def word(body, doctype=""):
    return zipped(
        {
            "_rels/.rels": relation("officeDocument", "/word/main.xml"),
            "word/main.xml": f"{doctype}<document {WORD}><body>{body}</body></document>",
            "word/_rels/main.xml.rels": relation("footnotes", "notes.xml"),
            "word/notes.xml": f"<footnotes {WORD}><footnote><p><r><t>A note.</t></r></p></footnote></footnotes>",
        }
    )


def book(encrypted="font.otf"):
    return zipped(
        {
            "META-INF/container.xml": '<container><rootfile full-path="b/book.opf"/></container>',
            "META-INF/encryption.xml": f'<encryption><CipherReference URI="{encrypted}"/></encryption>',
            "b/book.opf": '<package><item id="a" href="a.xhtml" media-type="application/xhtml+xml"/>'
            '<item id="z" href="z%201.xhtml" media-type="application/xhtml+xml"/>'
            '<itemref idref="z"/><itemref idref="a"/></package>',
            "b/a.xhtml": '<html><head><title/></head><script src="a.js"/><body><p><a id="x"/>Sec'
            '<span epub:type="pagebreak">23</span><![CDATA[ond]]>.<a epub:type="noteref">1</a></p></body></html>',
            "b/z 1.xhtml": "<html><head><title>Book</title></head><body><h1>First</h1></body></html>",
        }
    )


def test_word_tables_stand_in_order_and_heads_are_left_out(read):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Confidential"
    document.add_heading("Wind")
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(0, 1)).text = "Parts"
    table.cell(1, 0).text, table.cell(1, 1).text = "Hub", "9 t"
    document.add_paragraph("It\tturns.")
    document.save(buffer := BytesIO())
    assert read("a.docx", buffer.getvalue()) == [
        "Wind",
        "Parts",
        "Hub",
        "9 t",
        "It turns.",
    ]


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (
            "<p><r><t>It is </t></r><del><r><delText>slow</delText></r></del><ins><r><t>fast</t></r></ins></p>",
            "It is fast",
        ),
        ("<p><moveFrom><r><t>Hub</t></r></moveFrom><moveTo><r><t>Hub</t></r></moveTo></p>", "Hub"),
        ("<p><pPr><rPr><del/></rPr></pPr><r><t>Wind </t></r></p><p><r><t>farm</t></r></p>", "Wind farm"),
        ("<sdt><p><r><t>long</t><noBreakHyphen/><t>term</t><instrText>REF</instrText></r></p></sdt>", "long-term"),
        ("<p><r><rPr><vanish/></rPr><t>Hidden</t></r><r><t>Seen</t></r></p>", "Seen"),
        ("<p><r><t>Out</t><txbxContent><p><r><t>Box</t></r></p></txbxContent><t>side</t></r></p>", "Outside|Box"),
    ],
    ids=range(6),
)
def test_word_reads_as_if_changes_were_accepted(read, body, expected):
    assert read("a.docx", word(body)) == [*expected.split("|"), "A note."]


def test_an_entity_opens_no_file(read, tmp_path):
    (tmp_path / "other.txt").write_text("Private")
    doctype = f'<!DOCTYPE document [<!ENTITY other SYSTEM "{(tmp_path / "other.txt").as_uri()}">]>'
    assert read("a.docx", word("<p><r><t>Wind&other; farm</t></r></p>", doctype)) == ["Wind farm", "A note."]


def test_a_book_is_read_in_the_order_of_its_spine(read):
    assert read("a.epub", book()) == ["First", "Second."]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.docx", word("<p/>")[:-40], "truncated"),
        ("a.docx", word("<p>"), "damaged"),
        ("a.docx", book(), "not a Word document"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(500), "encrypted"),
        ("a.epub", word("<p/>"), "not an EPUB"),
        ("a.epub", book(encrypted="b/a.xhtml"), "encrypted"),
    ],
    ids=range(6),
)
def test_unusable_archives(read, name, content, cause):
    with pytest.raises(DocumentError, match=cause):
        read(name, content)


def test_unpacking_is_limited(read, monkeypatch):
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(DocumentError, match="unpacks to more than"):
        read("a.docx", word("<p/>" * 10_000))
