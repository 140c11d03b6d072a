"""Whether their classes can have members, decided without Java by building a world in which they do.

The search is a chase (Maier, Mendelzon and Sagiv 1979) that repairs one broken axiom at a time. It may give up, but it
is never wrong: "possible" means that every axiom was checked in the finished world, and "impossible" that a
contradiction came before the first guess.
"""

import random
from collections.abc import Iterable, Iterator
from enum import Enum, IntEnum
from functools import cache, cached_property
from itertools import combinations

from ontoloom.ontology.extension.axioms import THING, Axioms, Expression, Role, conjuncts, inverse
from ontoloom.ontology.extension.worlds import Thing, Undecided, World
from ontoloom.ontology.statements import iri

_ATTEMPTS = 6
_MOST_THINGS = 400
_MOST_ASSERTIONS = 5000
_MOST_CHECKS = 300_000
_DEPTH_BEFORE_SHARING = 3


class Verdict(Enum):
    POSSIBLE = "possible"
    IMPOSSIBLE = "impossible"
    UNDECIDED = "undecided"


class _Boldness(IntEnum):
    """Repairs are made in this order."""

    FORCED = 0
    CHOSEN = 1
    """One of several ways to meet an axiom."""
    BY_ABSENT_LINKS = 2
    """The axiom applies only because the thing lacks something, so far."""
    BY_ABSENT_CLASSES = 3


class _Contradiction(Exception):
    pass


class _TooLong(Exception):
    pass


class Satisfiability:
    """All that is found possible is possible at once, and leaves a consistent ontology consistent.

    Worlds that reach none of their individuals can be laid side by side with any model of their ontology. The others
    could interfere with each other, so they are built as one, together with all that is stated of those individuals.
    """

    def __init__(self, axioms: Axioms) -> None:
        self._axioms = axioms
        self._decide = cache(self._verdict)

    def of_classes(self, names: Iterable[str]) -> Verdict:
        """Whether one individual can be in all of them."""
        return self._decide(("and", tuple(("class", name) for name in sorted(names))))

    def of_link(self, name: str) -> Verdict:
        """Whether any of our individuals can be joined by this object property, in any direction."""
        return self._decide(("self", (name, False)))

    def _verdict(self, wanted: Expression) -> Verdict:
        if wanted == THING:
            return Verdict.POSSIBLE
        for attempt in range(_ATTEMPTS):
            chase = _Chase(World(self._axioms), attempt, with_individuals=False)
            try:
                found = chase.run(wanted)
            except _Contradiction:
                return Verdict.IMPOSSIBLE
            if found or chase.needs_individuals or not chase.has_guessed or chase.is_spent:
                break
        found = self._axioms.are_complete and (found or (chase.needs_individuals and self._join_individuals(wanted)))
        return Verdict.POSSIBLE if found else Verdict.UNDECIDED

    def _join_individuals(self, wanted: Expression) -> bool:
        for attempt in range(_ATTEMPTS if self._shared else 0):
            assert self._shared
            chase = _Chase(self._shared.copy(), attempt, with_individuals=True)
            if chase.run(wanted):
                self._shared = chase.world
                return True
            if chase.is_spent:
                break
        return False

    @cached_property
    def _shared(self) -> World | None:
        world, assertions = World(self._axioms), list(self._axioms.assertions())
        for name, expression in assertions[:_MOST_ASSERTIONS]:
            world.things[world.individual(name)].duties[expression] = None
        return world if len(assertions) <= _MOST_ASSERTIONS else None


class _Chase:
    def __init__(self, world: World, attempt: int, *, with_individuals: bool) -> None:
        self.world, self._axioms, self._with_individuals = world, world.axioms, with_individuals
        self.has_guessed = with_individuals  # what is already in that world was guessed
        self.needs_individuals = self.is_spent = False
        self._random = random.Random(attempt) if attempt else None
        self._first, self._checks, self._boldness = world.made, 0, _Boldness.FORCED
        self._made_for: dict[tuple[Role, Expression], int] = {}

    def run(self, wanted: Expression) -> bool:
        """Whether the world became a model with such an individual in it. Raises `_Contradiction` if none can."""
        self.world.add(Thing(name="ours", duties={wanted: None}))
        try:
            self._repair(self._first)
            if not self._is_model():  # the older things are looked at only if the new ones have disturbed them
                self._repair(0)
                return self._is_model()
        except _TooLong:
            self.is_spent = True
            return False
        except _Contradiction:
            if self.has_guessed:
                return False
            raise
        return True

    def _is_model(self) -> bool:
        world = self.world
        try:
            return not any(
                any(world.holds(at, left) and not world.holds(at, right) for left, right in self._inclusions(at))
                or (thing.name and any(world.holds(at, trigger) for trigger in self._axioms.triggers))
                or self._joins_disjoint_roles(at)
                or any(self._missing_links(at))
                for at, thing in world.things.items()
            )
        except Undecided:
            return False

    def _repair(self, after: int) -> None:
        level = 0
        while level < len(_Boldness):
            self._boldness = _Boldness(level)
            changed = [self._repair_thing(at) for at in list(self.world.things) if at > after]
            level = 0 if any(changed) else level + 1

    def _repair_thing(self, at: int) -> bool:
        world, changed = self.world, False
        for left, right in self._inclusions(at) if at in world.things else ():
            self._checks += 1
            if self._checks > _MOST_CHECKS or world.made - self._first > _MOST_THINGS + len(world.individuals):
                raise _TooLong
            try:
                if at in world.things and world.holds(at, left) and not world.holds(at, right):
                    changed |= self._may(_boldness_of(left)) and self._make(at, right)
            except Undecided:
                continue  # the world will be no model, but a contradiction may still be found
        if at in world.things:
            if self._joins_disjoint_roles(at):
                raise _Contradiction
            for role, target in list(self._missing_links(at)):
                world.link(at, role, target)
                changed = True
        return changed

    def _inclusions(self, at: int) -> list[tuple[Expression, Expression]]:
        thing = self.world.things[at]
        keys = [*thing.classes, *thing.links, *([] if thing.value else [None])]
        found = [inclusion for key in keys for inclusion in self._axioms.inclusions.get(key, ())]
        return [*((THING, duty) for duty in thing.duties), *found]

    def _joins_disjoint_roles(self, at: int) -> bool:
        targets = self.world.targets
        return any(targets(at, one) & targets(at, other) for one, other in self._axioms.disjoint_roles)

    def _missing_links(self, at: int) -> Iterator[tuple[Role, int]]:
        for chain, implied in self._axioms.chains:
            reached = {at}
            for role in chain:
                reached = {target for thing in reached for target in self.world.targets(thing, role)}
            yield from ((implied, target) for target in reached - self.world.targets(at, implied))

    def _may(self, boldness: _Boldness) -> bool:
        self.has_guessed |= _Boldness.FORCED < boldness <= self._boldness
        return boldness <= self._boldness

    def _make(self, at: int, expression: Expression) -> bool:
        """Bring the thing nearer to an expression that is false of it. Returns whether anything changed."""
        world = self.world
        match expression:
            case "class", name:
                world.things[at].classes[name] = None
                return True
            case "and", parts:
                return any([self._require(at, part) for part in parts])  # noqa: C419 (every part, not the first)
            case "or", ():
                raise _Contradiction
            case "or", parts:
                options = [part for part in parts if not self._is_ruled_out(at, part)]
                if not options:
                    raise _Contradiction
                chosen = self._random.choice(options) if self._random else options[0]
                return (len(options) == 1 or self._may(_Boldness.CHOSEN)) and self._require(at, chosen)
            case "not", ("class" | "self", _):
                raise _Contradiction
            case "not", ("not", part):
                return self._make(at, part)
            case "not", ("and" | "or" as kind, parts):
                return self._make(at, ("or" if kind == "and" else "and", tuple(("not", part) for part in parts)))
            case "not", ("min", count, role, filler):
                return self._make(at, ("max", count - 1, role, filler) if count else ("or", ()))
            case "not", ("max", count, role, filler):
                return self._make(at, ("min", count + 1, role, filler))
            case "self", role:
                world.link(at, role, at)
                return True
            case "min", count, role, filler:
                return self._add_targets(at, count, role, filler)
            case "max", count, role, filler:
                return self._limit_targets(at, count, role, filler)
        return False

    def _require(self, at: int, expression: Expression) -> bool:
        duties = self.world.things[at].duties
        is_new = expression not in duties
        duties[expression] = None
        return is_new

    def _is_ruled_out(self, at: int, option: Expression) -> bool:
        """Whether it is sure to contradict the classes that the thing has."""
        classes = self.world.things[at].classes
        if option[0] != "class":
            return bool(option[0] == "not" and option[1][0] == "class" and option[1][1] in classes)
        self.world.things[at].classes = classes | dict.fromkeys(sorted(self._axioms.above(option[1])))
        try:
            denials = (left for left, right in self._inclusions(at) if right == ("or", ()) and not _boldness_of(left))
            return any(self.world.holds(at, left) for left in denials)
        finally:
            self.world.things[at].classes = classes

    def _add_targets(self, at: int, count: int, role: Role, filler: Expression) -> bool:
        world, depth = self.world, self.world.things[at].depth + 1
        if role[0] in self._axioms.data_properties:
            return count == 1 and self._add_value(at, role, filler)
        if filler[0] == "one":
            self.needs_individuals = True
            targets = map(world.individual, filler[1][:count] if self._with_individuals else ())
            new = [target for target in targets if target not in world.targets(at, role)]
        elif sum(filler in world.things[target].duties for target in world.targets(at, role)) >= count:
            return False  # they are there, and are still being repaired
        elif depth > _DEPTH_BEFORE_SHARING and not self._may(_Boldness.CHOSEN):
            return False
        elif depth > _DEPTH_BEFORE_SHARING and count == 1 and self._made_for.get((role, filler)) in world.things:
            new = [self._made_for[role, filler]]
        elif count > _MOST_THINGS:
            raise _TooLong
        else:
            batch = frozenset([world.made] if count > 1 else [])
            new = [world.add(Thing(depth, duties={filler: None}, batches=batch)) for _ in range(count)]
            self._made_for[role, filler] = new[0]
        for target in new:
            world.link(at, role, target)
        return bool(new)

    def _add_value(self, at: int, role: Role, filler: Expression) -> bool:
        if filler[0] == "literal":
            datatype = filler[1].rpartition('"')[2].removeprefix("^^") or iri("xsd:string")
            value = (datatype, filler[1])
        elif filler == THING or filler[0] == "datatype":
            ranges = [right for _, right in self._axioms.inclusions.get(inverse(role), ())]
            value = (next((kind[1] for kind in (filler, *ranges) if kind[0] == "datatype"), iri("xsd:string")), None)
        else:
            return False
        self.world.link(at, role, self.world.add(Thing(value=value)))
        return True

    def _limit_targets(self, at: int, count: int, role: Role, filler: Expression) -> bool:
        world = self.world
        counted = [target for target in sorted(world.targets(at, role)) if world.holds(target, filler)]
        if count == 0:
            return any([self._require(target, ("not", filler)) for target in counted])  # noqa: C419
        if not self._may(max(_boldness_of(filler), _Boldness.CHOSEN if count > 1 else _Boldness.FORCED)):
            return False
        things = world.things
        pairs = [pair for pair in combinations(counted, 2) if not things[pair[0]].batches & things[pair[1]].batches]
        if not pairs:
            raise _Contradiction
        pairs = [pair for pair in pairs if not (things[pair[0]].name and things[pair[1]].name)]
        if pairs:
            chosen = self._random.choice(pairs) if self._random else pairs[0]
            world.merge(*sorted(chosen, key=lambda one: not things[one].name))
        return bool(pairs)


@cache
def _boldness_of(condition: Expression) -> _Boldness:
    """FORCED if what is true now stays true, whatever is added to the world."""
    if any(part[0] == "not" and part[1][0] == "class" for part in conjuncts(condition)):
        return _Boldness.BY_ABSENT_CLASSES
    match condition:
        case "and" | "or" | "two", parts:
            return max(map(_boldness_of, parts), default=_Boldness.FORCED)
        case "min", count, _, filler:  # two things may yet turn out to be one
            return max(_boldness_of(filler), _Boldness.CHOSEN if count > 1 else _Boldness.FORCED)
        case ("not" | "max", *_):
            return _Boldness.BY_ABSENT_LINKS
    return _Boldness.FORCED
