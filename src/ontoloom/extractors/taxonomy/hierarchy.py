"""One hierarchy from all the proposed edges, with every top under a root."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import prod
from typing import TypeVar

from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import ROOTS, Root, root_labelled
from ontoloom.extractors.taxonomy.claims import find_claims
from ontoloom.extractors.taxonomy.edges import Edge, Instance
from ontoloom.extractors.taxonomy.heads import Heads
from ontoloom.extractors.taxonomy.lexical import root_edge, wordnet_edges
from ontoloom.extractors.taxonomy.selection import Acyclic
from ontoloom.extractors.taxonomy.stated import METHODS, believed
from ontoloom.extractors.terms import Term, Terminology

_SENTENCES_OF_EVIDENCE = 3
_MOST_CONFIDENCE = 0.99

Grounded = TypeVar("Grounded", Edge, Instance)


class Taxonomy:
    def __init__(self, terminology: Terminology, meanings: Meanings) -> None:
        self.claims = find_claims(terminology)
        """All that the text's wording suggests, true or not."""
        self.believed = believed(self.claims, terminology, meanings)
        stated: list[Edge] = []
        named: defaultdict[tuple[Term, Term], list[Instance]] = defaultdict(list)
        for claim, confidence in self.believed.items():
            grounds = (claim.subject, claim.value, METHODS[claim.kind], confidence, (claim.sentence,))
            if claim.subject.kind == "name":
                named[claim.subject, claim.value].append(Instance(*grounds))
            else:
                stated.append(Edge(*grounds))
        self.instances: list[Instance] = [_combined(instances) for instances in named.values()]

        given = list(dict.fromkeys([*terminology.concepts, *_ends(stated), *(kind for _, kind in named)]))
        chains = Heads(terminology, meanings).edges(given)
        self.classes: list[Term] = list(dict.fromkeys([*given, *_ends(chains)]))
        """The accepted concepts, then those that the text classifies, then the heads that connect them."""

        by_head = {edge.child: edge.parent for edge in chains}
        lexical = [e for e in wordnet_edges(self.classes, meanings) if by_head.get(e.child, e.parent) is e.parent]
        self._graph: Acyclic[Term | Root] = Acyclic()
        for root in ROOTS.values():
            if root.parent:
                self._graph.offer(root, ROOTS[root.parent])
        edges = self._offer([*chains, *stated, *lexical])
        edges += self._offer(root_edge(term, meanings) for term in self.classes if not self._graph.parents(term))
        self.edges: list[Edge] = [e for e in edges if not self._graph.is_implied(e.child, _node(e.parent))]

    def are_in_line(self, one: Term, other: Term) -> bool:
        """Whether either is a kind of the other."""
        return _node(one) in self._graph.above(_node(other)) or _node(other) in self._graph.above(_node(one))

    def _offer(self, proposed: Iterable[Edge]) -> list[Edge]:
        same = defaultdict(list)
        for edge in proposed:
            if _node(edge.child) is edge.child:
                same[edge.child, _node(edge.parent)].append(edge)
        surest = sorted(map(_combined, same.values()), key=lambda edge: -edge.confidence)
        return [edge for edge in surest if self._graph.offer(edge.child, _node(edge.parent))]


def _node(concept: Term | Root) -> Term | Root:
    return concept if isinstance(concept, Root) else root_labelled(concept.label, concept.language) or concept


def _ends(edges: Iterable[Edge]) -> list[Term]:
    return [end for edge in edges for end in (edge.child, edge.parent) if isinstance(end, Term)]


def _combined(statements: Sequence[Grounded]) -> Grounded:
    """One statement, under its surest method. Methods count as independent witnesses; repetitions do not."""
    surest = sorted(statements, key=lambda statement: -statement.confidence)
    doubt = prod(1 - confidence for confidence in {one.method: one.confidence for one in surest[::-1]}.values())
    sentences = tuple(dict.fromkeys(sentence for one in surest for sentence in one.sentences))
    return replace(surest[0], confidence=min(1 - doubt, _MOST_CONFIDENCE), sentences=sentences[:_SENTENCES_OF_EVIDENCE])
