"""Joins our graph to their ontology so that theirs says what it said before, and nothing becomes contradictory.

Every class of ours has *anchors*: the most specific of their classes above it. A statement is kept only if the anchors
that it brings together can share a member. Our own properties are unknown to their axioms, so they can do no harm.
"""

from collections.abc import Iterable, Mapping
from graphlib import TopologicalSorter
from typing import NamedTuple

from ontoloom.extractors.roots import Root
from ontoloom.ontology.exports.triples import TYPE, Triple
from ontoloom.ontology.extension.concepts import Theirs
from ontoloom.ontology.extension.draft import Draft
from ontoloom.ontology.extension.satisfiability import Satisfiability, Verdict
from ontoloom.ontology.graph import Graph
from ontoloom.ontology.statements import iri
from ontoloom.ontology.vocabulary import OF_EXTENSIONS

_SUBCLASS = iri("rdfs:subClassOf")
_GUESSES = ("root", "head", "compound", "wordnet")  # their owner will know better
_UNCHANGED = "their classes and individuals are never changed"
_CAUSES = {
    Verdict.IMPOSSIBLE: "by their axioms nothing can be {}",
    Verdict.UNDECIDED: "their axioms could not be shown to allow another {}",
}


class Withheld(NamedTuple):
    subject: str
    link: str
    value: str
    cause: str
    anchors: frozenset[str]
    """Their names complete the cause."""


class Graft:
    def __init__(self, graph: Graph, theirs: Theirs, renamed: Mapping[str, str], mistaken: Iterable[Triple]) -> None:
        """Changes `graph`. `renamed` gives their IRI for ours, and `mistaken` the typings that theirs have replaced."""
        self._graph, self._theirs = graph, theirs
        self._reasoner = Satisfiability(theirs.axioms)
        self.ontology = Draft(graph.ontology, renamed)
        self.facts = [Draft(part, renamed) for part in (graph.individuals, graph.unasserted)]
        self._drafts = [self.ontology, *self.facts, Draft(graph.declarations, renamed)]
        self.withheld: list[Withheld] = []
        self.orphans: list[str] = []
        """Classes of ours that have lost every parent."""
        self._anchors: dict[str, frozenset[str]] = {}
        for name, link, kind in mistaken:
            self.facts[0].remove((name, link, renamed.get(kind, kind)))
        self._leave_theirs_alone()
        self._follow_their_declarations()
        self._hang_classes()
        self._check_restrictions()
        self._soften_domains()
        self._check_types()
        self._prune()
        for draft in self._drafts:
            draft.close()

    def anchors(self, *classes: str) -> frozenset[str]:
        found = {a for one in classes for a in ([one] if self._theirs.is_class(one) else self._anchors.get(one, ()))}
        above = self._theirs.axioms.above
        return frozenset(a for a in found if not any(a in above(b) and (b < a or b not in above(a)) for b in found))

    def _withhold(self, draft: Draft, triple: Triple, cause: str, anchors: Iterable[str] = ()) -> None:
        subject, link, value = triple
        if value[0] == "_":
            link, value = (min(draft.values(value, f"owl:{name}")) for name in ("onProperty", "someValuesFrom"))
        self.withheld.append(Withheld(subject, link, value, cause, frozenset(anchors)))
        draft.remove(triple)

    def _leave_theirs_alone(self) -> None:
        """Only similarities stay, and the relations that the text states of their individuals."""
        allowed = (iri("kg:similarTo"), f"<{self._graph.iris.base}relation/")
        above = self._theirs.axioms.above
        for draft in self._drafts:
            for triple in sorted(one for one in draft.triples() if one[0] in self._theirs.concepts):
                subject, link, value = triple
                is_stated = link == _SUBCLASS and draft.grounds(triple)[0] not in _GUESSES
                if is_stated and value not in above(subject) and not isinstance(self._graph.classes.get(value), Root):
                    self._withhold(draft, triple, _UNCHANGED)
                elif not link.startswith(allowed) or subject == value:
                    draft.remove(triple)

    def _follow_their_declarations(self) -> None:
        """A property has one kind, and one that is logical in their ontology brings its axioms along."""
        source = self._theirs.source
        ours = {name for name, _, kind in self.ontology.triples("rdf:type") if kind == iri("owl:AnnotationProperty")}
        links, values = source.typed("owl:ObjectProperty"), source.typed("owl:DatatypeProperty")
        logical = {name for name in ours if name in links or name in values}
        for name in logical:
            self.ontology.remove_all(name)
        for name in ours.intersection(source.typed("owl:AnnotationProperty")):
            for label in self.ontology.values(name, "rdfs:label"):
                self.ontology.remove((name, iri("rdfs:label"), label))
        constrained = {name for name in logical if self._is_constrained(name)}
        usable = {name for name in logical if name in links and self._reasoner.of_link(name) is Verdict.POSSIBLE}
        for draft in self._drafts if logical else ():
            for triple in [one for one in draft.triples() if one[1] in logical]:
                subject, link, value = triple
                fits = link in usable if value[0] == "<" else link in values and link not in constrained
                # An entity's classes could clash with the property's domain. A class, as an individual, has none.
                is_free = draft is self.ontology and subject in self._graph.classes and value not in source.about
                if not (fits and is_free):
                    draft.remove(triple)
                    continue
                for name in (subject, value) if value[0] == "<" else (subject,):
                    draft.part.add(name, "rdf:type", iri("owl:NamedIndividual"))

    def _is_constrained(self, name: str) -> bool:
        source = self._theirs.source
        links = ("rdfs:domain", "rdfs:range", "rdfs:subPropertyOf", "owl:equivalentProperty", "owl:onProperty")
        pairs = source.pairs(*links, "owl:propertyDisjointWith", "rdf:first")
        return any(name in pair for pair in pairs) or name in source.typed("owl:FunctionalProperty")

    def _hang_classes(self) -> None:
        """From the top down, and the surest parent first."""
        draft, parents = self.ontology, dict[str, list[str]]()
        for child, _, parent in sorted(draft.triples("rdfs:subClassOf")):
            parents.setdefault(child, []).extend([parent] * (parent[0] == "<"))
        above: dict[str, frozenset[str]] = {}
        for child in TopologicalSorter(parents).static_order():
            if child not in parents:
                above[child] = self._theirs.axioms.above(child)
                continue
            kept: list[str] = []
            for parent in sorted(parents[child], key=lambda one: -draft.grounds((child, _SUBCLASS, one))[1]):
                anchors = self.anchors(parent, *kept)
                verdict = self._reasoner.of_classes(anchors)
                # Under a single class, ours is satisfiable exactly if theirs is.
                if verdict is Verdict.POSSIBLE or (verdict is Verdict.UNDECIDED and len(anchors) == 1):
                    kept.append(parent)
                else:
                    self._withhold(draft, (child, _SUBCLASS, parent), _CAUSES[verdict], anchors)
            for parent in list(kept):
                if any(parent in above[other] for other in kept if other != parent):
                    kept.remove(parent)
                    draft.remove((child, _SUBCLASS, parent))
            self._anchors[child] = self.anchors(*kept)
            above[child] = frozenset([child]).union(*(above[parent] for parent in kept))
            self.orphans += [child] * (bool(parents[child]) and not kept)

    def _check_restrictions(self) -> None:
        for triple in sorted(self.ontology.triples("rdfs:subClassOf")):
            anchors = self.anchors(*self.ontology.values(triple[2], "owl:someValuesFrom"))
            if (verdict := self._reasoner.of_classes(anchors)) is not Verdict.POSSIBLE:
                self._withhold(self.ontology, triple, _CAUSES[verdict], anchors)

    def _soften_domains(self) -> None:
        """A domain would put individuals in their classes behind the back of `_check_types`."""
        draft = self.ontology
        for side in ("domain", "range"):
            for triple in sorted(draft.triples(f"rdfs:{side}")):
                name, _, kind = triple
                if self.anchors(kind):
                    if kind not in draft.values(name, f"schema:{side}Includes"):
                        draft.part.add_edge(name, f"schema:{side}Includes", kind, *draft.grounds(triple))
                    draft.remove(triple)

    def _check_types(self) -> None:
        typings = [(draft, triple) for draft in self.facts for triple in draft.triples("rdf:type")]
        anchored = {kind for kind in {triple[2] for _, triple in typings} if self.anchors(kind)}
        typings = [(draft, triple) for draft, triple in typings if triple[2] in anchored]
        kept: dict[str, list[str]] = {}
        for draft, triple in sorted(typings, key=lambda one: (-one[0].grounds(one[1])[1], one[1])):
            name, _, kind = triple
            anchors = self.anchors(kind, *kept.setdefault(name, []))
            if (verdict := self._reasoner.of_classes(anchors)) is Verdict.POSSIBLE:
                kept[name].append(kind)
                continue
            self._withhold(draft, (name, TYPE, kind), _CAUSES[verdict], anchors)
            draft.part.add(name, "kg:describedAs", kind)
            self._graph.individuals.declare(OF_EXTENSIONS[:1])

    def _prune(self) -> None:
        """Roots and bare heads that were only there to hold what is now theirs."""
        draft = self.ontology
        props = {name for name in self._graph.classes if draft.values(name, "kg:method") in (['"root"'], ['"head"'])}
        props |= {name for name in self._graph.classes if not draft.values(name, "kg:frequency")}
        props -= self._theirs.concepts.keys()
        added = {line.split(" ")[2] for one in self._drafts for line in one.part.lines()}
        props -= added | {value for facts in self.facts for _, _, value in facts.triples()}
        while idle := props - {value for _, link, value in draft.triples() if link != iri("owl:annotatedSource")}:
            props -= idle
            for name in idle:
                draft.remove_all(name)
                del self._graph.classes[name]
        self.orphans = [name for name in self.orphans if name in self._graph.classes]
