"""Their logical axioms, reduced to inclusions between class expressions and between properties."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from typing import Any

from ontoloom.ontology.extension.source import Source
from ontoloom.ontology.statements import iri

Role = tuple[str, bool]
"""A property, and whether it is followed backwards."""
Expression = tuple[Any, ...]
"""One of: ("class", IRI), ("not", e), ("and" or "or" or "two", es), ("min" or "max", n, role, e), ("self", role),
("one", individuals), ("datatype", IRI), ("literal", text), UNKNOWN. "two" holds where two or more of its parts do."""

THING: Expression = ("and", ())
NOTHING: Expression = ("or", ())
UNKNOWN: Expression = ("unknown",)

_MAX_DEPTH = 60
_SWRL = "<http://www.w3.org/2003/11/swrl#{}>".format
_BUILT_IN_ROLES = {iri(f"owl:{end}{kind}Property") for end in ("top", "bottom") for kind in ("Object", "Data")}


def inverse(role: Role) -> Role:
    return role[0], not role[1]


def some(role: Role, filler: Expression = THING) -> Expression:
    return "min", 1, role, filler


def conjuncts(expression: Expression) -> list[Expression]:
    return [leaf for part in expression[1] for leaf in conjuncts(part)] if expression[0] == "and" else [expression]


class Axioms:
    def __init__(self, source: Source) -> None:
        self._source = source
        self.data_properties = source.typed("owl:DatatypeProperty")
        self.inclusions: defaultdict[str | Role | None, list[tuple[Expression, Expression]]] = defaultdict(list)
        """By a class or role that a thing must have for the left side to hold; under None if there is no such one."""
        self.parents: defaultdict[str, list[str]] = defaultdict(list)
        """As stated, with both directions of an equivalence."""
        self.super_roles: defaultdict[Role, list[Role]] = defaultdict(list)
        self.chains: list[tuple[list[Role], Role]] = []
        self.disjoint_roles: list[tuple[Role, Role]] = []
        self.are_complete = not source.unresolved_imports
        """Whether these are all the axioms that could bear on a class."""
        self._nominals: dict[str, None] = {}
        self.above = cache(self._above)
        self._read_classes()
        self._read_roles()
        self.triggers = [*self._keys(), *self._rule_bodies()]
        """A key or rule can only apply to a named individual for which one of these holds."""

    def _above(self, name: str) -> frozenset[str]:
        """Itself and its stated ancestors."""
        found, waiting = {name}, [name]
        while waiting:
            new = set(self.parents.get(waiting.pop(), ())) - found
            found |= new
            waiting += new
        return frozenset(found)

    def assertions(self) -> Iterator[tuple[str, Expression]]:
        """What is stated of their individuals."""
        source = self._source
        built_in = tuple(name[:-1] for name in (iri("owl:"), iri("rdf:"), iri("rdfs:"), _SWRL("")))
        for individual, kind in source.pairs("rdf:type"):
            if not kind.startswith(built_in) or kind == iri("owl:NamedIndividual"):
                yield individual, THING if kind == iri("owl:NamedIndividual") else self._class(kind)
        yield from ((individual, THING) for individual in list(self._nominals))
        for link in source.typed("owl:ObjectProperty", "owl:DatatypeProperty"):
            for individual, value in source.pairs(link):
                yield individual, some((link, False), self._value(value))
        for one, other in source.pairs("owl:sameAs"):
            yield one, self._value(other)
        for denial in source.typed("owl:NegativePropertyAssertion"):
            value = source.value(denial, "owl:targetIndividual") or source.value(denial, "owl:targetValue")
            role = self._role(source.value(denial, "owl:assertionProperty"))
            yield source.value(denial, "owl:sourceIndividual"), ("max", 0, role, self._value(value))

    def _include(self, left: Expression, right: Expression) -> None:
        if left[0] == "or":
            for part in left[1]:
                self._include(part, right)
            return
        parts = conjuncts(left)
        keys = [part[1] for part in parts if part[0] in ("class", "self")]
        keys += [part[2] for part in parts if part[0] == "min" and part[1]]
        self.inclusions[keys[0] if keys else None] += [(left, part) for part in conjuncts(right)]
        if left[0] == "class":
            self.parents[left[1]] += [part[1] for part in conjuncts(right) if part[0] == "class"]

    def _equate(self, one: Expression, other: Expression) -> None:
        self._include(one, other)
        self._include(other, one)

    def _separate(self, nodes: list[str]) -> None:
        members = tuple(map(self._class, nodes))
        for member in members:
            self._include(("and", (member, ("two", members))), NOTHING)

    def _read_classes(self) -> None:
        source = self._source
        for child, parent in source.pairs("rdfs:subClassOf"):
            self._include(self._class(child), self._class(parent))
        for one, other in source.pairs("owl:equivalentClass"):
            if one not in source.typed("rdfs:Datatype"):
                self._equate(self._class(one), self._class(other))
        for name, _ in source.pairs("owl:unionOf", "owl:intersectionOf", "owl:complementOf", "owl:oneOf"):
            if name[0] == "<":  # OWL 1 lets a named class be defined in place
                self._equate(self._class(name), self._described(name, 0))
        for one, other in source.pairs("owl:disjointWith"):
            self._include(("and", (self._class(one), self._class(other))), NOTHING)
        for node in source.typed("owl:AllDisjointClasses"):
            self._separate(source.items(source.value(node, "owl:members")))
        for whole, members in source.pairs("owl:disjointUnionOf"):
            self._equate(self._class(whole), ("or", tuple(map(self._class, source.items(members)))))
            self._separate(source.items(members))

    def _read_roles(self) -> None:
        source, annotations = self._source, self._source.typed("owl:AnnotationProperty")

        def roles(kind: str) -> list[Role]:
            return [self._role(link) for link in source.typed(f"owl:{kind}Property")]

        for link, kind in source.pairs("rdfs:domain"):
            if link not in annotations:
                self._include(some(self._role(link)), self._class(kind))
        for link, kind in source.pairs("rdfs:range"):
            if link not in annotations:
                self._include(some(inverse(role := self._role(link))), self._filler(role, kind, 0))
        for role in (*roles("Functional"), *map(inverse, roles("InverseFunctional"))):
            self._include(some(role), ("max", 1, role, THING))
        for role in roles("Reflexive"):
            self._include(THING, ("self", role))
        for role in roles("Irreflexive"):
            self._include(("self", role), NOTHING)

        same = [(self._role(one), self._role(other)) for one, other in source.pairs("owl:equivalentProperty")]
        same += [(self._role(a), inverse(self._role(b))) for a, b in source.pairs("owl:inverseOf") if a[0] == "<"]
        same += [(role, inverse(role)) for role in roles("Symmetric")]
        stated = [pair for pair in source.pairs("rdfs:subPropertyOf") if "#top" not in pair[1]]
        below = [(self._role(one), self._role(other)) for one, other in stated]
        for one, other in (*below, *same, *((other, one) for one, other in same)):
            self.super_roles[one].append(other)
            self.super_roles[inverse(one)].append(inverse(other))
        self.chains += [([role, role], role) for role in roles("Transitive")]
        for implied, chain in source.pairs("owl:propertyChainAxiom"):
            self.chains.append((list(map(self._role, source.items(chain))), self._role(implied)))
        apart = source.pairs("owl:propertyDisjointWith")
        for node in source.typed("owl:AllDisjointProperties"):
            apart += combinations(source.items(source.value(node, "owl:members")), 2)
        self.disjoint_roles += [(self._role(one), self._role(other)) for one, other in apart]
        self.disjoint_roles += [(role, inverse(role)) for role in roles("Asymmetric")]

    def _keys(self) -> Iterator[Expression]:
        for kind, key in self._source.pairs("owl:hasKey"):
            yield "and", (self._class(kind), *(some(self._role(link)) for link in self._source.items(key)))

    def _rule_bodies(self) -> Iterator[Expression]:
        source = self._source
        for _, body in source.pairs(_SWRL("body")):
            needs: defaultdict[str, list[Expression]] = defaultdict(list)
            for atom in source.items(body):
                first, second = source.value(atom, _SWRL("argument1")), source.value(atom, _SWRL("argument2"))
                if kind := source.value(atom, _SWRL("classPredicate")):
                    needs[first].append(self._class(kind))
                elif link := source.value(atom, _SWRL("propertyPredicate")):
                    needs[first].append(some(self._role(link)))
                    needs[second].append(some(inverse(self._role(link))))
            yield from (("and", tuple(parts)) for parts in needs.values())

    def _role(self, node: str) -> Role:
        backwards = self._source.value(node, "owl:inverseOf") if node[:1] == "_" else ""
        self.are_complete &= (backwards or node) not in _BUILT_IN_ROLES
        return backwards or node, bool(backwards)

    def _value(self, node: str) -> Expression:
        return ("literal", node) if node[:1] == '"' else self._one_of([node])

    def _one_of(self, individuals: list[str]) -> Expression:
        self._nominals |= dict.fromkeys(individuals)
        return "one", tuple(individuals)

    def _filler(self, role: Role, node: str, depth: int) -> Expression:
        if not node or node == iri("rdfs:Literal"):
            return THING
        if role[0] in self.data_properties:
            return ("datatype", node) if node.startswith(iri("xsd:")[:-1]) else UNKNOWN
        return self._class(node, depth)

    def _class(self, node: str, depth: int = 0) -> Expression:
        if node[0] == "<":
            return THING if node == iri("owl:Thing") else NOTHING if node == iri("owl:Nothing") else ("class", node)
        return self._described(node, depth + 1) if depth < _MAX_DEPTH else UNKNOWN

    def _described(self, node: str, depth: int) -> Expression:
        source = self._source

        def value(name: str) -> str:
            return source.value(node, f"owl:{name}")

        for name, kind in (("intersectionOf", "and"), ("unionOf", "or")):
            if value(name):
                return kind, tuple(self._class(item, depth) for item in source.items(value(name)))
        if value("complementOf"):
            return "not", self._class(value("complementOf"), depth)
        if value("oneOf"):
            return self._one_of(source.items(value("oneOf")))
        if not value("onProperty"):
            return UNKNOWN
        role = self._role(value("onProperty"))
        parts: list[Expression] = [("self", role)] if value("hasSelf") else []
        if value("someValuesFrom"):
            parts.append(some(role, self._filler(role, value("someValuesFrom"), depth)))
        if value("allValuesFrom"):
            parts.append(("max", 0, role, ("not", self._filler(role, value("allValuesFrom"), depth))))
        if value("hasValue"):
            parts.append(some(role, self._value(value("hasValue"))))
        for prefix, kinds in (("min", ["min"]), ("max", ["max"]), ("", ["min", "max"])):
            names = (f"{prefix}Cardinality", f"{prefix}QualifiedCardinality")
            for count in filter(None, (value(name[0].lower() + name[1:]) for name in names)):
                digits = source.literals[count].value.strip() if count in source.literals else ""
                filler = self._filler(role, value("onClass") or value("onDataRange"), depth)
                parts += [(kind, int(digits), role, filler) if digits.isdecimal() else UNKNOWN for kind in kinds]
        return parts[0] if len(parts) == 1 else ("and", tuple(parts)) if parts else UNKNOWN
