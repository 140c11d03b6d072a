"""The model's decisions for given targets: which frame, and which words fill its roles."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ontoloom.extractors.encoder import EncodedSentence, Floats, read_words, session
from ontoloom.extractors.frames.framenet import framenet

_LEAST_SPAN_PROBABILITY = 0.25


class FrameChoice(NamedTuple):
    frame: int
    among_candidates: float
    """Its probability if one of the candidates is right."""
    among_all: float
    """Its probability against every frame: low where the word is used in a way that FrameNet does not list."""


class RoleSpan(NamedTuple):
    role: int
    start: int
    end: int
    """Word positions in the sentence; the end is exclusive."""
    confidence: float


def target_state(sentence: EncodedSentence, words: Sequence[int]) -> Floats:
    state: Floats = sentence.pieces[_piece_mask(sentence, words)].mean(axis=0)
    return state


def choose_frames(states: Floats, candidates: Sequence[Sequence[int]]) -> list[FrameChoice]:
    """The best frame for each target state among its candidates, or among all frames where it has none."""
    logits, _ = read_words(states)
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    choices = []
    for row, allowed in zip(odds / odds.sum(axis=1, keepdims=True), candidates, strict=True):
        frames = np.array(allowed) if allowed else np.arange(len(row))
        best = int(frames[row[frames].argmax()])
        choices.append(FrameChoice(best, float(row[best] / row[frames].sum()), float(row[best])))
    return choices


def label_roles(
    sentence: EncodedSentence, targets: Sequence[Sequence[int]], frames: Sequence[int], *, eagerness: float = 0.0
) -> list[list[RoleSpan]]:
    """The roles of each target (a list of word positions) in its frame.

    `eagerness` is taken off the logit of "this role is not expressed".
    """
    marked = np.stack([_piece_mask(sentence, words) for words in targets])
    inputs = {
        "states": np.repeat(sentence.pieces[None], len(targets), axis=0),
        "mask": np.ones_like(marked),
        "target": marked,
        "frame": np.array(frames, np.int64),
    }
    start, end, pair, absent = session("roles").run(None, inputs)
    first, last = sentence.bounds[:-1], sentence.bounds[1:] - 1
    counts = [len(framenet().roles[frame]) for frame in frames]
    return [
        _decode(
            start[at, :count, first].T,
            end[at, :count, last].T,
            pair[at][first][:, last],
            absent[at, :count] - eagerness,
        )
        for at, count in enumerate(counts)
    ]


def _piece_mask(sentence: EncodedSentence, words: Sequence[int]) -> np.ndarray:
    mask = np.zeros(len(sentence.pieces), bool)
    for word in words:
        mask[sentence.bounds[word] : sentence.bounds[word + 1]] = True
    return mask


def _decode(start: Floats, end: Floats, pair: Floats, absent: Floats) -> list[RoleSpan]:
    """The likeliest spans first, one a role and none overlapping.

    Span (i, j) of role r has odds exp(start[r, i] + end[r, j] + pair[i, j]). The product factorises, so no array of
    roles by spans is formed. A span's probability is summed over the roles before it is judged: a subject that is
    half Agent and half Cause is still surely an argument.
    """
    starts, ends, pairs = (np.exp(scores, dtype=np.float64) for scores in (start, end, pair))
    pairs = np.triu(pairs)
    starts /= (((starts @ pairs) * ends).sum(axis=1) + np.exp(absent, dtype=np.float64))[:, None]
    spans = (starts.T @ ends) * pairs
    chosen: list[RoleSpan] = []
    likely = np.argwhere(spans > _LEAST_SPAN_PROBABILITY).tolist()
    for first, last in sorted(likely, key=lambda span: -spans[span[0], span[1]]):
        by_role = starts[:, first] * ends[:, last] * pairs[first, last]
        role = int(by_role.argmax())
        if all(role != other.role and (last < other.start or first >= other.end) for other in chosen):
            chosen.append(RoleSpan(role, first, last + 1, float(by_role[role])))
    return sorted(chosen, key=lambda span: span.start)
