"""The term bank, for spreadsheets (CSV, TSV) and for terminology tools (TBX, ISO 30042:2008)."""

import io
import re
from collections.abc import Collection, Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from kg.records import TermRecord
from kg.tables import write_delimited
from ontoloom.errors import OntoloomError
from ontoloom.ontology.exports import Metadata
from ontoloom.ontology.exports.lexicon import is_acronym
from ontoloom.ontology.exports.rdf_xml import NOT_IN_XML
from ontoloom.ontology.exports.triples import Triples, local_name
from ontoloom.ontology.statements import short_hash

_LANGUAGE = "{http://www.w3.org/XML/1998/namespace}lang"
_TBX_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE martif SYSTEM "TBXcoreStructV02.dtd">\n'


def as_delimited(terms: Sequence[TermRecord], delimiter: str) -> bytes:
    header = ("id", "term", "frequency", "head", "variants", "kind", "language", "score", "definition")
    rows = [
        (t.iri, t.term, t.frequency, t.head, _variants(t), t.kind, t.language, t.score, t.definition) for t in terms
    ]
    write_delimited(table := io.StringIO(), [header, *rows], delimiter)
    text = table.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read UTF-8


def as_tbx(terms: Sequence[TermRecord], graph: Triples, metadata: Metadata) -> bytes:
    """An entry for each class or entity, in the order of their IRIs. The graph gives definitions and parents."""
    if not terms:
        raise OntoloomError("There are no terms to export, and a TBX file must have at least one.")
    root = Element("martif", {"type": "TBX", _LANGUAGE: "en"})
    _add_header(root, metadata)
    body = SubElement(SubElement(root, "text"), "body")
    by_name: dict[str, list[TermRecord]] = {}
    for term in sorted(terms, key=lambda term: (term.iri, term.language)):
        by_name.setdefault(f"<{term.iri}>", []).append(term)
    for name, synonyms in by_name.items():
        _add_entry(SubElement(body, "termEntry", id=_identifier(name)), name, synonyms, graph, by_name)
    indent(root)
    return (_TBX_PROLOGUE + NOT_IN_XML.sub(" ", tostring(root, encoding="unicode")) + "\n").encode()


def _add_header(root: Element, metadata: Metadata) -> None:
    header = SubElement(root, "martifHeader")
    description = SubElement(header, "fileDesc")
    titles, publication = SubElement(description, "titleStmt"), SubElement(description, "publicationStmt")
    SubElement(titles, "title").text = metadata.title
    SubElement(publication, "p").text = f"Version: {metadata.version}"
    if metadata.licence:
        SubElement(publication, "p").text = f"Licence: {metadata.licence}"
    SubElement(SubElement(description, "sourceDesc"), "p").text = metadata.description
    SubElement(SubElement(header, "encodingDesc"), "p", type="XCSURI").text = "TBXXCSV02.xcs"


def _identifier(name: str) -> str:
    """An XML name, whatever the IRI."""
    return f"c{short_hash(name)}-{re.sub('[^A-Za-z0-9-]', '_', local_name(name))}"


def _add_entry(entry: Element, name: str, terms: list[TermRecord], graph: Triples, listed: Collection[str]) -> None:
    languages, definitions = dict.fromkeys(term.language for term in terms), graph.texts(name, "skos:definition")
    for text, language, _ in definitions:
        if language not in languages:  # such as WordNet's English gloss of an Italian term
            SubElement(
                entry, "descrip", {"type": "definition"} | ({_LANGUAGE: language} if language else {})
            ).text = text
    for parent in graph.values(name, "rdfs:subClassOf"):
        if parent in listed:  # not a `descrip`, which the Translate Toolkit would show as part of the definition
            link = SubElement(entry, "ref", type="crossReference", target=_identifier(parent))
            link.text = f"broader: {graph.label(parent, terms[0].language)}"
    SubElement(entry, "xref", type="externalCrossReference", target=name[1:-1]).text = name[1:-1]
    for code in languages:
        section = SubElement(entry, "langSet", {_LANGUAGE: code})
        for text in (definition.text for definition in definitions if definition.language == code):
            SubElement(section, "descrip", type="definition").text = text
        for term in (term for term in terms if term.language == code):
            _add_spellings(section, term)


def _add_spellings(section: Element, term: TermRecord) -> None:
    group = _add_term(section, term.term, "entryTerm")
    SubElement(group, "termNote", type="partOfSpeech").text = "properNoun" if term.kind == "name" else "noun"
    SubElement(group, "note").text = f"frequency: {term.frequency}; head: {term.head}; score: {term.score}"
    for variant in _variants(term):
        _add_term(section, variant, "acronym" if is_acronym(variant, term.term) else "variant")


def _add_term(section: Element, text: str, kind: str) -> Element:
    group = SubElement(section, "tig")
    SubElement(group, "term").text = text
    SubElement(group, "termNote", type="termType").text = kind
    return group


def _variants(term: TermRecord) -> list[str]:
    """The other forms, less those that differ from one another by letter case alone."""
    forms: dict[str, str] = {}
    for form in (term.term, *term.forms):
        forms.setdefault(form.casefold(), form)
    return list(forms.values())[1:]
