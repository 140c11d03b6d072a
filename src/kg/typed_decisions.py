"""Decisions as a person types them, with labels in the place of names."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from itertools import chain
from pathlib import Path

from kg import folder as layout
from kg.curated_snapshot import base_of, extracted
from kg.lookup import resolve
from kg.records import TermRecord
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.decisions import Decision, as_line, parse_line
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.naming import slug
from ontoloom.ontology.sorted_lines import SortedLines
from ontoloom.ontology.statements import iri
from ontoloom.sparql.snapshots import read_prefixes

_BETWEEN_NODES = (
    *("rdfs:subClassOf", "rdf:type", "rdfs:subPropertyOf", "rdfs:domain", "rdfs:range", "owl:equivalentClass"),
    *("owl:disjointWith", "kg:hasPart", "kg:partOf", "kg:similarTo", "kg:synonym", "kg:antonym", "skos:related"),
)
_SPELLINGS = (nodes.LABEL, nodes.ALTERNATIVE, iri("skos:prefLabel"))
_RANKS = {"entity": 1, "relation": 2, "frame": 3, "verb": 3}
"""Where things of several kinds have one label, a class is meant before any of these."""
_NEVER_MEANT = ("event", "thing", "document", "wn", "kg", "skos", "dcterms", "gwn", "schema")


class Typed:
    def __init__(self, snapshot: Path) -> None:
        self._snapshot = snapshot
        self.names = Names(base_of(snapshot), read_prefixes(snapshot))
        self._new: dict[str, str] = {}
        """Labels that the decisions read so far have given."""
        self._labels = cache(lambda folder: _Labels(self.names, folder, snapshot / parts.THEIR_ONTOLOGY))

    def read(self, typed: str | Sequence[str]) -> tuple[Decision, str]:
        """A line, or its words. Returns the decision and its comment."""
        line = typed if isinstance(typed, str) else as_line(typed, self.names)
        try:
            decision, comment = parse_line(line, self.names, typed=True)
        except UsageError as error:
            raise UsageError(f"That is not a decision: {error}.") from None
        if decision is None:
            raise UsageError("There is no decision in that line.")
        return self.resolved(decision), comment

    def resolved(self, decision: Decision) -> Decision:
        predicate = decision.predicate.removesuffix(nodes.SOME)
        takes_nodes = (
            predicate != decision.predicate
            or predicate in ("", *map(iri, _BETWEEN_NODES))
            or self.names.prefix_of(predicate) in ("relation", "frame")
        )
        subject = self.node(decision.subject) if decision.subject else self._new_class(decision.text)
        values = tuple(map(self.node, decision.values)) if takes_nodes else decision.values
        if decision.verb == "rename" and values and values[0] in self._labels(self._snapshot).declared:
            raise OntoloomError(f"{self.names.compress(values[0])} is already there. To join the two, use merge.")
        if decision.text and decision.verb in ("add", "rename"):
            self._new[nodes.wording(decision.text).casefold()] = subject
        return replace(decision, subject=subject, values=values)

    def node(self, typed: str) -> str:
        """A label is looked for in the graph, and then among what decisions have taken out of it."""
        if typed[0] != '"':
            return typed
        words = nodes.wording(typed).strip()
        if new := self._new.get(words.casefold()):
            return new
        failures = []
        for labels in map(self._labels, dict.fromkeys((self._snapshot, extracted(self._snapshot)))):
            try:
                found = labels.nodes[resolve(words, labels.nodes, labels.terms)]
            except OntoloomError as error:
                failures.append(error)
                continue
            best = sorted(node for node in found if found[node] == min(found.values()))
            if len(best) > 1:
                raise OntoloomError(f"{words!r} may be {' or '.join(map(self.names.compress, best))}. Name one.")
            return best[0]
        raise failures[0]

    def _new_class(self, label: str) -> str:
        if not (name := slug(nodes.wording(label))):
            raise UsageError(f"No name can be made of {label}. Put one before it, such as concept:my-class.")
        node = self.names.expand(f"concept:{name}")
        if node in self._labels(self._snapshot).declared:
            raise OntoloomError(f"concept:{name} is already there. Use accept, rename or move, or give another name.")
        return node


class _Labels:
    def __init__(self, names: Names, folder: Path, theirs: Path) -> None:
        said: list[nodes.Statement] = []
        marks = (*_SPELLINGS, nodes.REPLACED_BY)
        for path in filter(Path.exists, (folder / parts.ONTOLOGY, folder / parts.INDIVIDUALS, theirs)):
            marked = sorted(chain.from_iterable(map(SortedLines(path).containing, marks)))
            said += (one for one in nodes.statements_of(marked) if one[1] in marks and one[0][0] == "<")
        self.declared = {one[0] for one in said} - {one[0] for one in said if one[1] == nodes.REPLACED_BY}
        self.nodes: defaultdict[str, dict[str, tuple[int, bool]]] = defaultdict(dict)
        """By label: each node that has it, with its rank."""
        never_meant = tuple(f"<{names.prefixes[prefix]}" for prefix in _NEVER_MEANT)
        for node, predicate, value in said:
            if value[0] == '"' and node in self.declared and not node.startswith(never_meant):
                rank = (_RANKS.get(names.prefix_of(node) or "", 0), predicate == nodes.ALTERNATIVE)
                self.nodes[nodes.wording(value)].setdefault(node, rank)
        self.terms = [TermRecord(**record) for record in json.loads((folder / layout.TERMS).read_bytes())]
