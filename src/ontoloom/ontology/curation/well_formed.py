"""Keeps what a decision states within OWL 2 DL: each property joins the right kinds, and everything is declared."""

from ontoloom.ontology import vocabulary
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.nodes import ANNOTATION_PROPERTY, CLASS, INDIVIDUAL, SOME, TYPE, Statement
from ontoloom.ontology.parts import ONTOLOGY
from ontoloom.ontology.statements import Statements, iri

LITERAL, ANYTHING = "literal", "anything"
_ENDS = {
    nodes.SUBCLASS: (CLASS, CLASS),
    iri("owl:equivalentClass"): (CLASS, CLASS),
    iri("owl:disjointWith"): (CLASS, CLASS),
    TYPE: (INDIVIDUAL, CLASS),
    iri("owl:sameAs"): (INDIVIDUAL, INDIVIDUAL),
    iri("owl:differentFrom"): (INDIVIDUAL, INDIVIDUAL),
    nodes.SUBPROPERTY: (nodes.OBJECT_PROPERTY, nodes.OBJECT_PROPERTY),
    iri("owl:inverseOf"): (nodes.OBJECT_PROPERTY, nodes.OBJECT_PROPERTY),
    iri("rdfs:domain"): (nodes.OBJECT_PROPERTY, CLASS),
    iri("rdfs:range"): (nodes.OBJECT_PROPERTY, CLASS),
}
_TEXTS = (nodes.LABEL, nodes.ALTERNATIVE, nodes.DEFINITION, iri("rdfs:comment"), iri("skos:hiddenLabel"))
_BUILT_IN_ANNOTATIONS = tuple(map(iri, ("rdfs:seeAlso", "rdfs:isDefinedBy", "owl:deprecated", "owl:versionInfo")))
NOUNS = {
    CLASS: "a class",
    INDIVIDUAL: "an individual",
    nodes.OBJECT_PROPERTY: "an object property",
    nodes.DATA_PROPERTY: "a data property",
    ANNOTATION_PROPERTY: "an annotation property",
    LITERAL: "a text or a value",
}


def ends_of(graph: EditableGraph, predicate: str) -> tuple[str, str] | None:
    """The kinds of its subject and of its value. None for a property that a decision cannot use."""
    name = predicate.removesuffix(SOME)
    kind = graph.kind(name)
    if name in nodes.BOOKKEEPING:
        return None
    if kind == nodes.OBJECT_PROPERTY:
        return (INDIVIDUAL, INDIVIDUAL) if name == predicate else (CLASS, CLASS)
    if name != predicate or name in _ENDS:
        return _ENDS.get(predicate)
    if kind == nodes.DATA_PROPERTY:
        return INDIVIDUAL, LITERAL
    is_standard = kind is None and (nodes.is_under(name, "skos") or nodes.is_under(name, "dcterms"))
    if name in _TEXTS:
        return ANYTHING, LITERAL
    return (ANYTHING, ANYTHING) if kind == ANNOTATION_PROPERTY or is_standard or name in _BUILT_IN_ANNOTATIONS else None


def as_meant(graph: EditableGraph, statement: Statement) -> Statement:
    """Between classes, an object property can only mean a restriction. An individual is under a class by its type."""
    subject, predicate, value = statement
    if predicate == nodes.SUBCLASS and graph.kind(subject) == INDIVIDUAL:
        return subject, TYPE, value
    is_restriction = graph.kind(predicate) == nodes.OBJECT_PROPERTY and graph.kind(subject) == CLASS
    return subject, predicate + SOME * is_restriction, value


def declare_properties(graph: EditableGraph) -> None:
    """The annotation properties that only decisions bring in."""
    used = {statement[1] for statement in graph.added}
    used |= {predicate for notes in graph.notes.values() for predicate, _ in notes}
    known = Statements()
    known.declare(vocabulary.OF_CURATION)
    ours = list(nodes.statements_of(sorted(known.lines())))
    for predicate in sorted(used):
        is_standard = any(nodes.is_under(predicate, prefix) for prefix in ("kg", "skos", "dcterms"))
        if is_standard and not predicate.endswith(SOME) and not graph.kind(predicate):
            for statement in [one for one in ours if one[0] == predicate] or [(predicate, TYPE, ANNOTATION_PROPERTY)]:
                graph.add(statement, part=ONTOLOGY)
