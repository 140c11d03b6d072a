"""Whether the chosen frame fits at all. The model cannot say "none of these", so the word's sense must."""

import math
from functools import cache

import numpy as np

from ontoloom.extractors.encoder import MODEL_FOLDER, Floats
from ontoloom.extractors.frames.calibration import calibration, logit
from ontoloom.extractors.frames.proposals import Proposal
from ontoloom.extractors.senses import WORDNET_POS, sense_model
from ontoloom.extractors.wordnet import lexicon

VECTORS_FILE = MODEL_FOLDER / "frame-vectors.npy"
VECTOR_STEP = 1 / 254


def frame_confidence(proposal: Proposal, language_code: str) -> float:
    return calibration("frame")(frame_evidence(proposal, language_code)) if proposal.readings else 0.0


def frame_evidence(proposal: Proposal, language_code: str) -> tuple[float, ...]:
    """A frame is suspect when another sense of the word is much more like it than the sense in use."""
    choice, words = proposal.choice, lexicon(language_code)
    senses = words.senses(proposal.target.predicate, WORDNET_POS[proposal.target.words[0].pos])
    shortfall = 0.0
    if senses:
        by_sense = sense_model().fit(_frame_vectors()[choice.frame][None], senses)[0]
        chances = sense_model().probabilities(proposal.vector[None], senses, ranked=words.ranked)[0]
        shortfall = float(by_sense.max() - chances @ by_sense)
    return logit(choice.among_all) + logit(choice.among_candidates), 10 * shortfall, math.log1p(len(senses))


@cache
def _frame_vectors() -> Floats:
    """Each frame's place among the glosses of WordNet, of length 1."""
    vectors: Floats = np.load(VECTORS_FILE).astype(np.float32) * VECTOR_STEP
    return vectors
