"""What the Python API returns. A snapshot keeps them as JSON, so that listing them needs no model."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class TermRecord:
    iri: str
    term: str
    kind: Literal["concept", "name"]
    forms: list[str]
    head: str
    frequency: int
    score: float
    language: str
    definition: str | None


@dataclass(frozen=True)
class EdgeRecord:
    child: str
    parent: str
    method: str
    confidence: float
    child_iri: str
    parent_iri: str


@dataclass(frozen=True)
class CoverageRecord:
    status: Literal["mentioned", "missing", "ambiguous", "withheld", "unmentioned"]
    label: str
    iri: str
    frequency: int = 0
    documents: int = 0
    forms: list[str] = field(default_factory=list)
    note: str = ""


@dataclass(frozen=True)
class Neighbour:
    word: str
    score: float


@dataclass(frozen=True)
class DocumentRecord:
    name: str
    role: str
    language: str
    characters: int
    path: str
    same_as: str | None
    """The document that has the same text, and counts in its place."""
    place: str | None = None
    """Where in the file it stood at the last build, if the file holds several: "line 7", or "Sheet1 row 7"."""


@dataclass(frozen=True)
class DecisionRecord:
    line: int | None
    """In `curation.txt`. None for an axiom that is kept in `axioms.ttl`."""
    decision: str
    state: str
    """applied, overruled (by a later decision), dormant (it cannot apply to this graph), pending or undone."""
    note: str = ""
    comment: str = ""

    @property
    def remark(self) -> str:
        where = f"curation.txt, line {self.line}" if self.line else "axioms.ttl"
        outcome = "is kept, but not applied" if self.state == "dormant" else f"is {self.state}"
        return f"{where}: `{self.decision}` {outcome}: {self.note}."


@dataclass(frozen=True)
class Summary:
    documents: int
    sentences: int
    terms: int
    classes: int
    entities: int
    events: int
    unasserted_events: int
    triples: int
    languages: list[str]
    stages: list[str]
    changed: bool = True
    """False if the graph was already up to date."""
    skipped: Mapping[str, str] = field(default_factory=dict)
    """By path, why a document could not be read."""


@dataclass(frozen=True)
class Reply:
    answer: str
    score: float
    """From 0 to 1: how closely the evidence fits the question. It ranks answers, and is no probability."""
    evidence: str
    """The sentence that says so; empty for what WordNet or the taxonomy alone says."""
    sparql: str
    """A query that returns the answer as `?answer`."""
    document: str | None
    iri: str | None
    """None where the answer is words of the sentence that have no node in the graph."""
    sentence_iri: str | None
    method: Literal["role", "sentence", "definition", "taxonomy"]


class Replies(list[Reply]):
    """The answers to a question, best first."""

    reason: str = ""
    """Why there are none."""
