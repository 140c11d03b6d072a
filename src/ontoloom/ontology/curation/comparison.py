"""What the user added to an export and deleted from it: the file against its manifest, and against the graph."""

from collections import defaultdict
from contextlib import suppress
from itertools import islice, product

from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.curator import Curator
from ontoloom.ontology.curation.decisions import Decision
from ontoloom.ontology.curation.folding import Folded
from ontoloom.ontology.curation.identities import identity_decisions
from ontoloom.ontology.curation.manifest import Manifest
from ontoloom.ontology.curation.nodes import TYPE, Statement
from ontoloom.ontology.curation.subjects import Unfit
from ontoloom.ontology.curation.units import Unit, units_of
from ontoloom.ontology.statements import iri

_MOST_SPELLINGS = 64


def is_declaration(statement: Statement) -> bool:
    return statement[1] == TYPE and statement[2] in nodes.KINDS


class Comparison:
    """Only what was in the export and is still in the graph can have been deleted. Changes the curator's graph."""

    def __init__(self, file: Folded, manifest: Manifest, curator: Curator) -> None:
        self._manifest, self._curator, self._base = manifest, curator, curator.names.base
        self._units = list(units_of(file))
        self._compare()
        gained = [unit.statement for unit in self.added if unit.statement and not unit.note]
        gained += [one for one in file.statements if one[1] in nodes.GROUNDS and one not in curator.graph]
        self.identities: list[Decision] = []
        """The changes of IRI and the merges. All else is told in the names that these leave."""
        for decision in list(identity_decisions(curator.graph, self.vanished, gained, self.kinds, self.new)):
            with suppress(Unfit):
                self.identities.append(curator.verbs.apply(decision))
        if self.identities:
            self._compare()

    def was_exported(self, unit: Unit) -> bool:
        """Under the names that its nodes have now, or any that they had before."""
        former = self._curator.subjects.former
        renamed = [node for node in dict.fromkeys(unit.nodes) if former.get(node)] if former else []
        if not renamed:
            return unit.key(self._base) in self._manifest.keys
        spellings = islice(product(*([*former[node], node] for node in renamed)), _MOST_SPELLINGS)
        changes = (dict(zip(renamed, spelling, strict=True)) for spelling in spellings)
        return any(unit.with_names(change).key(self._base) in self._manifest.keys for change in changes)

    def _had_individuals(self) -> bool:
        """If not, most of the graph cannot have been deleted from it. The user may have deleted them all."""
        names, documents = self._curator.names, self._curator.graph.pointing_at(iri("kg:Document"), TYPE)
        is_declared = any(kind == nodes.INDIVIDUAL and names.is_own(node) for node, kind in self.kinds.items())
        return is_declared or any(self.was_exported(Unit(one)) for one in documents)

    def _compare(self) -> None:
        curator, graph = self._curator, self._curator.graph
        latest = {old: new for new, olds in curator.subjects.former.items() for old in olds if not graph.kind(old)}
        units = [unit.with_names(latest) for unit in self._units] if latest else self._units
        present = {unit.key(self._base) for unit in units}
        self.added = [unit for unit in units if not self.was_exported(unit)]
        self.said: defaultdict[tuple[str, str], list[str]] = defaultdict(list)
        """The file's values, by subject and predicate."""
        self.kinds: dict[str, str] = {}
        for subject, predicate, value in sorted(unit.statement for unit in units if unit.statement and not unit.note):
            self.said[subject, predicate].append(value)
            if is_declaration((subject, predicate, value)):
                self.kinds.setdefault(subject, value)
        self.new = set(self.kinds) - {node for unit in set(units) - set(self.added) for node in unit.nodes}

        def is_deleted(unit: Unit) -> bool:
            return unit.key(self._base) not in present and self.was_exported(unit)

        in_the_graph = graph.statements(but_for=() if self._had_individuals() else parts.OF_INDIVIDUALS)
        editable = (one for one in in_the_graph if one[1] not in nodes.BOOKKEEPING)
        self.deleted = list(dict.fromkeys(one for one in editable if is_deleted(Unit(one))))
        self.vanished = sorted({one[0] for one in self.deleted if is_declaration(one) and one[0] not in self.kinds})
        standing = (name for name, outcome in curator.axiom_outcomes.items() if outcome.state == "applied")
        kept = {name: curator.axioms[name].translated(curator.subjects.latest) for name in standing}
        self.deleted_axioms = {
            name: unit for name, unit in kept.items() if (unit.note or unit.construct) and is_deleted(unit)
        }
