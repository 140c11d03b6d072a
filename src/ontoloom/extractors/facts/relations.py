"""Verbs as binary relations: the direct edges of asserted events, and the classes that each relation joins."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from ontoloom.extractors.entities import Entity
from ontoloom.extractors.facts.preferences import Preference, Preferences
from ontoloom.extractors.facts.records import Fact, Filler, Thing, Verb
from ontoloom.extractors.roots import ROOTS, UNCLASSIFIED, Root, root_labelled
from ontoloom.extractors.taxonomy import Edge
from ontoloom.extractors.terms import Term
from ontoloom.extractors.wordnet import wordnet

_LEAST_CONFIDENCE = 0.5
_GENERIC_WEIGHT = 2
_LEAST_WEIGHT = 2
"""Two classes are related if one generic sentence says so, or two sentences about particular things do."""
_FEWEST_FOR_A_DOMAIN = 3
_MOST_CLASSES = 3
_FUNCTIONS = ("subject", "object", "clause")

Class = Term | Root


class Link(NamedTuple):
    subject: Entity | Thing
    object: Entity | Thing
    fact: Fact


class Usage(NamedTuple):
    """What the uses of a verb show, with the share of them that show it and the sentences that do."""

    kind: Class
    share: float
    sentences: list[int]


@dataclass(frozen=True)
class Slot:
    """The subjects or the objects of a relation."""

    always: Usage | None
    """The narrowest class that holds all of them, if there are enough to say so."""
    attested: list[Usage]
    preferred: Usage | None
    preferred_synset: Preference[str] | None


@dataclass(frozen=True)
class VerbRelation:
    verb: Verb
    links: list[Link]
    subjects: Slot
    objects: Slot
    valencies: list[tuple[str, float, list[int]]]
    """The verb's subcategorisation frames, each with its share of the uses and their sentences."""


def find_verb_relations(facts: Sequence[Fact], edges: Sequence[Edge]) -> list[VerbRelation]:
    """One for each verb, or verb and preposition, that joins a named entity to something or a class to a class."""
    links: defaultdict[Verb, list[Link]] = defaultdict(list)
    uses: defaultdict[Verb, list[Fact]] = defaultdict(list)
    for fact in facts:
        if fact.is_verbal:
            uses[fact.verb].append(fact)
            for verb, link in _links(fact):
                links[verb].append(link)
    slots = _Slots([link for its in links.values() for link in its], _lineages(edges))
    relations = []
    for verb, its in links.items():
        between_classes = _between_classes(its)
        if kept := [link for link in its if link in between_classes or _has_a_name(link)]:
            subjects, objects = (slots.describe(side, its, between_classes) for side in (0, 1))
            relations.append(VerbRelation(verb, kept, subjects, objects, _valencies(uses.get(verb, []))))
    return relations


def _links(fact: Fact) -> Iterator[tuple[Verb, Link]]:
    """An edge has no room for a modality or a source, so only a plain assertion, or a party's own word, gives one."""
    if fact.modality or fact.confidence < _LEAST_CONFIDENCE:
        return
    subjects = [one.participant for one in fact.fillers if one.function == "subject"]
    has_object = any(filler.function == "object" for filler in fact.fillers)
    for subject in subjects:
        if isinstance(subject, Fact) or (fact.is_reported and subject not in fact.sources):
            continue
        for filler in fact.fillers:
            other = filler.participant
            if isinstance(other, Fact) or other is subject or filler.function in ("", "subject"):
                continue
            if filler.function == "object":
                yield fact.verb, Link(subject, other, fact)
            elif _is_complement(filler, has_object):
                yield Verb(f"{fact.verb.lemma} {filler.function}", fact.verb.language), Link(subject, other, fact)


def _is_complement(filler: Filler, has_object: bool) -> bool:
    """As in "depends on the wind" and "bought it from Globex", but not "rose in May" or "bought it in Oslo"."""
    other = filler.participant
    if isinstance(other, Entity):
        return not (has_object and other.kind is ROOTS["place"])
    is_value = isinstance(other, Thing) and (other.value is not None or other.kind is ROOTS["time or period"])
    return not (has_object or is_value or filler.argument.startswith("ARGM"))


def _has_a_name(link: Link) -> bool:
    return isinstance(link.subject, Entity) or isinstance(link.object, Entity)


def _between_classes(links: list[Link]) -> list[Link]:
    """The links whose pair of classes has enough evidence."""
    by_pair: defaultdict[tuple[Term, Term], list[Link]] = defaultdict(list)
    for link in links:
        if isinstance(link.subject.kind, Term) and isinstance(link.object.kind, Term):
            by_pair[link.subject.kind, link.object.kind].append(link)
    return [link for its in by_pair.values() if _weight(its) >= _LEAST_WEIGHT for link in its]


def _weight(links: list[Link]) -> int:
    return sum({link.fact.sentence: _GENERIC_WEIGHT if link.fact.generic else 1 for link in links}.values())


def _valencies(facts: list[Fact]) -> list[tuple[str, float, list[int]]]:
    sentences: defaultdict[str, list[int]] = defaultdict(list)
    for fact in facts:
        functions = {one.function for one in fact.fillers if one.function and not one.argument.startswith("ARGM")}
        ordered = [*(name for name in _FUNCTIONS if name in functions), *sorted(functions.difference(_FUNCTIONS))]
        sentences[" ".join(ordered)].append(fact.sentence)
    common = sorted(sentences.items(), key=lambda item: -len(item[1]))[:_MOST_CLASSES]
    return [(frame, len(its) / len(facts), its) for frame, its in common if frame and len(its) > 1]


def _lineages(edges: Sequence[Edge]) -> Callable[[Class | None], tuple[Class, ...]]:
    parents: defaultdict[Class, list[Class]] = defaultdict(list)
    for edge in edges:
        parents[edge.child].append(edge.parent)

    @cache
    def lineage(kind: Class | None) -> tuple[Class, ...]:
        if isinstance(kind, Term):
            kind = root_labelled(kind.label, kind.language) or kind
        if kind is None or kind is UNCLASSIFIED:
            return ()
        above = parents[kind] if isinstance(kind, Term) else kind.lineage[1:]
        return tuple(dict.fromkeys([kind, *(ancestor for parent in above for ancestor in lineage(parent))]))

    return lineage


def _synsets(participant: Entity | Thing) -> tuple[str, ...]:
    if isinstance(participant, Thing):
        synset = participant.synset
    else:
        synset = participant.kind.synsets[0] if participant.kind else None
    return wordnet().ancestors(synset) if synset else ()


class _Slots:
    def __init__(self, all_links: list[Link], lineage: Callable[[Class | None], tuple[Class, ...]]) -> None:
        self._lineage = lineage
        fillers = [[link.subject for link in all_links], [link.object for link in all_links]]
        self._of_classes = [Preferences(lineage(one.kind) for one in side) for side in fillers]
        self._of_synsets = [Preferences(map(_synsets, side)) for side in fillers]

    def describe(self, side: int, links: list[Link], between_classes: list[Link]) -> Slot:
        """`side` is 0 for the subjects and 1 for the objects."""

        def filler(link: Link) -> Entity | Thing:
            return link.object if side else link.subject

        def usage(kind: Class) -> Usage:
            members = [link for link, lineage in zip(links, lineages, strict=True) if kind in lineage]
            members.sort(key=lambda link: not link.fact.generic)
            return Usage(kind, len(members) / len(links), [link.fact.sentence for link in members])

        lineages = [self._lineage(filler(link).kind) for link in links]
        shared = [kind for kind in lineages[0] if all(kind in lineage for lineage in lineages)]
        witnesses = min(len({link.fact.sentence for link in links}), len(set(map(filler, links))))
        is_settled = shared and witnesses >= _FEWEST_FOR_A_DOMAIN
        always = shared[0] if is_settled else None
        weights = Counter(self._lineage(filler(link).kind)[0] for link in between_classes)
        preference = self._of_classes[side].strongest(lineages)
        return Slot(
            always=usage(always) if always else None,
            attested=[usage(kind) for kind, _ in weights.most_common(_MOST_CLASSES) if kind is not always],
            preferred=usage(preference.kind) if preference and preference.kind is not always else None,
            preferred_synset=self._of_synsets[side].strongest(_synsets(filler(link)) for link in links),
        )
