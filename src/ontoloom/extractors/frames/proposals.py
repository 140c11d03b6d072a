"""What the model and the parse propose for each possible event of a passage, before anything is decided."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from ontoloom.extractors.encoder import EncodedSentence, Floats, read_words
from ontoloom.extractors.frames.arguments import Argument, arguments_of
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.frames.grammar import Word
from ontoloom.extractors.frames.labelling import FrameChoice, RoleQuestion, choose_frames, score_roles, target_state
from ontoloom.extractors.frames.roles import Reading, read_roles, window
from ontoloom.extractors.frames.targets import Target, find_targets, is_prose, names_an_event
from ontoloom.extractors.frames.wording import Wording

_LEAST_AMONG_ALL = 0.2  # below it no frame is ever kept, so the role model is spared
_LEAST_WITHOUT_UNIT = 0.7
# The model learnt from English, so it is less sure of other words, and translation gives them more candidates.
_LEAST_WHEN_TRANSLATED = ((_LEAST_AMONG_ALL, 0.5), (0.01, 0.8))


@dataclass(slots=True)
class Proposal:
    sentence: int
    target: Target
    choice: FrameChoice
    vector: Floats
    """The word's, to compare with those of senses."""
    arguments: list[Argument]
    readings: list[Reading] = field(default_factory=list)
    """One for each argument; none where the frame is too unlikely to ask."""


def propose(sentences: Sequence[list[Word]], encoded: Sequence[EncodedSentence], wording: Wording) -> list[Proposal]:
    found = [
        (number, target)
        for number, words in enumerate(sentences)
        if is_prose(words)
        for target in find_targets(words, wording)
    ]
    if not found:
        return []
    states = [target_state(encoded[number], [word.i for word in target.words]) for number, target in found]
    logits, vectors = read_words(np.stack(states))
    choices = choose_frames(logits, [target.candidates for _, target in found], [one.predicate for _, one in found])
    proposals = []
    for (number, target), choice, vector in zip(found, choices, vectors, strict=True):
        head = target.words[0]
        if head.pos == "VERB" or names_an_event(head, vector, wording):
            arguments = [one for one in arguments_of(head, wording) if _is_participant(one.word, target, wording)]
            proposals.append(Proposal(number, target, choice, vector, arguments))
    asked = [proposal for proposal in proposals if proposal.arguments and _is_plausible(proposal, wording)]
    questions = [
        RoleQuestion(
            encoded[one.sentence],
            [word.i for word in one.target.words],
            one.choice.frame,
            *window(one.target.words, one.arguments, wording),
        )
        for one in asked
    ]
    for proposal, scores in zip(asked, score_roles(questions), strict=True):
        proposal.readings = read_roles(proposal.arguments, scores, wording)
    return proposals


def _is_participant(word: Word, target: Target, wording: Wording) -> bool:
    return word not in target.words and word.text not in wording.denials and word.pos != "PUNCT"


def _is_plausible(proposal: Proposal, wording: Wording) -> bool:
    frame, among_candidates, among_all = proposal.choice
    if frame not in framenet().verbal or proposal.target.predicate in wording.contraries:
        return False
    if not proposal.target.candidates:
        return among_all >= _LEAST_WITHOUT_UNIT
    if wording.known_to_model:
        return among_all >= _LEAST_AMONG_ALL
    return any(among_all >= least and among_candidates >= share for least, share in _LEAST_WHEN_TRANSLATED)
