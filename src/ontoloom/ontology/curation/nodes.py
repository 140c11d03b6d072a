"""Nodes and statements as strings in N-Triples' form, and the vocabulary that curation speaks of."""

import re
from collections.abc import Iterable, Iterator

from ontoloom.ontology.statements import iri
from ontoloom.ontology.vocabulary import PREFIXES

Statement = tuple[str, str, str]
"""`A subClassOf (P some B)` is the one statement (A, P + SOME, B)."""
Pair = tuple[str, str]
SOME = " some"

TYPE, SUBCLASS, SUBPROPERTY = iri("rdf:type"), iri("rdfs:subClassOf"), iri("rdfs:subPropertyOf")
LABEL, ALTERNATIVE, DEFINITION = iri("rdfs:label"), iri("skos:altLabel"), iri("skos:definition")
METHOD, CONFIDENCE, EVIDENCE = iri("kg:method"), iri("kg:confidence"), iri("kg:evidence")
FREQUENCY, ACCEPTED, MANIFEST, TEXT = iri("kg:frequency"), iri("kg:accepted"), iri("kg:manifest"), iri("kg:text")
DEPRECATED, REPLACED_BY = iri("owl:deprecated"), iri("dcterms:isReplacedBy")
CLASS, INDIVIDUAL, ONTOLOGY = iri("owl:Class"), iri("owl:NamedIndividual"), iri("owl:Ontology")
OBJECT_PROPERTY, DATA_PROPERTY = iri("owl:ObjectProperty"), iri("owl:DatatypeProperty")
ANNOTATION_PROPERTY, THING, ENTITY = iri("owl:AnnotationProperty"), iri("owl:Thing"), iri("kg:Entity")
CLOSE_MATCH = iri("skos:closeMatch")

PROPERTIES = (OBJECT_PROPERTY, DATA_PROPERTY, ANNOTATION_PROPERTY)
KINDS = (CLASS, *PROPERTIES, ONTOLOGY, iri("rdfs:Datatype"), INDIVIDUAL)
MATCHES = tuple(iri(f"skos:{name}Match") for name in ("close", "exact", "broad", "narrow", "related"))
GROUNDS = frozenset((METHOD, CONFIDENCE, EVIDENCE, FREQUENCY, ACCEPTED))
BOOKKEEPING = GROUNDS | {MANIFEST, TEXT, iri("kg:document"), iri("kg:start"), iri("kg:end")}
"""What says where a statement came from. It follows from the documents, so it cannot be edited."""

_BUILT_IN = tuple(f"<{PREFIXES[prefix]}" for prefix in ("owl", "rdf", "rdfs", "xsd"))
_ESCAPE = re.compile(r"\\(?:u(....)|U(........)|(.))")
_ESCAPED = {"n": "\n", "r": "\r", "t": "\t", "b": "\b", "f": "\f"}


def is_built_in(node: str) -> bool:
    return node.startswith(_BUILT_IN)


def is_under(node: str, prefix: str) -> bool:
    return node.startswith(PREFIXES[prefix], 1) and node[0] == "<"


def property_of(statement: Statement) -> str:
    return statement[1].removesuffix(SOME)


def nodes_of(statement: Statement) -> tuple[str, str, str]:
    return statement[0], property_of(statement), statement[2]


def replaced(statement: Statement, nodes: Iterable[str]) -> Statement:
    """A statement of the same shape, with these three nodes."""
    subject, predicate, value = nodes
    return subject, predicate + SOME * statement[1].endswith(SOME), value


def wording(literal: str) -> str:
    """A literal's text."""
    body = literal[1 : literal.rindex('"')]
    if "\\" not in body:
        return body
    return _ESCAPE.sub(lambda m: _ESCAPED.get(m[3], m[3]) if m[3] else chr(int(m[1] or m[2], 16)), body)


def suffix_of(literal: str) -> str:
    """What follows a literal's text: `@en`, `^^<datatype>` or nothing."""
    return literal[literal.rindex('"') + 1 :]


def local_name(node: str) -> str:
    return re.split("[/#:]", node[1:-1].rstrip("/#"))[-1]


def statements_of(lines: Iterable[str]) -> Iterator[Statement]:
    """Of lines that we wrote ourselves."""
    for line in lines:
        subject, predicate, value = line[:-3].split(" ", 2)
        yield subject, predicate, value
