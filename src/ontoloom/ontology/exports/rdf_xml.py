"""RDF/XML, in the shape that Protégé writes it."""

import re
from collections.abc import Iterator, Mapping
from functools import cache, lru_cache

from ontoloom.errors import OntoloomError
from ontoloom.ontology.exports.layout import Node, sections
from ontoloom.ontology.exports.triples import TYPE, Triples, literal
from ontoloom.ontology.vocabulary import PREFIXES

_START = "A-Za-z_À-ÖØ-öø-ıĴ-ľŁ-ňŊ-žΑ-ΡΣ-ώА-я"  # letters that every edition of XML allows in a name
_NAME_AT_THE_END = re.compile(rf"[{_START}][{_START}0-9.-]*$")
_ESCAPES = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", "\r": "&#13;"})
_INDENT = "    "
_AS_ELEMENTS = (PREFIXES["owl"], PREFIXES["skos"])

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def as_rdf_xml(graph: Triples, prefixes: Mapping[str, str]) -> list[str]:
    """In pieces."""
    writer, blocks = _Writer(prefixes), []
    for heading, nodes in sections(graph):
        blocks += [f"{_INDENT}<!-- {heading} -->\n\n"] * bool(heading)
        blocks += ["\n".join([*writer.node(node, _INDENT), "\n"]) for node in nodes]
    spaces = "".join(
        f'\n{_INDENT}xmlns:{prefix}="{space.translate(_ESCAPES)}"' for prefix, space in sorted(writer.used.items())
    )
    pieces = [f'<?xml version="1.0" encoding="UTF-8"?>\n<rdf:RDF{spaces}>\n\n', *blocks, "</rdf:RDF>\n"]
    if odd := next(filter(None, map(NOT_IN_XML.search, pieces)), None):
        raise OntoloomError(f"The graph holds the character U+{ord(odd[0]):04X}, which XML cannot. Export to .ttl.")
    return pieces


class _Writer:
    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._by_space = {space: prefix for prefix, space in (PREFIXES | dict(prefixes)).items()}
        self.used = {"rdf": PREFIXES["rdf"]}
        self._tag, self._plain = cache(self._qualified), lru_cache(maxsize=1 << 14)(self._property)

    def node(self, node: Node, indent: str) -> Iterator[str]:
        said, tag = [(link, value) for link, values in node.said for value in values], "rdf:Description"
        if said and said[0][0] == TYPE and isinstance(kind := said[0][1], str) and kind.startswith(_AS_ELEMENTS, 1):
            tag, said = self._tag(kind), said[1:]
        opening = f"{indent}<{tag}{_reference(node.name, 'about') if node.name else ''}"
        yield f"{opening}>" if said else f"{opening}/>"
        inner = indent + _INDENT
        for link, value in said:
            if isinstance(value, str):
                yield inner + self._plain(link, value)
            else:
                yield from self._nested(self._tag(link), value, inner)
        if said:
            yield f"{indent}</{tag}>"

    def _nested(self, tag: str, value: Node | list[str | Node], indent: str) -> Iterator[str]:
        yield f"{indent}<{tag}>" if isinstance(value, Node) else f'{indent}<{tag} rdf:parseType="Collection">'
        for member in [value] if isinstance(value, Node) else value:
            yield from self.node(member if isinstance(member, Node) else Node(member, []), indent + _INDENT)
        yield f"{indent}</{tag}>"

    def _property(self, link: str, value: str) -> str:
        tag = self._tag(link)
        if value[0] != '"':
            return f"<{tag}{_reference(value, 'resource')}/>"
        text, language, datatype = literal(value)
        kind = f' xml:lang="{language}"' if language else _reference(datatype, "datatype") if datatype else ""
        return f"<{tag}{kind}>{text.translate(_ESCAPES)}</{tag}>"

    def _qualified(self, name: str) -> str:
        if not (local := _NAME_AT_THE_END.search(name[1:-1])):
            raise OntoloomError(f"RDF/XML cannot write the property {name}, as it ends in no name. Export to .ttl.")
        space = name[1 : 1 + local.start()]
        prefix = self._by_space.setdefault(space, f"ns{len(self._by_space)}")
        self.used[prefix] = space
        return f"{prefix}:{local[0]}"


def _reference(term: str, attribute: str) -> str:
    if term[0] == "<":
        return f' rdf:{attribute}="{term[1:-1].replace("&", "&amp;")}"'
    return f' rdf:nodeID="{term[2:] if term[2].isalpha() else "_" + term[2:]}"'
