"""What a term means in this corpus: its WordNet sense, if one fits, and the root that it belongs under."""

from collections import Counter
from dataclasses import dataclass
from functools import cache

import numpy as np

from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.encoder import Floats, read_words
from ontoloom.extractors.roots import ROOTS, UNCLASSIFIED, Root, root_above
from ontoloom.extractors.senses import sense_model
from ontoloom.extractors.terms import Term, Terminology

_USES_READ = 24
_LEAST_SENSE_PROBABILITY = 0.5
_LEAST_FIT = 4.0  # of 16; below it the gloss has nothing to do with how the word is used
_LEAST_ROOT_PROBABILITY = 0.4
_LEAST_GUESS_PROBABILITY = 0.6


@dataclass(frozen=True, slots=True)
class Meaning:
    synset: str | None
    confidence: float
    root: Root
    root_confidence: float
    is_guess: bool = False
    """The root comes from the nearest glosses, since WordNet has no fitting sense of the word."""
    fit: float = 0.0


_UNKNOWN = Meaning(None, 0.0, UNCLASSIFIED, 1.0)


class Meanings:
    """One sense per discourse (Gale, Church and Yarowsky 1992): the uses of a term vote."""

    def __init__(self, terminology: Terminology) -> None:
        self._candidates = terminology.candidates
        self._corpus, self._lexicon = terminology.corpus, terminology.candidates.words.lexicon
        self.of = cache(self._of_term)

    def _of_term(self, term: Term) -> Meaning:
        mentions = self._candidates.mentions
        own = mentions.of(term.candidate)
        # In "wind turbine" the state of "wind" says more about turbines than about wind.
        modifies = self._candidates.mention_extends[1 if self._corpus.language.head_last else 0][own]
        left_out = mentions.is_acronym[own] | modifies
        uses = mentions.head[own] if left_out.all() else mentions.head[own][~left_out]
        spellings = (
            term.label,
            term.label.replace("-", " "),
            self._candidates.lemmas[term.candidate],
            *term.alternatives,
        )
        lemma = next((lemma for lemma in spellings if not lemma.isupper() and self._lexicon.senses(lemma)), None)
        if lemma is not None:
            return self.of_uses(lemma, uses)
        by_head = self.of_uses(term.head, uses)
        return Meaning(None, 0.0, by_head.root, by_head.root_confidence, by_head.is_guess)

    def of_uses(self, lemma: str, uses: Ints) -> Meaning:
        """The meaning of a noun at these positions in the corpus."""
        uses = uses[self._corpus.is_content[uses]]
        if not len(uses):
            return _UNKNOWN
        _, vectors = read_words(self._corpus.states(uses[:: 1 + len(uses) // _USES_READ]))
        wordnet = self._lexicon.wordnet
        senses = [] if lemma.isupper() else self._lexicon.senses(lemma)
        senses = [sense for sense in senses if not wordnet.synset(sense).is_instance]
        if not senses:
            return _guess(vectors)
        probabilities = sense_model().probabilities(vectors, senses, ranked=self._lexicon.ranked).mean(axis=0)
        best = int(probabilities.argmax())
        fit = float(sense_model().fit(vectors, [senses[best]]).mean())
        if fit < _LEAST_FIT:
            return _guess(vectors)
        root, root_probability = _vote(senses, probabilities, _LEAST_ROOT_PROBABILITY)
        sure = probabilities[best] >= _LEAST_SENSE_PROBABILITY
        return Meaning(senses[best] if sure else None, float(probabilities[best]), root, root_probability, False, fit)


def _guess(vectors: Floats) -> Meaning:
    synsets, probabilities = sense_model().nearest_nouns(vectors.mean(axis=0))
    return Meaning(None, 0.0, *_vote(synsets, probabilities, _LEAST_GUESS_PROBABILITY), is_guess=True)


def _vote(synsets: list[str], probabilities: Floats, least: float) -> tuple[Root, float]:
    """The most specific root that holds enough of the probability."""
    votes: Counter[str] = Counter()
    for synset, probability in zip(synsets, probabilities.tolist(), strict=True):
        root = root_above(synset)
        for name in filter(None, (root.name, root.parent)):
            votes[name] += probability
    passed = [name for name, share in votes.most_common() if share >= least and name != UNCLASSIFIED.name]
    if not passed:
        return UNCLASSIFIED, 1.0
    name = next((name for name in passed if ROOTS[name].parent == passed[0] and votes[name] > 0.6), passed[0])
    return ROOTS[name], float(np.clip(votes[name], 0, 1))
