"""The reduce: all that the extractors find in one language's corpus, each part worked out when first asked for."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from wordfreq import get_frequency_dict

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.disambiguation.method import Method
from ontoloom.extractors.disambiguation.voting import VotedMeanings
from ontoloom.extractors.encoder import session
from ontoloom.extractors.entities import Entities, given_names
from ontoloom.extractors.facts import Fact, Verb, VerbRelation, find_facts, find_verb_relations, verb_senses
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.senses import sense_model
from ontoloom.extractors.spaces.space import Space
from ontoloom.extractors.spaces.term_similarity import Similarity, similar_terms, term_space
from ontoloom.extractors.syntax import Syntax
from ontoloom.extractors.taxonomy import ClassDefinition, Relation, Taxonomy, find_definitions, find_relations
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.values import load_notation
from ontoloom.extractors.wordnet import lexicon


class Findings:
    def __init__(self, corpus: Corpus, reference: Sequence[str] = (), senses: Method | None = None) -> None:
        """`senses` chooses the terms' senses in place of the default model."""
        self.corpus, self._reference, self._senses = corpus, reference, senses

    @cached_property
    def terminology(self) -> Terminology:
        return Terminology(self.corpus, reference=self._reference)

    @cached_property
    def meanings(self) -> Meanings:
        return VotedMeanings(self.terminology, self._senses) if self._senses else Meanings(self.terminology)

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return Taxonomy(self.terminology, self.meanings)

    @cached_property
    def class_relations(self) -> list[Relation]:
        return find_relations(self.terminology, self.meanings, self.taxonomy)

    @cached_property
    def definitions(self) -> dict[Term, ClassDefinition]:
        return find_definitions(self.terminology, self.meanings, self.taxonomy)

    @cached_property
    def space(self) -> Space:
        return term_space(self.terminology)

    @cached_property
    def similarities(self) -> list[Similarity]:
        return similar_terms(self.terminology, self.space)

    @cached_property
    def syntax(self) -> Syntax:
        return Syntax(self.corpus)

    @cached_property
    def entities(self) -> Entities:
        return Entities(self.terminology, self.syntax)

    @cached_property
    def facts(self) -> list[Fact]:
        return find_facts(self.terminology, self.syntax, self.taxonomy.classes, self.meanings, self.entities)

    @cached_property
    def relations(self) -> list[VerbRelation]:
        return find_verb_relations(self.facts, self.taxonomy.edges)

    @cached_property
    def verb_senses(self) -> dict[tuple[Verb, str | None], tuple[str, float]]:
        return verb_senses(self.corpus, self.facts)


def warm_up(language_codes: Iterable[str]) -> None:
    """Load what the reduce will need, so that a build can do it while its workers are busy with the map."""
    sense_model()
    session("words")
    framenet()
    given_names()
    for code in language_codes:
        get_frequency_dict(code)
        for part_of_speech in "nvar":
            lexicon(code).senses("", part_of_speech)
        load_notation(code)
