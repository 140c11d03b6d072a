"""Tells a changed IRI, or a merge, from a deletion and an addition."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping

from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.decisions import Decision
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.nodes import LABEL, Statement

REPLACEMENTS = (nodes.REPLACED_BY, "<http://purl.obolibrary.org/obo/IAO_0100001>")
"""The second is the one that Protégé's deprecation dialogue writes."""
_IT = "it"


def identity_decisions(
    graph: EditableGraph,
    vanished: Collection[str],
    gained: Iterable[Statement],
    kinds: Mapping[str, str],
    new: Collection[str],
) -> Iterator[Decision]:
    """A vanished node lives on in the one that has `gained` its label, or its evidence and most else that it had."""
    owners: defaultdict[Statement, list[str]] = defaultdict(list)
    sizes = dict.fromkeys(vanished, 0)
    for node in vanished:
        for statement in graph.about(node) + graph.pointing_at(node):
            if graph.part_of(statement) == graph.part_for([node]):
                owners[_trait(statement, node)].append(node)
                sizes[node] += 1
    shared: defaultdict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for statement in gained:
        if statement[1] in REPLACEMENTS and graph.kind(statement[0]) == kinds.get(statement[2]) == nodes.CLASS:
            yield Decision("rename" if statement[2] in new else "merge", statement[0], values=(statement[2],))
        for heir in statement[::2]:
            aspects = [_trait(statement, heir), *([(_IT, LABEL, statement[2])] * (statement[1] == nodes.ALTERNATIVE))]
            for trait in aspects if heir in kinds else ():
                for node in owners.get(trait, ()):
                    shared[node, heir][trait[1]] += 1
    settled: set[str] = set()
    for (node, heir), traits in sorted(shared.items(), key=lambda pair: (-pair[1].total(), pair[0])):
        is_alike = traits[LABEL] or (traits[nodes.EVIDENCE] and 2 * traits.total() > sizes[node])
        if is_alike and node not in settled and graph.kind(node) == kinds[heir]:
            yield Decision("rename" if heir in new and heir not in settled else "merge", node, values=(heir,))
            settled |= {node, heir}


def _trait(statement: Statement, node: str) -> Statement:
    return nodes.replaced(statement, (_IT if one == node else one for one in nodes.nodes_of(statement)))
