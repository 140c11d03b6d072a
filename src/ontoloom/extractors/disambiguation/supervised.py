"""A classifier for one word, learnt from tagged examples: logistic regression on the clues of Lee and Ng (2002),
"An empirical evaluation of knowledge sources and learning algorithms for word sense disambiguation"."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from ontoloom.extractors.disambiguation import features
from ontoloom.extractors.disambiguation.text import Use

_INVERSE_PENALTY = 1.0
_ALWAYS = ""  # the clue that every use has, whose weights are the intercepts


@dataclass(frozen=True)
class Classifier:
    senses: list[str]
    weights: dict[str, list[float]]
    """For each clue, its weight for each sense."""

    @classmethod
    def train(cls, uses: Sequence[Use], labels: Sequence[str]) -> Self:
        from sklearn.linear_model import LogisticRegression
        from threadpoolctl import threadpool_limits

        senses = sorted(set(labels))
        if len(senses) == 1:
            return cls(senses, {_ALWAYS: [0.0]})
        names, clues = features.table([features.clues(use) for use in uses])
        with threadpool_limits(1):  # the number of threads changes the rounding
            fitted = LogisticRegression(C=_INVERSE_PENALTY, max_iter=1000).fit(clues, list(map(senses.index, labels)))
        weights = np.vstack([fitted.intercept_, fitted.coef_.T])
        if len(senses) == 2:  # scikit-learn gives only the second sense's log-odds
            weights = np.hstack([np.zeros_like(weights), weights])
        return cls(senses, dict(zip([_ALWAYS, *names], weights.round(4).tolist(), strict=True)))

    def label(self, uses: Sequence[Use]) -> list[tuple[str, float]]:
        """Each use's sense, and its probability."""
        found = []
        for use in uses:
            scores = np.sum(
                [self.weights[clue] for clue in (_ALWAYS, *features.clues(use)) if clue in self.weights], axis=0
            )
            found.append((self.senses[int(scores.argmax())], float(1 / np.exp(scores - scores.max()).sum())))
        return found

    def clues(self, sense: str) -> list[str]:
        """Those that speak for this sense, strongest first."""
        at = self.senses.index(sense)
        lead = {clue: weights[at] - sum(weights) / len(weights) for clue, weights in self.weights.items() if clue}
        return sorted((clue for clue in lead if lead[clue] > 0), key=lambda clue: -lead[clue])

    def is_sound(self) -> bool:
        """Whether what was read from a file can be used."""
        weights = np.array(list(self.weights.values()))
        fits = _ALWAYS in self.weights and weights.shape[1:] == (len(self.senses),)
        return fits and weights.dtype.kind in "if" and bool(np.isfinite(weights).all())
