"""The words around a clause or a noun that bear on whether it is asserted, and on whose word it is."""

from collections.abc import Container

from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.frames.arguments import subject_of
from ontoloom.extractors.frames.grammar import AUXILIARIES, SUBJECTS, Word
from ontoloom.extractors.frames.wording import Cues, Wording

_LONGEST_MARK = 3
_BY_MOOD = {"Cnd": Modality.CONDITIONAL, "Imp": Modality.REQUIRED, "Sub": Modality.POSSIBLE}
_ARGUMENTS = frozenset({*SUBJECTS, "obj", "iobj", "agent", "obl", "advmod"})


def opens_with(word: Word, marks: Container[str]) -> str | None:
    """The longest of `marks` with which the word's phrase opens."""
    words, start = word.sentence, word.start
    while start < word.i and (words[start].pos == "PUNCT" or words[start].relation in ("cc", "advmod")):
        if found := _mark_at(words, start, word, marks):  # "only if", "and when"
            return found
        start += 1
    return _mark_at(words, start, word, marks) if start < word.i else None


def _mark_at(words: list[Word], start: int, head: Word, marks: Container[str]) -> str | None:
    found, phrase = None, ""
    for word in words[start : min(start + _LONGEST_MARK, head.i + 1)]:
        phrase = f"{phrase} {word.text}" if phrase else word.text
        if phrase in marks:
            found = phrase
    first = words[start]
    is_own = first.head is head or (first.head.head is head and first.head.relation in ("case", "mark", "cc"))
    return found if found and first.pos != "PRON" and (is_own or (" " in found and head.relation != "root")) else None


def mark_cue(word: Word, wording: Wording) -> Modality:
    """What the preposition or conjunction that opens the phrase makes of it."""
    if word.relation == "advcl":
        first = word.sentence[word.start]
        inverted = first.relation in AUXILIARIES and first.inflection.form == "Fin" and first.head is word
        if inverted and word.child("nsubj", "nsubjpass") and not wording.drops_subjects:  # "should the wind drop"
            return Modality.CONDITIONAL
    if word.relation in ("obl", "advcl") and word.text in wording.marks and word.child("ccomp"):  # "provided that"
        return wording.marks[word.text]
    mark = opens_with(word, wording.marks)
    if mark is None:
        mark = next((mark for mark in word.marks if mark in wording.marks), None)
    return wording.marks[mark] if mark else Modality.ASSERTED


def follows_condition(word: Word, wording: Wording) -> bool:
    """Whether an "if" stands before the word with no break between, wherever the parser hung it."""
    for other in reversed(word.sentence[: word.i]):
        if other.text in (",", ";", ":") or (other.pos == "VERB" and other.inflection.form == "Fin"):
            break
        if other.pos == "SCONJ" and wording.marks.get(other.text) == Modality.CONDITIONAL:
            return True
    return False


def auxiliary_cue(verb: Word, cues: Cues) -> Modality:
    for child in sorted(verb.having("aux", "auxpass"), key=lambda word: word.inflection.form != "Fin"):
        cue = cues.get(child.text) or cues.get(child.lemma)
        if cue and (child.relation == "aux" or cue != Modality.PLANNED):  # German makes its future and passive alike
            return cue
    return Modality.ASSERTED


def inflection_cue(verb: Word, finite: Word, wording: Wording) -> Modality:
    """Tense and mood. Taggers often miss a future or a conditional, so the ending is read too."""
    if finite.inflection.tense == "Fut" or (finite is not verb and wording.infinitive_marks.intersection(verb.marks)):
        return Modality.PLANNED
    by_ending = (modality for ending, modality in wording.endings.items() if finite.text.endswith(ending))
    return _BY_MOOD.get(finite.inflection.mood) or next(by_ending, Modality.ASSERTED)


def governor_cue(governor: Word, wording: Wording, unlisted: Modality) -> Modality:
    cues = wording.governors
    for predicative in governor.having("xcomp"):  # "makes it possible to"
        if predicative.pos == "ADJ" and predicative.lemma in cues:
            return cues[predicative.lemma]
    return cues.get(governor.lemma, cues.get(governor.text, unlisted))


def is_called_off(noun: Word, wording: Wording) -> bool:
    """Whether it is one occasion that never came about, as in "denied the purchase" and not in "prevents erosion"."""
    is_governed = noun.relation in ("obj", "nsubjpass") and wording.governors.get(noun.head.lemma) == Modality.NEGATED
    return is_governed and is_past(noun.head) and noun.child("det", "poss") is not None


def is_past(clause: Word) -> bool:
    """In a past or a perfect tense."""
    finite = clause.finite or clause
    is_perfect = finite.relation == "aux" and clause.inflection.form == "Part" and clause.inflection.tense != "Pres"
    return finite.inflection.tense in ("Past", "Imp") or (is_perfect and finite.inflection.tense == "Pres")


def is_denied(word: Word, wording: Wording) -> bool:
    is_clause = word.is_clause
    for child in word.children:
        if _denies(child, wording) and (is_clause or child.i < word.i):
            return True
        if is_clause and child.relation in _ARGUMENTS:
            if names_nothing(child, wording) and not (child.relation == "obl" and _is_circumstance(child, wording)):
                return True
            if child.relation not in SUBJECTS and any(_denies(inner, wording, firmly=True) for inner in child.children):
                return child.relation != "obl" or child.next_text(child.start - child.i - 1) != ","  # "no longer"
    # A denial right before the verb counts wherever the parser hung it.
    before = {word.i - 1, (word.child(*AUXILIARIES) or word).i - 1} - {-1}
    return is_clause and any(_denies(word.sentence[at], wording, firmly=True) for at in before)


def _denies(word: Word, wording: Wording, *, firmly: bool = False) -> bool:
    """`firmly` leaves out "almost" and its like, which deny a verb but only round a number."""
    if word.text not in wording.denials and (firmly or word.text not in wording.near_denials):
        return False
    after = (word.next_text(), word.next_text(2) * (word.head.i == word.i + 1))
    return word.relation != "det" and wording.denial_cancellers.isdisjoint(after) and not _cancelled(word, wording)


def _cancelled(denial: Word, wording: Wording) -> bool:
    """French "ne" goes with its "pas", and so with the "seulement" after that."""
    return any(
        other.text in wording.denials and other.next_text() in wording.denial_cancellers
        for other in denial.head.children
    )


def _is_circumstance(phrase: Word, wording: Wording) -> bool:
    """In "it runs with no noise" it does run."""
    return not wording.factive_marks.isdisjoint(phrase.marks)


def names_nothing(phrase: Word, wording: Wording) -> bool:
    nothings = wording.nothings
    return phrase.text in nothings or any(
        child.text in nothings and child.i < phrase.i and child.relation != "intj" for child in phrase.children
    )


def source_of(word: Word, wording: Wording) -> Word | None:
    """Who reports the event: the subject of the nearest verb of saying over it, or what follows "according to"."""
    for clause in (word, *word.ancestors()):
        for child in clause.children:
            if child.relation in ("obl", "advcl") and opens_with(child, wording.source_marks):
                return child
            if child.relation == "parataxis" and (speaker := _speaker(child, wording)):
                return speaker
        if clause.relation in ("ccomp", "xcomp") and (speaker := _speaker(clause.head, wording)):
            return speaker
    return None


def _speaker(verb: Word, wording: Wording) -> Word | None:
    if verb.lemma not in wording.reporting_verbs:
        return None
    return verb.child("agent") if verb.child("auxpass", "nsubjpass") else subject_of(verb, wording)
