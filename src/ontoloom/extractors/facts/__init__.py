"""Events with their participants identified, and the relations that they show between classes."""

from ontoloom.extractors.facts.events import find_facts, verb_senses
from ontoloom.extractors.facts.records import Fact, Filler, Participant, Thing, Verb
from ontoloom.extractors.facts.relations import Slot, VerbRelation, find_verb_relations

__all__ = [
    "Fact",
    "Filler",
    "Participant",
    "Slot",
    "Thing",
    "Verb",
    "VerbRelation",
    "find_facts",
    "find_verb_relations",
    "verb_senses",
]
