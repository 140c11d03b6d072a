"""Small logistic models that turn the network's scores, and what the parse adds, into honest probabilities."""

import json
import math
from collections.abc import Sequence
from functools import cache
from operator import mul
from typing import NamedTuple

from ontoloom.extractors.encoder import MODEL_FOLDER

CALIBRATION_FILE = MODEL_FOLDER / "frame-calibration.json"
USAGE_FILE = MODEL_FOLDER / "frame-usage.json"
_SUREST = 0.999


class Logistic(NamedTuple):
    weights: list[float]
    bias: float

    def __call__(self, evidence: Sequence[float]) -> float:
        return 1 / (1 + math.exp(-self.bias - sum(map(mul, self.weights, evidence))))


@cache
def calibration(name: str) -> Logistic:
    return Logistic(**json.loads(CALIBRATION_FILE.read_text(encoding="utf-8"))[name])


class Usage(NamedTuple):
    """Counts from FrameNet's training texts."""

    targets: dict[str, tuple[int, int]]
    """For each lemma with its part of speech: how often it is a target, and how often it occurs."""
    frames: dict[str, dict[str, int]]
    """For each lemma that evokes several frames: how often it evokes each."""


@cache
def usage() -> Usage:
    return Usage(**json.loads(USAGE_FILE.read_text(encoding="utf-8")))


def logit(probability: float) -> float:
    probability = min(max(probability, 1 - _SUREST), _SUREST)
    return math.log(probability / (1 - probability))
