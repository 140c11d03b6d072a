"""The terms and the tree, brought into line with the curated graph."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from kg.records import EdgeRecord, TermRecord
from ontoloom.extractors.languages import SUPPORTED, language
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.curator import Curator
from ontoloom.ontology.curation.editable import OUR_PARTS
from ontoloom.ontology.curation.nodes import suffix_of, wording

Wording = dict[str, dict[str, str | None]]
"""By language: for each term whose label has changed or gone, what it is now."""


def domain_classes(curator: Curator) -> list[str]:
    """Less those of events, of our vocabulary and of the ontology that the project extends, unless we use them."""
    graph, not_ours = curator.graph, ("kg", "frame", "verb", "owl")
    classes = (one[0] for one in graph.pointing_at(nodes.CLASS, nodes.TYPE))
    return [
        node
        for node in classes
        if curator.names.prefix_of(node) not in not_ours
        and not graph.about(node, nodes.REPLACED_BY)
        and any(graph.part_of(one) in OUR_PARTS for one in graph.about(node))
    ]


def curated_terms(curator: Curator, extracted: Sequence[TermRecord]) -> tuple[list[TermRecord], Wording]:
    graph, subjects = curator.graph, curator.subjects
    decided = {subjects.latest(node) for decision in curator.decisions for node in decision.nodes}
    decided |= set(map(subjects.latest, subjects.successors))
    renamed = {subjects.latest(one.subject) for one in curator.decisions if one.text or one.predicate == nodes.LABEL}
    split = [
        (subjects.latest(one.subject), wording(one.text).casefold()) for one in curator.decisions if one.verb == "split"
    ]
    terms: dict[tuple[str, ...], TermRecord] = {}
    now: Wording = defaultdict(dict)
    for term in extracted:
        node = subjects.latest(f"<{term.iri}>")
        if not graph.kind(node) or node in subjects.rejected:
            now[term.language][term.term] = None
        elif node not in decided:
            terms[node, term.language, term.term] = term
        else:
            is_relabelled = node in renamed or node != f"<{term.iri}>"
            label = graph.label(node, term.language) if is_relabelled else term.term
            gone = [form for owner, form in split if owner == node]
            forms = [form for form in term.forms if not any(form.casefold() in (one, one + "s") for one in gone)]
            record = replace(term, iri=node[1:-1], term=label, forms=forms)
            if first := terms.get((node, term.language, label)):
                forms = list(dict.fromkeys(first.forms + forms))
                record = replace(first, forms=forms, frequency=first.frequency + term.frequency)
            if gone:
                record = replace(record, frequency=_frequency(curator, node))
            terms[node, term.language, label] = replace(record, definition=_definition(curator, node, term.language))
            now[term.language] |= {term.term: label} if label != term.term else {}
    listed, classes = {key[0] for key in terms}, set(domain_classes(curator))
    for node in sorted(decided - listed):
        is_name = (node, nodes.TYPE, nodes.ENTITY) in graph
        if graph.about(node, nodes.ACCEPTED) and (is_name or node in classes):
            terms[node,] = _new_term(curator, node, is_name)
    return sorted(terms.values(), key=lambda term: -term.score), now


def curated_tree(curator: Curator, extracted: Sequence[EdgeRecord]) -> list[EdgeRecord]:
    return sorted(_edges(curator, extracted), key=lambda edge: (edge.child, edge.parent))


def _edges(curator: Curator, extracted: Sequence[EdgeRecord]) -> Iterator[EdgeRecord]:
    graph, main = curator.graph, curator.documents.main_language
    shown = {f"<{iri}>": label for e in extracted for iri, label in ((e.child_iri, e.child), (e.parent_iri, e.parent))}

    def label(node: str) -> str:
        is_kept = shown.get(node, "") in map(wording, graph.values(node, nodes.LABEL)) or graph.is_theirs(node)
        return shown[node] if is_kept and node in shown else graph.label(node, main)

    listed = {(f"<{edge.child_iri}>", nodes.SUBCLASS, f"<{edge.parent_iri}>"): edge for edge in extracted}
    ours = (edge for node in domain_classes(curator) for edge in graph.about(node, nodes.SUBCLASS))
    for edge in dict.fromkeys([*listed, *(edge for edge in ours if graph.part_of(edge) in OUR_PARTS)]):
        if edge in graph:
            known = listed.get(edge)
            method = next(map(wording, graph.noted(edge, nodes.METHOD)), known.method if known else "curated")
            confidence = float(next(map(wording, graph.noted(edge, nodes.CONFIDENCE)), 1))
            yield EdgeRecord(label(edge[0]), label(edge[2]), method, confidence, edge[0][1:-1], edge[2][1:-1])


def _new_term(curator: Curator, node: str, is_name: bool) -> TermRecord:
    main = curator.documents.main_language
    tags = [suffix_of(label)[1:].partition("-")[0] for label in curator.graph.values(node, nodes.LABEL)]
    code = main if main in tags else next((tag for tag in tags if tag in SUPPORTED), main)
    label = curator.graph.label(node, code)
    head = (label.split() or [label])[-1 if language(code).head_last else 0]
    frequency, definition = _frequency(curator, node), _definition(curator, node, code)
    return TermRecord(
        node[1:-1], label, "name" if is_name else "concept", [label], head, frequency, 1.0, code, definition
    )


def _frequency(curator: Curator, node: str) -> int:
    return sum(int(wording(value)) for value in curator.graph.values(node, nodes.FREQUENCY))


def _definition(curator: Curator, node: str, code: str) -> str | None:
    said = sorted(curator.graph.values(node, nodes.DEFINITION), key=lambda text: suffix_of(text) != f"@{code}")
    return wording(said[0]) if said else None
