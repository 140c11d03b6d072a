"""One hierarchy from all the proposed edges: no cycle, no edge that others imply, and every top under a root."""

import networkx as nx

from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import root_labelled
from ontoloom.extractors.taxonomy.edges import Edge
from ontoloom.extractors.taxonomy.heads import head_edges
from ontoloom.extractors.taxonomy.lexical import root_edge, wordnet_edges
from ontoloom.extractors.terms import Term, Terminology


class Taxonomy:
    def __init__(self, terminology: Terminology, meanings: Meanings) -> None:
        chains = head_edges(terminology)
        parents = [edge.parent for edge in chains if isinstance(edge.parent, Term)]
        self.classes: list[Term] = list(dict.fromkeys([*terminology.concepts, *parents]))
        """The accepted concepts, then the heads that connect them."""
        has_head = {edge.child for edge in chains}
        tops = [edge for edge in wordnet_edges(self.classes, meanings) if edge.child not in has_head]
        edges = _select([edge for edge in [*chains, *tops] if not _is_root(edge.child)])
        placed = {edge.child for edge in edges}
        unplaced = [term for term in self.classes if term not in placed and not _is_root(term)]
        self.edges: list[Edge] = [*edges, *(root_edge(term, meanings) for term in unplaced)]


def _is_root(term: Term) -> bool:
    return root_labelled(term.label, term.language) is not None


def _select(proposed: list[Edge]) -> list[Edge]:
    """The surest edges first, each unless it would close a cycle; then without those that a longer path implies."""
    graph = nx.DiGraph()
    for edge in sorted(proposed, key=lambda edge: -edge.confidence):
        graph.add_nodes_from((edge.child, edge.parent))
        if not graph.has_edge(edge.child, edge.parent) and not nx.has_path(graph, edge.parent, edge.child):
            graph.add_edge(edge.child, edge.parent, edge=edge)
    needed = nx.transitive_reduction(graph)
    return [edge for child, parent, edge in graph.edges(data="edge") if needed.has_edge(child, parent)]
