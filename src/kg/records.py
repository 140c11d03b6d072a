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
