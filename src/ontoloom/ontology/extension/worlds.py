"""A small, finite world: things, their classes and their links. Any expression is true or false of a thing in it."""

from collections import defaultdict
from dataclasses import dataclass, field

from ontoloom.ontology.extension.axioms import Axioms, Expression, Role, inverse


class Undecided(Exception):
    """The answer depends on what is not modelled here, such as the values that a datatype has."""


@dataclass
class Thing:
    depth: int = 0
    """How many links away from an individual it was made."""
    name: str | None = None
    value: tuple[str, str | None] | None = None
    """Of a data value: its datatype, and its literal if it is a particular one."""
    classes: dict[str, None] = field(default_factory=dict)
    duties: dict[Expression, None] = field(default_factory=dict)
    """What it was made to be, and so must stay."""
    links: defaultdict[Role, set[int]] = field(default_factory=lambda: defaultdict(set))
    batches: frozenset[int] = frozenset()
    """Things that share a batch were made to be different."""

    def copy(self) -> "Thing":
        links = defaultdict(set, {role: set(targets) for role, targets in self.links.items()})
        return Thing(self.depth, self.name, self.value, dict(self.classes), dict(self.duties), links, self.batches)


class World:
    def __init__(self, axioms: Axioms) -> None:
        self.axioms = axioms
        self.things: dict[int, Thing] = {}
        self.individuals: dict[str, int] = {}
        self.made = 0

    def copy(self) -> "World":
        other = World(self.axioms)
        other.things = {at: thing.copy() for at, thing in self.things.items()}
        other.individuals, other.made = dict(self.individuals), self.made
        return other

    def add(self, thing: Thing) -> int:
        self.made += 1
        self.things[self.made] = thing
        return self.made

    def individual(self, name: str) -> int:
        if name not in self.individuals:
            self.individuals[name] = self.add(Thing(name=name))
        return self.individuals[name]

    def targets(self, at: int, role: Role) -> set[int]:
        return self.things[at].links.get(role, set())

    def link(self, at: int, role: Role, target: int) -> None:
        if target not in self.targets(at, role):
            self.things[at].links[role].add(target)
            self.things[target].links[inverse(role)].add(at)
            for wider in self.axioms.super_roles.get(role, ()):
                self.link(at, wider, target)

    def merge(self, kept: int, gone: int) -> None:
        thing, other = self.things[kept], self.things[gone]
        thing.classes |= other.classes
        thing.duties |= other.duties
        thing.batches |= other.batches
        for role, targets in list(other.links.items()):
            for target in list(targets):
                self.things[target].links[inverse(role)].discard(gone)
                self.link(kept, role, kept if target == gone else target)
        del self.things[gone]

    def holds(self, at: int, expression: Expression) -> bool:
        """OWL 2's direct semantics. Raises `Undecided`."""
        thing = self.things[at]
        match expression:
            case "class", name:
                return name in thing.classes
            case "and", parts:
                return all(self.holds(at, part) for part in parts)
            case "or", parts:
                return any(self.holds(at, part) for part in parts)
            case "two", parts:
                return sum(self.holds(at, part) for part in parts) > 1
            case "not", part:
                return not self.holds(at, part)
            case "min" | "max" as bound, limit, role, filler:
                count = sum(self.holds(target, filler) for target in self.targets(at, role))
                enough = limit + (bound == "max")
                if count >= enough > 1 and role[0] in self.axioms.data_properties and not role[1]:
                    raise Undecided  # two literals may be one value
                return bool((count >= enough) == (bound == "min"))
            case "self", role:
                return at in self.targets(at, role)
            case "one", names:
                return thing.name in names
            case "datatype" | "literal", wanted if thing.value and wanted in thing.value:
                return True
        raise Undecided
