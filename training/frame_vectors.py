"""Place each frame among WordNet's gloss vectors: at the centre of the senses of its lexical units.

usage: python -m training.frame_vectors

FrameNet does not say which sense of a word a unit is. Each is taken to be the sense most like the frame's other units.
"""

from collections import defaultdict

import numpy as np

from ontoloom.extractors.encoder import Floats
from ontoloom.extractors.frames.fit import VECTOR_STEP, VECTORS_FILE
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.senses import sense_model
from ontoloom.extractors.wordnet import wordnet

_WIDTH = 128
_ROUNDS = 3
_SHARPNESS = 10


def centre(units: list[Floats]) -> Floats:
    """`units` holds the gloss vectors of each word, commonest sense first."""
    means = np.array([glosses[:3].mean(axis=0) for glosses in units])
    for _ in range(_ROUNDS):
        others = means.sum(axis=0) - means if len(units) > 1 else means
        others = others / np.linalg.norm(others, axis=1, keepdims=True)
        for at, (glosses, other) in enumerate(zip(units, others, strict=True)):
            weights = np.exp(_SHARPNESS * glosses @ other) / np.sqrt(np.arange(1, len(glosses) + 1))
            means[at] = weights @ glosses / weights.sum()
    return np.asarray(means.sum(axis=0) / np.linalg.norm(means.sum(axis=0)))


def main() -> None:
    units, axes = defaultdict(list), np.eye(_WIDTH, dtype=np.float32)
    for unit, frames in framenet().units.items():
        lemma, _, pos = unit.rpartition(".")
        if pos in ("n", "v") and (senses := wordnet().senses(lemma, pos)):
            for frame in frames:
                units[frame].append(sense_model().fit(axes, senses).T)
    vectors = np.zeros((len(framenet().names), _WIDTH))
    for frame, its_units in units.items():
        vectors[frame] = centre(its_units)
    np.save(VECTORS_FILE, np.rint(vectors / VECTOR_STEP).clip(-127, 127).astype(np.int8))


if __name__ == "__main__":
    main()
