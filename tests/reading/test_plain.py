import os
import random
import subprocess
import sys
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from lxml import etree

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading import clean_text, decode_text, formats, read_document

SENTENCES = [
    "The café’s “naïve” turbine costs €5 – or £4.\n",
    "La città è più pulita, perché la raccolta dei rifiuti funziona.\n",
    "Le cœur de l'éolienne tourne à Noël.\n",
    "più",
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("text", SENTENCES)
def test_every_encoding_gives_the_same_text(text, encoding):
    assert decode_text(text.encode(encoding)) == text


def test_a_clean_file_is_unchanged_so_offsets_index_it(tmp_path):
    text = "\n  Title\t \n\n\nx² ≤ ½\xa0m → 风 😀  \n"
    (tmp_path / "a.TXT").write_bytes(text.encode())
    assert read_document(tmp_path / "a.TXT") == text


@pytest.mark.parametrize(
    ("raw", "clean"),
    [
        ("a\r\nb\rc\x0cd", "a\nb\nc\nd"),
        ("ﬁlter eﬄuent", "filter effluent"),
        ("inciner\xadation inciner\xad\r\nation", "incineration incineration"),
        ("piu\u0300", "più"),
        ("wind\0turbine\x1bblade\ud800hub", "wind turbine blade hub"),
        ("\x1b[31mred\x1b[0m", "red"),
    ],
)
def test_cleaning(raw, clean):
    assert clean_text(raw) == clean


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("\r\n\0\x0c\xad\ud800\uffffﬁe\u0301")))
def test_clean_text_is_stable_and_fits_in_xml(raw):
    text = clean_text(raw)
    element = etree.Element("text")
    element.text = text
    assert (etree.fromstring(etree.tostring(element)).text or "") == text
    assert unicodedata.is_normalized("NFC", text)
    assert clean_text(text) == text


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.txt", b"", "empty"),
        ("a.txt", b" \n\n", "empty"),
        ("a.md", b"```\ncode\n```\n", "no text"),
        ("a.txt", random.Random(0).randbytes(2000), "binary"),
        ("a.txt", bytes(100), "binary"),
        ("a.xyz", b"text", "not supported"),
    ],
    ids=range(6),
)
def test_an_unusable_file_is_refused_with_the_cause(read, name, content, cause):
    with pytest.raises(DocumentError, match=cause):
        read(name, content)


def test_a_missing_file_a_pipe_and_a_huge_file_are_refused(tmp_path, read, monkeypatch):
    with pytest.raises(DocumentError, match="cannot be read"):
        read_document(tmp_path / "missing.txt")
    os.mkfifo(tmp_path / "pipe.txt")
    with pytest.raises(DocumentError, match="not an ordinary file"):
        read_document(tmp_path / "pipe.txt")
    monkeypatch.setattr(formats, "MAX_FILE_BYTES", 5)
    with pytest.raises(DocumentError, match="over the limit"):
        read("a.txt", "Six ch")


def test_importing_loads_no_format_library():
    code = "import sys, ontoloom.extractors.reading; print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert {"lxml", "pypdfium2", "trafilatura", "markdown_it", "py3langid", "wordfreq"}.isdisjoint(modules)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("L’éolienne a été installée près de la côte, où le vent souffle déjà très fort.", "mac_roman"),
        ("Die Größe der Rotorblätter bestimmt, wie viel Strom das Windrad für München erzeugt.", "cp850"),
        ("Le cœur de l'éolienne a coûté 5 € à la société, qui l'a mis en œuvre.", "iso8859_15"),
        ("Łódź and Gdańsk are cities in Poland. Wałęsa worked in one of them.", "cp1250"),
        ("The wind turbine has three blades.", "utf-16-le"),
    ],
)
def test_other_code_pages_of_the_latin_script_are_read(text, encoding):
    assert decode_text(text.encode(encoding)) == text


@pytest.mark.parametrize(
    ("text", "encoding"),
    [("Ветряная турбина вырабатывает электричество.", "cp1251"), ("風力発電は再生可能です。", "cp932")],
)
def test_the_code_page_of_another_script_is_named(text, encoding):
    with pytest.raises(DocumentError, match=encoding):
        decode_text(text.encode(encoding))


def test_a_few_control_characters_do_not_make_a_file_binary():
    assert decode_text(b"The rotor\0turns\x1bthe shaft.\x0cThe\x07gearbox drives the generator.").split() == [
        *["The", "rotor", "turns", "the", "shaft."],
        *["The", "gearbox", "drives", "the", "generator."],
    ]


def test_a_lone_surrogate_leaves_the_rest_of_utf_8_whole():
    assert (
        decode_text("The café \ud800 is naïve.".encode(errors="surrogatepass")).replace("\ufffd", "")
        == "The café  is naïve."
    )


def test_utf_8_with_a_stray_byte_is_refused_rather_than_garbled():
    with pytest.raises(DocumentError, match="line 2"):
        decode_text("La città è più bella.\n".encode() + "Perché?".encode("cp1252"))
