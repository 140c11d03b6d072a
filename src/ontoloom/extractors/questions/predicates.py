"""The words of a sentence that state a question's verb, each with its phrases in the question's terms."""

from collections.abc import Iterator
from functools import cached_property

from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.frames.cues import governor_cue, is_denied, is_past
from ontoloom.extractors.frames.grammar import Word
from ontoloom.extractors.questions.answers import amounts_of
from ontoloom.extractors.questions.phrases import OBJECT, SUBJECT
from ontoloom.extractors.questions.reach import clause_words, speakers, subtree
from ontoloom.extractors.questions.sentences import CLAUSE, Sentence, Slot
from ontoloom.extractors.questions.verbs import Likeness, in_scene, likeness, paraphrases, role_of, verbs_behind

_NOUN = 0.9


def predicates(verb: str, inner_verb: str, sentence: Sentence) -> Iterator["Predicate"]:
    """Only asserted ones. Of "agreed to sell" it is the agreeing that must be asserted."""
    for word in sentence.words:
        for like in _likenesses(inner_verb or verb, word, sentence):
            governor = _governor(verb, word, sentence) if inner_verb else word
            if governor and _has_happened(governor, sentence):
                yield Predicate(word, governor, like, sentence)


class Predicate:
    def __init__(self, word: Word, governor: Word, like: Likeness, sentence: Sentence) -> None:
        self.word, self.like, self.sentence = word, like, sentence
        self.slots = list(dict.fromkeys(self._slots(governor)))

    @cached_property
    def near(self) -> list[Word]:
        """The words of its own clause."""
        own = clause_words(self.word, self.sentence)
        borrowed = (slot.word for slot in self.slots if slot.word not in own and not slot.word.is_clause)
        return own + [one for word in borrowed for one in clause_words(word, self.sentence)]

    @cached_property
    def far(self) -> list[Word]:
        """With those of the clauses inside it, and of the phrases that open the clauses above."""
        inside = subtree(self.word, without=[one for one in self.word.having("conj") if one.is_clause])
        settings = (child for above in self.word.ancestors() for child in above.having("obl") if child.i < above.i)
        return [*inside, *self.near, *(one for setting in settings for one in subtree(setting))]

    @cached_property
    def around(self) -> list[Word]:
        return [*self.near, *speakers(self.word, self.sentence)]

    def scene_role(self, function: str) -> str:
        """The scene's name for what the question has in this place, where the sentence takes another view of it."""
        frame = self.like.asked_frame
        return frame and in_scene(frame, role_of(frame, function, self.sentence.code))

    def in_place(self, function: str) -> list[Slot]:
        """The phrases that play the role which this function has in the question."""
        frame, sentence = self.like.stated_frame, self.sentence
        if role := self.scene_role(function):
            return [slot for slot in self.slots if in_scene(frame, self._role(slot, frame)) == role]
        if frame and function in (SUBJECT, OBJECT):
            return []
        found, event = [slot for slot in self.slots if slot.function == function], sentence.events.get(self.word)
        if found or frame or function == SUBJECT or not (event and event.frame):
            return found
        role = role_of(event.frame, function, sentence.code)  # "supplied Mary with it" is "supplied it to Mary"
        fillers = ((slot, sentence.links.get((self.word, slot.word))) for slot in self.slots)
        return [slot for slot, filler in fillers if filler and filler.role == role and slot.function != SUBJECT]

    def is_compared(self, word: Word) -> bool:
        """Whether it belongs to another occasion, as the year does in "rose to 5 from 4 in 1985"."""
        asking = self.sentence.asking
        for one in (word, *word.ancestors()):
            if one is self.word:
                before = [slot.word for slot in self.slots if self.word.i < slot.word.i < word.i]
                return bool(before) and self._is_former_value(max(before, key=lambda other: other.i))
            is_marked = not (asking.comparisons - asking.directions).isdisjoint((one.text, *one.marks))
            if is_marked or self._is_former_value(one):
                return True
        return False

    def apart(self, slot: Slot) -> list[Word]:
        """The words that an answer from this slot must stop short of, though the parser may have hung them on it."""
        others = (other for other in self.slots if other.word is not slot.word)
        return [self.word, *(other.word for other in others if not other.is_guess or self._is_own(other))]

    def _is_own(self, guess: Slot) -> bool:
        sentence = self.sentence
        is_price = guess.function in sentence.asking.price_marks and any(amounts_of(guess.word, sentence))
        return is_price or (self.word, guess.word) in sentence.links or sentence.is_time(guess.word)

    def _is_former_value(self, word: Word) -> bool:
        sentence = self.sentence
        return sentence.preposition(word) in sentence.asking.comparisons and any(amounts_of(word, sentence))

    def _role(self, slot: Slot, frame: str) -> str:
        """The graph's word for it, or else FrameNet's habit."""
        sentence = self.sentence
        event, filler = sentence.events.get(self.word), sentence.links.get((self.word, slot.word))
        if event and filler and event.frame == frame and not filler.role.startswith("ARG"):
            return filler.role
        role = role_of(frame, slot.function, sentence.code)
        return "" if role == "Money" and not any(amounts_of(slot.word, sentence)) else role

    def _slots(self, governor: Word) -> list[Slot]:
        sentence = self.sentence
        slots = _renamed(sentence.slots(self.word), self.like.particle, OBJECT)
        if self.like.is_causative:
            return _renamed([slot for slot in slots if slot.function != SUBJECT], OBJECT, SUBJECT)
        if governor is not self.word:  # the date of the agreement is not that of the sale
            slots = [slot for slot in slots if not sentence.is_time(slot.word) or slot.function in (SUBJECT, OBJECT)]
            slots += [slot for slot in sentence.slots(governor) if slot.function not in (OBJECT, CLAUSE)]
        doing_verbs = sentence.wording.light_verbs | sentence.asking.completing_verbs
        if governor.pos == "NOUN" and governor.relation in ("obj", "nsubjpass") and governor.head.lemma in doing_verbs:
            taken = {OBJECT, *(slot.function for slot in slots if slot.function == SUBJECT)}
            slots += [slot for slot in sentence.slots(governor.head) if slot.function not in taken]
        return slots


def _renamed(slots: list[Slot], old: str, new: str) -> list[Slot]:
    return [slot._replace(function=new) if slot.function == old else slot for slot in slots]


def _likenesses(verb: str, word: Word, sentence: Sentence) -> list[Likeness]:
    code = sentence.code
    if word.pos == "VERB" and word.relation not in ("amod", "compound", "case") and not word.is_upper:
        phrasal = f"{word.lemma} {word.next_text()}"
        if phrasal in paraphrases(verb, code):
            return [like._replace(particle=word.next_text()) for like in likeness(verb, phrasal, code)]
        return list(likeness(verb, word.lemma, code))
    if word.pos != "NOUN" or word.relation == "compound":
        return []
    found = (like for lemma in sorted(verbs_behind(word.lemma, code)) for like in likeness(verb, lemma, code))
    return [like._replace(score=like.score * _NOUN) for like in found if not like.is_causative]


def _governor(verb: str, word: Word, sentence: Sentence) -> Word | None:
    """The "agreed" or "agreement" over "to sell"."""
    while word.relation == "conj":
        word = word.head
    is_under = word.relation in ("xcomp", "acl", "advcl", "relcl", "ccomp") and word.finite is None
    if is_under and not is_denied(word, sentence.wording):
        for option in (word.head, *word.head.having("obj")):
            if any(not like.asked_frame for like in _likenesses(verb, option, sentence)):
                return option
    return None


def _has_happened(word: Word, sentence: Sentence) -> bool:
    """An event noun needs a clause in the past that leaves it standing: "completed the sale", not "the sale failed"."""
    if not sentence.is_asserted(word):
        return False
    if word.pos != "NOUN":
        return True
    clause = next((above for above in word.ancestors() if above.is_clause), None)
    if clause is None or not is_past(clause) or not sentence.is_asserted(clause):
        return False
    if word.relation == "nsubj" and not sentence.is_situating(clause):
        return False
    between = (above for above in word.ancestors() if above is clause or clause in above.ancestors())
    return not any(governor_cue(above, sentence.wording, Modality.ASSERTED) for above in between)
