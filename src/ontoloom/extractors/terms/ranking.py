"""How likely a candidate is to be a term: logistic regression on its features and its words' encoder states."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from ontoloom.extractors.encoder import MODEL_FOLDER
from ontoloom.extractors.terms.evidence import Candidates, Reals
from ontoloom.extractors.terms.features import Features, describe

RANKERS_FILE = MODEL_FOLDER / "term-rankers.json"


_SHORT, _LONG = 2_000, 20_000  # words


@dataclass(frozen=True)
class Coefficients:
    """Phrases, single words and names are told from junk by different signs, so each group has its own."""

    intercepts: list[float]
    features: dict[str, list[float]]
    state: list[float]

    def logits(self, candidates: Candidates, features: Features) -> Reals:
        group = groups(candidates)
        logits: Reals = np.array(self.intercepts)[group]
        for name, weights in self.features.items():
            logits += np.array(weights)[group] * features[name]
        if self.state:
            logits += candidates.composition @ (candidates.centred_vectors @ np.array(self.state, np.float32))
        return logits


@dataclass(frozen=True)
class Ranker:
    """In a short text a count means more, and the "topic" is whatever happens to be there. Between sizes, both vote."""

    short: Coefficients
    long: Coefficients

    def __call__(self, candidates: Candidates) -> Reals:
        features = describe(candidates)
        share = np.interp(np.log(len(candidates.corpus)), np.log([_SHORT, _LONG]), [0, 1])
        votes = ((1 - share, self.short), (share, self.long))
        logits = sum(weight * voter.logits(candidates, features) for weight, voter in votes if weight)
        return np.asarray(1 / (1 + np.exp(-logits)))


def groups(candidates: Candidates) -> np.ndarray:
    """0 for a phrase, 1 for a single word, 2 for a name."""
    return np.where(candidates.is_name, 2, candidates.length == 1)


@cache
def shipped_ranker(language_code: str, encoded: bool) -> Ranker:
    rankers = json.loads(RANKERS_FILE.read_text(encoding="utf-8"))
    ranker = rankers.get(language_code, rankers["any"]) if encoded else rankers["fast"]
    return Ranker(Coefficients(**ranker["short"]), Coefficients(**ranker["long"]))
