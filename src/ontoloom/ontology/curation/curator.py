"""Applies decisions, in order, to the extracted graph. The result depends on nothing else but the documents."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.decisions import Decision
from ontoloom.ontology.curation.editable import OUR_PARTS, EditableGraph
from ontoloom.ontology.curation.events import drop_uncited_sentences
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.curation.subjects import Documents, Subjects, Unfit
from ontoloom.ontology.curation.units import Unit, constructs_of
from ontoloom.ontology.curation.verbs import Verbs
from ontoloom.ontology.curation.well_formed import declare_properties

State = Literal["applied", "overruled", "dormant"]


class Outcome(NamedTuple):
    state: State
    note: str = ""


class Curator:
    """Changes `graph`. A later decision wins over an earlier one, and every decision over the kept axioms."""

    def __init__(
        self,
        graph: EditableGraph,
        names: Names,
        documents: Documents,
        decisions: Sequence[Decision],
        axioms: Sequence[Unit] = (),
    ) -> None:
        self.graph, self.names, self.documents = graph, names, documents
        named = {node for said in (*(one.nodes for one in decisions), *(one.nodes for one in axioms)) for node in said}
        self.subjects = Subjects(graph, names, documents, named)
        self.verbs = Verbs(graph, names, documents, self.subjects)
        self.decisions = list(decisions)
        """With nothing left implicit, once applied."""
        self.axioms = {self.name_of(axiom): axiom for axiom in axioms}
        verdicts = {one.subject: one.verb for one in decisions if not one.predicate}
        self._kept = {name: axiom for name, axiom in self.axioms.items() if verdicts.get(name) != "reject"}
        for axiom in self._kept.values():
            if axiom.statement and not axiom.note:
                graph.add(axiom.statement)
        overruled = set(_overruled(decisions))
        self.outcomes = [Outcome("overruled") if at in overruled else self._apply(at) for at in range(len(decisions))]
        self.subjects.hierarchy.tidy()
        self._update_constructs()
        self.axiom_outcomes = {name: self._keep(name) for name in self.axioms}
        drop_uncited_sentences(graph)
        declare_properties(graph)

    def name_of(self, axiom: Unit) -> str:
        return self.names.expand(f"axiom:{axiom.key(self.names.base)}")

    def _apply(self, at: int) -> Outcome:
        decision, remarks = self.decisions[at], self.subjects.remarks
        remarks.clear()
        if self.names.prefix_of(decision.subject) == "axiom" and decision.verb in ("accept", "reject"):
            return (
                Outcome("applied") if decision.subject in self.axioms else Outcome("dormant", "no axiom has that name")
            )
        try:
            self.decisions[at] = self.verbs.apply(decision)
        except Unfit as cause:
            return Outcome("dormant", str(cause))
        return Outcome("applied", "; ".join(dict.fromkeys(remarks)))

    def _update_constructs(self) -> None:
        for part in OUR_PARTS:
            constructs = [unit.translated(self.subjects.latest) for unit in constructs_of(self.graph.others[part])]
            standing = (unit for unit in constructs if self.subjects.rejected.isdisjoint(unit.nodes))
            self.graph.others[part] = [triple for unit in standing for triple in unit.construct]

    def _keep(self, name: str) -> Outcome:
        graph, axiom, gone = self.graph, self.axioms[name].translated(self.subjects.latest), []
        if axiom.statement and axiom.statement not in graph:  # a label or a definition has been given its language
            subject, predicate, value = axiom.statement
            axiom = Unit((subject, predicate, self.verbs.in_language(subject, value)), axiom.note)
        if name not in self._kept or (axiom.statement and axiom.statement not in graph):
            return Outcome("overruled")
        if rejected := sorted(self.subjects.rejected.intersection(axiom.nodes)):
            return Outcome("overruled", f"{self.names.compress(rejected[0])} is rejected")
        for node in axiom.nodes:
            if self.names.prefix_of(node) in ("concept", "entity", "event", "thing", "relation", "verb", "frame"):
                try:
                    self.subjects.wanted(node)
                except Unfit as cause:  # the axiom is the user's own, and OWL needs the declaration
                    self.subjects.create(
                        node, self.verbs.in_language(node, f'"{nodes.local_name(node)}"'.replace("-", " "))
                    )
                    gone.append(f"{cause}, and stays for this axiom's sake")
        axiom = axiom.translated(self.subjects.latest)
        part = graph.part_for(axiom.nodes)
        if axiom.statement is None or (axiom.note and graph.part_of(axiom.statement) not in OUR_PARTS):
            graph.others[part] += axiom.triples
        elif axiom.note:
            graph.notes.setdefault(axiom.statement, []).append(axiom.note)
        elif graph.part_of(axiom.statement) in OUR_PARTS:
            graph.place(axiom.statement, part)  # its individuals may have come into being since it was added
        return Outcome("applied", "; ".join(gone))


def _overruled(decisions: Sequence[Decision]) -> Iterator[int]:
    """Only the last verdict counts, since rejecting takes more along than accepting would restore."""
    later: dict[tuple[str, ...], str] = {}
    for at, decision in reversed(list(enumerate(decisions))):
        if decision.verb in ("accept", "reject", "add"):
            target = decision.statement if decision.predicate else (decision.subject,)
            last = later.setdefault(target, decision.verb)
            if decision.verb != "add" and (last == "reject") != (decision.verb == "reject"):
                yield at
