"""JSON-LD in compact form, with its context inside the file."""

import json
from collections.abc import Iterator, Mapping
from functools import cache
from itertools import chain
from typing import Any

from ontoloom.ontology.exports.layout import Node, Value, sections
from ontoloom.ontology.exports.prefixes import prefixer
from ontoloom.ontology.exports.triples import TYPE, Triples, literal


def as_json_ld(graphs: Mapping[str | None, Triples], prefixes: Mapping[str, str]) -> Iterator[str]:
    """In pieces. `graphs` are by name. Each node takes a line for each of its properties."""
    schemes = {term[1:].partition(":")[0] for graph in graphs.values() for term in _opaque_iris(graph)}
    writer, pieces = (
        _Writer({prefix: space for prefix, space in prefixes.items() if prefix not in schemes}),
        list[str](),
    )
    for name, graph in graphs.items():
        if name:
            pieces.append(",\n" * bool(pieces) + f'  {{"@id": {_dumps(writer.name(name))}, "@graph": [\n')
        nodes = (node for _, nodes in sections(graph) for node in nodes)
        pieces += (",\n" * bool(at) + _laid_out(writer.node(node)) for at, node in enumerate(nodes))
        if name:
            pieces.append("\n  ]}")
    context = json.dumps({prefix: prefixes[prefix] for prefix in sorted(writer.used)}, ensure_ascii=False, indent=2)
    yield f'{{\n"@context": {context},\n"@graph": [\n'
    yield from pieces
    yield "\n]\n}\n"


def _opaque_iris(graph: Triples) -> set[str]:
    """Those such as `<event:1>`, which a processor would expand if `event` were a prefix."""
    return {term for term in chain(graph.about, graph.terms) if term[0] == "<" and "://" not in term}


_dumps = json.JSONEncoder(ensure_ascii=False, check_circular=False).encode


def _laid_out(node: dict[str, Any]) -> str:
    return "  {\n" + ",\n".join(f"    {_dumps(key)}: {_dumps(value)}" for key, value in node.items()) + "\n  }"


class _Writer:
    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._prefixed = prefixer(prefixes)
        self.used: set[str] = set()
        self.name = cache(self._name)

    def node(self, node: Node) -> dict[str, Any]:
        written: dict[str, Any] = {"@id": self.name(node.name)} if node.name else {}
        for link, values in node.said:
            if link == TYPE and all(isinstance(kind, str) and kind[0] != '"' for kind in values):
                key, items = "@type", [self.name(str(kind)) for kind in values]
            else:
                key, items = self.name(link), [self._value(value) for value in values]
            written[key] = items if len(items) > 1 else items[0]
        return written

    def _value(self, value: Value) -> Any:
        if isinstance(value, Node):
            return self.node(value)
        if isinstance(value, list):
            return {"@list": [self._value(member) for member in value]}
        if value[0] != '"':
            return {"@id": self.name(value)}
        text, language, datatype = literal(value)
        if datatype:
            return {"@value": text, "@type": self.name(datatype)}
        return {"@value": text, "@language": language} if language else text

    def _name(self, term: str) -> str:
        if term[0] == "_":
            return term
        if (pair := self._prefixed(term)) and not pair[1].startswith("//"):
            self.used.add(pair[0])
            return ":".join(pair)
        return term[1:-1]
