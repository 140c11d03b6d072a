"""JSON-LD in compact form, with its context inside the file."""

import json
from collections.abc import Collection, Mapping
from functools import cache
from typing import Any

from ontoloom.ontology.exports.layout import Node, Value, sections
from ontoloom.ontology.exports.prefixes import prefixed
from ontoloom.ontology.exports.triples import TYPE, literal


def as_json_ld(graphs: Mapping[str | None, Collection[str]], prefixes: Mapping[str, str]) -> str:
    """`graphs` holds lines by graph name. Each node takes a line for each of its properties."""
    schemes = {term[1:].partition(":")[0] for lines in graphs.values() for term in _opaque_iris(lines)}
    writer, entries = _Writer({prefix: space for prefix, space in prefixes.items() if prefix not in schemes}), []
    for name, lines in graphs.items():
        nodes = [_laid_out(writer.node(node)) for _, nodes in sections(lines) for node in nodes]
        inner = ",\n".join(nodes)
        entries += [f'  {{"@id": {_dumps(writer.name(name))}, "@graph": [\n{inner}\n  ]}}'] if name else nodes
    context = json.dumps({prefix: prefixes[prefix] for prefix in sorted(writer.used)}, ensure_ascii=False, indent=2)
    return f'{{\n"@context": {context},\n"@graph": [\n' + ",\n".join(entries) + "\n]\n}\n"


def _opaque_iris(lines: Collection[str]) -> set[str]:
    """Those such as `<event:1>`, which a processor would expand if `event` were a prefix."""
    terms = {term for line in lines for term in line.split(" ", 3)[:3] if term[0] == "<"}
    return {term for term in terms if "://" not in term}


_dumps = json.JSONEncoder(ensure_ascii=False).encode


def _laid_out(node: dict[str, Any]) -> str:
    return "  {\n" + ",\n".join(f"    {_dumps(key)}: {_dumps(value)}" for key, value in node.items()) + "\n  }"


class _Writer:
    def __init__(self, prefixes: Mapping[str, str]) -> None:
        self._prefixes = prefixes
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
        if (pair := prefixed(term, self._prefixes)) and not pair[1].startswith("//"):
            self.used.add(pair[0])
            return ":".join(pair)
        return term[1:-1]
