"""The model's decisions for given targets: which frame, and which words fill its roles."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.encoder import STATE_WIDTH, EncodedSentence, Floats, batches, session
from ontoloom.extractors.frames.calibration import usage
from ontoloom.extractors.frames.framenet import framenet

_PIECES_A_PASS = 40  # so many cost as much as starting a pass
_HABIT_WEIGHT = 0.5

Doubles = NDArray[np.float64]


class FrameChoice(NamedTuple):
    frame: int
    among_candidates: float
    """Its probability if one of the candidates is right."""
    among_all: float
    """Its probability against every frame: low where the word is used in a way that FrameNet does not list."""


class RoleQuestion(NamedTuple):
    sentence: EncodedSentence
    target: Sequence[int]
    frame: int
    start: int
    end: int
    """The words among which to look. Their states already know the rest of the sentence."""


class RoleScores:
    """For each role of a frame, a distribution over the spans of a sentence and "not expressed".

    Span (i, j) of role r has odds exp(start[r, i] + end[r, j] + pair[i, j]). The product factorises, so no array of
    roles by spans is formed.
    """

    def __init__(self, question: RoleQuestion, starts: Doubles, ends: Doubles, pairs: Doubles, absent: Doubles) -> None:
        self.frame, self.offset = question.frame, question.start
        self._ends, self._pairs = ends, pairs
        self._starts = starts / (((starts @ pairs) * ends).sum(axis=1) + absent)[:, None]

    def by_word(self) -> tuple[Doubles, Doubles]:
        """For each role and each word from `offset` on: the chance that its span holds the word, and starts at it."""
        starting = self._starts * (self._ends @ self._pairs.T)
        ending = self._ends * (self._starts @ self._pairs)
        return np.cumsum(starting - ending, axis=1) + ending, starting

    def likely_spans(self, least: float) -> Iterator[tuple[int, int, int, float, float, float]]:
        """(role, start, end, the chance of both, of the span in any role, of the role with any span)."""
        starts, ends, pairs = self._starts, self._ends, self._pairs
        of_span, of_role = (starts.T @ ends) * pairs, (starts * (ends @ pairs.T)).sum(axis=1).tolist()
        for first, last in np.argwhere(of_span > least).tolist():
            place, total = (self.offset + first, self.offset + last + 1), float(of_span[first, last])
            for role, chance in enumerate((starts[:, first] * ends[:, last] * pairs[first, last]).tolist()):
                if chance > least:
                    yield role, *place, chance, total, of_role[role]


def target_state(sentence: EncodedSentence, words: Sequence[int]) -> Floats:
    state: Floats = sentence.words[words[0]] if len(words) == 1 else sentence.pieces[_pieces(sentence, words)].mean(0)
    return state


def choose_frames(logits: Floats, candidates: Sequence[list[int]], lemmas: Sequence[str]) -> list[FrameChoice]:
    """The best frame for each row of logits among its candidates, or among all frames where it has none.

    Of two close candidates, the one that the lemma more often evokes is preferred.
    """
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    choices = []
    for row, allowed, lemma in zip(odds / odds.sum(axis=1, keepdims=True), candidates, lemmas, strict=True):
        chances, uses = row[allowed] if allowed else row, usage().frames.get(lemma, {})
        habits = [(1 + uses.get(framenet().names[frame], 0)) ** _HABIT_WEIGHT for frame in allowed]
        at = int((chances * (habits or 1)).argmax())
        chance = float(chances[at])
        choices.append(FrameChoice(allowed[at] if allowed else at, chance / (float(chances.sum()) or 1), chance))
    return choices


def score_roles(questions: Sequence[RoleQuestion]) -> list[RoleScores]:
    """As with the encoder, a result depends slightly on what else is asked in the same call."""
    widths = [int(one.sentence.bounds[one.end] - one.sentence.bounds[one.start]) + 2 for one in questions]
    scores: dict[int, RoleScores] = {}
    for batch in batches(widths, lambda width: width / _PIECES_A_PASS):
        scores.update(zip(batch, _score_batch([questions[row] for row in batch], widths[batch[-1]]), strict=True))
    return [scores[row] for row in range(len(questions))]


def _score_batch(questions: list[RoleQuestion], width: int) -> Iterator[RoleScores]:
    states = np.zeros((len(questions), width, STATE_WIDTH), np.float32)
    mask, marked = np.zeros((2, len(questions), width), bool)
    all_bounds = []
    for row, (sentence, target, _, start, end) in enumerate(questions):
        shift = int(sentence.bounds[start]) - 1
        bounds = sentence.bounds[start : end + 1] - shift
        last = int(bounds[-1])
        states[row, 1:last] = sentence.pieces[shift + 1 : shift + last]
        states[row, 0], states[row, last] = sentence.pieces[0], sentence.pieces[-1]
        mask[row, : last + 1] = True
        marked[row, [piece - shift for piece in _pieces(sentence, target)]] = True
        all_bounds.append(bounds)
    frames = np.array([question.frame for question in questions], np.int64)
    outputs = session("roles").run(None, {"states": states, "mask": mask, "target": marked, "frame": frames})
    starts, ends, pairs, absent = (np.exp(scores).astype(np.float64) for scores in outputs)
    pairs = np.triu(pairs)
    for row, (question, bounds) in enumerate(zip(questions, all_bounds, strict=True)):
        first, final, count = bounds[:-1], bounds[1:] - 1, len(framenet().roles[question.frame])
        yield RoleScores(
            question,
            starts[row, :count].take(first, axis=1),
            ends[row, :count].take(final, axis=1),
            pairs[row].take(first, axis=0).take(final, axis=1),
            absent[row, :count],
        )


def _pieces(sentence: EncodedSentence, words: Sequence[int]) -> list[int]:
    return [piece for word in words for piece in range(sentence.bounds[word], sentence.bounds[word + 1])]
