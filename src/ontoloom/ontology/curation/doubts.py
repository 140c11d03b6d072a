"""What is most worth a person's look: the statements that are least sure, weighed by how much rests on them."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.decisions import Decision, about
from ontoloom.ontology.curation.editable import EditableGraph
from ontoloom.ontology.curation.hierarchy import Hierarchy, reached_from
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.curation.nodes import CONFIDENCE, EVIDENCE, SOME, Statement, wording
from ontoloom.ontology.statements import iri, text

KINDS = ("class", "edge", "alignment", "entity", "ambiguity")
_QUESTIONS = {
    nodes.SUBCLASS: ("edge", 1, "Is “{}” a kind of “{}”?"),
    nodes.TYPE: ("edge", 0.7, "Is “{}” an example of “{}”?"),
    iri("kg:hasPart") + SOME: ("edge", 0.7, "Does every “{}” have “{}” as a part?"),
    iri("kg:partOf") + SOME: ("edge", 0.7, "Is every “{}” part of some “{}”?"),
    nodes.CLOSE_MATCH: ("alignment", 0.5, "Does “{}” mean “{}”?"),
}
"""By predicate: the kind of doubt, how much a wrong one harms beside a wrong class, and the question."""


@dataclass(frozen=True)
class Doubt:
    kind: str
    question: str
    subject: str
    subject_iri: str
    value: str | None
    value_iri: str | None
    confidence: float
    weight: float
    """How much it is expected to put right: the chance of an error, by the reach of its subject."""
    evidence: str | None
    sentence_iri: str | None
    document: str | None
    accept: str
    reject: str
    """The two decisions, as `curate` takes them."""


def find_doubts(graph: EditableGraph, names: Names, language: str) -> list[Doubt]:
    hierarchy, doubts = Hierarchy(graph, names.expand("concept:unclassified-concept")), []
    leaves = tuple(f"<{names.prefixes[prefix]}" for prefix in ("event", "thing"))

    @cache
    def below(node: str) -> list[str]:
        return [] if node.startswith(leaves) else [edge[0] for edge in hierarchy.edges_to(node)]

    for node, _, _ in graph.pointing_at(nodes.CLASS, nodes.TYPE) + graph.pointing_at(nodes.ENTITY, nodes.TYPE):
        mentions = sum(int(wording(value)) for value in graph.values(node, nodes.FREQUENCY))
        reach = None
        for statement, (kind, harm, question) in _questions(graph, node, hierarchy.unclassified):
            is_node = not statement[1]
            said = [one[1:] for one in graph.about(node)] if is_node else graph.notes.get(statement, [])
            confidence = min((float(wording(value)) for name, value in said if name == CONFIDENCE), default=1)
            if confidence >= 1:
                continue
            reach = reach or math.log2(2 + mentions + 2 * len(reached_from([node], below)))
            label, value = graph.label(node, language), None if is_node else _described(graph, statement[2], language)
            cited = [value for name, value in said if name == EVIDENCE] or graph.values(node, EVIDENCE)
            texts = {sentence: wording(text) for sentence in cited for text in graph.values(sentence, nodes.TEXT)}
            sentence = min(texts, key=lambda one: (label.casefold() not in texts[one].casefold(), one), default=None)
            source = graph.values(sentence or "", iri("kg:document"))
            verdicts = (Decision(verb, node) if is_node else about(verb, statement) for verb in ("accept", "reject"))
            doubts.append(
                Doubt(
                    kind,
                    question.format(label, value),
                    label,
                    node[1:-1],
                    value,
                    statement[2][1:-1] or None,
                    confidence,
                    round((1 - confidence) * harm * reach, 3),
                    texts.get(sentence or ""),
                    sentence and sentence[1:-1],
                    graph.label(source[0]) if source else None,
                    *(verdict.written(names) for verdict in verdicts),
                )
            )
    return sorted(doubts, key=lambda doubt: (-doubt.weight, doubt.accept))


def _questions(
    graph: EditableGraph, node: str, unclassified: str
) -> Iterator[tuple[Statement, tuple[str, float, str]]]:
    if graph.kind(node) != nodes.CLASS:
        yield (node, "", ""), ("entity", 1, "Is “{}” the name of something?")
    elif not graph.is_theirs(node):
        is_term = graph.values(node, nodes.METHOD) == [text("term")]  # any other is there only to hold terms
        yield (node, "", ""), ("class", 1 if is_term else 0.3, "Is “{}” a concept of this field?")
    for statement in graph.about(node):
        if statement[1] in _QUESTIONS and statement[2] != unclassified:
            yield statement, _QUESTIONS[statement[1]]


def _described(graph: EditableGraph, node: str, language: str) -> str:
    """A sense has the label of the class that is linked to it, so it is told by the sense above it."""
    above = graph.values(node, iri("gwn:hypernym")) + graph.values(node, iri("gwn:instance_hypernym"))
    return graph.label(node, language) + (f" (a kind of {graph.label(above[0])})" if above else "")
