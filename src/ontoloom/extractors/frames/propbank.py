"""PropBank-style labels (Palmer, Gildea and Kingsbury 2005), from an argument's function and its frame role.

PropBank numbers the arguments verb by verb. These follow only its general conventions: ARG0 acts, ARG1 is acted on,
and the other core arguments take the next numbers.
"""

from collections.abc import Sequence

from ontoloom.extractors.frames.arguments import Argument, Function, is_passive
from ontoloom.extractors.frames.cues import mark_cue, opens_with
from ontoloom.extractors.frames.framenet import TIME_ROLES, framenet
from ontoloom.extractors.frames.grammar import Word
from ontoloom.extractors.frames.phrases import is_time
from ontoloom.extractors.frames.wording import Wording
from ontoloom.extractors.roots import may_have_a_mind
from ontoloom.extractors.wordnet import lexicon

_BY_ROLE = {
    role: label
    for label, roles in {
        "ARGM-TMP": " ".join(TIME_ROLES),
        "ARGM-LOC": "Place",
        "ARGM-MNR": "Manner Means Instrument Speed",
        "ARGM-PRP": "Purpose",
        "ARGM-CAU": "Explanation Reason",
        "ARGM-EXT": "Degree",
        "ARGM-DIR": "Direction Path",
        "ARG2": "Difference",
        "ARG3": "Initial_value Value_1",
        "ARG4": "Final_value Value_2",
    }.items()
    for role in roles.split()
}
_UNDERGOERS = ("Theme", "Item", "Attribute", "Entity", "Patient", "Undergoer", "Event", "Process", "Activity", "Effect")
_NUMBERED = ("ARG1", "ARG2", "ARG3", "ARG4")


def label_arguments(
    target: Word, arguments: Sequence[Argument], frame: int, roles: Sequence[str], wording: Wording
) -> list[str]:
    """A label for each argument. `roles` are theirs in `frame`, empty where unknown."""
    core = framenet().core_roles[frame] if any(roles) else []
    completions = {one.function for one, role in zip(arguments, roles, strict=True) if role != "Difference"}
    labels: list[str] = []
    for (word, function, _), role in zip(arguments, roles, strict=True):
        if function == Function.SUBJECT:
            has_object = Function.OBJECT in completions or (target.child("obj") and "Difference" not in roles)
            acts_on = has_object or (Function.COMPLEMENT in completions and not role)
            acts = acts_on or is_passive(target) or not _undergoes(word, target, role, arguments, wording)
            label = "ARG0" if acts else "ARG1"
        elif function == Function.RECIPIENT:
            label = "ARG2"
        elif function in (Function.OBJECT, Function.COMPLEMENT):
            label = _BY_ROLE[role] if role == "Difference" else _next_number(labels)
        elif role in _BY_ROLE and not (role in core and _BY_ROLE[role] in ("ARGM-PRP", "ARGM-CAU")):
            label = _BY_ROLE[role]
        elif is_time(word, wording):
            label = "ARGM-TMP"
        elif role in core:
            label = "ARG0" if function == Function.COMPOUND and framenet().is_sentient(frame, role) else ""
        else:
            label = _by_form(word, target, function, wording)
        is_repeated = label in labels and not label.startswith("ARGM")
        labels.append(_next_number(labels) if not label or is_repeated else label)
    return labels


def completes(argument: Argument, verb: Word, wording: Wording) -> bool:
    """Whether it is a phrase such as that of "depends on the wind"."""
    word, function, _ = argument
    return (
        function == Function.OBLIQUE and word.start == verb.i + 1 and bool(opens_with(word, wording.complement_marks))
    )


def operators(verb: Word, wording: Wording) -> list[tuple[str, Word]]:
    """The modal, the negation and an opening "but", which PropBank counts among the arguments."""
    modals = [word for word in verb.having("aux") if wording.auxiliaries.keys() & {word.text, word.lemma}]
    denials = [word for word in verb.having("advmod") if word.text in wording.denials]
    openers = verb.having("cc") if verb.relation == "root" else []
    labelled = {"ARGM-MOD": modals, "ARGM-NEG": denials, "ARGM-DIS": [word for word in openers if word.i < verb.i]}
    return [(label, word) for label, words in labelled.items() for word in words]


def _undergoes(subject: Word, target: Word, role: str, arguments: Sequence[Argument], wording: Wording) -> bool:
    """Whether the only participant is one to whom it happens: "prices fell", but not "the rider replied"."""
    if role:
        return role in _UNDERGOERS
    has_complement = any(completes(one, target, wording) for one in arguments)
    acts = any(map(may_have_a_mind, lexicon(wording.code).senses(subject.lemma)[:1]))
    return subject.pos == "NOUN" and target.pos == "VERB" and not has_complement and not acts


def _next_number(labels: list[str]) -> str:
    return next((label for label in _NUMBERED if label not in labels), "ARGM-ADV")


def _by_form(word: Word, target: Word, function: Function, wording: Wording) -> str:
    """The label of a phrase that no frame explains; empty for a core argument."""
    if function == Function.COMPOUND:
        return ""
    if word.text in wording.time_adverbs | wording.time_marks or opens_with(word, wording.time_marks):
        return "ARGM-TMP"
    if opens_with(word, wording.cause_marks):
        return "ARGM-CAU"
    if word.is_clause:
        if word.is_infinitive and not mark_cue(word, wording):
            return "ARGM-PRP"
        return "ARGM-MNR" if opens_with(word, wording.agent_marks) else "ARGM-ADV"
    if function == Function.ADVERBIAL:
        if word.text in wording.connectives:
            return "ARGM-DIS"
        return "ARGM-MNR" if word.i >= target.i - 1 else "ARGM-ADV"
    if word.i > target.i and opens_with(word, wording.complement_marks) and not mark_cue(word, wording):
        return ""
    return "ARGM-LOC" if opens_with(word, wording.place_marks) else "ARGM-ADV"
