"""Role spans as FrameNet's annotators draw them, for a target of any part of speech.

The model proposes the spans, and the parse and FrameNet's usage weigh in on each.
"""

import math
from collections.abc import Iterator
from typing import NamedTuple

from ontoloom.extractors.frames.arguments import arguments_of
from ontoloom.extractors.frames.calibration import calibration, logit
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.frames.grammar import Word
from ontoloom.extractors.frames.labelling import RoleScores
from ontoloom.extractors.frames.phrases import extent
from ontoloom.extractors.frames.roles import may_join, times_seen
from ontoloom.extractors.frames.wording import Wording

_LEAST_CHANCE = 0.03
_LEAST_CONFIDENCE = 0.38


class RoleSpan(NamedTuple):
    role: int
    start: int
    end: int
    """Word positions in the sentence; the end is exclusive."""
    confidence: float


def best_spans(target: Word, scores: RoleScores, wording: Wording) -> list[RoleSpan]:
    """The likeliest spans first, as far as FrameNet's constraints allow."""
    chosen: list[RoleSpan] = []
    for span, _ in sorted(weighed_spans(target, scores, wording), key=lambda found: -found[0].confidence):
        overlaps = any(span.start < other.end and other.start < span.end for other in chosen)
        is_free = not overlaps and may_join(scores.frame, span.role, [other.role for other in chosen])
        if is_free and span.confidence >= _LEAST_CONFIDENCE:
            chosen.append(span)
    return sorted(chosen, key=lambda span: span.start)


def weighed_spans(target: Word, scores: RoleScores, wording: Wording) -> Iterator[tuple[RoleSpan, tuple[float, ...]]]:
    """Each span that the model thinks possible, with the evidence that its confidence is calibrated from."""
    words, frame = target.sentence, scores.frame
    arguments = {argument.word: argument for argument in arguments_of(target, wording)}
    by_extent = {extent(word, [target, *arguments]): argument for word, argument in arguments.items()}
    for role, start, end, chance, of_span, of_role in scores.likely_spans(_LEAST_CHANCE):
        argument = by_extent.get((start, end))
        seen = times_seen(argument, frame, wording) if argument else None
        tops = [word for word in words[start:end] if word.head is word or not start <= word.head.i < end]
        evidence = (
            *map(logit, (chance, of_span, of_role, chance / of_span, chance / of_role)),
            len(tops) == 1,
            any(extent(top, ()) == (start, end) for top in tops),
            any(top in arguments for top in tops),
            argument is not None,
            math.log((seen[role] + 1) / (max(seen) + 1)) if seen else 0.0,
            framenet().roles[frame][role] in framenet().core_roles[frame],
            start <= target.i < end,
            target.pos == "VERB",
            math.log(end - start),
            math.log1p(min(abs(start - target.i), abs(end - 1 - target.i))),
        )
        yield RoleSpan(role, start, end, calibration("span")(evidence)), evidence
