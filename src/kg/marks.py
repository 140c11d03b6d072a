"""Where the graph's classes, entities, events and roles stand in the texts. A snapshot keeps it for the workbench."""

import json
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

if TYPE_CHECKING:
    from ontoloom.extractors.findings import Findings
    from ontoloom.ontology.builder import Built

FILE_NAME = "marks.npz"


class Kind(IntEnum):
    TERM, ENTITY, EVENT, ROLE = range(4)


class Mark(NamedTuple):
    start: int
    end: int
    kind: Kind
    iri: str
    """A role has its event's."""
    role: str


def write_marks(snapshot: Path, findings: "Sequence[Findings]", built: "Built") -> None:
    numbers: dict[str, int] = {}

    def number(string: str) -> int:
        return numbers.setdefault(string, len(numbers))

    rows = []
    for found in findings:
        corpus = found.corpus
        documents = corpus.sentence_document[corpus.sentence].tolist()
        starts, ends = corpus.start.tolist(), corpus.end.tolist()
        rows += [
            (number(corpus.names[documents[first]]), starts[first], ends[after - 1], kind, number(node), number(role))
            for first, after, kind, node, role in (*_mentions(found, built), *_events(found, built))
        ]
    strings = np.frombuffer(json.dumps(list(numbers)).encode(), np.uint8)
    np.savez(snapshot / FILE_NAME, strings=strings, rows=np.array(rows, np.int32).reshape(-1, 6))


class Marks:
    def __init__(self, snapshot: Path) -> None:
        with np.load(snapshot / FILE_NAME, allow_pickle=False) as arrays:
            self._strings: list[str] = json.loads(arrays["strings"].tobytes())
            self._rows = arrays["rows"]

    def within(self, document: str, start: int, end: int) -> list[Mark]:
        """In the order of the text, the longer first."""
        if document not in self._strings:
            return []
        rows, strings = self._rows, self._strings
        chosen = rows[(rows[:, 0] == strings.index(document)) & (rows[:, 1] >= start) & (rows[:, 2] <= end)].tolist()
        marks = {Mark(a, b, Kind(kind), strings[node][1:-1], strings[role]) for _, a, b, kind, node, role in chosen}
        return sorted(marks, key=lambda mark: (mark.start, -mark.end, mark))


_InWords = tuple[int, int, Kind, str, str]


def _mentions(found: "Findings", built: "Built") -> Iterator[_InWords]:
    terminology, mentions = found.terminology, found.terminology.candidates.mentions
    for at in terminology.marked().tolist():
        term = terminology.term(int(mentions.candidate[at]))
        if term.kind != "name":
            yield int(mentions.start[at]), int(mentions.end[at]), Kind.TERM, built.graph.iris.of(term), ""
    if names := built.individuals.entities.names:
        for word in range(len(found.corpus)):
            entity, mention = found.entities.at(word), found.entities.mention_at(word)
            if entity and mention and mention.start == word and entity in names:
                yield word, mention.end, Kind.ENTITY, names[entity], ""


def _events(found: "Findings", built: "Built") -> Iterator[_InWords]:
    corpus, names = found.corpus, built.individuals.events | built.individuals.unasserted_events
    if not names:
        return
    bounds, words = corpus.sentence_bounds.tolist(), corpus.events["word"].tolist()
    # A sentence that a document repeats has its events in the graph once, and is marked each time.
    in_the_graph = set(names.values())
    names |= {fact: built.individuals.name(fact, corpus) for fact in found.facts if fact not in names}
    facts = {bounds[fact.sentence] + fact.position: fact for fact in found.facts if names[fact] in in_the_graph}
    yield from ((word, word + 1, Kind.EVENT, names[fact], "") for word, fact in facts.items())
    for event, role_at, argument_at, _, start, end, _ in corpus.fillers.tolist():
        fact, role, argument = facts.get(words[event]), corpus.strings[role_at], corpus.strings[argument_at]
        if fact and any((filler.role, filler.argument) == (role, argument) for filler in fact.fillers):
            yield start, end, Kind.ROLE, names[fact], role if fact.frame and role else argument
