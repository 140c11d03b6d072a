"""Answers from an event: a predicate like the question's verb, with each of the question's phrases in its place."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontoloom.extractors.frames.grammar import NOMINAL, Word
from ontoloom.extractors.frames.phrases import members
from ontoloom.extractors.questions import answers
from ontoloom.extractors.questions.answers import Found
from ontoloom.extractors.questions.conditions import Condition
from ontoloom.extractors.questions.parsing import Reading
from ontoloom.extractors.questions.phrases import OBJECT, SPEAKER, SUBJECT
from ontoloom.extractors.questions.predicates import Predicate, predicates
from ontoloom.extractors.questions.reach import is_own_phrase, speakers, subtree
from ontoloom.extractors.questions.sentences import BARE, CLAUSE, Sentence, Slot
from ontoloom.extractors.questions.words import Kind

_GUESS, _LOOSE = 0.92, 0.85


class _Fit(NamedTuple):
    score: float
    word: Word | None = None
    slot: Slot | None = None


def from_events(
    reading: Reading, conditions: Sequence[Condition], focus: Condition | None, sentence: Sentence
) -> Iterator[Found]:
    has_circumstance = any(one.function not in (SUBJECT, OBJECT, SPEAKER) for one in conditions)
    for predicate in predicates(reading.verb, reading.inner_verb, sentence):
        fits = [max(_fits(one, predicate), key=lambda fit: fit.score, default=_Fit(0)) for one in conditions]
        if not (score := math.prod((fit.score for fit in fits), start=predicate.like.score)):
            continue
        links = {word: filler for (verb, word), filler in sentence.links.items() if verb is predicate.word}
        given = tuple(links[fit.word] for fit in fits if fit.word in links)
        free = [slot for slot in predicate.slots if all(slot != fit.slot for fit in fits)]
        for found in _wanted(reading, focus, predicate, free):
            head = found.head
            is_gapped = head.relation == "conj" and any(is_own_phrase(child, found.source) for child in head.children)
            if not (is_gapped and has_circumstance):  # "bought Globex in 2019 and Initech in 2020"
                yield found._replace(
                    score=found.score * score, predicate=predicate.word, filler=links.get(head), given=given
                )


def _fits(condition: Condition, predicate: Predicate) -> Iterator[_Fit]:
    """Each way in which the event meets the condition."""
    sentence, function = predicate.sentence, condition.function
    if function == SPEAKER:
        yield _Fit(not condition.unmet(speakers(predicate.word, sentence), sentence))
        return
    placed = predicate.in_place(function)
    for slot in placed:
        for word in members(slot.word, sentence.wording):
            yield _Fit(condition.fit(word, predicate.around + predicate.far * condition.has_verb, sentence), word, slot)
    if function == OBJECT and condition.has_verb:
        for slot in predicate.slots:
            if slot.function == CLAUSE and not condition.unmet(subtree(slot.word), sentence):
                yield _Fit(_LOOSE, slot.word, slot)
    elif function in sentence.asking.topic_marks:
        yield _Fit(_LOOSE * (not condition.unmet(predicate.far, sentence)))
    elif function not in (SUBJECT, OBJECT) and not predicate.scene_role(function):
        is_strict = any(need.is_strict for need in condition.needs) and not condition.has_verb
        for word in (reach := predicate.near if is_strict else predicate.far):
            if condition.heads(word, sentence) and _stands_as(word, function, placed, predicate):
                yield _Fit(_LOOSE * condition.covered(word, reach, sentence))


def _stands_as(word: Word, function: str, placed: list[Slot], predicate: Predicate) -> bool:
    """Whether a word elsewhere in the clause can be the question's phrase with this preposition."""
    sentence, asking = predicate.sentence, predicate.sentence.asking
    if sentence.is_time(word):
        has_other = any(sentence.is_time(slot.word) and word not in subtree(slot.word) for slot in placed)
        if has_other or (predicate.is_compared(word) and function not in asking.comparisons):
            return False
    while word.relation in ("compound", "nummod", "appos", "flat", "poss", "amod"):
        word = word.head
    own = sentence.preposition(word)
    if own in asking.directions:
        is_weak = own in asking.loose_directions - asking.comparisons
        return own == function or (is_weak and function not in asking.directions)
    is_central = word.relation in ("nsubj", "nsubjpass", "agent", "obj")
    return function not in asking.directions or (function in asking.loose_directions and not is_central)


def _wanted(reading: Reading, focus: Condition | None, predicate: Predicate, free: list[Slot]) -> Iterator[Found]:
    sentence, kind, wanted = predicate.sentence, reading.kind, reading.wanted
    placed = [slot for slot in predicate.in_place(wanted) if slot in free]
    if focus and (not wanted or (wanted == OBJECT and kind is Kind.AMOUNT)):  # "provided them with help"
        placed += [slot for slot in free if slot.function not in (SUBJECT, wanted, *sentence.asking.directions)]
    if focus and focus.names_an_amount and not any(focus.heads(slot.word, sentence) for slot in placed):
        kind, focus, wanted = Kind.AMOUNT, None, wanted * (wanted != OBJECT)
    if kind is Kind.AMOUNT:
        counted = [word for slot in placed for word in members(slot.word, sentence.wording)]
        options = [(word, focus.fit(word, predicate.near, sentence)) for word in counted] if focus else []
        for word, weight in options if focus else _places_of_amounts(wanted, predicate, free):
            if weight and word.pos in NOMINAL:
                is_own = not predicate.is_compared(word) or sentence.preposition(word) == wanted
                yield from answers.amounts_at(word, sentence, weight) if is_own else ()
    elif kind in (Kind.WHO, Kind.WHAT):
        has_object = any(slot.function == OBJECT for slot in predicate.slots)
        if kind is Kind.WHAT and wanted == OBJECT and not focus and not has_object:
            placed += [slot for slot in free if slot.function == CLAUSE]
        for slot in placed:
            yield from _participants(kind, focus, slot, predicate)
    else:
        for slot in free:
            is_central = slot.function in (SUBJECT, CLAUSE) or (slot.function == OBJECT and kind is not Kind.DURATION)
            if not is_central and (slot.function == wanted or not predicate.is_compared(slot.word)):
                yield from answers.circumstance(kind, wanted, slot, sentence, predicate.apart(slot))


def _participants(kind: Kind, focus: Condition | None, slot: Slot, predicate: Predicate) -> Iterator[Found]:
    for found in answers.phrase_at(slot.word, predicate.sentence, predicate.apart(slot), _GUESS**slot.is_guess):
        head, source = found.head, found.source
        if focus:
            around = predicate.around if source is predicate.sentence else source.words
            fit = answers.is_of_kind(head, focus, source) * focus.covered(head, around, source)
        else:
            fit = answers.is_agent(head, source) if kind is Kind.WHO else not source.is_time(head)
        if fit:
            yield found._replace(score=found.score * fit)


def _places_of_amounts(wanted: str, predicate: Predicate, free: list[Slot]) -> list[tuple[Word, float]]:
    """Where a bare "how much" may find its answer, and how well each place suits."""
    asking = predicate.sentence.asking
    if wanted == SUBJECT or (wanted in ("", OBJECT) and predicate.scene_role(OBJECT) == "Money"):
        return [(slot.word, 1.0) for slot in predicate.in_place(wanted or OBJECT) if slot in free]
    if wanted in ("", OBJECT):
        weights = dict.fromkeys(asking.price_marks | asking.difference_marks, _GUESS) | {OBJECT: 1.0, BARE: 1.0}
        weights |= dict.fromkeys(asking.level_marks, 1.0) if predicate.word.lemma in asking.measuring_verbs else {}
    else:
        kin = asking.difference_marks | {BARE, OBJECT} if wanted in asking.difference_marks else asking.price_marks
        weights = dict.fromkeys(kin if wanted in kin else (), _LOOSE) | {wanted: 1.0}
    return [(slot.word, weights.get(slot.function, 0.0)) for slot in free]
