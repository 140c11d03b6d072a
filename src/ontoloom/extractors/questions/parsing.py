"""A question as a verb, the phrases around it, and the place that it asks about.

Parsers learn from statements and often miss the verb of a question. So every word that could be the verb gives a
reading, the tagger's choice first; a wrong reading matches nothing.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ontoloom.extractors import parsing
from ontoloom.extractors.frames.wording import wording
from ontoloom.extractors.languages import language
from ontoloom.extractors.questions.forms import pieces, verbs_of
from ontoloom.extractors.questions.words import ASKABLE, Kind, question_words

SUBJECT, OBJECT, SPEAKER, TIME, COPULA = "subject", "object", "speaker", "time", "be"
LONGEST_QUESTION = 300

_HANDLED = "Ask who, whom, what, which, when, where, how much, how many or how long."


class Unanswerable(Exception):
    """The question is of a kind that is not handled. The message says why."""


class Token(NamedTuple):
    text: str
    lemma: str
    pos: str
    is_name: bool


class Phrase(NamedTuple):
    function: str
    """SUBJECT or OBJECT as in the active voice, SPEAKER, TIME or a preposition."""
    tokens: tuple[Token, ...]
    head: Token


@dataclass(frozen=True)
class Reading:
    kind: Kind
    verb: str
    """Its lemma, with its particle; or COPULA."""
    wanted: str
    """The function of the answer; empty for a time, a place or an amount with no preposition."""
    focus: Phrase | None
    """The "company" of "which company", or the "shares" of "how many shares"."""
    phrases: tuple[Phrase, ...]
    inner_verb: str = ""
    """The "sell" of "agreed to sell"."""


class Question(NamedTuple):
    code: str
    readings: list[Reading]


def read_question(text: str, codes: Collection[str]) -> Question:
    """`codes` are the languages that it may be in."""
    if len(text) > LONGEST_QUESTION:
        raise Unanswerable(f"A question may have {LONGEST_QUESTION} characters at most.")
    text = unicodedata.normalize("NFC", text).replace("’", "'")
    text = " ".join(re.sub(r"[^\w.,'/%$€£&-]", " ", text).split()).rstrip(". ")
    if not (askable := [code for code in codes if code in ASKABLE]):
        names = " or ".join(language(code).name for code in ASKABLE)
        raise Unanswerable(f"Questions can only be asked in {names}, of documents in the same language.")
    for code in askable:
        first = {re.sub(r"'s$", "", word) for word in re.findall(r"\w+'?s?", text.lower())[:2]}
        if any(opener.split()[0] in first for opener in question_words(code).openers):
            return Question(code, _Parser(text, code).readings())
    names = " or ".join(language(code).name for code in askable)
    raise Unanswerable(f"This does not open with a question word in {names}. {_HANDLED}")


class _Parser:
    def __init__(self, text: str, code: str) -> None:
        self._words, self._wording, self._language = question_words(code), wording(code), language(code)
        text = re.sub(r"(?i)\b(cos|dov)'(?=\w)", r"\1' ", text.lower() if text.isupper() else text)
        [(doc, _)] = parsing.parse([text[0].upper() + text[1:] + "?"], code, tags_only=True)
        self._tokens = [
            Token(token.lower_, token.lemma_.lower(), token.pos_, token.i > 0 and token.text[0].isupper())
            for token in doc[:-1]
            if token.text != ","
        ]

    def readings(self) -> list[Reading]:
        tokens, words = self._tokens, self._words
        lead = words.preposition(tokens[0].text)
        tokens = tokens[bool(lead) :]
        openings = [(size, " ".join(token.text for token in tokens[:size])) for size in (2, 1)]
        size, opener = next((pair for pair in openings if pair[1] in words.openers), (0, ""))
        if (kind := words.openers.get(opener, Kind.OTHER)) is Kind.OTHER:
            raise Unanswerable(f"Questions of this kind are not answered. {_HANDLED}")
        self._refuse_what_is_not_fact(tokens)
        takes_focus = kind in (Kind.WHAT, Kind.AMOUNT)
        found = list(self._clauses(Reading(kind, "", lead, None, ()), tokens[size:], takes_focus))
        if not found:
            raise Unanswerable('The question needs a verb and something to ask about, as in "Who bought Globex?".')
        return list(dict.fromkeys(found))

    def _refuse_what_is_not_fact(self, tokens: Sequence[Token]) -> None:
        cues = self._wording
        for token in (token for token in tokens if not token.is_name):
            if token.text in cues.denials or token.text in cues.nothings:
                raise Unanswerable("Questions about what did not happen are not answered.")
            is_verb = token.pos in ("VERB", "AUX")
            is_modal = is_verb and (token.text in cues.auxiliaries or token.text.endswith(tuple(cues.endings)))
            if is_modal or (token.pos == "SCONJ" and token.text in cues.marks and not self._preposition(token)):
                raise Unanswerable("Only what the documents assert is answered: not what will, may or must happen.")
            if token.text in cues.disjunctions:
                raise Unanswerable("Questions that offer a choice are not answered.")

    def _clauses(self, asked: Reading, tokens: list[Token], takes_focus: bool) -> Iterator[Reading]:
        for at, token in enumerate(tokens if takes_focus else tokens[:2]):
            focused = replace(asked, focus=self._phrase("", tokens[:at]))
            if focused.focus and not takes_focus:
                return
            if self._is_auxiliary(token, at):
                yield from self._after_auxiliary(focused, token, tokens[at + 1 :])
                return
            if not self._words.inverts_subject or self._may_be_subject(asked):
                yield from self._around(focused, [], token, tokens[at + 1 :], is_passive=False)

    def _after_auxiliary(self, asked: Reading, auxiliary: Token, tokens: list[Token]) -> Iterator[Reading]:
        words = self._words
        for at in sorted(range(len(tokens)), key=lambda at: tokens[at].pos != "VERB"):
            helpers = [auxiliary, *(token for token in tokens[:at] if self._is_auxiliary(token, 1))]
            before = [token for token in tokens[:at] if token not in helpers]
            verb, is_do = tokens[at], auxiliary.text in words.do_forms
            is_be = helpers[-1].text in words.be_forms
            if (is_do or verb.pos == "VERB" or verb.text != verb.lemma) and (is_do or verb.text[-1] != "s"):
                is_passive = is_be and not verb.text.endswith("ing")
                yield from self._around(asked, before, verb, tokens[at + 1 :], is_passive)
                if is_passive and not words.inverts_subject:  # "sono saliti" is a perfect
                    yield from self._around(asked, before, verb, tokens[at + 1 :], is_passive=False)
        if auxiliary.text in words.have_forms:
            yield from self._around(asked, [], auxiliary._replace(pos="VERB"), tokens, is_passive=False)
        elif auxiliary.text in words.be_forms:
            tokens = [token for token in tokens if token.lemma not in words.situating_verbs or token.pos != "VERB"]
            end = len(tokens) - bool(tokens and self._preposition(tokens[-1]))
            if subject := self._phrase(SUBJECT, tokens[:end]):
                yield replace(asked, verb=COPULA, phrases=(subject,))

    def _around(
        self, asked: Reading, before: list[Token], verb: Token, after: list[Token], is_passive: bool
    ) -> Iterator[Reading]:
        if verb.is_name or self._preposition(verb) or (before and before[-1].pos == "DET"):
            return
        lemmas = verbs_of(verb.text, verb.lemma, self._words.code) or (verb.lemma,) * (verb.pos == "VERB")
        subject = self._phrase(OBJECT if is_passive else SUBJECT, before)
        if subject is None and any(
            token.pos == "PRON" and token.text not in self._wording.reflexives for token in before
        ):
            return
        for lemma in lemmas:
            reading = replace(asked, verb=lemma, phrases=(subject,) if subject else ())
            yield from self._completed(reading, after, is_passive)
            if after and (after[0].pos in ("ADP", "ADV", "PART")) and self._words.inverts_subject:
                phrasal = f"{lemma} {after[0].text}"
                if verbs_of(phrasal, "", self._words.code) or not self._preposition(after[0]):
                    yield from self._completed(replace(reading, verb=phrasal), after[1:], is_passive)
            if subject and lemma in self._wording.reporting_verbs:
                yield from self._reported(asked, subject, after)

    def _reported(self, asked: Reading, speaker: Phrase, tokens: list[Token]) -> Iterator[Reading]:
        """As in "What did Acme say it bought?"."""
        for at, token in enumerate(tokens):
            if token.pos == "VERB":
                before = [one for one in tokens[:at] if one.pos != "AUX"]
                is_passive = at > 0 and tokens[at - 1].text in self._words.be_forms
                if any(one.pos == "PRON" for one in before) and not self._phrase("", before):
                    yield from self._around(asked, list(speaker.tokens), token, tokens[at + 1 :], is_passive)
                    continue
                for reading in self._around(asked, before, token, tokens[at + 1 :], is_passive):
                    yield replace(reading, phrases=(*reading.phrases, speaker._replace(function=SPEAKER)))

    def _completed(self, reading: Reading, tokens: list[Token], is_passive: bool) -> Iterator[Reading]:
        """With the phrases after the verb, and with the function that is left for the answer."""
        words, has_subject = self._words, bool(reading.phrases)
        if len(tokens) > 1 and self._preposition(tokens[0]) and tokens[1].pos == "VERB":
            reading, tokens, is_passive = replace(reading, inner_verb=tokens[1].lemma), tokens[2:], False
        wanted, phrases = reading.wanted, list(reading.phrases)
        for mark, chunk in self._chunks(tokens):
            function = SUBJECT if is_passive and mark in self._wording.agent_marks else mark or OBJECT
            if phrase := self._phrase(function, chunk):
                phrases.append(phrase)
            elif mark and not chunk:  # "Who did John buy it from?"
                wanted = function
        if is_passive and wanted in self._wording.agent_marks and reading.kind is not Kind.AMOUNT:
            wanted = SUBJECT
        if not has_subject and not words.inverts_subject:
            yield from self._with_late_subject(replace(reading, wanted=wanted), phrases, is_passive)
        if not wanted and self._may_be_subject(reading):
            if not has_subject:
                wanted = OBJECT if is_passive else SUBJECT
            elif all(phrase.function != OBJECT for phrase in phrases) or not reading.focus:
                wanted = OBJECT if reading.kind is not Kind.AMOUNT or reading.focus else ""
        if has_subject or wanted in (SUBJECT, OBJECT) or not words.inverts_subject:
            yield replace(reading, wanted=wanted, phrases=tuple(phrases))

    def _with_late_subject(self, reading: Reading, phrases: list[Phrase], is_passive: bool) -> Iterator[Reading]:
        """In "Che cosa ha comprato Giovanni?" the buyer follows the verb. After "chi" the object does."""
        if is_passive or (reading.kind is Kind.WHO and not reading.wanted):
            return
        for at, phrase in enumerate(phrases):
            if phrase.function == OBJECT:
                is_object = reading.kind is Kind.WHAT or (reading.kind is Kind.AMOUNT and reading.focus)
                turned = (*phrases[:at], phrase._replace(function=SUBJECT), *phrases[at + 1 :])
                yield replace(reading, wanted=reading.wanted or (OBJECT if is_object else ""), phrases=turned)

    def _chunks(self, tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
        """The object, and each prepositional phrase with its preposition."""
        mark, chunk = "", list[Token]()
        for at, token in enumerate(tokens):
            preposition, last = self._preposition(token), at == len(tokens) - 1
            is_genitive = preposition in self._language.genitives and chunk and not last
            is_time = self._is_bare_time(tokens, at) and mark != TIME and (chunk or not mark)
            if (preposition and not is_genitive) or is_time:
                yield mark, chunk
                mark, chunk = (TIME, [token]) if is_time else (preposition, [])
            else:
                chunk.append(token)
        yield mark, chunk

    def _is_bare_time(self, tokens: list[Token], at: int) -> bool:
        """Whether "yesterday" or "last year" starts here, and ends the question."""
        rest, times = tokens[at:], self._wording.times
        is_relative = len(rest) == 2 and rest[0].text in self._words.relative_times and rest[1].lemma in times
        is_alone = (
            len(rest) == 1 and rest[0].text in times and (at == 0 or tokens[at - 1].pos not in ("DET", "ADJ", "NUM"))
        )
        return is_relative or is_alone

    def _phrase(self, function: str, tokens: Sequence[Token]) -> Phrase | None:
        kept: list[Token] = []
        head = None
        for at, token in enumerate(tokens):
            is_relative = token.text in self._words.relative_times and at + 1 < len(tokens)
            is_relative = is_relative and tokens[at + 1].lemma in self._wording.times
            if self._preposition(token):
                head = head or (kept[-1] if kept else None)
                kept += [token._replace(pos="ADP")] * bool(kept)
            elif pieces(token.text) and (token.text not in self._words.fillers or is_relative):
                kept.append(token._replace(pos="X") if token.pos == "ADP" else token)
        if not kept:
            return None
        if not self._language.head_last:
            head = next((token for token in kept if token.pos in ("NOUN", "PROPN")), kept[0])
        return Phrase(function, tuple(kept), head or kept[-1])

    def _preposition(self, token: Token) -> str:
        return self._words.preposition(token.text)

    def _is_auxiliary(self, token: Token, at: int) -> bool:
        words = self._words
        is_possessive = token.text in self._language.possessives and at > 0
        return not is_possessive and token.text in words.do_forms | words.have_forms | words.be_forms

    @staticmethod
    def _may_be_subject(asked: Reading) -> bool:
        return not asked.wanted and asked.kind in (Kind.WHO, Kind.WHAT, Kind.AMOUNT)
