"""The usual faults of an ontology that no reasoner reports."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

import networkx

from ontoloom.ontology.checks.problems import Fault, Severity
from ontoloom.ontology.exports.axioms import Axiom
from ontoloom.ontology.exports.triples import TYPE, Triples, literal, local_name
from ontoloom.ontology.statements import iri
from ontoloom.ontology.vocabulary import PREFIXES

BUILT_IN = (*(PREFIXES[prefix] for prefix in ("owl", "rdf", "rdfs", "xsd")), "http://www.w3.org/2003/11/swrl")
_PROPERTIES = ("owl:ObjectProperty", "owl:DatatypeProperty", "owl:AnnotationProperty")
_KINDS = {"class": ("owl:Class", "rdfs:Datatype"), "property": _PROPERTIES}


def _links(names: str, kind: str) -> dict[str, str]:
    return dict.fromkeys(map(iri, names.split()), kind)


_OF_BOTH_ENDS = _links("rdfs:subClassOf owl:equivalentClass owl:disjointWith owl:complementOf", "class")
_OF_BOTH_ENDS |= _links("rdfs:subPropertyOf owl:equivalentProperty owl:inverseOf owl:propertyDisjointWith", "property")
_OF_THE_SUBJECT = _OF_BOTH_ENDS | _links("rdfs:domain rdfs:range", "property")
_OF_THE_VALUE = _OF_BOTH_ENDS | _links("owl:onProperty", "property")
_OF_THE_VALUE |= _links("rdf:type rdfs:domain rdfs:range owl:someValuesFrom owl:allValuesFrom owl:onClass", "class")


def _cycles(graph: Triples, _: Sequence[Axiom]) -> Iterator[Fault]:
    for link in ("rdfs:subClassOf", "rdfs:subPropertyOf"):
        edges = networkx.DiGraph([(below, above) for below, above in graph.pairs(link) if below[0] == above[0] == "<"])
        for first, knot in sorted((min(knot), knot) for knot in networkx.strongly_connected_components(edges)):
            if len(knot) > 1 or edges.has_edge(first, first):
                around = networkx.find_cycle(networkx.DiGraph(sorted(edges.subgraph(knot).edges)), first)
                steps = [Axiom.of(below, iri(link), above) for below, above in around]
                yield Fault(steps[0].subject, "It is below itself, so all that are on the way are equivalent.", steps)


def _undeclared(graph: Triples, axioms: Sequence[Axiom]) -> Iterator[Fault]:
    declared = {kind: {name for one in types for name in graph.instances(one)} for kind, types in _KINDS.items()}
    declared["class, property or individual"] = {name for name, _ in graph.pairs("rdf:type")}
    annotations = set(graph.instances("owl:AnnotationProperty"))
    for axiom in axioms:
        for subject, link, value in (*axiom.body, *axiom.notes):
            uses = [(link, "property"), (subject, _OF_THE_SUBJECT.get(link))]
            if link == iri("rdf:first"):
                uses.append((value, "class, property or individual"))
            elif subject not in annotations:  # whose domain and range may be any IRI
                uses.append((value, _OF_THE_VALUE.get(link)))
            for name, kind in uses:
                if kind and name not in declared[kind] and name[0] == "<" and not name.startswith(BUILT_IN, 1):
                    declared[kind].add(name)
                    yield Fault(name, f"It is used as a {kind}, but not declared as one.", [axiom])


def _two_kinds(graph: Triples, _: Sequence[Axiom]) -> Iterator[Fault]:
    for name in graph.about:
        kinds = [kind for kind in map(iri, _PROPERTIES) if kind in graph.values(name, "rdf:type")]
        if len(kinds) > 1:
            message = "It is a property of two kinds, which OWL 2 DL forbids."
            yield Fault(name, message, [Axiom.of(name, TYPE, kind) for kind in kinds])


def _named(graph: Triples) -> Iterator[tuple[str, str]]:
    """The classes and logical properties that are in use, each with its kind."""
    for kind in ("owl:Class", *_PROPERTIES[:2]):
        names = (name for name in graph.instances(kind) if not name.startswith(BUILT_IN, 1))
        yield from ((name, iri(kind)) for name in names if not graph.is_deprecated(name))


def _missing_labels(graph: Triples, _: Sequence[Axiom]) -> Iterator[Fault]:
    for name, kind in _named(graph):
        if not (graph.label(name) or "").strip():
            yield Fault(name, "It has no label.", [Axiom.of(name, TYPE, kind)])


def _duplicate_labels(graph: Triples, _: Sequence[Axiom]) -> Iterator[Fault]:
    sharing, in_one_language = defaultdict(list), defaultdict(list)
    for name, kind in _named(graph):
        for label in (value for value in graph.values(name, "rdfs:label") if value[0] == '"'):
            stated = Axiom.of(name, iri("rdfs:label"), label)
            sharing[kind, label].append(stated)
            in_one_language[name, literal(label).language].append(stated)
    for groups, message in (
        (sharing, "Another has the same label."),
        (in_one_language, "It has several labels in one language."),
    ):
        yield from (Fault(group[0].subject, message, group) for group in groups.values() if len(group) > 1)


def _several_domains(_: Triples, axioms: Sequence[Axiom]) -> Iterator[Fault]:
    stated = defaultdict(list)
    for axiom in axioms:
        if axiom.predicate in (iri("rdfs:domain"), iri("rdfs:range")):
            stated[axiom.subject, local_name(axiom.predicate)].append(axiom)
    for (name, side), group in stated.items():
        if len(group) > 1:
            yield Fault(name, f"It has several {side}s. OWL reads them as 'all of these', not 'one of these'.", group)


def _deprecated_in_use(graph: Triples, axioms: Sequence[Axiom]) -> Iterator[Fault]:
    retired = {name for name, _ in graph.pairs("owl:deprecated") if graph.is_deprecated(name)}
    for axiom in axioms if retired else ():
        for name in sorted(retired & {value for _, link, value in axiom.body if link in _OF_THE_VALUE}):
            if axiom.subject not in retired:
                yield Fault(name, "It is deprecated, but still in use.", [axiom])


PITFALLS: dict[str, tuple[Severity, Callable[[Triples, Sequence[Axiom]], Iterator[Fault]]]] = {
    "cycles": ("error", _cycles),
    "undeclared": ("error", _undeclared),
    "property-kinds": ("error", _two_kinds),
    "missing-labels": ("warning", _missing_labels),
    "duplicate-labels": ("warning", _duplicate_labels),
    "several-domains": ("warning", _several_domains),
    "deprecated": ("warning", _deprecated_in_use),
}
