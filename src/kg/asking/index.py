"""What is kept in memory of one snapshot, to find the few sentences that are worth reading for a question."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple, cast

from pyoxigraph import NamedNode

from ontoloom.extractors.questions.forms import pieces, rough, singulars
from ontoloom.extractors.roots import root_labelled
from ontoloom.sparql.snapshots import open_store, read_prefixes

_SENTENCES = """SELECT ?sentence ?text ?name ?start WHERE {
    ?sentence kg:text ?text ; kg:start ?start ; kg:document/rdfs:label ?name }"""
_LABELS = """SELECT ?node ?label WHERE {
    { ?node a kg:Entity } UNION { ?node a owl:Class FILTER(STRSTARTS(STR(?node), STR(concept:))) }
    ?node rdfs:label|skos:altLabel ?label }"""
_BELOW = """SELECT ?label WHERE {
    $this (^rdfs:subClassOf)*/(rdfs:label|skos:altLabel) | kg:synonym/rdfs:label ?label }"""
_LONGEST_SENTENCE = 1_500  # characters; what is longer is no prose, and slow to parse

Words = Sequence[Collection[Sequence[str]]]
"""Each word is given by its wordings."""


class Sentence(NamedTuple):
    document: str
    start: int
    text: str
    iri: str


class Index:
    def __init__(self, snapshot: Path, code: str) -> None:
        self.snapshot, self.code = snapshot, code
        self._store, self.prefixes = open_store(snapshot), read_prefixes(snapshot)
        self.sentences = sorted(
            Sentence(name.value, int(start.value), text.value, sentence.value)
            for sentence, text, name, start in self.select(_SENTENCES)
            if text.language == code and len(text.value) <= _LONGEST_SENTENCE
        )
        by_spelling = defaultdict(list)  # no piece spans a space, so each spelling is cut up only once
        for number, sentence in enumerate(self.sentences):
            for spelling in sentence.text.split():
                by_spelling[spelling].append(number)
        self._holding: defaultdict[str, list[int]] = defaultdict(list)
        for spelling, numbers in by_spelling.items():
            for piece in pieces(spelling):
                self._holding[rough(piece)] += numbers
        self._nodes: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
        for node, label in self.select(_LABELS):
            if label.language == code:
                self._nodes[tuple(pieces(label.value))].add(node.value)

    def select(self, query: str, this: str | None = None) -> Iterator[Any]:
        """The rows of one of our own queries, with an IRI for `$this`. Bound later, it would not guide the plan."""
        query = query.replace("$this", str(NamedNode(this))) if this else query
        return cast(Iterator[Any], self._store.query(query, prefixes=self.prefixes))

    def short(self, iri: str) -> str:
        """As a query may write it."""
        for prefix, namespace in self.prefixes.items():
            local = iri.removeprefix(namespace)
            if local != iri and local.isascii() and local.replace("-", "").replace("_", "").replace(".", "").isalnum():
                return f"{prefix}:{local}"
        return str(NamedNode(iri))

    def named(self, words: Sequence[str]) -> list[str]:
        """The entities and classes with this label, in the singular or the plural."""
        spellings = [
            (*words[:at], base, *words[at + 1 :])
            for at in {0, len(words) - 1}
            for base in singulars(words[at], self.code)
        ]
        exact = self._nodes.get(tuple(words))
        return sorted(exact or {node for spelling in spellings for node in self._nodes.get(spelling, ())})

    def variants(self, words: Sequence[str]) -> set[tuple[str, ...]]:
        """The other names of what the words name, and the names of its subclasses."""
        # Under a root such as "event" stands far too much, and on WordNet's word alone.
        nodes = self.named(words) if not root_labelled(" ".join(words), self.code) else []
        labels = (label for node in nodes for [label] in self.select(_BELOW, node))
        return {spelt for label in labels if label.language == self.code and (spelt := tuple(pieces(label.value)))}

    def likeliest(self, wanted: Words, welcome: Words, verbs: Collection[str], most: int) -> list[int]:
        """The sentences with most of the `wanted` and `welcome` words, and with one of the `verbs`.

        Their documents must have all the wanted words.
        """
        holders = [set[int]().union(*map(self._with_all, wordings)) for wordings in (*wanted, *welcome)]
        documents = [{self.sentences[number].document for number in found} for found in holders[: len(wanted)]]
        possible = set.intersection(*documents) if documents else None
        scores: Counter[int] = Counter()
        with_verb = set[int]().union(*(self._with_all(verb.split()[:1]) for verb in verbs))
        total = 0.0
        for found in holders:
            total += (weight := math.log(1 + len(self.sentences) / (1 + len(found))))
            scores.update(dict.fromkeys(found, weight))
        scores.update(dict.fromkeys(with_verb, 1 + total / 2))
        kept = (number for number in scores if possible is None or self.sentences[number].document in possible)
        return sorted(kept, key=lambda number: (-scores[number], number))[:most]

    def before(self, number: int, most: int) -> list[int]:
        """The earlier sentences of the same document, the nearest first."""
        earlier = range(number - 1, max(-1, number - 1 - most), -1)
        return [other for other in earlier if self.sentences[other].document == self.sentences[number].document]

    def _with_all(self, words: Sequence[str]) -> set[int]:
        rarest, *others = sorted((self._holding.get(rough(word), []) for word in words), key=len) or [[]]
        return set(rarest).intersection(*others)
