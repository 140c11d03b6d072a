"""Filters by confidence, size and subtree. What they leave is a whole ontology, with nothing dangling."""

import heapq
import math
import sys
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain

from ontoloom.errors import UsageError
from ontoloom.ontology.exports import hierarchy
from ontoloom.ontology.exports.axioms import Axiom, axioms_of
from ontoloom.ontology.exports.triples import TYPE, Triple, Triples, line_of, merged, split
from ontoloom.ontology.statements import Statements, iri, text
from ontoloom.ontology.vocabulary import PREFIXES

_SUBCLASS = iri("rdfs:subClassOf")
_SYMMETRIC = {iri(name) for name in ("skos:related", "kg:synonym", "kg:antonym")}


@dataclass(frozen=True)
class Selection:
    min_confidence: float = 0
    max_classes: int | None = None
    subtree: tuple[str, ...] = ()
    """IRIs, in angle brackets."""

    def __post_init__(self) -> None:
        if not 0 <= self.min_confidence <= 1:
            raise UsageError(f"A confidence is from 0 to 1, not {self.min_confidence:g}.")
        if self.max_classes is not None and self.max_classes < 1:
            raise UsageError(f"--max-classes must be 1 or more, not {self.max_classes}.")

    @property
    def narrows(self) -> bool:
        """Whether it picks classes, and everything else only as they need it."""
        return bool(self.subtree or self.max_classes)


EVERYTHING = Selection()


def select(
    whole: Triples, unasserted: Collection[str], selection: Selection, theirs: Collection[str] = ()
) -> tuple[list[str], list[str]]:
    """The sorted lines that stay of the two graphs. All of `theirs`, an ontology that is extended, stay."""
    kept, kept_unasserted = list(theirs), list[str]()
    for original, triples in _Filter(whole, selection, theirs).kept():
        is_unasserted = line_of(original.body[0]) in unasserted
        (kept_unasserted if is_unasserted else kept).extend(map(line_of, triples))
    return merged(kept), merged(kept_unasserted)


def _triples_of(statements: Statements) -> list[Triple]:
    return list(map(split, statements.lines()))


class _Filter:
    def __init__(self, triples: Triples, selection: Selection, theirs: Collection[str]) -> None:
        self._triples, self._selection = triples, selection
        self._theirs = {term for line in theirs for term in split(line) if term[0] == "<"}
        ours = [name for name in hierarchy.domain_classes(triples) if name not in self._theirs]
        self._live = {name for name in ours if not triples.is_deprecated(name)}
        self._roots = {name for name in self._live if hierarchy.is_root(triples, name)}
        unsure = {name for name in triples.about if name[0] == "<" and not self._is_sure(name)}
        self._doubted = unsure - self._theirs - self._roots
        self._scaffolding = {name for name in self._roots if name in unsure or hierarchy.is_scaffolding(triples, name)}
        self._axioms = self._sure_axioms(axioms_of(triples))
        self._edges: defaultdict[str, list[Axiom]] = defaultdict(list)
        for axiom in self._axioms:
            if axiom.predicate == _SUBCLASS and axiom.subject[0] == axiom.value[0] == "<":
                self._edges[axiom.subject].append(axiom)
        self._above = {child: [edge.value for edge in edges] for child, edges in self._edges.items()}
        self._unclassified = f"{triples.ontology[:-1]}concept/unclassified-concept>"
        self._scaffolding.add(self._unclassified)
        below = hierarchy.links_of((parent, child) for child in self._above for parent in self._above[child])
        self._within = hierarchy.reached(selection.subtree, below)
        self._classes = self._chosen_classes()
        self._dropped = self._doubted | (self._live - self._classes)

    def kept(self) -> Iterator[tuple[Axiom, Sequence[Triple]]]:
        """Each axiom that stays or is replaced, with its triples: those of the seeds, and of all that they mention."""
        said: defaultdict[str, list[Axiom]] = defaultdict(list)
        restated: defaultdict[str, list[Sequence[Triple]]] = defaultdict(list)
        standing = ((axiom, self._restated(axiom)) for axiom in self._axioms if axiom.subject not in self._dropped)
        for axiom, triples in chain(standing, self._adoptions()):
            if triples:
                said[axiom.subject].append(axiom)
                restated[axiom.subject].append(triples)
        mentions = {subject: tuple(set(chain.from_iterable(chain(*its)))) for subject, its in restated.items()}
        staying = hierarchy.reached(self._seeds(mentions), mentions)
        for subject in filter(staying.__contains__, said):
            yield from zip(said[subject], restated[subject], strict=True)

    def _is_sure(self, name: str) -> bool:
        return self._triples.number(name, "kg:confidence", 1) >= self._selection.min_confidence

    def _confidence(self, axiom: Axiom) -> float:
        nodes = (node for node, link, _ in axiom.notes if link == iri("owl:annotatedSource"))
        return max((self._triples.number(node, "kg:confidence", 1) for node in nodes), default=1)

    def _sure_axioms(self, axioms: list[Axiom]) -> list[Axiom]:
        noted = (axiom for axiom in axioms if axiom.notes)
        doubted = {axiom[:3] for axiom in noted if self._confidence(axiom) < self._selection.min_confidence}
        doubted |= {(value, link, subject) for subject, link, value in doubted if link in _SYMMETRIC}
        figures = {(root, iri(link)) for root in self._scaffolding for link in ("kg:confidence", "kg:frequency")}
        return [axiom for axiom in axioms if axiom[:3] not in doubted and axiom[:2] not in figures]

    def _chosen_classes(self) -> set[str]:
        """The best that fit, each with the roots above it."""
        triples, tops, limit = self._triples, self._selection.subtree, self._selection.max_classes or math.inf
        pool = self._live - self._doubted
        if tops:
            if doubted := sorted(set(tops) & self._doubted):
                raise UsageError(f"{triples.label(doubted[0])!r} is itself below --min-confidence. Lower that.")
            pool &= self._within
        roots, chosen = pool & self._roots, pool & set(tops)
        for name in sorted(pool, key=lambda name: (name in self._scaffolding, -self._score(name), name)):
            lineage = hierarchy.reached([name], self._above)
            needed = ({name} | (lineage & roots)) - chosen
            if not tops and any(map(self._is_orphan, lineage)):
                needed |= {self._unclassified} - chosen
            if len(chosen) + len(needed) <= limit:
                chosen |= needed
        return chosen

    def _score(self, name: str) -> float:
        """What a person added has no figures, and comes first."""
        frequency = self._triples.number(name, "kg:frequency", sys.maxsize)
        return self._triples.number(name, "kg:confidence", 1) * math.log1p(max(frequency, 0))

    def _is_orphan(self, name: str) -> bool:
        """It had parents, but every edge to them is in doubt."""
        parents = self._triples.values(name, "rdfs:subClassOf")
        return name in self._live and name not in self._above and any(parent[0] == "<" for parent in parents)

    def _restated(self, axiom: Axiom) -> Sequence[Triple]:
        if self._dropped.isdisjoint(chain(*axiom.body)):
            notes = axiom.notes and tuple(note for note in axiom.notes if note[2] not in self._dropped)
            return axiom.body + notes
        if axiom.predicate not in (TYPE, _SUBCLASS) or axiom.value[0] != "<" or axiom.subject[0] != "<":
            return ()
        parents, bridges = self._kept_above(axiom.subject, axiom.predicate), Statements()
        for parent, (confidence, first) in parents.items():
            if first[:3] == axiom[:3] and axiom.notes:
                bridges.add_edge(*axiom[:2], parent, "inherited", confidence, axiom.noted("kg:evidence"))
            elif first[:3] == axiom[:3]:
                bridges.add(*axiom[:2], parent)
        return _triples_of(bridges)

    def _kept_above(self, name: str, link: str) -> dict[str, tuple[float, Axiom]]:
        """The nearest classes that stay, each with the confidence and the first edge of the surest path to it."""
        firsts = self._edges[name] if link == _SUBCLASS else self._typings[name]
        paths = sorted((-self._confidence(edge), edge.value, edge) for edge in firsts)
        best: dict[str, tuple[float, Axiom]] = {}
        while paths:
            doubt, parent, first = heapq.heappop(paths)
            if parent not in best:
                best[parent] = (-doubt, first)
                for edge in self._edges.get(parent, ()) if parent in self._dropped else ():
                    heapq.heappush(paths, (max(doubt, -self._confidence(edge)), edge.value, first))
        stated = {edge.value for edge in firsts}
        kept = hierarchy.nearest(best.keys() - self._dropped - {name}, self._above)
        return {parent: best[parent] for parent in kept if parent not in stated}

    @cached_property
    def _typings(self) -> defaultdict[str, list[Axiom]]:
        typings = defaultdict(list)
        for axiom in self._axioms:
            if axiom.predicate == TYPE and axiom.value[0] == "<":
                typings[axiom.subject].append(axiom)
        return typings

    def _adoptions(self) -> Iterator[tuple[Axiom, Sequence[Triple]]]:
        """A class that has lost every way to the top goes where the extractors put what they cannot place."""
        home = self._unclassified
        if self._selection.subtree or home not in self._classes:
            return
        if home not in self._live:
            declared = Statements()
            declared.add(home, "rdf:type", iri("owl:Class"))
            declared.add(home, "rdfs:label", text("unclassified concept", "en"))
            declared.add(home, "kg:method", text("root"))
            yield Axiom.of(home, TYPE, iri("owl:Class")), _triples_of(declared)
        for name in self._classes - {home}:
            lineage = hierarchy.reached([name], self._above)
            if lineage - self._dropped == {name} and any(map(self._is_orphan, lineage)):
                adoption = Statements()
                adoption.add_edge(name, "rdfs:subClassOf", home, "filter", 1)
                yield Axiom.of(name, _SUBCLASS, home), _triples_of(adoption)

    def _seeds(self, mentions: hierarchy.Links) -> set[str]:
        """What stays for its own sake. Sentences, synsets, things and empty roots stay only if these lead to them."""
        triples, tops = self._triples, self._selection.subtree
        things = {name for name in mentions if name.startswith(f"{triples.ontology[:-1]}thing/")}
        if not self._selection.narrows:
            cited = {name for name in mentions if name.startswith(PREFIXES["wn"], 1) or triples.value(name, "kg:text")}
            return mentions.keys() - cited - things - self._scaffolding
        theirs = self._theirs.intersection(self._within if tops else triples.instances("owl:Class"))
        classes = self._classes | theirs
        typed = {name for name in self._typings.keys() & mentions.keys() if self._is_individual(name)}
        members = {name for name in typed if classes.intersection(mentions[name])}
        seeds = {triples.ontology, *tops, *self._theirs, *(self._classes - self._scaffolding), *(members - things)}
        seeds |= {event for event, _ in triples.pairs("kg:predicate") if members.intersection(mentions.get(event, ()))}
        seeds |= {name for name in triples.instances("owl:ObjectProperty") if self._joins(name, classes)}
        named = classes | members
        return seeds | {
            name
            for name in mentions
            if (name[0] == "_" or triples.is_deprecated(name)) and named.intersection(mentions[name])
        }

    def _is_individual(self, name: str) -> bool:
        kinds = {typing.value for typing in self._typings[name]} - {iri("owl:NamedIndividual")}
        return not any(kind.startswith(PREFIXES["owl"], 1) for kind in kinds)

    def _joins(self, relation: str, classes: set[str]) -> bool:
        """Whether both of its ends are among these classes."""
        sides = (("rdfs:domain", "schema:domainIncludes"), ("rdfs:range", "schema:rangeIncludes"))
        return all(any(classes.intersection(self._triples.values(relation, link)) for link in side) for side in sides)
