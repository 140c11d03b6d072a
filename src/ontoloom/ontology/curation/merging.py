"""Two nodes into one, and one into two."""

import re
from collections.abc import Sequence

from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.hierarchy import DECIDED, Hierarchy, is_edge
from ontoloom.ontology.curation.nodes import ALTERNATIVE, EVIDENCE, FREQUENCY, LABEL, Statement, suffix_of, wording
from ontoloom.ontology.statements import TRUE, integer, iri

_THE_SUCCESSORS_OWN = (nodes.METHOD, nodes.CONFIDENCE, nodes.DEFINITION, nodes.CLOSE_MATCH, iri("kg:predicate"))
_TRUE_OF_ONE_ONLY = (iri("rdfs:domain"), iri("rdfs:range"))


def merge(graph: EditableGraph, hierarchy: Hierarchy, node: str, successor: str) -> None:
    """The successor keeps its own place, labels, definition and sense, and takes the others' where it has none."""
    old_parents, above = hierarchy.parents(node), hierarchy.ancestors(successor) | {successor}
    for edge in hierarchy.edges_to(node):
        hierarchy.lift(edge, old_parents if edge[0] in above else [successor])
    is_placed = set(hierarchy.parents(successor)) - {hierarchy.unclassified}
    if graph.kind(node) != nodes.INDIVIDUAL:
        below = hierarchy.descendants([successor])
        graph.remove(*(edge for edge in hierarchy.edges_from(node) if is_placed or edge[2] in below))
    if set(hierarchy.parents(node)) - {hierarchy.unclassified, successor}:
        graph.remove((successor, hierarchy.upward(successor), hierarchy.unclassified))
    hierarchy.changed.add(successor)
    _count(graph, successor, _frequency(graph, node))
    for statement in graph.about(node):
        _, predicate, value = statement
        held = graph.values(successor, predicate)
        is_held = any(value[0] != '"' or other[0] != '"' or suffix_of(value) == suffix_of(other) for other in held)
        if predicate in (LABEL, ALTERNATIVE) and (is_held or predicate == ALTERNATIVE or graph.is_theirs(successor)):
            graph.remove(statement)
            if (successor, LABEL, value) not in graph:
                graph.add((successor, ALTERNATIVE, value))
        elif predicate in (FREQUENCY, *_TRUE_OF_ONE_ONLY) or (predicate in _THE_SUCCESSORS_OWN and is_held):
            graph.remove(statement)
    if graph.kind(node) in nodes.PROPERTIES:
        hierarchy.changed.update(end for use in graph.mentioning(node) if use[1] == node for end in use[::2])
    graph.substitute(node, successor)


def deprecate(graph: EditableGraph, node: str, labels: Sequence[str], successor: str) -> None:
    """So that data which uses the old IRI still finds its way."""
    said = [(nodes.TYPE, nodes.CLASS), (nodes.DEPRECATED, TRUE), (nodes.REPLACED_BY, successor), DECIDED[0]]
    for pair in (*said, *((LABEL, label) for label in labels)):
        graph.add((node, *pair))


def split(graph: EditableGraph, node: str, label: str, new: str, frequency: int) -> None:
    """The new node stands beside the old, and takes whatever rests only on text that has its label."""
    form = wording(label).casefold()
    graph.remove(*(one for one in graph.about(node, ALTERNATIVE) if wording(one[2]).casefold() == form))
    others = [wording(other).casefold() for place in (LABEL, ALTERNATIVE) for other in graph.values(node, place)]

    def names_it(sentence: str) -> bool:
        rest, found = _pattern(form).subn(" ", sentence)
        searched = ((other, sentence if form in other else rest) for other in others)
        return bool(found) and not any(_pattern(other).search(within) for other, within in searched)

    for statement in graph.mentioning(node):
        said = [wording(literal) for literal in _grounds(graph, node, statement)]
        if is_edge(statement) and statement[0] == node and graph.kind(node) == nodes.CLASS:
            graph.add((new, *statement[1:]), graph.notes.get(statement, ()))
        elif said and all(map(names_it, said)):
            graph.restate(
                statement, nodes.replaced(statement, (new if n == node else n for n in nodes.nodes_of(statement)))
            )
    _count(graph, node, -min(frequency, _frequency(graph, node) - 1))
    _count(graph, new, frequency)


def _grounds(graph: EditableGraph, node: str, statement: Statement) -> list[str]:
    """The words that a statement about `node` was read from."""
    subject, predicate, value = statement
    if is_edge(statement) and value == node:
        return graph.values(subject, LABEL)
    if predicate == EVIDENCE:
        sentences = [value]
    elif graph.kind(node) == nodes.INDIVIDUAL:
        sentences = graph.noted(statement, EVIDENCE) or (graph.values(subject, EVIDENCE) if value == node else [])
    else:
        sentences = []
    return [words for sentence in sentences for words in graph.values(sentence, nodes.TEXT)]


def _pattern(form: str) -> re.Pattern[str]:
    return re.compile(rf"(?<!\w){re.escape(form)}(?:e?s)?(?!\w)", re.IGNORECASE)


def _frequency(graph: EditableGraph, node: str) -> int:
    return sum(int(wording(value)) for value in graph.values(node, FREQUENCY))


def _count(graph: EditableGraph, node: str, more: int) -> None:
    if more and (total := _frequency(graph, node) + more) > 0:
        graph.put(node, FREQUENCY, integer(total))
