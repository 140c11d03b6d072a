"""Where the graph's classes, entities, events and roles stand in the texts. A snapshot keeps it for the workbench."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import chain, count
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
    numbers: defaultdict[str, int] = defaultdict(count().__next__)
    tables = [np.empty((0, 6), np.int32)]
    for found in findings:
        corpus = found.corpus
        rows = chain.from_iterable(
            (first, after, kind, numbers[node], numbers[role])
            for first, after, kind, node, role in chain(_mentions(found, built), _events(found, built))
        )
        first, after, *what = np.fromiter(rows, np.int32).reshape(-1, 5).T
        document = np.array([numbers[name] for name in corpus.names])[corpus.sentence_document[corpus.sentence[first]]]
        tables.append(np.stack([document, corpus.start[first], corpus.end[after - 1], *what], 1, dtype=np.int32))
    strings = np.frombuffer(json.dumps(list(numbers)).encode(), np.uint8)
    np.savez(snapshot / FILE_NAME, strings=strings, rows=np.concatenate(tables))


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


_InWords = tuple[int, int, int, str, str]
_TERM, _ENTITY, _EVENT, _ROLE = map(int, Kind)


def _mentions(found: "Findings", built: "Built") -> Iterator[_InWords]:
    terminology, mentions = found.terminology, found.terminology.candidates.mentions
    marked, classes = terminology.marked(), {term.candidate: built.graph.iris.of(term) for term in terminology.concepts}
    columns = (column[marked].tolist() for column in (mentions.start, mentions.end, mentions.candidate))
    yield from ((a, b, _TERM, classes[term], "") for a, b, term in zip(*columns, strict=True) if term in classes)
    if names := built.individuals.entities.names:
        named = found.entities.mentions
        yield from ((one.start, one.end, _ENTITY, names[entity], "") for entity, one in named if entity in names)


def _events(found: "Findings", built: "Built") -> Iterator[_InWords]:
    corpus, names = found.corpus, built.individuals.events | built.individuals.unasserted_events
    bounds, in_the_graph = corpus.sentence_bounds.tolist(), set(names.values())
    for fact in found.facts if names else ():
        # A sentence that a document repeats has its events in the graph once, and is marked each time.
        if (name := names.get(fact) or built.individuals.name(fact, corpus)) in in_the_graph:
            word = bounds[fact.sentence] + fact.position
            yield word, word + 1, _EVENT, name, ""
            for one in fact.fillers:
                yield one.start, one.end, _ROLE, name, one.role if fact.frame and one.role else one.argument
