"""Edges from each term to the shorter terms that share its head, where the head keeps its sense."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ontoloom.extractors.languages.patterns import patterns
from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.roots import UNCLASSIFIED, Root, root_above, root_labelled
from ontoloom.extractors.taxonomy.edges import Edge
from ontoloom.extractors.taxonomy.shortening import shortenings
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.terms.words import ADJECTIVE, NOUN, PARTICIPLE
from ontoloom.extractors.wordnet import wordnet

_CONFIDENCE = {"head": 0.95, "compound": 0.9}
_CONTENT = (NOUN, ADJECTIVE, PARTICIPLE)
_LEAST_CONFIDENCE_TO_DETACH = 0.7
_GENERAL_ZIPF = 4.6  # a word as common as this says little about a lone term below it


class Heads:
    def __init__(self, terminology: Terminology, meanings: Meanings) -> None:
        self._terminology, self._meanings = terminology, meanings
        self._candidates, self._language = terminology.candidates, terminology.corpus.language

    def edges(self, classes: Sequence[Term]) -> list[Edge]:
        """A parent that is not among `classes` becomes one if it earns its place."""
        edges = self._phrase_edges(classes)
        known = list(dict.fromkeys([*classes, *(parent for _, parent in edges.values())]))
        edges |= self._compound_edges([term for term in known if term not in edges], known)
        # Merged variants can hold one another. A parent that is always shorter rules out a cycle.
        edges = {child: link for child, link in edges.items() if _letters(link[1]) < _letters(child)}
        self._meanings.prepare(known)
        roots = self._roots_of_parents(edges)
        edges = {child: link for child, link in edges.items() if self._keeps_sense(child, link[1], roots[link[1]])}
        gathered: Counter[Term] = Counter()
        for term in edges:
            while term in edges:
                term = edges[term][1]
                gathered[term] += 1
        given = set(classes)
        return [
            Edge(child, parent, method, _CONFIDENCE[method], child.sentences[:1])
            for child, (method, parent) in edges.items()
            if (child in given or gathered[child]) and (parent in given or self._adds_something(parent, gathered))
        ]

    def _phrase_edges(self, classes: Sequence[Term]) -> dict[Term, tuple[str, Term]]:
        candidates = self._candidates
        chains = self._chains(classes)
        given = {term.candidate for term in classes}
        gathered = Counter(candidate for chain in chains.values() for candidate, _ in chain)
        edges: dict[Term, tuple[str, Term]] = {}
        for child, chain in chains.items():
            for candidate, is_whole in chain:
                groups = gathered[candidate] > 1 and candidates.stands_alone[candidate]
                is_known = candidate in given or candidates.in_lexicon[candidate]
                if is_known or candidates.length[candidate] == 1 or groups or is_whole:
                    parent = self._terminology.term(candidate)
                    child = edges.setdefault(child, ("head", parent))[1]
                    if child is not parent:
                        break
        return edges

    def _chains(self, classes: Sequence[Term]) -> dict[Term, list[tuple[int, bool]]]:
        """The candidates inside each term that share its head, longest first, and whether grammar vouches for each."""
        candidates = self._candidates
        inner = [(term, span) for term in classes for span in self._spans(term.candidate)]
        chains = defaultdict(list)
        if inner:
            found = candidates.find(*np.array([span for _, span in inner]).T)
            for (term, (start, end, _)), candidate in zip(inner, found.tolist(), strict=True):
                is_kind = not (candidates.is_empty[candidate] or candidates.is_name[candidate])
                if candidate not in (-1, term.candidate) and is_kind:
                    chains[term].append((candidate, self._ends_in_definite_genitive(start, end)))
        return chains

    def _spans(self, candidate: int) -> Iterator[tuple[int, int, int]]:
        candidates, words = self._candidates, self._candidates.words
        (positions,) = candidates.mentions.positions(candidates.mentions.example[candidate : candidate + 1])
        head = int(candidates.head[candidate])
        spelt = [words.vocabulary[word] for word in words.spelling[positions]]
        for start, end in shortenings(spelt, positions.index(head), self._language):
            first, last = positions[start], positions[end - 1]
            if words.kind[first] in _CONTENT and words.kind[last] in _CONTENT and last - first < end - start:
                yield first, last + 1, head

    def _ends_in_definite_genitive(self, start: int, end: int) -> bool:
        """ "Tutela della salute" is complete without "pubblica"; "impianto a ciclo" is not, without "combinato"."""
        words = self._candidates.words
        if self._language.head_last or end - start < 3:
            return False
        return words.vocabulary[words.spelling[end - 2]] in self._language.definite_genitives

    def _compound_edges(self, tops: list[Term], known: list[Term]) -> dict[Term, tuple[str, Term]]:
        by_label = {term.label.lower(): term for term in reversed(known)}
        heads = {term: self._compound_heads(term) for term in tops}
        sharing = defaultdict(list)
        for term, its_heads in heads.items():
            for head in its_heads:
                sharing[head].append(term)
        edges: dict[Term, tuple[str, Term]] = {}
        for term, its_heads in heads.items():
            for head in its_heads:
                if head not in by_label and (len(sharing[head]) > 1 or head in self._single_words):
                    by_label[head] = self._term_for(head, sharing[head])
                if head in by_label:
                    term = edges.setdefault(term, ("compound", by_label[head]))[1]
                    if term is not by_label[head]:
                        break
        return edges

    def _compound_heads(self, term: Term) -> list[str]:
        """Where WordNet lists the compound, it must agree: a "carpet" is no pet, nor is a "Handschuh" a shoe."""
        heads = self._meanings.compounds.heads(term.label)
        if heads and self._candidates.mention_extends[1][self._candidates.mentions.of(term.candidate)].mean() > 0.5:
            return []  # it serves as an adjective: "vertical-axis" is no axis
        if not heads or self._meanings.lemma(term) is None:
            return heads
        above = {synset for sense in self._meanings.senses(term) for synset in wordnet().ancestors(sense)}
        return [head for head in heads if above.intersection(self._candidates.words.lexicon.senses(head))]

    def _term_for(self, head: str, compounds: list[Term]) -> Term:
        """The head as a term. If the text never has it alone, the mentions of its best compound stand in."""
        candidate = self._single_words.get(head)
        if candidate is not None:
            return self._terminology.term(candidate)
        label = head.capitalize() if self._language.capitalises_nouns else head
        frequency = sum(term.frequency for term in compounds)
        return replace(
            compounds[0], label=label, forms=(label,), alternatives=(), head=label, frequency=frequency, method="head"
        )

    @cached_property
    def _single_words(self) -> dict[str, int]:
        candidates = self._candidates
        kinds = np.flatnonzero((candidates.length == 1) & ~candidates.is_name & ~candidates.is_empty)
        return {candidates.lemmas[candidate]: candidate for candidate in kinds.tolist()}

    def _roots_of_parents(self, edges: dict[Term, tuple[str, Term]]) -> dict[Term, Root]:
        """A head that is used in several senses takes that of most of its compounds' uses."""
        votes: defaultdict[Term, Counter[Root]] = defaultdict(Counter)
        for child, (_, parent) in edges.items():
            votes[parent][self._meanings.of(child).root] += child.frequency
        roots = {}
        for parent, counted in votes.items():
            own = root_labelled(parent.label, parent.language) or self._meanings.of(parent).root
            commonest = counted.most_common(1)[0][0]
            roots[parent] = commonest if own is UNCLASSIFIED or own in commonest.lineage else own
        return roots

    def _keeps_sense(self, child: Term, parent: Term, root: Root) -> bool:
        """False of "wind farm" and "farm", or of "power plant" where the other plants are green."""
        is_listed = self._meanings.lemma(child) is not None
        if " " in parent.label and not is_listed:
            return True
        below, above = self._meanings.of(child), self._meanings.of(parent)
        if below.synset and above.synset in wordnet().ancestors(below.synset):
            return True
        if below.is_guess or below.root_confidence < _LEAST_CONFIDENCE_TO_DETACH or below.root.agrees_with(root):
            return True
        return not below.synset and any(root_above(sense).agrees_with(root) for sense in below.likely)

    def _adds_something(self, head: Term, gathered: Counter[Term]) -> bool:
        """Whether a parent that is no term of the domain is worth a class."""
        if " " in head.label or root_labelled(head.label, head.language):
            return True
        if head.label.lower() in patterns(head.language).vague_nouns:
            return gathered[head] > 2
        is_specific = self._candidates.words.zipf(head.label) < _GENERAL_ZIPF
        return gathered[head] > 1 or (is_specific and self._meanings.of(head).root is not UNCLASSIFIED)


def _letters(term: Term) -> int:
    return sum(map(str.isalnum, term.label))
