"""What the product knows of FrameNet 1.7: names of frames, roles and lexical units, and the relations among them."""

import json
from enum import StrEnum, auto
from functools import cache, cached_property
from typing import NamedTuple

from ontoloom.extractors.encoder import MODEL_FOLDER

FACTS_FILE = MODEL_FOLDER / "framenet.json"
NO_FRAME = -1
TIME_ROLES = ("Time", "Duration", "Frequency", "Initial_time", "Final_time", "Period_of_iterations", "Timespan")


class RelationKind(StrEnum):
    """`sub` and `super` are FrameNet's. For the last three, it is the super frame that the relation is said of."""

    INHERITANCE = auto()
    """The sub frame is a kind of the super frame."""
    USING = auto()
    """The sub frame has the super frame as its background."""
    PERSPECTIVE = auto()
    """The sub frame is one view of the super frame."""
    SUBFRAME = auto()
    """The sub frame is a step of the super frame."""
    PRECEDENCE = auto()
    """The super frame comes before the sub frame."""
    CAUSATIVE = auto()
    """The super frame is the causative of the sub frame: Killing of Death."""
    INCHOATIVE = auto()
    """The super frame is the coming about of the sub frame: Death of Dead_or_alive."""


class FrameRelation(NamedTuple):
    kind: RelationKind
    sub_frame: str
    super_frame: str
    roles: tuple[tuple[str, str], ...]
    """(role of the sub frame, role of the super frame)."""


class FrameNet:
    """Frames are numbered, and roles within a frame, in the order of the model's outputs."""

    def __init__(self) -> None:
        roles = json.loads((MODEL_FOLDER / "roles.json").read_text(encoding="utf-8"))
        self._facts = json.loads(FACTS_FILE.read_text(encoding="utf-8"))
        self.names: list[str] = list(roles)
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.roles: list[list[str]] = list(roles.values())
        self.core_roles: list[list[str]] = [self._facts["core"][name] for name in self.names]
        self.units = {unit: [self.numbers[name] for name in names] for unit, names in self._facts["units"].items()}
        self.verbal = {frame for unit, frames in self.units.items() if unit.endswith(".v") for frame in frames}
        """The frames that some verb evokes: those that can describe something happening."""

    def evoked_by(self, unit: str) -> list[int]:
        """The frames of a lexical unit, written as in `buy.v` or `give up.v`."""
        return self.units.get(unit, [])

    @cached_property
    def relations(self) -> list[FrameRelation]:
        return [
            FrameRelation(RelationKind(kind), sub_frame, super_frame, tuple(map(tuple, roles)))
            for kind, sub_frame, super_frame, roles in self._facts["relations"]
        ]

    @cached_property
    def parents(self) -> dict[str, list[str]]:
        """The frames that each frame inherits from."""
        parents: dict[str, list[str]] = {}
        for relation in self.relations:
            if relation.kind == RelationKind.INHERITANCE:
                parents.setdefault(relation.sub_frame, []).append(relation.super_frame)
        return parents

    def excludes(self, frame: int, role: str, other: str) -> bool:
        """Whether the two roles are rival ways to say one thing, as Agent and Cause are."""
        pairs = self._facts["excludes"].get(self.names[frame], ())
        return [role, other] in pairs or [other, role] in pairs

    def required_by(self, frame: int, role: str) -> list[str]:
        """The roles without which this one makes no sense, as Entity_1 makes none without Entity_2."""
        return [other for one, other in self._facts["requires"].get(self.names[frame], ()) if one == role]

    def valence(self, frame: int, attachment: str) -> dict[str, int]:
        """How often FrameNet saw each role as the subject (`Ext`), the object (`Obj`) or after this preposition."""
        counts: dict[str, int] = self._facts["valence"].get(self.names[frame], {}).get(attachment, {})
        return counts

    def is_sentient(self, frame: int, role: str) -> bool:
        return role in self._facts["sentient"].get(self.names[frame], ())


@cache
def framenet() -> FrameNet:
    return FrameNet()
