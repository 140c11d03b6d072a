"""Annotation in the manner of FrameNet's full texts, where any word may evoke a frame: "man", "large", "yesterday".

The graph has no use for most of these. They are for study, and for comparison with other frame parsers.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ontoloom.extractors.encoder import EncodedSentence, read_words
from ontoloom.extractors.frames.calibration import calibration, logit, usage
from ontoloom.extractors.frames.grammar import AUXILIARIES, Word
from ontoloom.extractors.frames.labelling import (
    FrameChoice,
    RoleQuestion,
    RoleScores,
    choose_frames,
    score_roles,
    target_state,
)
from ontoloom.extractors.frames.spans import RoleSpan, best_spans
from ontoloom.extractors.frames.targets import frames_of
from ontoloom.extractors.frames.wording import wording

_UNIT_POS = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "adv", "ADP": "prep", "NUM": "num"}
_ALL_UNIT_POS = ("n", "v", "a", "adv", "prep", "num", "scon", "art", "c", "pron")
_LONGEST_UNIT = 3
_LEAST_TARGET_PROBABILITY = 0.45


class Unit(NamedTuple):
    words: list[int]
    lemma: str
    candidates: list[int]


class Annotation(NamedTuple):
    target: list[int]
    choice: FrameChoice
    roles: list[RoleSpan]


def annotate_fully(words: list[Word], encoded: EncodedSentence, language_code: str) -> list[Annotation]:
    units = spot_units(words, encoded, language_code)
    choices = frames_for(encoded, units)
    roles = roles_for(words, encoded, units, [choice.frame for choice in choices], language_code)
    return [Annotation(unit.words, choice, spans) for unit, choice, spans in zip(units, choices, roles, strict=True)]


def spot_units(words: list[Word], encoded: EncodedSentence, language_code: str) -> list[Unit]:
    return [
        unit
        for unit, evidence in target_evidence(words, encoded, language_code)
        if calibration("target")(evidence) >= _LEAST_TARGET_PROBABILITY
    ]


def frames_for(encoded: EncodedSentence, units: Sequence[Unit]) -> list[FrameChoice]:
    if not units:
        return []
    logits, _ = read_words(np.stack([target_state(encoded, unit.words) for unit in units]))
    return choose_frames(logits, [unit.candidates for unit in units], [unit.lemma for unit in units])


def roles_for(
    words: list[Word], encoded: EncodedSentence, units: Sequence[Unit], frames: Sequence[int], language_code: str
) -> list[list[RoleSpan]]:
    scored = zip(units, score_units(encoded, units, frames), strict=True)
    return [best_spans(words[unit.words[0]], scores, wording(language_code)) for unit, scores in scored]


def score_units(encoded: EncodedSentence, units: Sequence[Unit], frames: Sequence[int]) -> list[RoleScores]:
    pairs = zip(units, frames, strict=True)
    return score_roles([RoleQuestion(encoded, unit.words, frame, 0, len(encoded.words)) for unit, frame in pairs])


def target_evidence(
    words: list[Word], encoded: EncodedSentence, language_code: str
) -> Iterator[tuple[Unit, tuple[float, ...]]]:
    """For each word: the lexical unit that it would start, and the evidence that it does."""
    covered = 0
    for word, network_logit in zip(words, encoded.target_logits.tolist(), strict=True):
        if word.pos == "PUNCT":
            continue
        unit = _unit_at(word, language_code)
        marked, seen = usage().targets.get(rate_key(word), (0, 0)) if wording(language_code).known_to_model else (0, 0)
        yield (
            unit,
            (
                min(max(network_logit, -8), 8),
                bool(unit.candidates),
                bool(frames_of(word.lemma, _UNIT_POS.get(word.pos, ""), language_code)),
                logit((marked + 0.5) / (seen + 1)),
                marked > 0,
                len(unit.words) > 1,
                word.i < covered,
                word.relation in AUXILIARIES,
                word.relation == "compound",
                *(word.pos == pos for pos in ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "ADP", "NUM")),
            ),
        )
        if unit.words[-1] - word.i < len(unit.words):
            covered = max(covered, unit.words[-1] + 1)


def rate_key(word: Word) -> str:
    return f"{word.lemma} {word.pos}"


def _unit_at(word: Word, language_code: str) -> Unit:
    own_pos = _UNIT_POS.get(word.pos, "")
    all_pos = _ALL_UNIT_POS if wording(language_code).known_to_model else ("n", "v", "a")
    if (particle := word.child("prt")) and (frames := frames_of(word.lemma, "v", language_code)):
        return Unit(sorted((word.i, particle.i)), word.lemma, frames)
    base = word.lemma.partition(" ")[0]
    for end in range(min(word.i + _LONGEST_UNIT, len(word.sentence)), word.i, -1):
        rest = word.sentence[word.i + 1 : end]
        spellings = (
            " ".join([base, *(other.text for other in rest)]),
            " ".join([word.text, *(other.lemma for other in rest)]),
        )
        for tags in ((own_pos,), all_pos):  # the tagger may have erred
            found = (frames_of(spelling, tag, language_code) for spelling in spellings for tag in tags)
            if frames := sorted({frame for its_frames in found for frame in its_frames}):
                return Unit(list(range(word.i, end)), spellings[0], frames)
    return Unit([word.i], word.lemma, [])
