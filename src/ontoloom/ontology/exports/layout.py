"""The order and the nesting in which Turtle, RDF/XML and JSON-LD present a graph to people, and to `diff`."""

from collections import Counter, deque
from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from ontoloom.ontology.exports.triples import TYPE, Triples
from ontoloom.ontology.statements import iri
from ontoloom.ontology.vocabulary import PREFIXES

_SECTIONS = {
    "": ("owl:Ontology", "skos:ConceptScheme"),
    "Classes": ("owl:Class",),
    "Concepts": ("skos:Concept",),
    "Object properties": ("owl:ObjectProperty",),
    "Data properties": ("owl:DatatypeProperty",),
    "Annotation properties": ("owl:AnnotationProperty",),
    "Individuals": ("owl:NamedIndividual",),
    "Other resources": (),
}
_SECTION_OF = {iri(kind): number for number, kinds in enumerate(_SECTIONS.values()) for kind in kinds}
_LEADING = (
    "rdf:type dcterms:title rdfs:label skos:prefLabel skos:altLabel skos:definition rdfs:comment rdfs:subClassOf "
    "rdfs:subPropertyOf skos:broader owl:annotatedSource owl:annotatedProperty owl:annotatedTarget owl:onProperty"
)
_TRAILING = "kg:frequency kg:method kg:confidence kg:evidence"
_RANKS = {iri(name): rank - 100 for rank, name in enumerate(_LEADING.split())}
_RANKS |= {iri(name): rank + 1 for rank, name in enumerate(_TRAILING.split())}
_FIRST, _REST, _NIL = iri("rdf:first"), iri("rdf:rest"), iri("rdf:nil")
_DEEPEST = 20  # the writers recurse, and so do the parsers that read them


class Node(NamedTuple):
    name: str | None
    """None for a blank node that needs no label."""
    said: "list[tuple[str, list[Value]]]"


Value = str | Node | list["str | Node"]
"""A term, a blank node in its place, or an RDF list."""


def sections(lines: Iterable[str]) -> Iterator[tuple[str, list[Node]]]:
    """Each heading with its subjects. A subject is followed by its restrictions and its axioms' annotations."""
    layout, headings = _Layout(Triples(lines)), list(_SECTIONS)
    for number, places in groupby(layout.order(), key=lambda place: place[0]):
        yield headings[number], [node for _, subject in places for node in layout.nodes_from(subject)]


class _Layout:
    def __init__(self, triples: Triples) -> None:
        self._triples, self._about = triples, triples.about
        self._uses = Counter(value for _, _, value in triples if value[0] == "_")
        self._placed: set[str] = set()
        self._later: deque[str] = deque()

    def order(self) -> list[tuple[int, str]]:
        places = []
        for subject in self._about:
            owner = self._triples.value(subject, "owl:annotatedSource") if subject[0] == "_" else None
            about = [
                self._triples.value(subject, f"owl:annotated{end}") or "" for end in ("Property", "Target") if owner
            ]
            anchor = owner or subject
            kinds = self._triples.values(anchor, "rdf:type")
            section = min((_SECTION_OF.get(kind, len(_SECTIONS) - 1) for kind in kinds), default=len(_SECTIONS) - 1)
            is_used = subject in self._uses  # it comes up where it is used, unless only a cycle leads to it
            places.append((len(_SECTIONS) - 1 if is_used else section, is_used, anchor.rstrip(">"), about, subject))
        return [(place[0], place[-1]) for place in sorted(places)]

    def nodes_from(self, subject: str) -> Iterator[Node]:
        self._later.append(subject)
        while self._later:
            subject = self._later.popleft()
            if subject not in self._placed and subject in self._about:
                yield self._node(subject, subject if subject[0] == "<" or subject in self._uses else None, 0)

    def _node(self, subject: str, name: str | None, depth: int) -> Node:
        self._placed.add(subject)
        said = sorted(self._about.get(subject, {}).items(), key=lambda item: (_RANKS.get(item[0], 0), item[0]))
        if said and said[0][0] == TYPE:
            said[0] = TYPE, sorted(said[0][1], key=lambda kind: not kind.startswith(PREFIXES["owl"], 1))
        return Node(name, [(link, [self._value(value, depth + 1) for value in values]) for link, values in said])

    def _value(self, term: str, depth: int) -> Value:
        if term[0] == "_" and depth <= _DEEPEST and (cells := self._cells(term)):
            self._placed.update(cells)
            return [self._nested(self._about[cell][_FIRST][0], depth) for cell in cells]
        return self._nested(term, depth)

    def _nested(self, term: str, depth: int) -> str | Node:
        if term[0] != "_":
            return term
        if depth <= _DEEPEST and self._uses[term] == 1 and term not in self._placed:
            return self._node(term, None, depth)
        self._later.append(term)
        return term

    def _cells(self, cell: str) -> list[str]:
        """Those of a plain list that starts here. RDF/XML has no short form for a list with literals in it."""
        cells: dict[str, None] = {}
        while cell != _NIL:
            said = self._about.get(cell, {})
            is_plain = said.keys() == {_FIRST, _REST} and len(said[_FIRST]) == len(said[_REST]) == 1
            if (
                not is_plain
                or self._uses[cell] != 1
                or cell in self._placed
                or cell in cells
                or said[_FIRST][0][0] == '"'
            ):
                return []
            cells[cell], cell = None, said[_REST][0]
        return list(cells)
