"""The words of a question, cut into phrases at its prepositions."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ontoloom.extractors import parsing
from ontoloom.extractors.frames.wording import wording
from ontoloom.extractors.languages import language
from ontoloom.extractors.questions.forms import pieces
from ontoloom.extractors.questions.words import question_words

SUBJECT, OBJECT, SPEAKER, TIME = "subject", "object", "speaker", "time"

_NOUNS = ("NOUN", "PROPN")


class Token(NamedTuple):
    text: str
    lemma: str
    pos: str
    is_name: bool


Chunks = list[tuple[str, list[Token]]]
"""Stretches of words, each after its preposition. That of an object is empty."""


class Phrase(NamedTuple):
    function: str
    """SUBJECT or OBJECT as in the active voice, SPEAKER, TIME or a preposition."""
    tokens: tuple[Token, ...]
    head: Token
    is_generic: bool = False
    """It names a kind, as "a tsunami" does."""


class Phraser:
    def __init__(self, code: str) -> None:
        self.words, self.wording, self.language = question_words(code), wording(code), language(code)

    def tokens(self, text: str) -> list[Token]:
        def unglued(elided: re.Match[str]) -> str:  # "dov'è"
            return f"{elided[1]} " if elided[1].lower() in self.words.openers else elided[0]

        text = re.sub(r"(\w+)'(?!s\b)", unglued, text.lower() if text.isupper() else text)
        [(doc, _)] = parsing.parse([f"{text[0].upper()}{text[1:]} ?"], self.words.code, tags_only=True)
        return [
            Token(token.lower_, token.lemma_.lower(), token.pos_, token.i > 0 and token.text[0].isupper())
            for token in doc[:-1]
            if token.text != ","
        ]

    def preposition(self, token: Token) -> str:
        return self.words.preposition(token.text)

    def is_auxiliary(self, token: Token, at: int = 1) -> bool:
        """Only straight after the question word is "'s" a verb."""
        words, is_possessive = self.words, token.text in self.language.possessives and at > 0
        return not (is_possessive or token.is_name) and token.text in words.do_forms | words.have_forms | words.be_forms

    def chunkings(self, tokens: list[Token]) -> Iterator[Chunks]:
        """The ways to cut up what follows the verb."""
        chunks = list(self._chunks(tokens))
        for split in (chunks, *self._with_two_nouns(chunks)):
            yield from (split, self._joined(split))

    def phrase(self, function: str, tokens: Sequence[Token]) -> Phrase | None:
        """None if the words set no condition."""
        kept: list[Token] = []
        head = None
        for at, token in enumerate(tokens):
            if kept and (self.preposition(token) or (tokens[at - 1].pos in _NOUNS and self._follows_head(tokens[at:]))):
                head = head or kept[-1]
            is_adverb = token.text in self.words.relative_times and at == len(tokens) - 1  # "did it last rise"
            is_empty = token.text in self.words.fillers | self.wording.relative_pronouns or self.is_auxiliary(token)
            if self.preposition(token):
                kept += [token._replace(pos="ADP")] * bool(kept)
            elif pieces(token.text) and not is_empty and not is_adverb:
                kept.append(token._replace(pos="X") if token.pos == "ADP" else token)
        if not kept:
            return None
        if not self.language.head_last:
            head = next((token for token in kept if token.pos in _NOUNS), kept[0])
        elif not head and len(kept) > 1 and kept[-1].pos in ("ADJ", "ADV") and kept[-2].pos == "NOUN":
            head = kept[-2]  # "shares outstanding"
        pointers = self.words.definite | self.language.possessives
        is_particular = any(token.is_name or token.text in pointers for token in tokens)
        return Phrase(function, tuple(kept), head or kept[-1], not is_particular)

    def _follows_head(self, rest: Sequence[Token]) -> bool:
        """Whether these words only add to the noun before them: "that sold it", "led by Acme", "a share"."""
        first = rest[0]
        is_participle = first.pos == "VERB" and len(rest) > 1 and rest[1].pos not in ("NOUN", "ADJ")
        return (
            is_participle or first.pos == "DET" or first.text in self.wording.relative_pronouns or self._is_time(rest)
        )

    def _is_time(self, rest: Sequence[Token]) -> bool:
        """Whether the words are just "yesterday" or "last year"."""
        is_relative = len(rest) == 2 and rest[0].text in self.words.relative_times
        return (is_relative or len(rest) == 1) and rest[-1].text in self.wording.times

    def _chunks(self, tokens: list[Token]) -> Iterator[tuple[str, list[Token]]]:
        mark, chunk = "", list[Token]()
        for at, token in enumerate(tokens):
            preposition = self.preposition(token)
            is_genitive = preposition in self.language.genitives and chunk and at + 1 < len(tokens)
            is_modified = bool(chunk) and chunk[-1].pos in ("DET", "ADJ", "NUM")  # "the third quarter"
            is_time = self._is_time(tokens[at:]) and not is_modified and mark != TIME and (chunk or not mark)
            if (preposition and not is_genitive) or is_time:
                yield mark, chunk
                mark, chunk = (TIME, [token]) if is_time else (preposition, [])
            else:
                chunk.append(token)
        yield mark, chunk

    def _with_two_nouns(self, chunks: Chunks) -> Iterator[Chunks]:
        """One is a recipient ("gave the firm a loan") or, where that follows its verb, the subject."""
        for place, (mark, chunk) in enumerate(chunks):
            for at in range(1, len(chunk)):
                opens_phrase = chunk[at].pos == "DET" or (chunk[at].is_name and not chunk[at - 1].is_name)
                if not opens_phrase or chunk[at - 1].pos not in _NOUNS:
                    continue
                before, one, other, after = chunks[:place], chunk[:at], chunk[at:], chunks[place + 1 :]
                if not self.words.inverts_subject:
                    yield [*before, (mark, one), (SUBJECT, other), *after]
                    yield from [[(SUBJECT, one), ("", other), *after]] * (not mark)
                elif not mark and chunk[at].pos == "DET":
                    yield [(self.words.recipient_mark, one), ("", other), *after]

    def _joined(self, chunks: Chunks) -> Chunks:
        """With each phrase that may describe the noun before it joined to that: "the plant in Leeds"."""
        joined, is_in_clause = chunks[:1], False
        for mark, chunk in chunks[1:]:
            last = joined[-1][1]
            is_in_clause |= any(token.pos == "VERB" for token in (*last[1:], *chunk[:1]))  # "the offer to sell it"
            is_dated = any(token.text in self.wording.times or token.text[0].isdigit() for token in chunk)
            if (
                last
                and chunk
                and mark not in ("", SUBJECT)
                and (is_in_clause or not (is_dated or mark in self.words.directions))
            ):
                link = [Token(mark, mark, "ADP", False)] * (mark != TIME)
                joined[-1] = joined[-1][0], [*last, *link, *chunk]
            else:
                joined.append((mark, chunk))
        return joined
