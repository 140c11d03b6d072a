"""The reduce: everything that the extractors find in one language's corpus, each part worked out when first asked for."""

from functools import cached_property

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.entities import Entities
from ontoloom.extractors.facts import Fact, find_facts
from ontoloom.extractors.meanings import Meanings
from ontoloom.extractors.taxonomy import Taxonomy
from ontoloom.extractors.terms import Terminology


class Findings:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus

    @cached_property
    def terminology(self) -> Terminology:
        return Terminology(self.corpus)

    @cached_property
    def meanings(self) -> Meanings:
        return Meanings(self.terminology)

    @cached_property
    def taxonomy(self) -> Taxonomy:
        return Taxonomy(self.terminology, self.meanings)

    @cached_property
    def entities(self) -> Entities:
        return Entities(self.terminology)

    @cached_property
    def facts(self) -> list[Fact]:
        return find_facts(self.terminology, self.taxonomy.classes, self.meanings, self.entities)
