"""The asserted graph as nodes and edges with attributes, for GraphML and for Neo4j's importer."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from typing import BinaryIO, NamedTuple

from ontoloom.ontology.exports import hierarchy
from ontoloom.ontology.exports.axioms import Axiom, axioms_of, existential
from ontoloom.ontology.exports.prefixes import shortened
from ontoloom.ontology.exports.rdf_xml import NOT_IN_XML
from ontoloom.ontology.exports.triples import TYPE, Literal, Triples, literal, local_name
from ontoloom.ontology.statements import iri, short_hash
from ontoloom.ontology.vocabulary import PREFIXES

Attributes = dict[str, str | int | float | bool]

_READERS = {iri("xsd:integer"): int, iri("xsd:decimal"): float, iri("xsd:boolean"): ("true", "1").__contains__}
_NEO4J_TYPES = {str: "", int: ":long", float: ":double", bool: ":boolean"}
_SEVERAL = " | "  # GraphML has no lists, and Neo4j's have no way to escape their delimiter


class Edge(NamedTuple):
    start: str
    end: str
    attributes: Attributes


@dataclass(frozen=True)
class PropertyGraph:
    nodes: dict[str, Attributes]
    """By IRI. Each has a `kind`."""
    edges: list[Edge]
    """Each has a `type`, and the `property` that it stands for."""

    @classmethod
    def of(cls, lines: Collection[str], prefixes: Mapping[str, str], language: str) -> "PropertyGraph":
        triples = Triples(lines)
        kinds = _kinds(triples)
        nodes = {
            name[1:-1]: _attributes(triples.about[name], language) | {"kind": kinds[name]} for name in sorted(kinds)
        }
        edges = []

        @cache
        def named(link: str) -> Attributes:
            return {"type": _edge_type(link, triples), "property": shortened(link, prefixes).strip("<>")}

        for axiom in axioms_of(triples):
            link, end = existential(axiom) or axiom[1:3]
            if axiom.subject in kinds and end in kinds:
                grounds = _grounds(axiom, triples) if axiom.notes else {}
                edges.append(Edge(axiom.subject[1:-1], end[1:-1], named(link) | grounds))
        _give_each_attribute_one_type(nodes.values())
        _give_each_attribute_one_type([edge.attributes for edge in edges])
        return cls(nodes, edges)

    def write_graphml(self, output: BinaryIO) -> None:
        import networkx

        graph = networkx.MultiDiGraph()
        graph.add_nodes_from(self.nodes.items())
        graph.add_edges_from(
            (start, end, "e" + short_hash(start, end, str(attributes["property"])), attributes)
            for start, end, attributes in self.edges
        )
        networkx.write_graphml(graph, output)

    def neo4j_nodes(self) -> Iterator[list[object]]:
        """Rows, under the header that `neo4j-admin database import` reads."""
        header, columns = _columns(self.nodes.values(), "kind")
        yield ["iri:ID", ":LABEL", *header]
        for name, attributes in self.nodes.items():
            yield [name, attributes["kind"], *(_cell(attributes.get(column)) for column in columns)]

    def neo4j_relationships(self) -> Iterator[list[object]]:
        header, columns = _columns([edge.attributes for edge in self.edges], "type")
        yield [":START_ID", ":TYPE", ":END_ID", *header]
        for start, end, attributes in self.edges:
            yield [start, attributes["type"], end, *(_cell(attributes.get(column)) for column in columns)]


def _kinds(triples: Triples) -> dict[str, str]:
    """A later rule overrides an earlier one. Properties are edges, except that a verb is also a node."""
    events, base = hierarchy.event_classes(triples), triples.ontology[:-1]
    kinds = {name: "Synset" for name in triples.about if name.startswith(PREFIXES["wn"], 1)}
    kinds |= dict.fromkeys(triples.instances("owl:NamedIndividual"), "Individual")
    kinds = {name: kind for name, kind in kinds.items() if not name.startswith(PREFIXES["kg"], 1)}
    kinds |= {name: "Thing" for name in triples.about if name.startswith(f"{base}thing/")}
    kinds |= {name: "Event" for name, kind in triples.pairs("rdf:type") if kind in events and name[0] == "<"}
    kinds |= {name: kind for kind in ("Entity", "Sentence", "Document") for name in triples.instances(f"kg:{kind}")}
    kinds |= {name: "Verb" for name, above in triples.pairs("rdfs:subPropertyOf") if above == iri("kg:relation")}
    kinds |= dict.fromkeys(events.intersection(triples.about), "EventClass")
    return kinds | dict.fromkeys(hierarchy.domain_classes(triples), "Class")


def _attributes(said: Mapping[str, list[str]], language: str) -> Attributes:
    """What is said in several languages is under its name in the main one, and under `name_xx` in the others."""
    found: defaultdict[str, defaultdict[str, list[Literal]]] = defaultdict(lambda: defaultdict(list))
    for link, values in said.items():
        for value in values:
            if value[0] == '"':
                one = literal(value)
                found[_attribute_name(link)][one.language].append(one)
    return {
        f"{name}_{code.replace('-', '_')}" if rank else name: _value(by_language[code])
        for name, by_language in sorted(found.items())
        for rank, code in enumerate(sorted(by_language, key=lambda code: (code != language, code)))
    }


@cache
def _attribute_name(link: str) -> str:
    name = re.sub(r"\W", "_", local_name(link))
    return f"{name}_" if name in ("iri", "kind") else name


def _value(literals: list[Literal]) -> str | int | float | bool:
    if len(literals) == 1 and (read := _READERS.get(literals[0].datatype)):
        with suppress(ValueError):
            return read(literals[0].text)  # type: ignore[operator, no-any-return]
    return _SEVERAL.join(" ".join(NOT_IN_XML.sub(" ", one.text).split()) for one in literals)


def _edge_type(link: str, triples: Triples) -> str:
    """Roles and verbs are marked, as one may be called `Evidence` or `document`."""
    above = triples.values(link, "rdfs:subPropertyOf")
    name = "instanceOf" if link == TYPE else local_name(link)
    if iri("kg:role") in above:
        name = f"role_{name.rpartition('.')[2]}"
    elif iri("kg:relation") in above:
        name = f"verb_{name}"
    return re.sub(r"\W|(?<=[a-z])(?=[A-Z])", "_", name).upper()


def _grounds(axiom: Axiom, triples: Triples) -> Attributes:
    grounds: Attributes = {}
    for name in ("method", "confidence"):
        if literals := [literal(value) for value in axiom.noted(f"kg:{name}") if value[0] == '"']:
            grounds[name] = _value(literals)
    if sentences := [name[1:-1] for name in axiom.noted("kg:evidence") if name in triples.about]:
        grounds["evidence"] = _SEVERAL.join(sentences)
    return grounds


def _give_each_attribute_one_type(items: Collection[Attributes]) -> None:
    types = defaultdict(set)
    for attributes in items:
        for name, value in attributes.items():
            types[name].add(type(value))
    common = {name: float if kinds == {int, float} else str for name, kinds in types.items() if len(kinds) > 1}
    for attributes in items:
        attributes.update({name: kind(attributes[name]) for name, kind in common.items() if name in attributes})


def _columns(items: Collection[Attributes], less: str) -> tuple[list[str], list[str]]:
    types = {name: type(value) for attributes in items for name, value in attributes.items() if name != less}
    names = sorted(types, key=lambda name: (name != "label", name))
    return [name + _NEO4J_TYPES[types[name]] for name in names], names


def _cell(value: object) -> object:
    return str(value).lower() if isinstance(value, bool) else value
