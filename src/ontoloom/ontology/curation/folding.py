"""OWL's blank-node idioms, read back as what they say: a statement with its annotations, or a restriction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field

from ontoloom.ontology.curation.nodes import SOME, SUBCLASS, TYPE, Pair, Statement, property_of
from ontoloom.ontology.statements import iri, short_hash

AXIOM, RESTRICTION = iri("owl:Axiom"), iri("owl:Restriction")
ANNOTATED = (iri("owl:annotatedSource"), iri("owl:annotatedProperty"), iri("owl:annotatedTarget"))
_ON_PROPERTY, _SOME_VALUES = iri("owl:onProperty"), iri("owl:someValuesFrom")
_OF_THE_AXIOM = frozenset((TYPE, *ANNOTATED))


@dataclass
class Folded:
    statements: list[Statement] = field(default_factory=list)
    """Those with no blank node."""
    notes: dict[Statement, list[Pair]] = field(default_factory=dict)
    """The annotations of those that have any."""
    others: list[Statement] = field(default_factory=list)
    """The triples of every other construct."""
    labels: dict[tuple[str, Statement], str] = field(default_factory=dict)
    """The blank nodes that were folded away, by their type and statement."""


def fold(triples: Iterable[Statement]) -> Folded:
    folded = Folded()
    anchors: list[Statement] = []
    inner: list[Statement] = []
    described: defaultdict[str, list[Pair]] = defaultdict(list)
    for triple in triples:
        if triple[0][0] == "_":
            described[triple[0]].append(triple[1:])
            if triple[2][0] == "_":
                inner.append(triple)
        else:
            (anchors if triple[2][0] == "_" else folded.statements).append(triple)
    restrictions = {node: found for node, pairs in described.items() if (found := _restriction(pairs))}

    def simple(subject: str, predicate: str, value: str) -> Statement | None:
        if predicate == SUBCLASS and value in restrictions:
            predicate, value = restrictions[value]
        return (subject, predicate, value) if subject[0] == "<" and value[0] != "_" else None

    for triple in anchors:
        if statement := simple(*triple):
            folded.statements.append(statement)
            folded.labels[RESTRICTION, statement] = triple[2]
        else:
            folded.others.append(triple)
    nested = {value for _, _, value in inner}
    for node, pairs in list(described.items()):
        said, notes = dict(pairs), [pair for pair in pairs if pair[0] not in _OF_THE_AXIOM]
        is_plain = said.get(TYPE) == AXIOM and node not in nested and all(value[0] != "_" for _, value in notes)
        if is_plain and (statement := simple(*(said.get(place, "_") for place in ANNOTATED))):
            folded.notes.setdefault(statement, []).extend(notes)
            folded.labels[AXIOM, statement] = node
            del described[node]
    needed = {triple[2] for triple in (*folded.others, *(one for one in inner if one[0] in described))}
    for node, pairs in described.items():
        if node not in restrictions or node in needed:
            folded.others += [(node, *pair) for pair in pairs]
    return folded


def unfold(
    statement: Statement, notes: Sequence[Pair], labels: dict[tuple[str, Statement], str]
) -> Iterator[Statement]:
    def blank(kind: str) -> str:
        return labels.get((kind, statement)) or f"_:c{short_hash(kind, *statement)}{short_hash(*statement)}"

    triple = statement
    if statement[1].endswith(SOME):
        node = blank(RESTRICTION)
        triple = (statement[0], SUBCLASS, node)
        yield node, TYPE, RESTRICTION
        yield node, _ON_PROPERTY, property_of(statement)
        yield node, _SOME_VALUES, statement[2]
    yield triple
    if notes:
        node = blank(AXIOM)
        for predicate, value in ((TYPE, AXIOM), *zip(ANNOTATED, triple, strict=True), *notes):
            yield node, predicate, value


def _restriction(pairs: list[Pair]) -> Pair | None:
    if len(pairs) != 3 or (said := dict(pairs)).get(TYPE) != RESTRICTION:
        return None
    predicate, value = said.get(_ON_PROPERTY, "_"), said.get(_SOME_VALUES, "_")
    return (predicate + SOME, value) if predicate[0] == value[0] == "<" else None
