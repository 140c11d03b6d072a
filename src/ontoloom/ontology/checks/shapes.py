"""Validation against the SHACL shapes in `shapes.ttl`, for the part of SHACL Core that they use.

pySHACL, which the tests compare this with, takes minutes and gigabytes for a million triples.
"""

import logging
import operator
import re
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

import rdflib
from pyoxigraph import parse

from ontoloom.ontology.checks.problems import Fault
from ontoloom.ontology.curation.units import NIL, as_strings
from ontoloom.ontology.exports.hierarchy import links_of, reached
from ontoloom.ontology.exports.triples import Triples, joined, literal, local_name, merged
from ontoloom.ontology.statements import iri

SHAPES = Path(__file__).with_name("shapes.ttl")

_BOUNDS = {"minInclusive": operator.ge, "maxInclusive": operator.le}
_COUNTS = {"minCount": operator.ge, "maxCount": operator.le}
_PAIRS = {"lessThan": operator.lt, "lessThanOrEquals": operator.le}
_NO_CONSTRAINTS = ("type", "targetClass", "targetSubjectsOf", "targetObjectsOf", "property", "path", "message")

_Constraint = Callable[[str, Sequence[str]], bool]
"""Whether it holds of this focus node, with these values."""


def violations(asserted: Triples, unasserted: Triples) -> list[Fault]:
    misplaced = (event for event, _ in asserted.pairs("kg:modality"))
    faults = [Fault(event, "An event with a modality belongs in the graph kg:unasserted.", []) for event in misplaced]
    logging.getLogger("rdflib.term").setLevel(logging.ERROR)  # it prints a traceback for each ill-typed literal
    found = set(_Validation(asserted, unasserted).results())
    return sorted([*faults, *(Fault("[]" if focus[0] == "_" else focus, message, []) for focus, message in found)])


class _Validation:
    def __init__(self, asserted: Triples, unasserted: Triples) -> None:
        shapes = Triples(joined(as_strings(quad.triple for quad in parse(path=SHAPES))))
        self._shapes = {
            name: {local_name(link): its for link, its in said.items()} for name, said in shapes.about.items()
        }
        self._about = asserted.about | unasserted.about
        for subject in asserted.about.keys() & unasserted.about.keys():
            one, other = asserted.about[subject], unasserted.about[subject]
            self._about[subject] = {link: merged(one.get(link, ()), other.get(link, ())) for link in one | other}
        self._below, self._members = (
            links_of((above, node) for graph in (asserted, unasserted) for node, above in graph.pairs(link))
            for link in ("rdfs:subClassOf", "rdf:type")
        )

    def results(self) -> Iterator[tuple[str, str]]:
        """Each focus node that breaks a shape, with the shape's message."""
        for node_shape in [shape for shape in self._shapes.values() if "type" in shape]:
            targets = self._targets(node_shape)
            for shape in (node_shape, *(self._shapes[name] for name in node_shape.get("property", ()))):
                stated = ((name, one) for name, its in shape.items() if name not in _NO_CONSTRAINTS for one in its)
                for holds in (self._constraint(name, parameter) for name, parameter in stated):
                    for focus in targets:
                        if not holds(focus, self._values(focus, *shape["path"]) if "path" in shape else [focus]):
                            yield focus, literal(shape["message"][0]).text

    def _targets(self, shape: dict[str, list[str]]) -> set[str]:
        targets, about = set[str]().union(*map(self._instances, shape.get("targetClass", ()))), self._about
        for link in shape.get("targetSubjectsOf", ()):
            targets.update(subject for subject, said in about.items() if link in said)
        for link in shape.get("targetObjectsOf", ()):
            targets.update(value for said in about.values() if link in said for value in said[link])
        return targets

    def _constraint(self, name: str, parameter: str) -> _Constraint:
        if name in _COUNTS:
            count = _value(parameter)
            return lambda _, values: _COUNTS[name](len(values), count)
        if name in _PAIRS:
            return lambda focus, values: all(
                _compares(one, _PAIRS[name], other) for one in values for other in self._values(focus, parameter)
            )
        fits = self._test(name, parameter)
        return lambda _, values: all(map(fits, values))

    def _test(self, name: str, parameter: str) -> Callable[[str], bool]:
        """Of one value."""
        if name in _BOUNDS:
            return lambda value: _compares(value, _BOUNDS[name], parameter)
        match name:
            case "datatype":
                return lambda value: _has_datatype(value, parameter)
            case "class":
                return self._instances(parameter).__contains__
            case "in":
                return set(self._items(parameter)).__contains__
            case "pattern":
                pattern = re.compile(literal(parameter).text)
                return lambda value: bool(pattern.search(literal(value).text if value[0] == '"' else value[1:-1]))
        raise ValueError(f"{SHAPES.name} uses sh:{name}, which is not evaluated here.")

    def _values(self, subject: str, link: str) -> list[str]:
        return self._about.get(subject, {}).get(link, [])

    def _instances(self, kind: str) -> set[str]:
        return set[str]().union(*(self._members.get(one, ()) for one in reached([kind], self._below)))

    def _items(self, cell: str) -> Iterator[str]:
        while cell != NIL:
            yield self._shapes[cell]["first"][0]
            cell = self._shapes[cell]["rest"][0]


def _has_datatype(term: str, datatype: str) -> bool:
    if term[0] != '"' or term[-1] != ">":
        return term[0] == '"' and datatype == iri("xsd:string" if term[-1] == '"' else "rdf:langString")
    return term.endswith(datatype) and _value(term) is not None


@lru_cache(maxsize=1 << 16)
def _value(term: str) -> Any:
    """None for what is no literal, or an ill-formed one."""
    if term[0] != '"':
        return None
    text, _, datatype = literal(term)
    read = rdflib.Literal(text, datatype=datatype[1:-1] or None)
    return None if read.ill_typed else read.value


def _compares(term: str, relation: Callable[[Any, Any], bool], other: str) -> bool:
    try:
        return relation(_value(term), _value(other))
    except (TypeError, ArithmeticError):
        return False
