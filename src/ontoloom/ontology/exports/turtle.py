"""Turtle and TriG, laid out for people to read."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache

from ontoloom.ontology.exports.layout import Node, Value, sections
from ontoloom.ontology.exports.prefixes import prefixer
from ontoloom.ontology.exports.triples import TYPE, Triples
from ontoloom.ontology.statements import iri

_LETTER = "A-Za-z0-9_À-ÖØ-öø-˿"
_LOCAL = re.compile(rf"([{_LETTER}]([{_LETTER}.-]*[{_LETTER}-])?)?")
_BARE = {iri("xsd:integer"): r"-?[0-9]+", iri("xsd:decimal"): r"-?[0-9]+\.[0-9]+", iri("xsd:boolean"): "true|false"}
_INDENT = "    "
_WIDEST = 100


def as_turtle(graphs: Mapping[str | None, Triples], prefixes: Mapping[str, str]) -> Iterator[str]:
    """In pieces. `graphs` are by name. With a name among them the result is TriG."""
    writer, blocks = _Writer(prefixes), []
    for name, graph in graphs.items():
        inner = list(writer.blocks(graph, _INDENT if name else ""))
        blocks += [f"{writer.term(name)} {{", *inner, "}"] if name else inner
    yield "\n".join(f"@prefix {prefix}: <{prefixes[prefix]}> ." for prefix in sorted(writer.used))
    yield from (f"\n\n{block}" for block in blocks)
    yield "\n"


def as_one_line(lines: Collection[str], prefixes: Mapping[str, str]) -> str:
    """A few triples, for a message."""
    writer = _Writer(prefixes)
    written = " ".join(writer.statement(node, "") for _, nodes in sections(Triples(lines)) for node in nodes)
    return re.sub(r"\n *", " ", written).removesuffix(" .")


class _Writer:
    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._prefixed = prefixer(prefixes)
        self.used: set[str] = set()
        self.term = cache(self._term)

    def blocks(self, graph: Triples, indent: str) -> Iterator[str]:
        for heading, nodes in sections(graph):
            if heading and not indent:
                yield f"### {heading}"
            yield from (self.statement(node, indent) for node in nodes)

    def statement(self, node: Node, indent: str) -> str:
        return f"{indent}{self.term(node.name) if node.name else '[]'} {self._said(node, indent + _INDENT)} ."

    def _said(self, node: Node, indent: str) -> str:
        lines = []
        for link, values in node.said:
            written = self._value(values[0], indent) if len(values) == 1 else self._several(values, indent)
            lines.append(f"{'a' if link == TYPE else self.term(link)} {written}")
        return f" ;\n{indent}".join(lines)

    def _several(self, values: Sequence[Value], indent: str) -> str:
        written = [self._value(value, indent + _INDENT) for value in values]
        return (", " if sum(map(len, written)) + len(indent) < _WIDEST - 30 else f",\n{indent}{_INDENT}").join(written)

    def _value(self, value: Value, indent: str) -> str:
        if isinstance(value, str):
            return self.term(value)
        if isinstance(value, Node):
            return f"[ {self._said(value, indent + _INDENT)} ]"
        members = [self._value(member, indent + _INDENT) for member in value]
        return f"( {(' ' if sum(map(len, members)) < _WIDEST - 30 else chr(10) + indent + _INDENT).join(members)} )"

    def _term(self, term: str) -> str:
        if term[0] == '"' and term[-1] == ">":
            quoted, _, datatype = term.rpartition("^^")
            is_bare = datatype in _BARE and re.fullmatch(_BARE[datatype], quoted[1:-1])
            return quoted[1:-1] if is_bare else f"{quoted}^^{self.term(datatype)}"
        if term[0] == "<" and (pair := self._prefixed(term)) and _LOCAL.fullmatch(pair[1]):
            self.used.add(pair[0])
            return ":".join(pair)
        return term
