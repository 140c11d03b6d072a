"""An ontology as units that can be added or deleted, each with a key that survives another tool's rewriting."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter

from pyoxigraph import Literal, Triple

from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.folding import ANNOTATED, AXIOM, Folded, unfold
from ontoloom.ontology.curation.nodes import TYPE, Pair, Statement, suffix_of, wording
from ontoloom.ontology.statements import iri, short_hash, text

FIRST, REST, NIL = iri("rdf:first"), iri("rdf:rest"), iri("rdf:nil")
_SYMMETRIC = frozenset(
    iri(f"owl:{name}")
    for name in [
        "disjointWith",
        "equivalentClass",
        "equivalentProperty",
        "propertyDisjointWith",
        "inverseOf",
        "sameAs",
        "differentFrom",
    ]
)
_IMPLIED_TYPES = frozenset(map(iri, ("rdf:List", "owl:Class", "rdfs:Datatype", "owl:DataRange", "owl:Thing")))
_SPELT_AS = {iri("owl:distinctMembers"): iri("owl:members")}
_NUMBERS = frozenset(
    f"^^{iri('xsd:' + name)}"
    for name in ["decimal", "integer", "int", "long", "nonNegativeInteger", "positiveInteger", "float", "double"]
)
_PLAIN = ("", f"^^{iri('xsd:string')}", f"^^{iri('rdf:PlainLiteral')}")


@dataclass(frozen=True)
class Unit:
    """A statement, one annotation on a statement, or a construct of triples that blank nodes hold together."""

    statement: Statement | None = None
    note: Pair | None = None
    construct: tuple[Statement, ...] = ()

    @property
    def triples(self) -> list[Statement]:
        """With blank nodes that depend only on what the unit says."""
        if self.statement is None:
            return list(self.construct)
        labels = {(AXIOM, self.statement): f"_:n{short_hash(*self.statement, *self.note)}"} if self.note else {}
        return list(unfold(self.statement, [self.note] if self.note else [], labels))

    @property
    def nodes(self) -> list[str]:
        said = [nodes.nodes_of(self.statement), self.note or ()] if self.statement else self.construct
        return [node for group in said for node in group if node[0] == "<"]

    def translated(self, change: Callable[[str], str]) -> "Unit":
        def changed(statement: Statement) -> Statement:
            return nodes.replaced(statement, map(change, nodes.nodes_of(statement)))

        note = self.note and (change(self.note[0]), change(self.note[1]))
        return Unit(self.statement and changed(self.statement), note, tuple(map(changed, self.construct)))

    def with_names(self, names: Mapping[str, str]) -> "Unit":
        return self.translated(lambda node: names.get(node, node))

    def key(self, base: str) -> str:
        """Twelve hexadecimal digits, the same under any base."""
        if self.statement is None:
            return _Shapes(self.construct, base).key()
        return key_of(self.statement, base, self.note or ())


def key_of(statement: Statement, base: str, note: Sequence[str] = ()) -> str:
    return short_hash(*_said(statement, base), *map(_term, note, (base, base)))


def units_of(folded: Folded) -> Iterator[Unit]:
    """All but the bookkeeping."""
    for statement in dict.fromkeys(folded.statements):
        if statement[1] not in nodes.BOOKKEEPING:
            yield Unit(statement)
            yield from (
                Unit(statement, note) for note in folded.notes.get(statement, ()) if note[0] not in nodes.GROUNDS
            )
    yield from constructs_of(folded.others)


def constructs_of(triples: Sequence[Statement]) -> Iterator[Unit]:
    """An annotation goes with its axiom, whether the two share their blank nodes or each has a copy."""
    if not triples:
        return
    import networkx

    shapes, joined = _Shapes(triples, ""), networkx.utils.UnionFind()
    for triple in triples:
        joined.union(*(node for node in triple if node[0] == "_"), *filter(None, [shapes.asserted(triple)]))
    groups = defaultdict(list)
    for triple in triples:
        groups[joined[triple[0] if triple[0][0] == "_" else triple[2]]].append(triple)
    for group in groups.values():
        yield Unit(construct=_Shapes(group, "").relabelled())


def as_strings(triples: Iterable[Triple]) -> Iterator[Statement]:
    """With literals escaped as in our own files."""
    for subject, predicate, value in triples:
        if isinstance(value, Literal):
            kind = "" if value.language else f"^^{value.datatype}"
            yield str(subject), str(predicate), text(value.value, value.language) + ("" if kind in _PLAIN else kind)
        else:
            yield str(subject), str(predicate), str(value)


@lru_cache(maxsize=1 << 14)
def _term(node: str, base: str) -> str:
    if node[0] != '"':
        return node[len(base) + 1 :] if base and node.startswith(base, 1) else node
    value, suffix = wording(node), suffix_of(node)
    if suffix in _NUMBERS:
        try:
            return f"{Decimal(value).normalize()}"
        except ArithmeticError:
            pass
    return f'"{value}"{"" if suffix in _PLAIN else suffix.lower()}'


def _said(statement: Statement, base: str, named: Mapping[str, str] = {}) -> list[str]:
    subject, predicate, value = [named.get(node) or _term(node, base) for node in statement]
    return [predicate, *sorted((subject, value))] if statement[1] in _SYMMETRIC else [predicate, subject, value]


class _Shapes:
    """Names each blank node by what is said of it. Every list but a property chain is taken as a set."""

    def __init__(self, triples: Sequence[Statement], base: str) -> None:
        self._triples, self._base = triples, base
        self._pairs: defaultdict[str, list[Pair]] = defaultdict(list)
        for subject, predicate, value in triples:
            self._pairs[subject].append((predicate, value))
        blanks = {node for triple in triples for node in triple if node[0] == "_"}
        self._shapes, self._inner = dict.fromkeys(blanks, "_"), {t[2] for t in triples if t[2][0] == "_"}
        self._cells: dict[str, tuple[int, str]] = {}
        """For each cell of a list, what it and those after it hold: as a set, and in order."""
        self._chains = {value for _, predicate, value in triples if predicate == iri("owl:propertyChainAxiom")}
        below = {node: [value for _, value in self._pairs[node] if value[0] == "_"] for node in blanks}
        try:
            for node in TopologicalSorter(below).static_order():
                self._shapes[node] = self._shape(node)
        except CycleError:  # only anonymous individuals form one; each is then known by its own statements
            self._shapes = {node: self._shape(node) for node in blanks}

    def asserted(self, triple: Statement) -> str | None:
        """The axiom that this triple asserts or annotates."""
        if triple[1] == ANNOTATED[0]:
            said = dict(self._pairs[triple[0]])
            triple = (said[ANNOTATED[0]], said.get(ANNOTATED[1], TYPE), said.get(ANNOTATED[2], TYPE))
        elif triple[0][0] == "_" and triple[1] != nodes.SUBCLASS:
            return None
        return short_hash(*_said(triple, self._base, self._shapes))

    def key(self) -> str:
        anchors = {self.asserted(triple) or "" for triple in self._triples if triple[0][0] != "_"}
        tops = {shape for node, shape in self._shapes.items() if node not in self._inner}
        return short_hash(*sorted(anchors | tops or self._shapes.values()))

    def relabelled(self) -> tuple[Statement, ...]:
        key, order = self.key(), sorted(self._triples, key=lambda triple: _said(triple, "", self._shapes))
        blanks = dict.fromkeys(node for triple in order for node in triple if node[0] == "_")
        labels = {node: f"_:k{key}n{number}" for number, node in enumerate(blanks)}
        return tuple((labels.get(s, s), p, labels.get(o, o)) for s, p, o in order)

    def _shape(self, node: str) -> str:
        pairs = [pair for pair in self._pairs[node] if pair[0] != TYPE or pair[1] not in _IMPLIED_TYPES]
        said = dict(pairs)
        if said.keys() == {FIRST, REST}:
            first = short_hash(self._shapes.get(said[FIRST]) or _term(said[FIRST], self._base))
            total, chain = self._cells.get(said[REST], (0, ""))
            self._cells[node] = (total + int(first, 16), short_hash(first, chain))
            return self._cells[node][1] if node in self._chains else f"({self._cells[node][0]})"
        shapes = (short_hash(*_said(("_", _SPELT_AS.get(p, p), o), self._base, self._shapes)) for p, o in pairs)
        return short_hash(*sorted(shapes))
