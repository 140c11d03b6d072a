"""A question as a verb, the phrases around it, and the place that it asks about.

Parsers learn from statements and often miss the verb of a question. So every word that could be the verb gives a
reading, the tagger's choice first; a wrong reading matches nothing.
"""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from ontoloom.extractors.languages import language
from ontoloom.extractors.questions.forms import verbs_of
from ontoloom.extractors.questions.phrases import OBJECT, SPEAKER, SUBJECT, Chunks, Phrase, Phraser, Token
from ontoloom.extractors.questions.words import ASKABLE, Kind, question_words

COPULA = "be"
LONGEST_QUESTION = 300

_HANDLED = "Ask who, whom, what, which, when, where, how much, how many or how long."


class Unanswerable(Exception):
    """The question is of a kind that is not handled. The message says why."""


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
    text = " ".join(re.sub(r"[^\w.,'/%$€£¥&-]", " ", text).split()).rstrip(". ")
    if not (askable := [code for code in codes if code in ASKABLE]):
        names = " or ".join(language(code).name for code in ASKABLE)
        raise Unanswerable(f"Questions can only be asked in {names}, of documents in the same language.")
    for code in askable:
        first = re.findall(r"\w+", text.lower())[:2]
        if any(opener.split()[0] in first for opener in question_words(code).openers):
            return Question(code, _Parser(code).readings(text))
    names = " or ".join(language(code).name for code in askable)
    raise Unanswerable(f"This does not open with a question word in {names}. {_HANDLED}")


class _Parser(Phraser):
    def readings(self, text: str) -> list[Reading]:
        tokens, words = self.tokens(text), self.words
        lead = words.preposition(tokens[0].text)
        tokens = tokens[bool(lead) :]
        openings = [(size, " ".join(token.text for token in tokens[:size])) for size in (2, 1)]
        size, opener = next((pair for pair in openings if pair[1] in words.openers), (0, ""))
        if (kind := words.openers.get(opener, Kind.OTHER)) is Kind.OTHER:
            raise Unanswerable(f"Questions of this kind are not answered. {_HANDLED}")
        self._refuse_what_is_not_fact(tokens[size:])
        tokens = tokens[size:]
        if len(tokens) > 2 and tokens[0].lemma in words.sorts and self.preposition(tokens[1]):  # "what kind of"
            tokens = tokens[2:]
        takes_focus = kind in (Kind.WHAT, Kind.AMOUNT)
        found = list(self._clauses(Reading(kind, "", lead, None, ()), tokens, takes_focus))
        if not found:
            raise Unanswerable('The question needs a verb and something to ask about, as in "Who bought Globex?".')
        return list(dict.fromkeys(found))

    def _refuse_what_is_not_fact(self, tokens: Sequence[Token]) -> None:
        cues = self.wording
        for token in (token for token in tokens if not token.is_name):
            if token.text in cues.denials or token.text in cues.nothings:
                raise Unanswerable("Questions about what did not happen are not answered.")
            is_verb = token.pos in ("VERB", "AUX")
            is_modal = is_verb and (token.text in cues.auxiliaries or token.text.endswith(tuple(cues.endings)))
            if is_modal or (token.pos == "SCONJ" and token.text in cues.marks and not self.preposition(token)):
                raise Unanswerable("Only what the documents assert is answered: not what will, may or must happen.")
            if token.text in cues.disjunctions:
                raise Unanswerable("Questions that offer a choice are not answered.")

    def _clauses(self, asked: Reading, tokens: list[Token], takes_focus: bool) -> Iterator[Reading]:
        for at, token in enumerate(tokens):
            focused = replace(asked, focus=self.phrase("", tokens[:at]))
            if focused.focus and not takes_focus:
                if self.words.inverts_subject:
                    return
                if self.is_auxiliary(token):  # "Quando Acme ha comprato Globex?"
                    yield from self._after_auxiliary(asked, token, tokens[:at] + tokens[at + 1 :])
                    return
                yield from self._around(asked, tokens[:at], token, tokens[at + 1 :], is_passive=False)
                continue
            if self.is_auxiliary(token, at):
                yield from self._after_auxiliary(focused, token, tokens[at + 1 :])
                return
            if not self.words.inverts_subject or self._may_be_subject(asked):
                yield from self._around(focused, [], token, tokens[at + 1 :], is_passive=False)

    def _after_auxiliary(self, asked: Reading, auxiliary: Token, tokens: list[Token]) -> Iterator[Reading]:
        words = self.words
        for at in sorted(range(len(tokens)), key=lambda at: tokens[at].pos != "VERB"):
            helpers = [auxiliary, *(token for token in tokens[:at] if self.is_auxiliary(token, 1))]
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
            end = len(tokens) - bool(tokens and self.preposition(tokens[-1]))
            function = (self.preposition(tokens[0]) if tokens else "") or SUBJECT
            if phrase := self.phrase(function, tokens[:end]):
                yield replace(asked, verb=COPULA, phrases=(phrase,))

    def _around(
        self, asked: Reading, before: list[Token], verb: Token, after: list[Token], is_passive: bool
    ) -> Iterator[Reading]:
        follows_determiner = before and (before[-1].pos == "DET" or before[-1].text in self.words.definite)
        if verb.is_name or self.preposition(verb) or follows_determiner:
            return
        lemmas = verbs_of(verb.text, verb.lemma, self.words.code) or (verb.lemma,) * (verb.pos == "VERB")
        subject = self.phrase(OBJECT if is_passive else SUBJECT, before)
        if subject is None and self._is_pronoun(before):
            return
        for lemma in lemmas:
            reading = replace(asked, verb=lemma, phrases=(subject,) if subject else ())
            yield from self._completed(reading, after, is_passive)
            if after and (after[0].pos in ("ADP", "ADV", "PART")) and self.words.inverts_subject:
                phrasal = f"{lemma} {after[0].text}"
                if verbs_of(phrasal, "", self.words.code) or not self.preposition(after[0]):
                    yield from self._completed(replace(reading, verb=phrasal), after[1:], is_passive)
            if subject and lemma in self.wording.reporting_verbs:
                yield from self._reported(asked, subject, after)

    def _reported(self, asked: Reading, speaker: Phrase, tokens: list[Token]) -> Iterator[Reading]:
        """As in "What did Acme say it bought?"."""
        for at, token in enumerate(tokens):
            if token.pos == "VERB":
                before = [one for one in tokens[:at] if one.pos != "AUX"]
                is_passive = at > 0 and tokens[at - 1].text in self.words.be_forms
                if self._is_pronoun(before) and not self.phrase("", before):
                    yield from self._around(asked, list(speaker.tokens), token, tokens[at + 1 :], is_passive)
                    continue
                for reading in self._around(asked, before, token, tokens[at + 1 :], is_passive):
                    yield replace(reading, phrases=(*reading.phrases, speaker._replace(function=SPEAKER)))

    def _completed(self, reading: Reading, tokens: list[Token], is_passive: bool) -> Iterator[Reading]:
        """With the phrases after the verb, and with the function that is left for the answer."""
        if len(tokens) > 1 and self.preposition(tokens[0]) and tokens[1].pos == "VERB":
            reading, tokens, is_passive = replace(reading, inner_verb=tokens[1].lemma), tokens[2:], False
        for chunks in self.chunkings(tokens):
            yield from self._with_phrases(reading, chunks, is_passive)

    def _with_phrases(self, reading: Reading, chunks: Chunks, is_passive: bool) -> Iterator[Reading]:
        words, has_subject = self.words, bool(reading.phrases) or any(mark == SUBJECT for mark, _ in chunks)
        wanted, phrases = reading.wanted, list(reading.phrases)
        for mark, chunk in chunks:
            function = SUBJECT if is_passive and mark in self.wording.agent_marks else mark or OBJECT
            if phrase := self.phrase(function, chunk):
                phrases.append(phrase)
            elif self._is_pronoun(chunk):
                return
            elif mark and not chunk:  # "Who did John buy the car from?"
                wanted = function
        if is_passive and wanted in self.wording.agent_marks and reading.kind is not Kind.AMOUNT:
            wanted = SUBJECT
        if not has_subject and not words.inverts_subject:
            yield from self._with_late_subject(replace(reading, wanted=wanted), phrases, is_passive)
        if is_central := not wanted and self._may_be_subject(reading):
            has_object = any(phrase.function == OBJECT for phrase in phrases)
            if not has_subject:
                wanted = OBJECT if is_passive and not reading.inner_verb else SUBJECT
            elif not (has_object and reading.focus) and (reading.kind is not Kind.AMOUNT or reading.focus):
                wanted = OBJECT
            if wanted == OBJECT and has_object and reading.kind is Kind.WHO:  # "Who was awarded the contract?"
                wanted = words.recipient_mark
            elif wanted == OBJECT and has_object and has_subject and not is_passive:  # "What did Acme give Globex?"
                phrases = _moved(phrases, OBJECT, words.recipient_mark)
        if has_subject or is_central or wanted == SUBJECT or not words.inverts_subject:
            yield replace(reading, wanted=wanted, phrases=tuple(phrases))

    def _with_late_subject(self, reading: Reading, phrases: list[Phrase], is_passive: bool) -> Iterator[Reading]:
        """In "Che cosa ha comprato Giovanni?" the buyer follows the verb. After "chi" the object does."""
        if is_passive or (reading.kind is Kind.WHO and not reading.wanted):
            return
        if (turned := _moved(phrases, OBJECT, SUBJECT)) != phrases:
            is_object = reading.kind is Kind.WHAT or (reading.kind is Kind.AMOUNT and reading.focus)
            yield replace(reading, wanted=reading.wanted or (OBJECT if is_object else ""), phrases=tuple(turned))

    def _is_pronoun(self, tokens: list[Token]) -> bool:
        return any(token.pos == "PRON" and token.text not in self.wording.reflexives for token in tokens)

    @staticmethod
    def _may_be_subject(asked: Reading) -> bool:
        return not asked.wanted and asked.kind in (Kind.WHO, Kind.WHAT, Kind.AMOUNT)


def _moved(phrases: list[Phrase], old: str, new: str) -> list[Phrase]:
    return [phrase._replace(function=new) if phrase.function == old else phrase for phrase in phrases]
