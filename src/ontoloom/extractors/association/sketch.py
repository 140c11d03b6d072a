"""Word sketches: a word's collocates by grammatical relation (Kilgarriff, Rychlý, Smrž and Tugwell 2004)."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ontoloom.errors import UsageError
from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.association.examples import example
from ontoloom.extractors.association.grammar import Role
from ontoloom.extractors.association.grouping import Groups
from ontoloom.extractors.association.headwords import NOUN, VERB, WORD_CLASSES, Headwords, fold
from ontoloom.extractors.association.links import Links, Syntax
from ontoloom.extractors.association.measures import MEASURES, Contingency
from ontoloom.extractors.association.phrases import locate
from ontoloom.extractors.corpus import Corpus

_RELATIONS = {  # in the order of the sketch; named for the word as the head, then as the dependent
    Role.MODIFIER: ("modifiers", "modifies"),
    Role.OBJECT: ("objects", "object of"),
    Role.SUBJECT: ("subjects", "subject of"),
    Role.PARTICLE: ("particles", "particle of"),
    Role.PREDICATE: ("described as", "describes"),
    Role.POSSESSOR: ("possessors", "possessor of"),
    Role.CONJUNCT: ("and/or", "and/or"),
    Role.OBLIQUE: ("{word} {preposition} …", "… {preposition} {word}"),
}
_COMMON_WORD = 20  # occurrences, from which a collocate that is seen once is noise
_LEAST_CLASS_SHARE = 0.1  # a rarer word class is usually the tagger's error


@dataclass(frozen=True, slots=True)
class Collocation:
    pos: str
    """The word class of the word that was looked up: "report" has a sketch as a noun and one as a verb."""
    relation: str
    collocate: str
    frequency: int
    score: float
    example: str


def word_sketch(corpus: Corpus, phrase: str, *, measure: str = "log_dice", limit: int | None = 10) -> list[Collocation]:
    """The best `limit` collocates in each relation.

    As in Rychlý (2008), a score compares the word's links in that relation with the collocate's links in any.
    """
    if measure not in MEASURES:
        raise UsageError(f"There is no measure named {measure!r}. Choose from: {', '.join(MEASURES)}.")
    if (limit or 0) < 0:
        raise UsageError("The limit cannot be negative.")
    headwords = Headwords(corpus)
    starts, ends = locate(headwords, phrase, within_compounds=False)
    if not len(starts):
        return []
    sketcher = _Sketcher(headwords, " ".join(phrase.split()), measure, limit)
    roots = _roots(headwords, starts, ends)
    classes = headwords.word_class[roots]
    counts = np.bincount(classes)
    rows: list[Collocation] = []
    for word_class in np.argsort(-counts, kind="stable")[: np.count_nonzero(counts >= _LEAST_CLASS_SHARE * len(roots))]:
        chosen = classes == word_class
        rows += sketcher.rows(starts[chosen], ends[chosen], roots[chosen])
    return rows


def _roots(headwords: Headwords, starts: Ints, ends: Ints) -> Ints:
    """The head word of each occurrence. Where the parser left several, the language's word order decides."""
    corpus = headwords.corpus
    words = np.minimum(starts[:, None] + np.arange((ends - starts).max()), ends[:, None] - 1)
    heads = corpus.head[words]
    free = (heads < starts[:, None]) | (heads >= ends[:, None]) | (heads == words)
    merit = 2 * headwords.is_lexical[words] + free
    best = merit == merit.max(axis=1, keepdims=True)
    last_noun = np.where(best & (headwords.word_class[words] == NOUN), words, -1).max(axis=1)
    first = words[np.arange(len(words)), best.argmax(axis=1)]
    roots: Ints = np.where(corpus.language.head_last & (last_noun >= 0), last_noun, first)
    return roots


class _Sketcher:
    def __init__(self, headwords: Headwords, phrase: str, measure: str, limit: int | None) -> None:
        self._words, self._corpus, self._phrase = headwords, headwords.corpus, phrase
        self._measure, self._limit = MEASURES[measure], limit
        syntax = Syntax(headwords)
        self._preposition = syntax.preposition
        particles = headwords.particles
        asked_for = headwords.entry[self._corpus.head[particles]] == headwords.ids.get(fold(phrase), -1)
        particles = particles[~asked_for]
        self._links = {**syntax.links, Role.PARTICLE: Links(self._corpus.head[particles], particles)}
        linked = np.concatenate([end for links in self._links.values() for end in (links.heads, links.dependents)])
        self._link_counts, self._total = np.bincount(headwords.entry[linked]), len(linked)

    def rows(self, starts: Ints, ends: Ints, roots: Ints) -> Iterator[Collocation]:
        occurrence = np.full(len(self._corpus), -1, np.int64)
        for step in range((ends - starts).max()):
            occurrence[np.minimum(starts + step, ends - 1)] = np.arange(len(starts))
        least = 2 if len(roots) >= _COMMON_WORD else 1
        pos = WORD_CLASSES[self._words.word_class[roots[0]]]
        for relation, uses, collocates in self._relations(occurrence, roots):
            groups = Groups(self._words.entry[collocates])
            entries = self._words.entry[collocates[groups.sample]]
            scores = self._measure(Contingency(groups.sizes, len(uses), self._link_counts[entries], self._total))
            ranked = np.lexsort((-groups.sizes, -scores))
            for group in ranked[groups.sizes[ranked] >= least][: self._limit]:
                items = groups.items(group)
                shown = example(self._corpus, uses[items], collocates[items])
                collocate = self._spelling(relation, collocates[items])
                yield Collocation(pos, relation, collocate, len(items), round(float(scores[group]), 3), shown)

    def _spelling(self, relation: str, uses: Ints) -> str:
        """A participle modifies as it is written: "installed capacity", not "install"."""
        if relation == _RELATIONS[Role.MODIFIER][0] and self._words.word_class[uses[0]] == VERB:
            return self._words.keys[int(np.bincount(self._words.form[uses]).argmax())]
        return self._words.spelling(uses)

    def _relations(self, occurrence: Ints, roots: Ints) -> Iterator[tuple[str, Ints, Ints]]:
        """Each relation's name, with the uses of the word in it and the collocate of each use."""
        is_own = np.zeros(len(self._words.keys), bool)
        is_own[self._words.lemma[occurrence >= 0]] = True
        for role, names in _RELATIONS.items():
            links = self._links[role]
            found: list[tuple[Ints, Ints]] = []
            for own, other in (links.heads, links.dependents), (links.dependents, links.heads):
                inside = occurrence[own] >= 0
                own, other = own[inside], other[inside]
                # The parser often hangs a term's modifier on the wrong word of it: "offshore wind turbine".
                counts = (own == roots[occurrence[own]]) | (role == Role.MODIFIER and not found)
                counts &= ~is_own[self._words.lemma[other]]
                found.append((own[counts], other[counts]))
            if role == Role.CONJUNCT:
                yield names[0], np.concatenate([own for own, _ in found]), np.concatenate([other for _, other in found])
            elif role == Role.OBLIQUE:
                yield from self._by_preposition(names[0], *found[0], nouns=found[0][1])
                yield from self._by_preposition(names[1], *found[1], nouns=found[1][0])
            else:
                yield from ((name, *pairs) for name, pairs in zip(names, found, strict=True))

    def _by_preposition(self, name: str, uses: Ints, others: Ints, nouns: Ints) -> Iterator[tuple[str, Ints, Ints]]:
        prepositions = self._words.lemma[self._preposition[nouns]]
        groups = Groups(prepositions)
        for group in np.argsort(-groups.sizes, kind="stable"):
            items = groups.items(group)
            preposition = self._words.keys[prepositions[items[0]]]
            if preposition[:1].isalpha():
                word = self._phrase.removesuffix(f" {preposition}")  # "depend on"
                yield name.format(word=word, preposition=preposition), uses[items], others[items]
