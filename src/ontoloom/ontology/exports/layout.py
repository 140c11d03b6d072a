"""The order and the nesting in which Turtle, RDF/XML and JSON-LD present a graph to people, and to `diff`."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, groupby
from operator import itemgetter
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
_ANNOTATED = ("owl:annotatedProperty", "owl:annotatedTarget")
_DEEPEST = 20  # the writers recurse, and so do the parsers that read them


class Node(NamedTuple):
    name: str | None
    """None for a blank node that needs no label."""
    said: "list[tuple[str, Sequence[Value]]]"


Value = str | Node | list["str | Node"]
"""A term, a blank node in its place, or an RDF list."""


def sections(graph: Triples) -> Iterator[tuple[str, Iterator[Node]]]:
    """Each heading with its subjects, to be read in turn. A subject's restrictions and axioms follow it."""
    layout, headings = _Layout(graph), list(_SECTIONS)
    for number, places in groupby(layout.order(), key=itemgetter(0)):
        yield headings[number], (node for place in places for node in layout.nodes_from(place[-1]))


@lru_cache(maxsize=1 << 12)
def _ranked(links: tuple[str, ...]) -> list[str]:
    return sorted(links, key=lambda link: (_RANKS.get(link, 0), link))


class _Layout:
    def __init__(self, triples: Triples) -> None:
        self._triples, self._about = triples, triples.about
        values = chain.from_iterable(chain.from_iterable(map(dict.values, self._about.values())))
        self._uses = Counter(value for value in values if value[0] == "_")
        self._placed: set[str] = set()
        self._later: deque[str] = deque()

    def order(self) -> list[tuple[int, bool, str, Sequence[str], str]]:
        """Each subject comes last, after its section and what else it is sorted by."""
        places, triples, last = [], self._triples, len(_SECTIONS) - 1
        for subject in self._about:
            owner = triples.value(subject, "owl:annotatedSource") if subject[0] == "_" else None
            about = tuple(triples.value(subject, link) or "" for link in _ANNOTATED) if owner else ()
            anchor = owner or subject
            section = min([last, *(_SECTION_OF.get(kind, last) for kind in triples.values(anchor, "rdf:type"))])
            is_used = subject in self._uses  # it comes up where it is used, unless only a cycle leads to it
            places.append((last if is_used else section, is_used, anchor.rstrip(">"), about, subject))
        return sorted(places)

    def nodes_from(self, subject: str) -> Iterator[Node]:
        self._later.append(subject)
        while self._later:
            subject = self._later.popleft()
            if subject not in self._placed and subject in self._about:
                yield self._node(subject, subject if subject[0] == "<" or subject in self._uses else None, 0)

    def _node(self, subject: str, name: str | None, depth: int) -> Node:
        self._placed.add(subject)
        stated, said = self._about.get(subject, {}), list[tuple[str, Sequence[Value]]]()
        for link in _ranked(tuple(stated)):
            values = stated[link]
            has_blanks = values[-1][0] == "_"  # which sort last
            if link == TYPE and len(values) > 1:
                values = sorted(values, key=lambda kind: not kind.startswith(PREFIXES["owl"], 1))
            said.append((link, [self._value(value, depth + 1) for value in values] if has_blanks else values))
        return Node(name, said)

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
