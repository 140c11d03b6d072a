"""Answers to questions with "be": what a copula, an apposition, a title or a measure says of something."""

from collections.abc import Iterator
from itertools import chain

from ontoloom.extractors.frames.arguments import subject_of
from ontoloom.extractors.frames.grammar import NOMINAL, Word
from ontoloom.extractors.questions import answers
from ontoloom.extractors.questions.answers import Found
from ontoloom.extractors.questions.conditions import Condition
from ontoloom.extractors.questions.parsing import Reading
from ontoloom.extractors.questions.phrases import OBJECT, SUBJECT, TIME
from ontoloom.extractors.questions.reach import clause_words, speakers, subtree
from ontoloom.extractors.questions.sentences import Sentence, Slot
from ontoloom.extractors.questions.words import Kind

_APPOSITION, _ATTACHED, _CHANGED = 0.95, 0.9, 0.85


def from_states(reading: Reading, given: Condition, focus: Condition | None, sentence: Sentence) -> Iterator[Found]:
    """`given` is the question's one phrase: its subject, or the "in Agra" of "What is in Agra?"."""
    for word in sentence.words:
        if (word.pos in NOMINAL or word.pos == "ADJ") and given.heads(word, sentence):
            is_presupposed = reading.kind in (Kind.WHO, Kind.WHAT, Kind.WHERE) and answers.is_lasting(word, sentence)
            if sentence.is_asserted(word) or (is_presupposed and not word.is_clause):
                yield from _State(word, given, sentence).answers(reading, focus)


class _State:
    def __init__(self, word: Word, given: Condition, sentence: Sentence) -> None:
        self._word, self._given, self._sentence = word, given, sentence
        self._clause = next((one for one in (word, *word.ancestors()) if one.is_clause), word)
        relatives = [one for one in word.having("relcl", "acl") if subject_of(one, sentence.wording) is word]
        own = [word.head] if word.relation in ("nsubj", "nsubjpass") else []
        self._predicates = list(filter(sentence.is_asserted, own + relatives))
        is_office = not given.is_name and self._is_office(word)
        self._is_title = is_office and word.relation == "compound" and sentence.is_name(word.head)

    def answers(self, reading: Reading, focus: Condition | None) -> Iterator[Found]:
        sentence, word, kind = self._sentence, self._word, reading.kind
        if word.relation in ("compound", "flat", "amod") and not self._is_title:
            return
        around = [*clause_words(self._clause, sentence), *speakers(word, sentence)]
        if kind is Kind.WHO and not self._given.is_name:  # "the chairman of Acme" is no chairman who speaks of Acme
            around = sentence.words[word.head.start : word.i] if self._is_title else []
        if kind is Kind.WHAT and focus and focus.names_an_amount:
            kind, focus = Kind.AMOUNT, None
        if kind is Kind.AMOUNT:
            found = self._amounts(focus)
        elif kind in (Kind.WHO, Kind.WHAT):
            found = self._identities(kind, focus)
        else:
            found = self._circumstances(kind, reading.wanted)
        if fit := self._given.covered(word, around, sentence):
            yield from (one._replace(score=one.score * fit) for one in found)

    def _is_office(self, word: Word) -> bool:
        return not self._sentence.is_name(word) or word.text in self._sentence.cues.offices

    def _identities(self, kind: Kind, focus: Condition | None) -> Iterator[Found]:
        given = self._given
        if given.function != SUBJECT:
            options = self._holders() if self._sentence.preposition(self._word) == given.function else iter(())
        elif given.is_generic or (given.is_class and kind is Kind.WHAT and not focus):
            # Only a copula defines a kind: not "a tsunami, the third this year", nor what is said of large ones.
            options = self._predicatives() if given.is_all_of(self._word, self._sentence) else iter(())
            options = (found for found in options if not (given.is_generic and found.source.is_name(found.head)))
        else:
            # An office is told by a name. Other appositions to it are mostly misparsed lists.
            needs_name = kind is Kind.WHO and not given.is_name
            beside = (found for found in self._appositions() if found.source.is_name(found.head) or not needs_name)
            options = chain(self._predicatives(), self._holders() if not self._word.marks else (), beside)
        if kind is Kind.WHAT and given.function == SUBJECT and not (focus or given.is_name or given.is_generic):
            yield from self._amounts(None)
        for found in options:
            head, source = found.head, found.source
            if head.pos in NOMINAL and not source.is_time(head) and not source.is_amount(head):
                suits = kind is Kind.WHAT or answers.is_agent(head, source)
                if answers.is_of_kind(head, focus, source) if focus else suits:
                    yield found

    def _predicatives(self) -> Iterator[Found]:
        for predicate in self._predicates:
            if predicate.child("cop") and not predicate.child("case"):
                yield answers.whole_phrase(predicate, self._sentence, _clause_parts(predicate))

    def _holders(self) -> Iterator[Found]:
        """The subject of a clause that has the word after its copula."""
        sentence, clause, word = self._sentence, self._clause, self._word
        follows_copula = word.relation == "obl" and word.head.lemma in sentence.wording.copulas
        holder = subject_of(clause, sentence.wording)
        if holder and (clause is word or follows_copula) and sentence.is_asserted(clause):
            yield from answers.phrase_at(holder, sentence, [clause], 1.0)

    def _appositions(self) -> Iterator[Found]:
        sentence, word = self._sentence, self._word
        others = word.having("appos")
        if self._is_office(word):  # in "the head of Acme, Jo Smith" parsers hang Jo on Acme
            owners = (one for one in subtree(word) if one.relation == "nmod" and sentence.is_name(one))
            names = (name for one in owners for name in one.having("appos") if sentence.is_name(name))
            others += [name for name in names if sentence.entity_type(name) not in ("GPE", "ORG")]
        for other in others:
            yield from answers.phrase_at(other, sentence, [], _APPOSITION)
        if word.relation == "appos":
            yield from answers.phrase_at(word.head, sentence, [word], _APPOSITION)
        if self._is_title:
            name = next(above for above in word.ancestors() if above.relation != "compound")
            yield Found(sentence, name, word.i + 1, name.i + 1, _APPOSITION)
        elif self._given.is_name:
            before = reversed(sentence.words[word.start : word.i])
            if title := next((one for one in before if one.relation == "compound" and self._is_office(one)), None):
                yield Found(sentence, title, word.start + len(word.marks), title.i + 1, _ATTACHED)

    def _amounts(self, focus: Condition | None) -> Iterator[Found]:
        sentence, word = self._sentence, self._word
        if not sentence.is_asserted(word):
            return
        if focus and word.child("cop"):  # "160 people were missing"
            counted = [one for one in word.having("nsubj") if one.pos == "NUM" or focus.heads(one, sentence)]
            options = [(one, 1.0) for one in counted]
        else:
            options = [(one, weight) for one, weight in self._measures() if not focus or focus.heads(one, sentence)]
        for one, weight in options:
            yield from answers.amounts_at(one, sentence, weight)

    def _measures(self) -> Iterator[tuple[Word, float]]:
        sentence, word, asking = self._sentence, self._word, self._sentence.asking
        yield word, 1.0
        for child in word.having("appos", "amod", "nmod"):
            if child.relation == "appos" or not asking.worth.isdisjoint((child.text, *child.marks)):
                yield child, _ATTACHED
        yield from ((predicate, 1.0) for predicate in self._predicates if predicate.child("cop"))
        for verb in self._predicates + [word.head] * (word.relation == "obj"):  # "cut its rate to 5%"
            is_measure = verb.lemma in asking.measuring_verbs
            for function, other, is_guess in sentence.slots(verb):
                is_level = function in asking.level_marks or (is_measure and function == OBJECT)
                if is_level and other is not word and (not is_guess or other.head is word):
                    yield other, 1.0 if is_measure else _CHANGED

    def _circumstances(self, kind: Kind, wanted: str) -> Iterator[Found]:
        sentence, word = self._sentence, self._word
        own = (Slot(sentence.preposition(child) or TIME, child, True) for child in word.having("nmod", "obl"))
        slots = [(slot, list[Word]()) for slot in own]
        for predicate in self._predicates:
            if predicate.child("cop"):
                slots.append((Slot(sentence.preposition(predicate) or TIME, predicate), _clause_parts(predicate)))
            elif sentence.is_situating(predicate):
                slots += [(slot, []) for slot in sentence.slots(predicate) if slot.function not in (SUBJECT, OBJECT)]
        for slot, apart in slots:
            if slot.function not in sentence.wording.time_marks or sentence.is_time(slot.word):
                yield from answers.circumstance(kind, wanted, slot, sentence, apart, is_stated=not slot.is_guess)
        for phrase in (word, *word.having("appos")) if kind is Kind.WHERE else ():
            for modifier in sentence.words[phrase.start : phrase.i]:
                if not sentence.asking.based.isdisjoint(sentence.pieces[modifier.i][1:]):
                    yield Found(sentence, modifier, modifier.start, modifier.i + 1, _ATTACHED)


def _clause_parts(predicate: Word) -> list[Word]:
    """What hangs on a predicate only because it stands for its clause."""
    copula = predicate.child("cop")
    clauses = [child for child in predicate.having("advcl", "conj", "parataxis") if child.is_clause]
    return [child for child in predicate.children if copula and child.i <= copula.i] + clauses
