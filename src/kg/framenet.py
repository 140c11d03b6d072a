"""Look-ups in the shipped facts of FrameNet 1.7. A `name` is a frame's, a lexical unit such as `buy.v`, or a word.

>>> [role.role for role in roles("Commerce_buy") if role.core]
['Buyer', 'Goods']
"""

import difflib
from dataclasses import dataclass

from ontoloom.errors import OntoloomError
from ontoloom.extractors.frames.framenet import RelationKind, framenet

__all__ = ["frames", "relations", "roles", "units"]

_WORDING = {  # said of the sub frame, and of the super frame
    RelationKind.INHERITANCE: ("inherits from", "is inherited by"),
    RelationKind.USING: ("uses", "is used by"),
    RelationKind.PERSPECTIVE: ("is a perspective on", "is perspectivized in"),
    RelationKind.SUBFRAME: ("is a subframe of", "has the subframe"),
    RelationKind.PRECEDENCE: ("is preceded by", "precedes"),
    RelationKind.CAUSATIVE: ("has the causative", "is the causative of"),
    RelationKind.INCHOATIVE: ("has the inchoative", "is the inchoative of"),
}


@dataclass(frozen=True)
class Frame:
    frame: str
    core_roles: list[str]
    parents: list[str]
    units: list[str]


@dataclass(frozen=True)
class Role:
    frame: str
    role: str
    core: bool
    requires: list[str]
    excludes: list[str]


@dataclass(frozen=True)
class Unit:
    frame: str
    unit: str
    lemma: str
    pos: str


@dataclass(frozen=True)
class Relation:
    frame: str
    relation: str
    other: str
    roles: list[str]
    """Each as `Buyer=Recipient`: this frame's role, and the other's."""


def frames(name: str | None = None) -> list[Frame]:
    """Those that the name stands for, or all."""
    facts, evoking = framenet(), dict[str, list[str]]()
    for unit in units(name):
        evoking.setdefault(unit.frame, []).append(unit.unit)
    return [
        Frame(frame, list(facts.core_roles[number]), list(facts.parents.get(frame, ())), evoking.get(frame, []))
        for frame, number in _named(name).items()
    ]


def roles(name: str | None = None) -> list[Role]:
    """Core roles first."""
    facts = framenet()
    return [
        Role(
            frame,
            role,
            role in facts.core_roles[number],
            facts.required_by(number, role),
            [other for other in facts.roles[number] if facts.excludes(number, role, other)],
        )
        for frame, number in _named(name).items()
        for role in sorted(facts.roles[number], key=lambda role: role not in facts.core_roles[number])
    ]


def units(name: str | None = None) -> list[Unit]:
    facts, wanted = framenet(), _named(name)
    pairs = sorted((facts.names[number], unit) for unit, numbers in facts.units.items() for number in numbers)
    return [Unit(frame, unit, *unit.rsplit(".", 1)) for frame, unit in pairs if frame in wanted]


def relations(name: str | None = None) -> list[Relation]:
    """Each is told from the side of the frame that was asked for."""
    wanted, found = _named(name), []
    for kind, sub, above, pairs in framenet().relations:
        if sub in wanted:
            found.append(Relation(sub, _WORDING[kind][0], above, [f"{own}={other}" for own, other in pairs]))
        if above in wanted:
            found.append(Relation(above, _WORDING[kind][1], sub, [f"{own}={other}" for other, own in pairs]))
    return sorted(found, key=lambda one: (one.frame, one.relation, one.other))


def _named(name: str | None) -> dict[str, int]:
    """A frame's exact name is that frame alone: "Motion" is one, and "motion" all that the word evokes besides."""
    facts = framenet()
    if name is None:
        return facts.numbers
    if (name := name.strip().removeprefix("frame:")) in facts.numbers:
        return {name: facts.numbers[name]}
    typed = " ".join(name.lower().replace("_", " ").split())
    spelt = {frame.lower().replace("_", " "): number for frame, number in facts.numbers.items()}
    numbers = [spelt[typed]] if typed in spelt else []
    numbers += [
        n for unit, its in facts.units.items() if typed in (unit.lower(), unit.lower().rpartition(".")[0]) for n in its
    ]
    if not numbers:
        known = {*facts.names, *(unit.rpartition(".")[0] for unit in facts.units)}
        close = difflib.get_close_matches(name[:100], sorted(known), 3, 0.75)
        hint = f"Did you mean {' or '.join(map(repr, close))}?" if close else "Give an English word in its base form."
        raise OntoloomError(f"FrameNet has no frame or lexical unit {name!r}. {hint}")
    return {facts.names[number]: number for number in numbers}
