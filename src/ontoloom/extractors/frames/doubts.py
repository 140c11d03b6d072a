"""What is safe to state in the graph on the word of the parser, which errs in some places far more than in others."""

from collections.abc import Collection

from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.frames.arguments import Argument, Function, is_passive, subject_of
from ontoloom.extractors.frames.cues import mark_cue, opens_with
from ontoloom.extractors.frames.grammar import AUXILIARIES, SUBJECTS, Word
from ontoloom.extractors.frames.phrases import is_time
from ontoloom.extractors.frames.propbank import completes
from ontoloom.extractors.frames.wording import Wording

_PARTICIPANTS = {Function.SUBJECT, Function.OBJECT}


def is_evident(argument: Argument, label: str, head: Word, has_frame: bool, wording: Wording) -> bool:
    """Whether a phrase that has no frame role takes part all the same."""
    word, function, _ = argument
    if head.pos != "VERB":
        return False
    if label == "ARGM-TMP":
        return is_time(word, wording) and wording.place_marks.issuperset(word.marks)
    if function in _PARTICIPANTS or has_frame:  # with a frame, the model has seen the phrase and found it no role
        return function in _PARTICIPANTS
    if function == Function.COMPLEMENT:
        return word.i > head.i and not head.child("obj") and not (word.is_clause and is_passive(head))
    return function == Function.RECIPIENT or (completes(argument, head, wording) and not label.startswith("ARGM"))


def takes_part(word: Word, wording: Wording) -> bool:
    """Not so the phrases of "without a licence", "in case of fire" and "according to Acme"."""
    is_excluded = mark_cue(word, wording) in (Modality.NEGATED, Modality.CONDITIONAL) and not word.is_clause
    return not is_excluded and not opens_with(word, wording.source_marks)


def _is_stray_participle(verb: Word) -> bool:
    """In "it has a key and slotted keyway" the parser coordinates "slotted" with "has"."""
    first = verb.head
    is_bare_past = verb.inflection.tense == "Past" and not verb.child(*SUBJECTS, *AUXILIARIES)
    return verb.relation == "conj" and is_bare_past and first.finite is first and first.inflection.tense == "Pres"


def is_worth_stating(head: Word, filled: Collection[Function], has_frame: bool, wording: Wording) -> bool:
    """`filled` holds the function of each argument that names something."""
    if head.pos != "VERB":
        return has_frame
    if head.finite and head.relation != "root" and not wording.drops_subjects and not subject_of(head, wording):
        return False  # a misreading, or a set phrase such as "as regards"
    if _is_stray_participle(head):
        return False
    if has_frame:
        return True
    if head.finite is None and head.relation in ("acl", "advcl") and not head.is_infinitive:
        return not _PARTICIPANTS.isdisjoint(filled) and len(filled) > 1  # a lone participle is mostly an adjective
    return not _PARTICIPANTS.isdisjoint(filled) or Function.COMPLEMENT in filled
