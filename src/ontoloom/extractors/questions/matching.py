"""One reading of a question, ready to be held against sentences."""

from collections.abc import Iterator
from dataclasses import replace

from ontoloom.extractors.frames.wording import wording
from ontoloom.extractors.questions.answers import Found, repeats
from ontoloom.extractors.questions.conditions import Condition, Variants, Wording
from ontoloom.extractors.questions.events import from_events
from ontoloom.extractors.questions.parsing import COPULA, Reading
from ontoloom.extractors.questions.phrases import OBJECT, SUBJECT, Phrase
from ontoloom.extractors.questions.sentences import Sentence
from ontoloom.extractors.questions.states import from_states
from ontoloom.extractors.questions.verbs import kindred, verbs_behind
from ontoloom.extractors.questions.words import Kind, question_words


class Matcher:
    def __init__(self, reading: Reading, code: str, variants: Variants) -> None:
        self._reading, times = reading, wording(code).times
        self._conditions = [Condition(phrase, code, variants, times) for phrase in reading.phrases]
        self._focus = reading.focus and Condition(reading.focus, code, variants, times)
        self.verbs = frozenset() if reading.verb == COPULA else kindred(reading.inner_verb or reading.verb, code)

    @property
    def wanted(self) -> list[frozenset[Wording]]:
        """For each word that an answer's document must hold, its wordings."""
        needs = [need for one in self._conditions for need in one.needs if need.is_strict or not need.is_head]
        needs += [need for need in self._focus.needs if not need.is_head] if self._focus else []
        return [need.wordings for need in needs]

    @property
    def welcome(self) -> list[frozenset[Wording]]:
        """The same for the words that a class may stand in for."""
        conditions = [*self._conditions, *([self._focus] if self._focus else [])]
        return [need.wordings for one in conditions for need in one.needs if need.is_head and not need.is_strict]

    def answers(self, sentence: Sentence) -> Iterator[Found]:
        if self._reading.verb == COPULA:
            found = from_states(self._reading, self._conditions[0], self._focus, sentence)
        else:
            found = from_events(self._reading, self._conditions, self._focus, sentence)
        return (one for one in found if not repeats(one, self._conditions))


def rephrased(reading: Reading, code: str) -> Iterator[Reading]:
    """The reading, and what a noun in it stands for: "Who is the owner of X?" is "Who owns X?"."""
    yield reading
    words = question_words(code)
    if reading.verb in words.situating_verbs and reading.kind in (Kind.WHEN, Kind.WHERE) and len(reading.phrases) == 1:
        yield (reading := replace(reading, verb=COPULA, phrases=(reading.phrases[0]._replace(function=SUBJECT),)))
    if reading.verb != COPULA or reading.focus:
        return
    tokens, head = reading.phrases[0].tokens, reading.phrases[0].head
    if tokens[0] is not head or len(tokens) < 3 or tokens[1].pos != "ADP":
        return
    rest = tokens[2:]
    end = next((at for at, token in enumerate(rest) if token.pos == "ADP"), len(rest))
    inner = Phrase(OBJECT, rest, rest[end - 1] if words.inverts_subject else rest[0])
    if reading.kind is Kind.WHAT and head.lemma in words.amount_nouns:  # "the size of the loan"
        yield replace(reading, kind=Kind.AMOUNT, phrases=(inner._replace(function=SUBJECT),))
    elif reading.kind is not Kind.WHAT:
        is_who = reading.kind is Kind.WHO
        for verb in sorted(verbs_behind(head.lemma, code, of_person=is_who)):
            yield replace(reading, verb=verb, wanted=SUBJECT if is_who else reading.wanted, phrases=(inner,))
