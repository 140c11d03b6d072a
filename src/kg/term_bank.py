"""The term bank, for spreadsheets (CSV) and for terminology tools (TBX, ISO 30042:2008)."""

import io
from collections.abc import Sequence
from typing import BinaryIO
from xml.etree.ElementTree import Element, ElementTree, SubElement, indent

from kg.records import TermRecord
from kg.tables import write_delimited

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_TBX_PROLOGUE = b'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">\n'


def write_csv(terms: Sequence[TermRecord], output: BinaryIO) -> None:
    header = ("id", "term", "frequency", "head", "variants", "kind", "language", "score", "definition")
    rows = [
        (t.iri, t.term, t.frequency, t.head, _variants(t), t.kind, t.language, t.score, t.definition) for t in terms
    ]
    write_delimited(table := io.StringIO(), [header, *rows], ",")
    text = table.getvalue()
    output.write(text.encode("ascii" if text.isascii() else "utf-8-sig"))  # Excel needs the mark to read UTF-8


def write_tbx(terms: Sequence[TermRecord], title: str, output: BinaryIO) -> None:
    root = Element("martif", {"type": "TBX", _LANGUAGE: "en"})
    header = SubElement(root, "martifHeader")
    description = SubElement(header, "fileDesc")
    SubElement(SubElement(description, "titleStmt"), "title").text = title
    SubElement(SubElement(description, "sourceDesc"), "p").text = "Extracted by Ontoloom"
    SubElement(SubElement(header, "encodingDesc"), "p", type="XCSURI").text = "TBXXCSV02.xcs"
    body = SubElement(SubElement(root, "text"), "body")
    by_iri: dict[str, list[TermRecord]] = {}
    for term in terms:
        by_iri.setdefault(term.iri, []).append(term)
    for iri, synonyms in by_iri.items():
        entry = SubElement(
            body, "termEntry", id="-".join(iri.rsplit("/", 2)[-2:]).rpartition("#")[2].rpartition(":")[2]
        )
        SubElement(entry, "xref", type="externalCrossReference", target=iri).text = iri
        for language in dict.fromkeys(term.language for term in synonyms):
            _add_language(entry, [term for term in synonyms if term.language == language])
    indent(root)
    output.write(_TBX_PROLOGUE)
    ElementTree(root).write(output, encoding="utf-8", xml_declaration=False)


def _add_language(entry: Element, terms: list[TermRecord]) -> None:
    language = SubElement(entry, "langSet", {_LANGUAGE: terms[0].language})
    if terms[0].definition:
        SubElement(language, "descrip", type="definition").text = terms[0].definition
    for term in terms:
        group = _add_term(language, term.term, "entryTerm")
        SubElement(group, "termNote", type="partOfSpeech").text = "properNoun" if term.kind == "name" else "noun"
        SubElement(group, "note").text = f"frequency: {term.frequency}; head: {term.head}; score: {term.score}"
        for variant in _variants(term):
            is_acronym = variant.isupper() and len(variant) < len(term.term) / 2
            _add_term(language, variant, "acronym" if is_acronym else "variant")


def _add_term(language: Element, text: str, kind: str) -> Element:
    group = SubElement(language, "tig")
    SubElement(group, "term").text = text
    SubElement(group, "termNote", type="termType").text = kind
    return group


def _variants(term: TermRecord) -> list[str]:
    """The other forms, less those that differ from one another by letter case alone."""
    forms: dict[str, str] = {}
    for form in (term.term, *term.forms):
        forms.setdefault(form.casefold(), form)
    return list(forms.values())[1:]
