"""Word senses: a word's vector in context against a vector for each sense's gloss (Blevins and Zettlemoyer 2020)."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from ontoloom.extractors.encoder import MODEL_FOLDER, Floats
from ontoloom.extractors.wordnet import Synset, lexicon, wordnet

WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}

# Chosen by likelihood on SemEval-2007; the last two with WordNet's order of senses withheld.
_TEMPERATURE = 1.6
_NEIGHBOUR_WEIGHT = 0.15
_RANK_WEIGHT = 0.3
_LINKS_WEIGHT = 0.35


class SenseModel:
    def __init__(self) -> None:
        with np.load(MODEL_FOLDER / "senses.npz") as table:
            self._rows = {synset: row for row, synset in enumerate(table["synsets"].astype(str).tolist())}
            self._glosses = table["vectors"]
            self._rank_bias: Floats = table["rank_bias"]

    def fit(self, vectors: Floats, candidates: Sequence[str]) -> Floats:
        """How well each use of a word (a row) suits each synset (a column), whatever the other candidates are."""
        return np.asarray(vectors @ self._unit_glosses(candidates).T)

    def scores(self, vectors: Floats, candidates: Sequence[str], *, ranked: bool) -> Floats:
        """`fit`, and a bias towards the first candidates if `ranked` says that they come commonest first."""
        scores = self.fit(vectors, candidates)
        if ranked:
            scores += self._rank_bias[np.minimum(np.arange(len(candidates)), len(self._rank_bias) - 1)]
        return scores

    def probabilities(self, vectors: Floats, candidates: Sequence[str], *, ranked: bool) -> Floats:
        """A distribution over `candidates` for each use."""
        return _softmax(self.scores(vectors, candidates, ranked=ranked))

    def choose(self, vector: Floats, candidates: Sequence[str], *, ranked: bool) -> str | None:
        """The likeliest sense of one use."""
        if len(candidates) < 2:
            return candidates[0] if candidates else None
        return candidates[int(self.probabilities(vector[None], candidates, ranked=ranked).argmax())]

    def _unit_glosses(self, synsets: Sequence[str]) -> Floats:
        glosses: Floats = self._glosses[[self._rows[synset] for synset in synsets]].astype(np.float32)
        glosses /= np.sqrt(np.einsum("ij,ij->i", glosses, glosses))[:, None]
        return glosses


@cache
def sense_model() -> SenseModel:
    return SenseModel()


class Sense(NamedTuple):
    synset: str
    confidence: float


def best_sense(vector: Floats, lemma: str, pos: str, language_code: str) -> Sense | None:
    """The likeliest sense of one use of a word, if the lexicon knows the word.

    Besides its own gloss, a sense is judged by those of its neighbours in WordNet.
    """
    words, model = lexicon(language_code), sense_model()
    candidates = words.senses(lemma, pos) or _as_borrowed(lemma, pos)
    if len(candidates) < 2:
        return Sense(candidates[0], 1.0) if candidates else None
    scores = model.scores(vector[None], candidates, ranked=words.ranked)[0]
    for at, synset in enumerate(map(wordnet().synset, candidates)):
        if neighbours := [other for symbol, other in synset.pointers if symbol != "!"]:
            scores[at] += _NEIGHBOUR_WEIGHT * model.fit(vector[None], neighbours).mean()
        if not words.ranked:
            scores[at] += _prominence(synset)
    chances = _softmax(scores[None] / _TEMPERATURE)[0]
    return Sense(candidates[int(chances.argmax())], float(chances.max()))


def _as_borrowed(lemma: str, pos: str) -> list[str]:
    """OMW lacks most names and loan words, which are spelt as in English."""
    return wordnet().senses(lemma, pos) if pos == "n" else []


def _prominence(synset: Synset) -> float:
    """OMW does not say which sense is commonest. A synset tends to be common if it is so for its English words."""
    rank = min(wordnet().senses(lemma, synset.id[-1]).index(synset.id) for lemma in synset.lemmas)
    return _LINKS_WEIGHT * math.log1p(len(synset.pointers)) - _RANK_WEIGHT * math.log1p(rank)


def _softmax(scores: Floats) -> Floats:
    odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds
