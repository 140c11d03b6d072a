"""How likely a candidate is to be a term: logistic regression on its features and its words' encoder states."""

import json
from dataclasses import dataclass
from functools import cache

import numpy as np

from ontoloom.extractors.encoder import MODEL_FOLDER
from ontoloom.extractors.terms.evidence import Candidates, Reals
from ontoloom.extractors.terms.features import describe

RANKERS_FILE = MODEL_FOLDER / "term-rankers.json"


@dataclass(frozen=True)
class Ranker:
    """Phrases, single words and names are told from junk by different signs, so each has its own coefficients."""

    intercepts: list[float]
    features: dict[str, list[float]]
    state: list[float]

    def __call__(self, candidates: Candidates) -> Reals:
        group = groups(candidates)
        logits = np.array(self.intercepts)[group]
        for name, values in describe(candidates).items():
            logits += np.array(self.features[name])[group] * values
        logits += candidates.composition @ (candidates.word_vectors @ np.array(self.state, np.float32))
        return np.asarray(1 / (1 + np.exp(-logits)))


def groups(candidates: Candidates) -> np.ndarray:
    """0 for a phrase, 1 for a single word, 2 for a name."""
    return np.where(candidates.is_name, 2, candidates.length == 1)


@cache
def shipped_ranker(language_code: str) -> Ranker:
    rankers = json.loads(RANKERS_FILE.read_text(encoding="utf-8"))
    return Ranker(**rankers.get(language_code, rankers["any"]))
