"""What goes with an event or a role that is taken back: its direct edges, its things and its sentences."""

from collections.abc import Iterable

from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.curation.nodes import EVIDENCE, Statement
from ontoloom.ontology.statements import iri, text

_PREDICATE, _ROLE = iri("kg:predicate"), iri("kg:role")


def roles_of(graph: EditableGraph, event: str) -> list[Statement]:
    return [one for one in graph.about(event) if (one[1], nodes.SUBPROPERTY, _ROLE) in graph or one[1] == _ROLE]


def take_back(graph: EditableGraph, names: Names, event: str, statements: Iterable[Statement]) -> None:
    """Remove these statements of an event, and what rested on them alone."""
    statements, sentences = list(statements), graph.values(event, EVIDENCE)
    edges = [edge for role in roles_of(graph, event) for edge in graph.about(role[2]) if _bears_out(graph, event, edge)]
    graph.remove(*statements)
    for edge in dict.fromkeys(edges):
        events = [one[0] for one in graph.pointing_at(edge[0]) if _bears_out(graph, one[0], edge)]
        if events:
            cited = {sentence for other in events for sentence in graph.values(other, EVIDENCE)}
            notes = [note for note in graph.notes[edge] if note[1] in cited or note[1] not in sentences]
            graph.notes[edge] = notes if EVIDENCE in dict(notes) else [*notes, (EVIDENCE, min(cited))]
        elif not graph.noted(edge, nodes.ACCEPTED):
            graph.remove(edge)
    for _, _, value in statements:
        if names.prefix_of(value) == "thing" and not graph.pointing_at(value):
            graph.remove(*graph.about(value))


def recast(graph: EditableGraph, event: str, frame: str) -> None:
    """A role belongs to one frame. In another, its filler has the role of that name, or only takes part."""
    for role in roles_of(graph, event):
        if graph.values(role[1], iri("rdfs:domain")) not in ([], [frame]):
            namesake = f"{frame[:-1]}.{role[1].rpartition('.')[2]}"
            graph.restate(role, (event, namesake if graph.kind(namesake) else _ROLE, role[2]))


def drop_uncited_sentences(graph: EditableGraph) -> None:
    cited = {value for notes in graph.notes.values() for _, value in notes}
    cited |= {triple[2] for triples in graph.others.values() for triple in triples}
    for node in sorted(node for node in graph.once_cited() - cited if node[0] == "<"):
        if (node, nodes.TYPE, iri("kg:Sentence")) in graph and not graph.pointing_at(node):
            graph.remove(*graph.about(node))


def _bears_out(graph: EditableGraph, event: str, edge: Statement) -> bool:
    if graph.noted(edge, nodes.METHOD) != [text("event")]:
        return False
    fillers = {role[2] for role in roles_of(graph, event) if graph.part_of(role) != parts.UNASSERTED}
    if not {edge[0], edge[2]} <= fillers:
        return False
    verbs = [nodes.wording(verb) for verb in graph.values(event, _PREDICATE)]
    is_its_verb = any(f"{graph.label(edge[1])} ".startswith(f"{verb} ") for verb in verbs)
    return is_its_verb or not set(graph.values(event, EVIDENCE)).isdisjoint(graph.noted(edge, EVIDENCE))
