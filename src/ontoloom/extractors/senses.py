"""Word senses: a word's vector in context against a vector for each sense's gloss (Blevins and Zettlemoyer 2020)."""

from collections.abc import Sequence
from functools import cache, cached_property
from typing import TYPE_CHECKING

import numpy as np

from ontoloom.extractors.encoder import MODEL_FOLDER, EncodedSentence, Floats, read_words
from ontoloom.extractors.wordnet import lexicon

if TYPE_CHECKING:
    from spacy.tokens import Span

WORDNET_POS = {"NOUN": "n", "VERB": "v", "ADJ": "a", "ADV": "r"}


class SenseModel:
    def __init__(self) -> None:
        with np.load(MODEL_FOLDER / "senses.npz") as table:
            self._rows = {synset: row for row, synset in enumerate(table["synsets"].astype(str).tolist())}
            self._glosses = table["vectors"]
            self._rank_bias: Floats = table["rank_bias"]

    def fit(self, vectors: Floats, candidates: Sequence[str]) -> Floats:
        """How well each use of a word (a row) suits each synset (a column), whatever the other candidates are."""
        return np.asarray(vectors @ self._unit_glosses(candidates).T)

    def probabilities(self, vectors: Floats, candidates: Sequence[str], *, ranked: bool) -> Floats:
        """A distribution over `candidates` for each use. `ranked` says that they come commonest first."""
        scores = self.fit(vectors, candidates)
        if ranked:
            scores += self._rank_bias[np.minimum(np.arange(len(candidates)), len(self._rank_bias) - 1)]
        odds: Floats = np.exp(scores - scores.max(axis=1, keepdims=True))
        return odds / odds.sum(axis=1, keepdims=True)

    def choose(self, vector: Floats, candidates: Sequence[str], *, ranked: bool) -> str | None:
        """The likeliest sense of one use."""
        if len(candidates) < 2:
            return candidates[0] if candidates else None
        return candidates[int(self.probabilities(vector[None], candidates, ranked=ranked).argmax())]

    def nearest_nouns(self, vector: Floats, count: int = 20) -> tuple[list[str], Floats]:
        """The noun synsets, of any word, whose glosses suit `vector` best, and a distribution over them."""
        synsets, glosses = self._nouns
        scores = glosses @ vector
        nearest = np.argpartition(-scores, count)[:count]
        odds = np.exp(scores[nearest] - scores[nearest].max())
        return [synsets[row] for row in nearest], odds / odds.sum()

    @cached_property
    def _nouns(self) -> tuple[list[str], Floats]:
        synsets = [synset for synset in self._rows if synset.endswith("n")]
        return synsets, self._unit_glosses(synsets)

    def _unit_glosses(self, synsets: Sequence[str]) -> Floats:
        glosses: Floats = self._glosses[[self._rows[synset] for synset in synsets]].astype(np.float32)
        glosses /= np.sqrt(np.einsum("ij,ij->i", glosses, glosses))[:, None]
        return glosses


@cache
def sense_model() -> SenseModel:
    return SenseModel()


def token_senses(sentence: "Span", encoded: EncodedSentence, language_code: str) -> list[str | None]:
    """The likeliest synset of each noun, verb, adjective and adverb that the lexicon knows."""
    words, (_, vectors) = lexicon(language_code), read_words(encoded.words)
    senses = []
    for token, vector in zip(sentence, vectors, strict=True):
        pos = WORDNET_POS.get(token.pos_)
        candidates = (words.senses(token.lemma_, pos) or words.senses(token.text, pos)) if pos else []
        senses.append(sense_model().choose(vector, candidates, ranked=words.ranked))
    return senses
