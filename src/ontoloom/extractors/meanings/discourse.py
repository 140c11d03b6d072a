"""One sense per discourse (Gale, Church and Yarowsky 1992): a term's uses vote, and so does the rest of the corpus."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property

import numpy as np

from ontoloom.extractors.analysis import Bools, Ints, Pos
from ontoloom.extractors.encoder import Floats, read_words
from ontoloom.extractors.languages.patterns import patterns
from ontoloom.extractors.meanings.compounds import Compounds
from ontoloom.extractors.meanings.domain import Domain, gloss_vectors, rarity
from ontoloom.extractors.roots import ROOTS, UNCLASSIFIED, Root, root_above, shared_root
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.terms.words import PARTICIPLE
from ontoloom.extractors.wordnet import wordnet

_USES_READ = 12
_MODEL_WEIGHT = 0.7  # the model learnt from general prose, and is too sure of itself on technical text
_RANK_WEIGHT, _RANK_WEIGHT_ALONE = 0.6, 2.5
_NO_SENSE = 7.0
"""The score of "none of these", which every sense has to beat."""
_ONLY_SENSE, _TECHNICAL_ZIPF = 1.0, 3.5  # a rare word with one sense seldom has another that WordNet lacks
_NO_ROOT = 0.08  # a sense that is only near the right one mostly has the right root
_FIT_WITHOUT_ENCODER = 11.0
_LEAST_SENSE_PROBABILITY = 0.8
_LEAST_FIT = 8.5  # of 16; below it the gloss has little to do with how the word is used
_CLEAR_TOPIC = 2.5
_GLOSSES_FOR_A_GUESS = 10
_LEAST_GUESS_PROBABILITY = 0.8
_SHORTEST_UNLISTED = 6  # shorter words that WordNet lacks are mostly symbols and abbreviations
_SHORTEST_BARE = 4
_EVENT = ROOTS["event or process"]
_LEAST_GUESS_FIT = 9.5
_LEAST_GUESS_ZIPF = 1.5  # the encoder knows nothing of a word that general language lacks


@dataclass(frozen=True, slots=True)
class Meaning:
    synset: str | None
    confidence: float
    root: Root
    root_confidence: float
    is_guess: bool = False
    """The root comes from the nearest glosses or the word's form, since WordNet has no fitting sense of the word."""
    likely: tuple[str, ...] = ()
    """The senses that cannot be ruled out, likeliest first. For a term that WordNet lacks, those of its head."""


_UNKNOWN = Meaning(None, 0.0, UNCLASSIFIED, 1.0)


class Meanings:
    def __init__(self, terminology: Terminology) -> None:
        self._terminology, self._candidates = terminology, terminology.candidates
        self._corpus, self._words = terminology.corpus, terminology.candidates.words
        self._vectors: dict[int, Floats] = {}
        self.of = cache(self._of_term)

    @cached_property
    def compounds(self) -> Compounds:
        words = self._words
        uses = np.bincount(words.base[self._corpus.pos == Pos.NOUN])
        nouns = {words.vocabulary[base] for base in np.flatnonzero(uses).tolist()}
        return Compounds(self._corpus.language, lambda word: word in nouns and words.zipf(word) > 2 * (len(word) < 6))

    def prepare(self, terms: Sequence[Term]) -> None:
        """Read the uses of many terms at once, which is several times faster than one term at a time."""
        self._read([use for term in terms for use in self._sample(self.uses(term))])

    def uses(self, term: Term) -> Ints:
        """The words that head the term's mentions. In "wind turbine", "wind" says more of turbines than of wind."""
        mentions = self._candidates.mentions
        own = mentions.of(term.candidate)
        left_out = mentions.is_acronym[own] | self._modifies(term)
        return mentions.head[own] if left_out.all() else mentions.head[own][~left_out]

    def lemma(self, term: Term) -> str | None:
        """The spelling under which WordNet lists the term."""
        spellings = (term.label, term.label.replace("-", " "), self._candidates.lemmas[term.candidate])
        return next((lemma for lemma in (*spellings, *term.alternatives) if self._domain.senses(lemma)), None)

    def senses(self, term: Term) -> list[str]:
        """All the senses of the term, or else of its head, whether or not they fit."""
        words = (self.lemma(term) or term.head, *self.compounds.heads(term.head))
        return next(filter(None, map(self._domain.senses, words)), [])

    def likeness(self, one: Term, other: Term) -> float | None:
        """The cosine between the ways in which two terms are used; None without the encoder."""
        first, second = (self._mean_vector(self.uses(term)) for term in (one, other))
        if first is None or second is None:
            return None
        return float(first @ second / np.sqrt((first @ first) * (second @ second)))

    def _of_term(self, term: Term) -> Meaning:
        if self._words.lexicon.senses(term.label, "a") and self._modifies(term).all():
            return _UNKNOWN  # an adjective that the tagger took for a noun
        if lemma := self.lemma(term):
            meaning = self.of_uses(lemma, self.uses(term))
            if meaning.likely or lemma == term.head:
                return meaning if self._is_seen_whole(term) else replace(meaning, synset=None, confidence=0.0)
        before_head = term.label.partition(term.head)[0].split()
        if term.head in term.label and patterns(term.language).prepositions.intersection(before_head):
            return _UNKNOWN  # "convention on corruption" is no corruption
        return replace(self.of_uses(term.head, self.uses(term)), synset=None, confidence=0.0)

    def _modifies(self, term: Term) -> Bools:
        """For each of the term's mentions, whether it is the modifier of another noun."""
        extends = self._candidates.mention_extends[1 if self._corpus.language.head_last else 0]
        return extends[self._candidates.mentions.of(term.candidate)]

    def _is_seen_whole(self, term: Term) -> bool:
        """A word that is only ever a piece of longer terms, as "tunnel" of "wind tunnel", has no sense of its own."""
        own = self._candidates.mentions.of(term.candidate)
        is_piece = np.logical_or(*(extends[own] for extends in self._candidates.mention_extends))
        return " " in term.label or not is_piece.all()

    def of_uses(self, lemma: str, uses: Ints) -> Meaning:
        """The meaning of a noun at these positions in the corpus."""
        if not len(uses):
            return _UNKNOWN
        vector = self._mean_vector(uses)
        if self._domain.senses(lemma):
            meaning = self._choose(lemma, vector)
        else:
            forms = (lemma, *self._corpus.language.singulars(lemma))
            heads = (*forms, *(head for form in forms for head in self.compounds.heads(form)), *self._bare(forms))
            head = next((head for head in heads if self._domain.senses(head)), None)
            meaning = replace(self._choose(head, vector), synset=None, confidence=0.0) if head else _UNKNOWN
        if meaning.root is UNCLASSIFIED and (guess := self._guess(lemma, vector)):
            return replace(meaning, root=guess[0], root_confidence=guess[1], is_guess=True)
        return meaning

    def _choose(self, lemma: str, vector: Floats | None) -> Meaning:
        senses = self._domain.senses(lemma)
        fit = np.full(len(senses), _FIT_WITHOUT_ENCODER) if vector is None else gloss_vectors(senses) @ vector
        prior = -(_RANK_WEIGHT_ALONE if vector is None else _RANK_WEIGHT) * rarity(senses, self._words.lexicon)
        no_sense = _NO_SENSE - _ONLY_SENSE * (len(senses) == 1 and self._words.zipf(lemma) < _TECHNICAL_ZIPF)
        scores = np.append(_MODEL_WEIGHT * fit + prior + self._domain.support(lemma), no_sense)
        odds = np.exp(scores - scores.max())
        probabilities = odds[:-1] / odds.sum()
        order = np.argsort(-probabilities, kind="stable")
        confidence = float(probabilities[order[0]])
        suits = fit[order[0]] >= _LEAST_FIT or self._domain.topic.support(lemma, senses[order[0]]) >= _CLEAR_TOPIC
        synset = senses[order[0]] if suits and confidence >= _LEAST_SENSE_PROBABILITY else None
        # The model finds every gloss far from a word that is not English, so there a poor fit says nothing.
        no_root = _NO_ROOT * odds[-1] * self._words.lexicon.ranked
        root, root_confidence = shared_root(senses, (odds[:-1] / (odds[:-1].sum() + no_root)).tolist())
        likely = tuple(senses[at] for at in order if probabilities[at] > 0.1)
        return Meaning(synset, confidence, root, root_confidence, False, likely)

    def _guess(self, lemma: str, vector: Floats | None) -> tuple[Root, float] | None:
        senses = self._domain.senses(lemma)
        if not senses and (len(lemma) < _SHORTEST_UNLISTED or self._words.lexicon.senses(lemma, "a")):
            return None
        if root := self._root_by_form(lemma, senses):
            return root, _LEAST_GUESS_PROBABILITY
        if vector is None or self._words.zipf(lemma) < _LEAST_GUESS_ZIPF:
            return None
        synsets, glosses = self._landmarks
        fit = glosses @ vector
        nearest = np.argsort(-fit, kind="stable")[:_GLOSSES_FOR_A_GUESS]
        odds = np.exp(fit[nearest] - fit.max())
        root, share = shared_root(
            [synsets[at] for at in nearest], (odds / odds.sum()).tolist(), _LEAST_GUESS_PROBABILITY
        )
        is_sure = root is not UNCLASSIFIED and fit.max() >= _LEAST_GUESS_FIT
        is_possible = not senses or any(root in root_above(sense).lineage for sense in senses)
        return (root, share * _LEAST_GUESS_PROBABILITY) if is_sure and is_possible else None

    def _bare(self, forms: Sequence[str]) -> Iterator[str]:
        """The word less an affix that leaves it the same kind of thing: "ecocentro", "vasetto"."""
        for affix, replacement in patterns(self._corpus.language.code).light_affixes:
            yield from (bare for form in forms if len(bare := re.sub(affix, replacement, form)) >= _SHORTEST_BARE)

    def _root_by_form(self, lemma: str, senses: list[str]) -> Root | None:
        """By its ending, or as the noun of a verb. If WordNet lists the word, one of its senses must agree."""
        wording = patterns(self._corpus.language.code)
        roots = [ROOTS[name] for name, endings in wording.endings.items() if lemma.endswith(endings)]
        verbs = (re.sub(ending, infinitive, lemma) for ending, infinitive in wording.verbs_of_nouns)
        roots += [_EVENT for verb in verbs if verb != lemma and self._words.zipf(verb) >= _LEAST_GUESS_ZIPF]
        roots += [_EVENT] * (bool(senses) and self._corpus.language.stem(lemma) in self._participles)
        possible = {root for sense in senses for root in root_above(sense).lineage}
        return next((root for root in roots if root in possible or not senses), None)

    @cached_property
    def _participles(self) -> set[str]:
        """Their stems. A noun that has one names the verb's action: "raccolta", "raccolti"."""
        spellings = np.unique(self._words.spelling[self._words.kind == PARTICIPLE]).tolist()
        return {self._corpus.language.stem(self._words.vocabulary[spelling]) for spelling in spellings}

    @cached_property
    def _domain(self) -> Domain:
        return Domain(self._terminology)

    @cached_property
    def _landmarks(self) -> tuple[list[str], Floats]:
        """Senses to liken an unlisted word to: the main kinds of each root, and those that the corpus is about."""
        tops = [synset for root in ROOTS.values() for synset in root.synsets]
        kinds = [kind for top in tops for kind in wordnet().synset(top).related("~")]
        synsets = sorted({*tops, *kinds, *self._domain.anchors.values()})
        return synsets, gloss_vectors(synsets)

    def _mean_vector(self, uses: Ints) -> Floats | None:
        sample = self._sample(uses)
        self._read(sample)
        return np.array([self._vectors[use] for use in sample]).mean(axis=0) if sample else None

    def _sample(self, uses: Ints) -> list[int]:
        uses = uses[self._corpus.is_content[uses] & self._corpus.encoded]
        return list(uses[:: 1 + len(uses) // _USES_READ].tolist())

    def _read(self, uses: list[int]) -> None:
        if new := [use for use in dict.fromkeys(uses) if use not in self._vectors]:
            self._vectors.update(zip(new, read_words(self._corpus.states(np.array(new)))[1], strict=True))
