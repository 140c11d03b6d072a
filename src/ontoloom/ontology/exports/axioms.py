"""Triples grouped as OWL sees them: a statement, with the blank nodes of its expressions and of its annotations."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from ontoloom.ontology.exports.triples import TYPE, Triple, Triples
from ontoloom.ontology.statements import iri

_ANNOTATES = (iri("owl:Axiom"), iri("owl:Annotation"))
_ANNOTATED = ("owl:annotatedSource", "owl:annotatedProperty", "owl:annotatedTarget")


class Axiom(NamedTuple):
    subject: str
    """A blank node if the axiom is about nothing in particular, as that several classes are disjoint."""
    predicate: str
    value: str
    body: tuple[Triple, ...]
    notes: tuple[Triple, ...] = ()
    """The triples of its `owl:Axiom` nodes."""

    @classmethod
    def of(cls, subject: str, predicate: str, value: str) -> "Axiom":
        return cls(subject, predicate, value, ((subject, predicate, value),))

    def noted(self, predicate: str) -> list[str]:
        link = iri(predicate)
        return [value for _, said, value in self.notes if said == link]

    def mentions(self) -> set[str]:
        """The IRIs in its body."""
        return {term for triple in self.body for term in triple if term[0] == "<"}


def axioms_of(triples: Triples) -> list[Axiom]:
    """Each triple is in at least one axiom. An expression that several share is in each of them."""
    about, used = triples.about, {value for _, _, value in triples if value[0] == "_"}
    notes: defaultdict[tuple[str | None, ...], list[str]] = defaultdict(list)
    for node, said in about.items():
        if node[0] == "_" and any(kind in _ANNOTATES for kind in said.get(TYPE, ())):
            notes[tuple(triples.value(node, link) for link in _ANNOTATED)].append(node)
    by_source: defaultdict[str | None, list[str]] = defaultdict(list)
    for (source, *_), nodes in notes.items():
        by_source[source] += nodes
    placed: set[str] = set()

    def closure(node: str, seen: set[str], *, with_notes: bool = False) -> Iterator[Triple]:
        waiting = [node]
        while waiting:
            if (node := waiting.pop()) not in seen:
                seen.add(node)
                placed.add(node)
                waiting += by_source.get(node, ()) if with_notes else ()
                for predicate, values in about.get(node, {}).items():
                    yield from ((node, predicate, value) for value in values)
                    waiting += [value for value in values if value[0] == "_"]

    def axiom(triple: Triple) -> Axiom:
        if triple[2][0] != "_" and triple[0] not in by_source:
            return Axiom(*triple, (triple,))
        seen: set[str] = set()
        body = (triple, *closure(triple[2], seen)) if triple[2][0] == "_" else (triple,)
        nodes = notes.get(triple, ())
        return Axiom(*triple, body, tuple(one for node in nodes for one in closure(node, seen, with_notes=True)))

    found = [axiom(triple) for triple in triples if triple[0][0] != "_"]
    blank = [node for node in about if node[0] == "_"]
    for node in sorted(blank, key=lambda node: (node in used, iri(_ANNOTATED[0]) in about[node])):
        if node not in placed:
            body = tuple(closure(node, set(), with_notes=True))
            found.append(Axiom(*next((triple for triple in body if triple[1] != TYPE), body[0]), body))
    return found


def existential(axiom: Axiom) -> tuple[str, str] | None:
    """The property and the class, if the axiom says that its subject is a subclass of `property some class`."""
    if axiom.predicate != iri("rdfs:subClassOf") or axiom.subject[0] == "_":
        return None
    said = {predicate: value for subject, predicate, value in axiom.body if subject == axiom.value}
    link, filler = said.get(iri("owl:onProperty"), "_"), said.get(iri("owl:someValuesFrom"), "_")
    return (link, filler) if link[0] == filler[0] == "<" else None
