"""What is safe to state in the graph on the word of the parser, which errs in some places far more than in others."""

from collections.abc import Collection

from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.frames.arguments import Argument, Function, is_passive, subject_of
from ontoloom.extractors.frames.cues import is_called_off, mark_cue, opens_with
from ontoloom.extractors.frames.grammar import AUXILIARIES, SUBJECTS, Word
from ontoloom.extractors.frames.phrases import is_time
from ontoloom.extractors.frames.propbank import completes
from ontoloom.extractors.frames.wording import Wording
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.roots import may_have_a_mind
from ontoloom.extractors.wordnet import lexicon, wordnet

_PARTICIPANTS = {Function.SUBJECT, Function.OBJECT}
_MINDFUL_ROLES = ("Cognizer", "Experiencer", "Perceiver", "Sleeper", "Ingestor")


def is_evident(argument: Argument, label: str, head: Word, has_frame: bool, wording: Wording) -> bool:
    """Whether a phrase that has no frame role takes part all the same."""
    word, function, _ = argument
    if head.pos != "VERB":
        return False
    if label == "ARGM-TMP":
        return is_time(word, wording) and wording.place_marks.issuperset(word.marks)
    if function in _PARTICIPANTS or has_frame:  # with a frame, the model has seen the phrase and found it no role
        is_definite = any(child.text in cues(wording.code).definite_articles for child in word.children)
        return function in _PARTICIPANTS and (is_definite or not is_time(word, wording))  # "each year"; "the spring"
    if function == Function.COMPLEMENT:
        return word.i > head.i and not head.child("obj") and not (word.is_clause and is_passive(head))
    if completes(argument, head, wording) and not label.startswith("ARGM"):
        phrase = f"{head.lemma} {head.next_text()}"  # "depends on the wind", but not "collapsed on the markets"
        may_be_a_place = head.next_text() in wording.place_marks and wording.known_to_model and not is_passive(head)
        return not may_be_a_place or bool(wordnet().senses(phrase, "v"))
    return function == Function.RECIPIENT


def is_misparsed(argument: Argument, verb: Word, wording: Wording) -> bool:
    """Whether a subject shows that it is not this verb's: the two disagree, or a lone comma parts them."""
    subject, finite = argument.word, verb.finite
    if finite is None or subject is not subject_of(verb, wording):
        return False
    if subject.head is verb and subject.i < finite.i and finite.next_text(-1) == ",":
        return not any(word.text == "," for word in verb.sentence[subject.start : finite.i - 1])
    is_plain = subject.pos == "NOUN" and not subject.child("conj", "nummod") and finite.lemma not in wording.auxiliaries
    if not is_plain or subject.lemma in wording.quantifiers or subject.lemma in wording.measures:
        return False
    unmarked = "Plur" if wording.known_to_model and finite.inflection.tense == "Pres" else ""
    return {finite.inflection.number or unmarked, subject.inflection.number} == {"Sing", "Plur"}


def lacks_a_mind(word: Word, role: str, wording: Wording) -> bool:
    """Whether a thing is given a role that takes thought: a pump that "needs" power is no Cognizer."""
    if word.pos != "NOUN" or not role.startswith(_MINDFUL_ROLES):
        return False
    senses = lexicon(wording.code).senses(word.lemma.rpartition("-")[2])
    return bool(senses) and not any(map(may_have_a_mind, senses[:2] if wording.known_to_model else senses))


def takes_part(word: Word, wording: Wording) -> bool:
    """Not so the phrases of "without a licence", "in case of fire" and "according to Acme"."""
    is_excluded = mark_cue(word, wording) in (Modality.NEGATED, Modality.CONDITIONAL) and not word.is_clause
    return not is_excluded and not opens_with(word, wording.source_marks)


def _is_stray_conjunct(verb: Word) -> bool:
    """In "it has a key and slotted keyway" the parser coordinates "slotted" with "has", though their forms differ."""
    first = verb.head
    if verb.relation != "conj" or verb.child(*SUBJECTS, *AUXILIARIES) or not first.finite:
        return False
    if verb.inflection.form == "Inf":
        _, tense, _, number, *_ = first.finite.inflection  # an English plural present looks like an infinitive
        return first.inflection.form != "Inf" and (tense == "Past" or bool(number))
    return verb.inflection.tense == "Past" and first.finite is first and first.inflection.tense == "Pres"


def is_worth_stating(head: Word, filled: Collection[Function], has_frame: bool, wording: Wording) -> bool:
    """`filled` holds the function of each argument that names something."""
    if head.pos != "VERB":
        return has_frame or is_called_off(head, wording)
    if head.finite and head.relation != "root" and not wording.drops_subjects and not subject_of(head, wording):
        return False  # a misreading, or a set phrase such as "as regards"
    if _is_stray_conjunct(head):
        return False
    is_participle = head.finite is None and not head.is_infinitive
    describes = head.relation == "acl" or (head.relation == "conj" and head.head.pos == "ADJ")
    if is_participle and (describes or (head.relation == "advcl" and not has_frame)):
        return not _PARTICIPANTS.isdisjoint(filled) and len(filled) > 1  # a lone participle is mostly an adjective
    return has_frame or not _PARTICIPANTS.isdisjoint(filled) or Function.COMPLEMENT in filled
