"""OWL/XML to triples, by "OWL 2 Mapping to RDF Graphs", section 2. Rules are written as the OWL API writes them."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any
from urllib.parse import urljoin

from lxml.etree import _Element as Element
from pyoxigraph import BlankNode, Literal, NamedNode, Triple

from ontoloom.ontology.vocabulary import PREFIXES
from ontoloom.ontology.xml_trees import fault, limit_depth

Node = NamedNode | BlankNode | Literal

_MAX_DEPTH = 200
_XML = "{http://www.w3.org/XML/1998/namespace}"
_PREDEFINED = {prefix: PREFIXES[prefix] for prefix in ("owl", "rdf", "rdfs", "xsd")}
_NAMESPACES = _PREDEFINED | {"swrl": "http://www.w3.org/2003/11/swrl#"}

_ENTITIES = {"Datatype": "rdfs:Datatype", "DataProperty": "DatatypeProperty"} | {
    kind: kind for kind in ("Class", "ObjectProperty", "AnnotationProperty", "NamedIndividual")
}
# Each is a blank node with a type and a property for each child. "*" takes the remaining children as a list.
_EXPRESSIONS = {
    "ObjectIntersectionOf": "Class *intersectionOf",
    "ObjectUnionOf": "Class *unionOf",
    "ObjectComplementOf": "Class complementOf",
    "ObjectOneOf": "Class *oneOf",
    "DataIntersectionOf": "rdfs:Datatype *intersectionOf",
    "DataUnionOf": "rdfs:Datatype *unionOf",
    "DataComplementOf": "rdfs:Datatype datatypeComplementOf",
    "DataOneOf": "rdfs:Datatype *oneOf",
    "DatatypeRestriction": "rdfs:Datatype onDatatype *withRestrictions",
    "ObjectSomeValuesFrom": "Restriction onProperty someValuesFrom",
    "ObjectAllValuesFrom": "Restriction onProperty allValuesFrom",
    "ObjectHasValue": "Restriction onProperty hasValue",
    "DataHasValue": "Restriction onProperty hasValue",
    "ClassAtom": "swrl:ClassAtom swrl:classPredicate swrl:argument1",
    "DataRangeAtom": "swrl:DataRangeAtom swrl:dataRange swrl:argument1",
    "ObjectPropertyAtom": "swrl:IndividualPropertyAtom swrl:propertyPredicate swrl:argument1 swrl:argument2",
    "DataPropertyAtom": "swrl:DatavaluedPropertyAtom swrl:propertyPredicate swrl:argument1 swrl:argument2",
    "SameIndividualAtom": "swrl:SameIndividualAtom swrl:argument1 swrl:argument2",
    "DifferentIndividualsAtom": "swrl:DifferentIndividualsAtom swrl:argument1 swrl:argument2",
}
_CARDINALITY = re.compile("(Object|Data)(Min|Max|Exact)Cardinality")
_CHARACTERISTIC = re.compile(
    "(Functional|InverseFunctional|Reflexive|Irreflexive|Symmetric|Asymmetric|Transitive)(?:Object|Data)Property"
)
_LINKS = {
    "SubClassOf": "rdfs:subClassOf",
    "InverseObjectProperties": "inverseOf",
    "DatatypeDefinition": "equivalentClass",
    **{f"Sub{kind}PropertyOf": "rdfs:subPropertyOf" for kind in ("Object", "Data", "Annotation")},
    **{f"{kind}PropertyDomain": "rdfs:domain" for kind in ("Object", "Data", "Annotation")},
    **{f"{kind}PropertyRange": "rdfs:range" for kind in ("Object", "Data", "Annotation")},
}
_EQUALITIES = {
    "EquivalentClasses": "equivalentClass",
    "EquivalentObjectProperties": "equivalentProperty",
    "EquivalentDataProperties": "equivalentProperty",
    "SameIndividual": "sameAs",
}
_DIFFERENCES = {  # the link between two, and the node for more
    "DisjointClasses": ("disjointWith", "AllDisjointClasses *members"),
    "DisjointObjectProperties": ("propertyDisjointWith", "AllDisjointProperties *members"),
    "DisjointDataProperties": ("propertyDisjointWith", "AllDisjointProperties *members"),
    "DifferentIndividuals": ("differentFrom", "AllDifferent *distinctMembers"),  # older tools read only this form
}
_AXIOM_NODES = {
    "NegativeObjectPropertyAssertion": "NegativePropertyAssertion assertionProperty sourceIndividual targetIndividual",
    "NegativeDataPropertyAssertion": "NegativePropertyAssertion assertionProperty sourceIndividual targetValue",
    "DLSafeRule": "swrl:Imp swrl:body swrl:head",
}


def triples(root: Element, base: str) -> list[Triple]:
    """Raises `SyntaxError`, with the line, for whatever is not OWL/XML: nothing is passed over."""
    limit_depth(root, _MAX_DEPTH)
    mapping = _Mapping(root, base)
    for element in root:
        try:
            mapping.add(element)
        except (ValueError, TypeError, KeyError, IndexError):
            raise fault(element, f"this {_tag(element)} lacks a part, or has one that does not belong") from None
    return mapping.triples


def _name(name: str) -> NamedNode:
    """In OWL's namespace, unless it has a prefix."""
    prefix, _, local = name.rpartition(":")
    return NamedNode(_NAMESPACES[prefix or "owl"] + local)


def _tag(element: Element) -> str:
    return str(element.tag).removeprefix(f"{{{PREFIXES['owl']}}}")


def _split(element: Element) -> tuple[list[Element], list[Element]]:
    """Its annotations, and its other children."""
    return [one for one in element if _tag(one) == "Annotation"], [one for one in element if _tag(one) != "Annotation"]


class _Mapping:
    def __init__(self, root: Element, base: str) -> None:
        self.triples: list[Triple] = []
        self._base = base
        self._prefixes = dict(_PREDEFINED)
        self._anonymous: dict[str, BlankNode] = {}
        name = root.get("ontologyIRI")
        self._ontology = self._link(self._iri(root, name) if name else BlankNode(), "rdf:type", _name("Ontology"))
        if version := root.get("versionIRI"):
            self._link(self._ontology, "versionIRI", self._iri(root, version))

    def add(self, element: Element) -> None:
        match _tag(element):
            case "Prefix":
                self._prefixes[element.attrib["name"]] = element.attrib["IRI"]
            case "Import":
                self._link(self._ontology, "imports", self._iri(element, element.text or ""))
            case "Annotation":
                self._annotate(self._ontology, [element])
            case tag:
                self._add_axiom(element, tag)

    def _add_axiom(self, element: Element, tag: str) -> None:
        annotations, parts = _split(element)
        if tag in _AXIOM_NODES or (tag in _DIFFERENCES and len(parts) != 2):
            self._annotate(self._blank(_AXIOM_NODES.get(tag) or _DIFFERENCES[tag][1], parts), annotations)
            return
        for subject, predicate, value in self._main_triples(element, tag, parts):
            self._state(Triple(subject, predicate, value), annotations, "Axiom")

    def _main_triples(self, element: Element, tag: str, parts: list[Element]) -> list[tuple[Any, Any, Any]]:
        node, first = self._node, _tag(parts[0]) if parts else ""
        if tag == "Declaration":
            (entity,) = parts
            return [(node(entity), _name("rdf:type"), _name(_ENTITIES[first]))]
        if tag == "SubObjectPropertyOf" and first == "ObjectPropertyChain":
            chain, implied = parts
            return [(node(implied), _name("propertyChainAxiom"), self._list(chain))]
        if tag in _LINKS or tag in _DIFFERENCES:
            one, other = map(node, parts)
            return [(one, _name(_LINKS.get(tag) or _DIFFERENCES[tag][0]), other)]
        if tag in _EQUALITIES:  # an expression that is in two pairs is written twice, as OWL's parsers require
            return [(node(one), _name(_EQUALITIES[tag]), node(other)) for one, other in pairwise(parts)]
        if tag in ("DisjointUnion", "HasKey"):
            return [(node(parts[0]), _name("hasKey" if tag == "HasKey" else "disjointUnionOf"), self._list(parts[1:]))]
        if characteristic := _CHARACTERISTIC.fullmatch(tag):
            (link,) = parts
            return [(node(link), _name("rdf:type"), _name(f"{characteristic[1]}Property"))]
        if tag == "ClassAssertion":
            kind, individual = map(node, parts)
            return [(individual, _name("rdf:type"), kind)]
        if tag in ("ObjectPropertyAssertion", "DataPropertyAssertion", "AnnotationAssertion"):
            link, subject, value = parts
            if first == "ObjectInverseOf":
                (link,), subject, value = link, value, subject
            return [(node(subject), node(link), node(value))]
        raise fault(element, f"{tag} is no axiom of OWL 2")

    def _node(self, element: Element) -> Node:
        tag, parts, content = _tag(element), list(element), element.text or ""
        if tag in _ENTITIES:
            return self._named(element)
        if tag in _EXPRESSIONS:
            return self._blank(_EXPRESSIONS[tag], parts)
        if cardinality := _CARDINALITY.fullmatch(tag):
            return self._cardinality(element, *cardinality.groups())
        match tag:
            case "IRI":
                return self._iri(element, content)
            case "AbbreviatedIRI":
                return self._expanded(element, content)
            case "Literal":
                return self._literal(element)
            case "AnonymousIndividual":
                return self._anonymous.setdefault(element.attrib["nodeID"], BlankNode())
            case "ObjectInverseOf" | "FacetRestriction":
                (only,) = parts
                link = "inverseOf" if tag == "ObjectInverseOf" else self._iri(element, element.attrib["facet"])
                return self._link(BlankNode(), link, self._node(only))
            case "ObjectHasSelf":
                true = Literal("true", datatype=_name("xsd:boolean"))
                return self._link(self._blank("Restriction onProperty", parts), "hasSelf", true)
            case "DataSomeValuesFrom" | "DataAllValuesFrom":
                on = "onProperty" if len(parts) == 2 else "*onProperties"
                return self._blank(f"Restriction {tag[4].lower()}{tag[5:]} {on}", [parts[-1], *parts[:-1]])
            case "Variable":
                return self._link(self._named(element), "rdf:type", _name("swrl:Variable"))
            case "Body" | "Head":
                return self._list(parts, "swrl:AtomList")
            case "BuiltInAtom":
                return self._link(
                    self._blank("swrl:BuiltinAtom *swrl:arguments", parts), "swrl:builtin", self._named(element)
                )
        raise fault(element, f"{tag} is no expression of OWL 2")

    def _cardinality(self, element: Element, kind: str, bound: str) -> Node:
        qualified = len(element) > 1
        on = "" if not qualified else "onClass" if kind == "Object" else "onDataRange"
        link = f"{bound.removeprefix('Exact')}{'Qualified' * qualified}Cardinality"
        count = Literal(str(int(element.attrib["cardinality"])), datatype=_name("xsd:nonNegativeInteger"))
        return self._link(self._blank(f"Restriction onProperty {on}", element), link[0].lower() + link[1:], count)

    def _literal(self, element: Element) -> Literal:
        value, language, datatype = element.text or "", element.get(f"{_XML}lang"), element.get("datatypeIRI")
        if language:
            return Literal(value, language=language)
        if datatype in (None, _name("rdf:PlainLiteral").value, _name("rdf:langString").value):
            return Literal(value)
        return Literal(value, datatype=self._iri(element, datatype))

    def _blank(self, form: str, parts: Sequence[Element]) -> Node:
        kind, *links = form.split()
        node = self._link(BlankNode(), "rdf:type", _name(kind))
        if links[-1].startswith("*"):
            self._link(node, links.pop()[1:], self._list(parts[len(links) :]))
            parts = parts[: len(links)]
        for link, part in zip(links, parts, strict=True):
            self._link(node, link, self._node(part))
        return node

    def _list(self, items: Sequence[Element], kind: str | None = None) -> Node:
        cells: list[Node] = [*(BlankNode() for _ in items), _name("rdf:nil")]
        for item, (cell, rest) in zip(items, pairwise(cells), strict=True):
            if kind:
                self._link(cell, "rdf:type", _name(kind))
            self._link(self._link(cell, "rdf:first", self._node(item)), "rdf:rest", rest)
        return cells[0]

    def _annotate(self, subject: Any, annotations: Sequence[Element]) -> None:
        for annotation in annotations:
            nested, (link, value) = _split(annotation)
            self._state(Triple(subject, self._named(link), self._node(value)), nested, "Annotation")

    def _state(self, triple: Triple, annotations: Sequence[Element], kind: str) -> None:
        self.triples.append(triple)
        if annotations:
            node = self._link(BlankNode(), "rdf:type", _name(kind))
            for link, term in zip(("Source", "Property", "Target"), triple, strict=True):
                self._link(node, f"annotated{link}", term)
            self._annotate(node, annotations)

    def _link(self, subject: Node, predicate: str | NamedNode, value: Any) -> Node:
        """Add a triple, and return its subject."""
        link = _name(predicate) if isinstance(predicate, str) else predicate
        self.triples.append(Triple(subject, link, value))  # type: ignore[arg-type]  # a literal raises TypeError
        return subject

    def _named(self, element: Element) -> NamedNode:
        full = element.get("IRI")
        return self._expanded(element, element.attrib["abbreviatedIRI"]) if full is None else self._iri(element, full)

    def _expanded(self, element: Element, name: str) -> NamedNode:
        prefix, _, local = name.strip().partition(":") if ":" in name else ("", "", name.strip())
        if prefix not in self._prefixes:
            raise fault(element, f"the prefix {prefix!r} is not declared")
        return self._iri(element, self._prefixes[prefix] + local)

    def _iri(self, element: Element, reference: str) -> NamedNode:
        full = reference = reference.strip()
        if not re.match(r"[A-Za-z][A-Za-z0-9+.-]*:", reference):
            base = element.base or self._base
            # The OWL API shortens an IRI by cutting the base off, and restores it by putting the base back.
            by_the_standard = reference.startswith(("./", "../")) or (reference[:1] == "#" and "#" in base)
            full = urljoin(base, reference) if by_the_standard else base + reference
        try:
            return NamedNode(full)
        except ValueError as error:
            raise fault(element, f"{full!r} is not a valid IRI ({error})") from None
