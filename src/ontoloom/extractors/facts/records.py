"""An event, and what takes part in it: a named entity, an unnamed thing, or another event."""

from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.entities import Entity
from ontoloom.extractors.roots import Root
from ontoloom.extractors.terms import Term
from ontoloom.extractors.values import Amount, Date


class Verb(NamedTuple):
    lemma: str
    """With its particle or preposition, if it has one."""
    language: str


@dataclass(eq=False, slots=True)
class Thing:
    """Something that one sentence mentions without naming it."""

    sentence: int
    position: int
    """Of its head, counted from the start of the sentence."""
    text: str
    kind: Term | Root
    synset: str | None = None
    """The sense of its head noun."""
    value: Amount | Date | None = None
    count: Amount | None = None


Participant: TypeAlias = "Entity | Thing | Fact"


@dataclass(slots=True)
class Filler:
    role: str
    """The frame's role; empty where there is none."""
    argument: str
    """The PropBank-style role; empty where there is none."""
    participant: Participant
    function: str
    """ "subject" or "object" as in the active voice, a preposition, "clause", or empty."""
    start: int
    end: int
    """The words that fill the role, in the corpus; the end is exclusive."""


@dataclass(eq=False, slots=True)
class Fact:
    sentence: int
    position: int
    """Of the word that evokes it, counted from the start of the sentence."""
    word: str
    verb: Verb
    is_verbal: bool
    """Whether that word is a verb, not a noun such as "purchase"."""
    frame: str | None
    modality: Modality
    generic: bool
    confidence: float
    fillers: list[Filler] = field(default_factory=list)
    sources: list[Entity | Thing] = field(default_factory=list)
    is_reported: bool = False
    """It may be so with no `sources`, if they are unclear."""
    context: list[int] = field(default_factory=list)
    """The other sentences that its pronouns and descriptions were resolved from."""
