"""A proposed subclass edge, with its reason."""

from dataclasses import dataclass

from ontoloom.extractors.roots import Root
from ontoloom.extractors.terms import Term


@dataclass(frozen=True, slots=True)
class Edge:
    child: Term
    parent: Term | Root
    method: str
    confidence: float
    sentences: tuple[int, ...]
