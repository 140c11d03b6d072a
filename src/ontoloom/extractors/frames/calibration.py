"""Small logistic models that turn the network's scores, and what the parse adds, into honest probabilities."""

import json
import math
from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

from ontoloom.extractors.encoder import MODEL_FOLDER

CALIBRATION_FILE = MODEL_FOLDER / "frame-calibration.json"
_SUREST = 0.999


class Logistic(NamedTuple):
    weights: list[float]
    bias: float

    def __call__(self, evidence: Sequence[float]) -> float:
        return 1 / (1 + math.exp(-self.bias - sum(map(mul, self.weights, evidence))))


@cache
def calibration(name: str) -> Logistic:
    return Logistic(**json.loads(CALIBRATION_FILE.read_text(encoding="utf-8"))[name])


def logit(probability: float) -> float:
    probability = min(max(probability, 1 - _SUREST), _SUREST)
    return math.log(probability / (1 - probability))
