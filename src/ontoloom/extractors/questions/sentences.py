"""A sentence that may hold an answer: its parse, joined to what is already known of its events."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from ontoloom.extractors import parsing
from ontoloom.extractors.analyser import Depth, corpus_of
from ontoloom.extractors.frames.arguments import Function, arguments_of, subject_of
from ontoloom.extractors.frames.grammar import NOMINAL, Word, read_sentence
from ontoloom.extractors.frames.modality import Scope
from ontoloom.extractors.frames.phrases import is_time, members
from ontoloom.extractors.frames.wording import wording
from ontoloom.extractors.languages import language
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.questions.forms import pieces
from ontoloom.extractors.questions.phrases import OBJECT, SUBJECT, TIME
from ontoloom.extractors.questions.verbs import role_of
from ontoloom.extractors.questions.words import question_words
from ontoloom.extractors.syntax import Syntax
from ontoloom.extractors.values import Amount, Date, Values

CLAUSE, BARE = "clause", "bare"
PERIODS = frozenset({"second", "minute", "hour", "day", "week", "month", "year", "decade", "century"})

# Angle brackets, escaped or not, derail the parser. A symbol in them goes too: "Acme <ACM> said".
_BRACKETS = re.compile(r"(?<=\w )(?:<|&lt;)[A-Z.\d]{1,8}(?:>|&gt;)|[<>]|&[lg]t;")
_HEADLINE = re.compile(r"^(?:[^\sa-z]+ +){4,}(?=\S*[a-z])")  # in capitals, and run into the first sentence
_FUNCTIONS = {
    Function.SUBJECT: SUBJECT,
    Function.OBJECT: OBJECT,
    Function.COMPOUND: OBJECT,
    Function.COMPLEMENT: CLAUSE,
}


class KnownFiller(NamedTuple):
    role: str
    """The frame's role, or a PropBank-style one."""
    label: str
    names: tuple[str, ...]
    """For a named entity, all its spellings."""
    kinds: tuple[str, ...]
    """The labels of its classes, and of those above them."""
    key: tuple[str, str]
    """The caller's names for the role and for the filler."""


class KnownEvent(NamedTuple):
    word: str
    frame: str
    is_asserted: bool
    fillers: list[KnownFiller]
    key: str


class Slot(NamedTuple):
    function: str
    """SUBJECT, OBJECT, TIME, CLAUSE, a preposition, or BARE."""
    word: Word
    is_guess: bool = False


class Quantity(NamedTuple):
    top: Word
    """The word by which it hangs in the sentence."""
    start: int
    end: int
    amount: Amount


class Sentence:
    def __init__(
        self, text: str, code: str, events: Sequence[KnownEvent], earlier: Callable[[], Iterator["Sentence"]]
    ) -> None:
        """`earlier` yields the document's sentences before this one, the nearest first."""
        self.text, self.code, self.earlier = text, code, earlier
        self.wording, self.asking, self.cues = wording(code), question_words(code), cues(code)
        for noise in (_BRACKETS, _HEADLINE):
            text = noise.sub(lambda found: " " * len(found[0]), text)
        [(self._doc, self._starts)] = parsing.parse([text if text.strip() else self.text], code)
        self.words = read_sentence(self._doc[:], self.wording)
        self.scope = Scope(self.words, self.wording)
        self.pieces = [pieces(word.text) for word in self.words]
        self.events: dict[Word, KnownEvent] = {}
        self.links: dict[tuple[Word, Word], KnownFiller] = {}
        """By the event's word and the filler's head."""
        for event in events:
            self._place(event)
        self.known = {word: filler for (_, word), filler in self.links.items()}

    def offsets(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[start], self._starts[end - 1] + len(self._doc[end - 1])

    def is_name(self, word: Word) -> bool:
        is_capital = self._doc[word.i].text[0].isupper() and word.i > 0 and word.pos in ("NOUN", "X")
        return (word.pos == "PROPN" and not self._doc[word.i].is_lower and not self.is_time(word)) or is_capital

    def entity_type(self, word: Word) -> str:
        return self._doc[word.i].ent_type_

    def is_time(self, word: Word) -> bool:
        if word.lemma in self.asking.time_parts:
            return any(map(self.is_time, word.having("nmod")))
        return word.i in self.dates or (is_time(word, self.wording) and not self.is_amount(word))

    def is_amount(self, word: Word) -> bool:
        return any(one.start <= word.i < one.end and one.amount.unit not in PERIODS for one in self.quantities)

    def is_asserted(self, word: Word) -> bool:
        """Both the graph and this parse must say so."""
        event = self.events.get(word)
        modality = self.scope.of_event(word) if word.pos == "VERB" else self.scope.of_word(word)
        return not modality and (event is None or event.is_asserted)

    def is_situating(self, verb: Word) -> bool:
        """Whether the verb only says where or when its subject is: "lies", "took place"."""
        verbs = self.asking.situating_verbs | self.wording.copulas
        return verb.lemma in verbs or f"{verb.lemma} {verb.next_text()}" in verbs

    def preposition(self, word: Word) -> str:
        while word.relation == "conj" and not word.marks and word.pos in NOMINAL:
            word = word.head
        return next((self.asking.preposition(mark) or mark for mark in word.marks), "")

    def slots(self, predicate: Word) -> list[Slot]:
        found = []
        for word, function, is_guess in arguments_of(predicate, self.wording):
            name = _FUNCTIONS.get(function) or self.preposition(word) or (TIME if self.is_time(word) else BARE)
            if function == Function.RECIPIENT:
                name = self.preposition(word) or self.asking.recipient_mark
            elif name == OBJECT and word.i > predicate.i and not word.marks and self.is_time(word):
                name = TIME
            found.append(Slot(name, word, is_guess))
        if predicate.relation == "advcl" and predicate.child("auxpass") and not subject_of(predicate, self.wording):
            subject = subject_of(predicate.head, self.wording)  # "it closed after being damaged"
            found += [Slot(OBJECT, subject, True)] if subject else []
        if predicate.relation == "conj" and not predicate.child("nsubj", "nsubjpass"):  # "In 2020 it bought and sold"
            fronted = [child for child in predicate.head.having("obl") if child.i < predicate.head.i]
            found += [Slot(self.preposition(word) or TIME, word, True) for word in fronted]
        return found

    def referent(self, word: Word) -> "tuple[Sentence, Word] | None":
        """Whom a pronoun or "the company" stands for, where the text leaves no doubt."""
        if not self.points_back(word):
            return None
        verb = word.head if word.relation != "poss" else next((one for one in word.ancestors() if one.is_clause), word)
        for clause in (verb, *verb.ancestors()):
            speaker = subject_of(clause, self.wording) if clause.lemma in self.wording.reporting_verbs else None
            if speaker is word:
                return self._last_speaker(word)
            if speaker and speaker.i < word.i and word.pos == "PRON" and word.relation != "obj":
                return self.referent(speaker) or ((self, speaker) if self._agrees(word, speaker) else None)
        if word.pos == "NOUN" and word.relation == "nsubj":
            return self._sole_actor(word)
        own = subject_of(verb, self.wording) if word.relation == "poss" else None
        if own and own.i < word.i and self._agrees(word, own):  # "Acme raised its dividend"
            return self.referent(own) or (self, own)
        return None

    def points_back(self, word: Word) -> bool:
        if word.pos == "PRON":
            return word.inflection.personal and word.text not in ("i", "we", "our", "you")
        is_plain = not any(self.is_name(one) for one in self.words[word.start : word.end])
        is_definite = any(child.text in self.cues.definite_articles for child in word.children)
        return is_plain and is_definite and (word.text in self.cues.companies or word.text in self.asking.collectives)

    @cached_property
    def speaker(self) -> Word | None:
        verbs = (word for word in self.words if word.head is word and word.lemma in self.wording.reporting_verbs)
        return next(filter(None, (subject_of(verb, self.wording) for verb in verbs)), None)

    @property
    def dates(self) -> set[int]:
        return self._values[0]

    @property
    def quantities(self) -> list[Quantity]:
        return self._values[1]

    @cached_property
    def _values(self) -> tuple[set[int], list[Quantity]]:
        dates, quantities, after = set[int](), [], 0
        numbers = [word for word in self.words if word.pos == "NUM" or word.text[0].isdigit()]
        values = Values(Syntax(corpus_of([self._doc], depth=Depth.PARSE))) if numbers else None
        for word in numbers:
            if values and word.i >= after:
                # "75 to 80 tonnes" is one amount, and "from 75 to 80 tonnes" two.
                is_joined = word.head.i > word.i and word.relation in ("advmod", "nummod", "compound")
                is_change = self.asking.preposition(word.next_text(-1)) in self.asking.comparisons
                reach = 5 if word.next_text(-1) in self.cues.between or (is_joined and not is_change) else 1
                last = min(len(self.words), word.i + reach)
                is_year = is_time(word, self.wording) and len(word.text) == 4
                value, _, start, end = values.of(word.i, word.i, last, is_time=is_year) or (None, None, word.i, last)
                if isinstance(value, Date):
                    dates.update(range(start, end))
                elif value or (word.pos == "NUM" and self.entity_type(word) not in ("ORG", "DATE") and not is_year):
                    inside = self.words[start:end]
                    top = next(one for one in reversed(inside) if one.head not in inside or one.head is one)
                    quantities.append(Quantity(top, start, after := end, value or Amount()))
        return dates, quantities

    def _last_speaker(self, word: Word) -> "tuple[Sentence, Word] | None":
        for sentence in self.earlier():
            if (speaker := sentence.speaker) and not sentence.points_back(speaker):
                is_body = sentence.is_name(speaker) or speaker.lemma in self.asking.collectives
                is_person = (
                    word.pos != "PRON"
                    and sentence.entity_type(speaker) == "PERSON"
                    and speaker.text not in language(self.code).company_suffixes
                )
                return (sentence, speaker) if is_body and not is_person and sentence._agrees(word, speaker) else None
        return None

    def _sole_actor(self, word: Word) -> "tuple[Sentence, Word] | None":
        """The subject of the sentence before, if it is the only name there."""
        for sentence in islice(self.earlier(), 1):
            names = [
                one for one in sentence.words if sentence.is_name(one) and one.relation not in ("compound", "flat")
            ]
            is_alone = len(names) == 1 and names[0].relation == "nsubj" and word.text in self.cues.companies
            if is_alone and sentence.entity_type(names[0]) not in ("PERSON", "GPE"):
                return sentence, names[0]
        return None

    def _agrees(self, pointer: Word, antecedent: Word) -> bool:
        if pointer.text in self.cues.personal_pronouns or pointer.lemma in self.cues.personal_pronouns:
            return self.entity_type(antecedent) not in ("ORG", "GPE") and not antecedent.inflection.plural
        if self.is_name(antecedent):
            return not pointer.inflection.plural
        is_person = antecedent.lemma in self.cues.offices
        return pointer.inflection.plural == antecedent.inflection.plural and not is_person

    def _place(self, event: KnownEvent) -> None:
        """Find the words of an event and of its fillers."""
        options = [word for word in self.words if word.text == event.word.lower() and word not in self.events]
        linked = [(self._linked(word, event), word) for word in options]
        if linked:
            links, predicate = max(linked, key=lambda pair: len(pair[0]))
            self.events[predicate] = event
            self.links |= {(predicate, word): filler for word, filler in links.items()}

    def _linked(self, predicate: Word, event: KnownEvent) -> dict[Word, KnownFiller]:
        links: dict[Word, KnownFiller] = {}
        heads = [(slot, one) for slot in self.slots(predicate) for one in members(slot.word, self.wording)]
        for filler in event.fillers:
            spelt = {piece for name in (filler.label, *filler.names) for piece in pieces(name)}
            fits = [word for _, word in heads if word not in links and self._is_spelt(word, spelt, bool(filler.names))]
            if not fits:  # the graph has resolved a pronoun or a description
                is_subject = filler.role == "ARG0" or (
                    event.frame and filler.role == role_of(event.frame, SUBJECT, "en")
                )
                pointers = (pair for pair in heads if self.points_back(pair[1]))
                fits = [word for slot, word in pointers if (slot.function == SUBJECT) == bool(is_subject)]
            if len(fits) == 1:
                links[fits[0]] = filler
        return links

    def _is_spelt(self, head: Word, spelt: set[str], is_name: bool) -> bool:
        own = [head, *(child for child in head.having("compound", "flat", "nummod") if is_name == self.is_name(child))]
        return bool(spelt.intersection(self.pieces[head.i])) and all(
            spelt.issuperset(self.pieces[word.i]) for word in own if abs(word.i - head.i) < 2 and not is_name
        )
