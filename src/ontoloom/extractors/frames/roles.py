"""Frame roles for the arguments that the parse offers. The parse draws the phrases, and the model names them."""

import math
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from ontoloom.extractors.frames.arguments import Argument, Function
from ontoloom.extractors.frames.calibration import calibration, logit
from ontoloom.extractors.frames.cues import opens_with
from ontoloom.extractors.frames.framenet import TIME_ROLES, framenet
from ontoloom.extractors.frames.grammar import NOMINAL, Word
from ontoloom.extractors.frames.labelling import RoleScores
from ontoloom.extractors.frames.phrases import is_time, members
from ontoloom.extractors.frames.wording import Wording

_WORDS_INTO_A_CLAUSE = 1
_LEAST_FOR_A_CONJUNCT = 0.35
_OFTEN = 5
_FAINT = 0.03
_ATTESTED_CONFIDENCE = 0.75
_UNATTESTED_CONFIDENCE = 0.5
_WELL_KNOWN = 30  # examples, after which a preposition that FrameNet never saw with a role is suspect
_ATTACHMENTS = {Function.SUBJECT: "Ext", Function.OBJECT: "Obj"}


class Reading(NamedTuple):
    """What the model makes of one argument."""

    role: str
    """Empty where it can have none."""
    confidence: float
    presence: float
    """The chance that it fills any role at all."""
    members: list[Word]
    evidence: tuple[float, ...]
    """What the confidence is calibrated from."""


def window(target: Sequence[Word], arguments: Sequence[Argument], wording: Wording) -> tuple[int, int]:
    """The stretch of the sentence that the model needs to see: its time goes with the length."""
    start, end = min(word.i for word in target), max(word.i for word in target) + 1
    for argument in arguments:
        word = argument.word
        if argument.function == Function.ADVERBIAL and word.is_clause and not start - 8 < word.i < end + 8:
            continue
        heads = [word] if word.is_clause else list(members(word, wording))
        start, end = min(start, word.start), max(end, heads[-1].i + 1 + _WORDS_INTO_A_CLAUSE)
    return start, min(end, len(target[0].sentence))


def read_roles(arguments: Sequence[Argument], scores: RoleScores, wording: Wording) -> list[Reading]:
    """A reading for each argument, within FrameNet's constraints."""
    names, core = framenet().roles[scores.frame], framenet().core_roles[scores.frame]
    holding, starting = (table.T.tolist() for table in scores.by_word())
    nothing = [0.0] * len(names)

    def at(table: list[list[float]], position: int) -> list[float]:
        return table[position - scores.offset] if 0 <= position - scores.offset < len(table) else nothing

    # A phrase that the parser hung elsewhere lies inside another's span, so only a span that starts with it counts.
    chances = [
        at(starting, one.word.start) if one.is_guess and one.function == Function.OBLIQUE else at(holding, one.word.i)
        for one in arguments
    ]
    readings: dict[int, Reading] = {}
    taken: list[int] = []
    lead = [0.1 * (one.function == Function.COMPLEMENT) for one in arguments]  # over a subject that it shares
    for number in sorted(range(len(arguments)), key=lambda number: -round(max(chances[number]) + lead[number], 1)):
        argument, by_role = arguments[number], chances[number]
        seen = times_seen(argument, scores.frame, wording)
        most = max(seen)
        usual = [(count + 1) / (most + 1) for count in seen]
        weighed = [chance * share for chance, share in zip(by_role, usual, strict=True)]
        role = weighed.index(max(weighed))
        chance, presence = by_role[role], sum(by_role)
        evidence = (
            logit(chance),
            logit(weighed[role] / (sum(weighed) or 1)),
            math.log(usual[role]),
            logit(max(at(starting, argument.word.start)[role], at(starting, argument.word.i)[role])),
            names[role] in core,
            argument.is_guess,
            _belies_time(argument.word, names[role], wording),
            argument.function in (Function.SUBJECT, Function.OBJECT),
        )
        confidence = calibration("role")(evidence)
        if _is_attested(argument, seen[role], most, wording) and names[role] in core and presence > _FAINT:
            confidence = max(confidence, _ATTESTED_CONFIDENCE)
        elif argument.function == Function.OBLIQUE and names[role] in core and wording.known_to_model:
            is_well_known = sum(framenet().valence(scores.frame, "Ext").values()) >= _WELL_KNOWN
            if is_well_known and argument.word.marks and not seen[role]:
                confidence = min(confidence, _UNATTESTED_CONFIDENCE)
        clauses = (one.word for one in arguments if one.word.is_clause and one.word.start == argument.word.end)
        runs_on = argument.function == Function.OBJECT and any(
            at(holding, clause.i)[role] - at(starting, clause.start)[role] > chance / 2 for clause in clauses
        )  # in "keeps [the horse moving]" the role is not the horse's
        is_free = chance > 0 and not runs_on and may_join(scores.frame, role, taken)
        if is_free and confidence >= 0.5:
            taken.append(role)
        first, *others = members(argument.word, wording)
        least = _LEAST_FOR_A_CONJUNCT * chance
        kept = [word for word in others if word.is_clause or at(holding, word.i)[role] >= least]
        readings[number] = Reading(names[role] * is_free, confidence * is_free, presence, [first, *kept], evidence)
    return [readings[number] for number in range(len(arguments))]


def _is_attested(argument: Argument, count: int, most: int, wording: Wording) -> bool:
    """The model leans towards "not expressed". The parse and FrameNet's usage together overrule it."""
    knows_better = argument.function == Function.SUBJECT and wording.known_to_model
    is_usual = count == most or argument.function == Function.OBLIQUE  # "for" brings both Offense and Charges
    return not knows_better and not argument.is_guess and is_usual and count >= _OFTEN


def times_seen(argument: Argument, frame: int, wording: Wording) -> list[int]:
    """How often FrameNet's annotators found each role in this position."""
    attachment = _ATTACHMENTS.get(argument.function)
    if attachment is None and wording.known_to_model:
        attachment = next(iter(argument.word.marks), None)
    counts = framenet().valence(frame, attachment) if attachment else {}
    return [counts.get(name, 0) for name in framenet().roles[frame]]


def _belies_time(word: Word, role: str, wording: Wording) -> bool:
    """A time in a role that is none, or the reverse."""
    if word.is_clause or word.pos not in NOMINAL or opens_with(word, wording.time_marks):
        return False
    return is_time(word, wording) != (role in TIME_ROLES)


def may_join(frame: int, role: int, others: Iterable[int]) -> bool:
    """A role is filled once, and not beside one that it excludes."""
    names = framenet().roles[frame]
    return not any(role == other or framenet().excludes(frame, names[role], names[other]) for other in others)


def lacks_a_partner(frame: int, role: str, filled: set[str]) -> bool:
    """FrameNet's Requires: Entity_1 means nothing without Entity_2."""
    return not filled.issuperset(framenet().required_by(frame, role))
