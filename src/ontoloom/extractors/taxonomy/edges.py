"""What the taxonomy asserts, each statement with its reason."""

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


@dataclass(frozen=True, slots=True)
class Instance:
    """A named individual that the text assigns to a class: "countries such as Italy"."""

    name: Term
    kind: Term
    method: str
    confidence: float
    sentences: tuple[int, ...]
