"""Reads an ontology or thesaurus in whichever syntax it was saved. No other file and no connection is opened."""

import codecs
import io
import json
import re
from collections.abc import Iterable
from contextlib import suppress
from itertools import accumulate, islice
from pathlib import Path
from typing import Any
from urllib.parse import quote

from lxml import etree
from pyoxigraph import BlankNode, Quad, RdfFormat, Triple, parse

from ontoloom.errors import OntoloomError
from ontoloom.ontology import owl_xml
from ontoloom.ontology.vocabulary import PREFIXES
from ontoloom.ontology.xml_trees import parse_xml

MAX_BYTES = 512 * 2**20
MAX_NESTING = 200
"""Of brackets, in Turtle and JSON-LD."""
MAX_GROWTH = 200
"""How many times its size a file may become when its prefixes are written out."""
MAX_CHAINED_TERMS = 2000
"""Of a JSON-LD context, those that others are defined by. The parser follows them by recursion, and can crash."""

_SAVE_AS = "In Protégé, choose File > Save as, and then RDF/XML, Turtle or OWL/XML"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DECLARED_ENCODING = re.compile(rb"""\s*<\?xml[^>]*encoding\s*=\s*["']([\w.-]+)""")
_COMMENTS = r"(?:\s|[#!][^\n]*+|//[^\n]*+)*+"
_UNREAD = {
    "OWL's functional syntax": re.compile(_COMMENTS + r"(?:Prefix|Ontology)\s*\("),
    "Manchester syntax": re.compile(_COMMENTS + r"(?:Prefix|Ontology|Class):\s"),
    "the OBO format": re.compile(_COMMENTS + r"(?:format-version:|\[Term\])"),
    "HTML, so it may be a web page about the ontology": re.compile(r"\s*<(?:!doctype\s+)?html[\s>]", re.IGNORECASE),
}
_XML = re.compile(r"\s*<(?:[?!]|[\w.:-]+\s+[\w.:-]+\s*=)")
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*["}]|\s*\[\s*\]\s*\Z')
_LONG_STRING = "{0}{0}{0}(?:[^{0}\\\\]++|\\\\.|{0}(?!{0}{0}))*+(?:{0}{0}{0})?"
_STRING = "{0}(?:[^{0}\\\\\n]++|\\\\.)*+{0}?"
_BRACKETS = re.compile(
    "|".join(form.format(mark) for form in (_LONG_STRING, _STRING) for mark in "\"'")
    + r"|\\.|(<<|>>|[\[\](){}])|<[^\s<>]*+>|#[^\r\n]*+",
    re.DOTALL,
)


def read_rdf(path: Path) -> list[Triple]:
    """The distinct triples of all the file's graphs, in its order, with blank nodes numbered from `b0`.

    A literal keeps its lexical form and datatype. Language tags, which ignore case, are in lower case.
    """
    path = Path(path)
    try:
        # The base holds no folder, so that the result is the same wherever the file lies.
        return _numbered(_statements(decoded(content_of(path)), f"file:///{quote(path.name, errors='replace')}"))
    except SyntaxError as error:
        where = f", line {error.lineno}" if error.lineno else ""
        cause = re.sub(r"^Parser error (?:at|between) [^:]*: ", "", error.msg).rstrip(". ")
        raise OntoloomError(f"{path}{where} cannot be read: {cause[:400]}.") from None


def content_of(path: Path) -> bytes:
    if not path.is_file():
        raise OntoloomError(f"{path} is a folder. Name the file." if path.is_dir() else f"There is no file {path}.")
    if path.stat().st_size > MAX_BYTES:
        raise OntoloomError(f"{path} is larger than {MAX_BYTES // 2**20} MiB. Extract the module that you need.")
    return path.read_bytes()


def decoded(data: bytes) -> str:
    """The text, unchanged. Raises `SyntaxError`."""
    marked = next((name for mark, name in _MARKS if data.startswith(mark)), None)
    if marked is None and 0 in data[:2]:
        marked = "utf-16-le" if data[0] else "utf-16-be"
    declaration = _DECLARED_ENCODING.match(data)
    declared = declaration[1].decode().lower() if declaration else "utf-8"
    # An editor does not update the declaration when it changes the encoding, and other text is rarely valid UTF-8.
    encodings = [marked or "utf-8"]
    if not declared.startswith("utf"):
        encodings.append("cp1252" if declared in ("iso-8859-1", "us-ascii") else declared)
    elif not marked and data.decode(errors="ignore").isascii():  # else a part is UTF-8, which would be garbled
        encodings.append("cp1252")
    line = None
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError as error:
            line = data.count(b"\n", 0, error.start) + 1
        except (LookupError, ValueError):
            raise SyntaxError(f"its encoding, {encoding}, is unknown. Save it as UTF-8") from None
    raise SyntaxError("it is not text, or mixes two encodings. Unpack it, or save it as UTF-8", (None, line, 0, None))


def _statements(text: str, base: str) -> Iterable[Quad | Triple]:
    if not text.strip():
        raise SyntaxError("it is empty")
    if text.startswith(("PK\x03\x04", "\x1f", "%PDF")):
        raise SyntaxError("it is an archive or a document, not RDF. Unpack it, or name the ontology's own file")
    for syntax, start in _UNREAD.items():
        if start.match(text):
            raise SyntaxError(f"it is in {syntax}. {_SAVE_AS}")
    if _XML.match(text):
        return _from_xml(parse_xml(text), base)
    limit_nesting(text)
    if _JSON.match(text):
        return _from_json(text.encode(), base)
    try:
        return parsed(text, RdfFormat.TRIG, base)  # which includes Turtle and N-Triples
    except SyntaxError as as_trig:
        if as_trig.lineno is None:  # a limit, not a fault of syntax
            raise
        try:
            return list(parse(text, RdfFormat.N_QUADS))
        except SyntaxError as as_quads:  # the syntax that got further is the one that was meant
            raise max(as_trig, as_quads, key=lambda error: error.lineno or 0) from None


def parsed(content: str | bytes, syntax: RdfFormat, base: str) -> list[Quad]:
    return _within_growth(parse(content, syntax, base_iri=base), len(content))


def _within_growth(quads: Iterable[Quad], size: int) -> list[Quad]:
    kept, allowance = [], MAX_GROWTH * size + 1_000_000
    for quad in quads:
        kept.append(quad)
        if (allowance := allowance - len(str(quad))) < 0:
            raise SyntaxError(f"its prefixes expand it to over {MAX_GROWTH} times its size")
    return kept


def _limit_chains(record: dict[str, Any]) -> list[str]:
    """Called on each JSON object, the innermost first. What is left of it is the values of its keywords."""
    if len(record) > MAX_CHAINED_TERMS:
        said = ((key, one) for key, value in record.items() for one in (value if isinstance(value, list) else [value]))
        words = ((key, word) for key, one in said for word in (key, one) if isinstance(word, str))
        used = {part for key, word in words for part in (word, word.partition(":")[0]) if part != key}
        if len(used & record.keys()) > MAX_CHAINED_TERMS:
            raise SyntaxError(f"its @context defines terms by over {MAX_CHAINED_TERMS:,} other terms")
    return [value for key, value in record.items() if key.startswith("@") and isinstance(value, str)]


def limit_nesting(text: str) -> None:
    steps = (1 if bracket[0] in "<[({" else -1 for bracket in _BRACKETS.findall(text) if bracket)
    if max(accumulate(steps, lambda depth, step: max(0, depth + step)), default=0) > MAX_NESTING:
        raise SyntaxError(f"its brackets are nested more than {MAX_NESTING} deep")


def _from_xml(root: etree._Element, base: str) -> Iterable[Quad | Triple]:
    if root.tag == f"{{{PREFIXES['owl']}}}Ontology" and root.get(f"{{{PREFIXES['rdf']}}}about") is None:
        return owl_xml.triples(root, base)
    if PREFIXES["rdf"] not in root.nsmap.values():
        raise SyntaxError(f"it is XML, but neither RDF/XML nor OWL/XML. {_SAVE_AS}")
    data = etree.tostring(root, encoding="utf-8")
    try:
        return parsed(data, RdfFormat.RDF_XML, base)
    except SyntaxError as error:
        opened = len(re.findall(rb"<[^/]", data[: _place_of_error(data, RdfFormat.RDF_XML, base, b">")]))
        element = next(islice(root.iter(), max(0, opened - 1), None), root)
        raise SyntaxError(error.msg, (None, element.sourceline, None, None)) from None


def _from_json(data: bytes, base: str) -> list[Quad]:
    with suppress(ValueError):  # which the parser reports better
        json.loads(data, object_hook=_limit_chains, parse_int=str)
    try:
        return parsed(data, RdfFormat.JSON_LD, base)
    except SyntaxError as error:
        if "remote context" in error.msg.lower() or "LoadDocumentCallback" in error.msg:
            raise SyntaxError("its @context is an address, and those are never opened. Paste the context in") from None
        line = error.lineno or data.count(b"\n", 0, _place_of_error(data, RdfFormat.JSON_LD, base, b"\n") - 1) + 1
        raise SyntaxError(error.msg, (None, line, None, None)) from None


def _place_of_error(data: bytes, syntax: RdfFormat, base: str, stop: bytes) -> int:
    """How far a parser that does not say so gets, found by feeding it up to one `stop` at a time."""

    class Trickle(io.BytesIO):
        def read(self, size: int | None = -1) -> bytes:
            piece = (data.find(stop, self.tell()) + 1 or len(data)) - self.tell()
            return super().read(piece if size is None or size < 0 else min(size, piece))

    source = Trickle(data)
    try:
        _within_growth(parse(source, syntax, base_iri=base), len(data))
    except SyntaxError:
        return source.tell()
    return len(data)


def _numbered(statements: Iterable[Quad | Triple]) -> list[Triple]:
    """The parsers name blank nodes at random."""
    blanks: dict[BlankNode, BlankNode] = {}

    def named(term: Any) -> Any:
        if isinstance(term, Triple):
            raise SyntaxError("it quotes triples (RDF 1.2), which OWL cannot hold")
        if isinstance(term, BlankNode):
            return blanks.get(term) or blanks.setdefault(term, BlankNode(f"b{len(blanks)}"))
        return term

    return list(dict.fromkeys(Triple(named(one.subject), one.predicate, named(one.object)) for one in statements))
