"""Noun phrases and lists of them, read outwards from a cue. Word order is enough, so no parse is needed."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ontoloom.extractors.analysis import Bools, Flag, Ints, Pos
from ontoloom.extractors.arrays import walkable
from ontoloom.extractors.languages.patterns import patterns
from ontoloom.extractors.terms import Terminology
from ontoloom.extractors.terms.words import LINKER

_QUOTES = frozenset("\"'“”‘„«»")
_RARE_ZIPF = 2.5
_LONGEST_ASIDE = 8
_LONGEST_NUMBERING = 4


@dataclass(frozen=True, slots=True)
class Phrase:
    start: int
    end: int
    head: int
    candidate: int


class Phrases:
    """Positions are those of the corpus's words. Only whole phrases count: not "wind" in "wind turbine"."""

    def __init__(self, terminology: Terminology) -> None:
        self.corpus, candidates = terminology.corpus, terminology.candidates
        self._candidates = candidates
        self.patterns = patterns(self.corpus.language.code)
        self._words, self._mentions = candidates.words, candidates.mentions
        self._lower = [form.lower().replace("’", "'") for form in self.corpus.strings]
        self._form = walkable(self.corpus.form)
        left, right = candidates.mention_extends
        linkers = np.cumsum(np.append(0, self._words.kind == LINKER))
        whole, mentions = ~left & ~right, self._mentions
        plain = whole & (linkers[mentions.end] == linkers[mentions.start])
        self._from = {True: self._longest(mentions.start, whole), False: self._longest(mentions.start, plain)}
        self._to = {True: self._longest(mentions.end, whole), False: self._longest(mentions.end, plain)}

    def cues(self) -> Iterator[tuple[str, int, int]]:
        """(kind, start, end) of the longest cue at each place."""
        by_first = defaultdict(list)
        for kind, cues in self.patterns.cues.items():
            for cue in cues:
                by_first[cue[0]].append((cue, kind))
        opens = np.array([word in by_first for word in self._lower], bool)
        reached, longest = 0, max(len(cue) for cues in by_first.values() for cue, _ in cues)
        for start in np.flatnonzero(opens[self.corpus.form]).tolist():
            words = tuple([self._lower[form] for form in self._form[start : start + longest]])
            matches = [(len(cue), kind) for cue, kind in by_first[words[0]] if words[: len(cue)] == cue]
            if matches and start >= reached:
                length, kind = max(matches)
                reached = start + length
                yield kind, start, reached

    def word(self, at: int) -> str:
        return self._lower[self._form[at]] if 0 <= at < len(self._form) else ""

    def is_plural(self, phrase: Phrase) -> bool:
        is_inflected = self._words.base[phrase.head] != self._words.spelling[phrase.head]
        return bool(is_inflected or self.corpus.flags[phrase.head] & Flag.PLURAL)

    def ends_sentence(self, at: int) -> bool:
        return at >= len(self.corpus) or bool(self.corpus.starts_sentence[at])

    def after(self, at: int, *, linked: bool = True) -> Phrase | None:
        """The phrase that starts here, past any article, numeral or "several". `linked` takes in "of ..." too."""
        while at < len(self.corpus):
            if phrase := self._phrase(self._from[linked][at]):
                return phrase
            if not self._is_determiner(at) or self.ends_sentence(at + 1):
                break
            at += 1
        return None

    def before(self, at: int, *, linked: bool = True) -> Phrase | None:
        """The phrase that ends here, or before a bracketed aside or a closing quotation mark."""
        if self.word(at - 1) == ")":
            at = next((start for start in range(at - 2, at - _LONGEST_ASIDE, -1) if self.word(start) == "("), at)
        at -= self.word(at - 1) in _QUOTES
        return None if self.ends_sentence(at) else self._phrase(self._to[linked][at])

    def opening(self, phrase: Phrase) -> int:
        """Where the phrase starts, with its determiners."""
        at = phrase.start
        while not self.corpus.starts_sentence[at] and self._is_determiner(at - 1):
            at -= 1
        return at

    def subject(self, at: int) -> Phrase | None:
        """The phrase that ends here, if nothing but an article or a clause's number is before it in the sentence."""
        if phrase := self.before(at):
            first = int(self.corpus.sentence_bounds[self.corpus.sentence[phrase.start]])
            lead = range(first, phrase.start)
            if len(lead) <= _LONGEST_NUMBERING + 1 and all(map(self._may_precede_subject, lead)):
                return phrase
        return None

    def list_after(self, at: int) -> list[Phrase]:
        """Items parted by commas, up to the one after the conjunction. Without a conjunction only the first is sure."""
        items: list[Phrase] = []
        is_last = False
        at += self.word(at) == ":"
        while (phrase := self.after(at)) or self._is_mistagged_item(at):
            if phrase is None:
                is_last, at = self.word(at + 1) != ",", at + 2
                continue
            items.append(phrase)
            if is_last:
                starts_clause = self.corpus.pos[min(phrase.end, len(self.corpus) - 1)] in (Pos.VERB, Pos.AUX)
                return items[:-1] if starts_clause and self.word(at - 2) == "," and len(items) == 2 else items
            at = self.past_aside(phrase.end)
            has_comma = self.word(at) == ","
            is_last = self.word(at + has_comma) in self.patterns.conjunctions
            if not (has_comma or is_last) or self.ends_sentence(at + has_comma + is_last):
                break
            at += has_comma + is_last
        return items if is_last or self.word(at) == ")" else items[:1]

    def list_before(self, at: int) -> list[Phrase]:
        items: list[Phrase] = []
        at -= self.word(at - 1) == ","
        while phrase := self.before(at, linked=False):
            items.append(phrase)
            at = self.opening(phrase) - 1
            if self.word(at) != ",":
                break
        return items

    def without_verb(self, phrase: Phrase) -> Phrase:
        """If the sentence seems to have no verb, the tagger took it for a noun: "... and zinc conduct heat"."""
        first, after = self.corpus.sentence_bounds[self.corpus.sentence[phrase.head] :][:2]
        if not np.isin(self.corpus.pos[first:after], (Pos.VERB, Pos.AUX)).any():
            for end in range(phrase.start + 1, phrase.end):
                if self._words.lexicon.senses(self.word(end), "v"):
                    span = (phrase.start, end, end - 1)
                    candidate = int(self._candidates.find(*np.array([span]).T)[0])
                    return Phrase(*span, candidate) if candidate >= 0 else phrase
        return phrase

    def genus(self, at: int) -> Phrase | None:
        """The phrase that says what kind of thing is being defined: "pump" in "a type of pump that"."""
        noun = at
        while not self.ends_sentence(noun + 1) and (self._is_determiner(noun) or self.corpus.pos[noun] == Pos.ADJ):
            noun += 1
        genitives = self.corpus.language.genitives
        if noun > at and self.word(noun) in genitives:  # "one of the", "any of several"
            return self.after(noun + 1, linked=False)
        if (
            self.word(noun + 1) in genitives
            and self._words.vocabulary[self._words.base[noun]] in self.patterns.kind_nouns
        ):
            return self.after(noun + 2, linked=False)
        return self.after(at, linked=False)

    def past_aside(self, at: int) -> int:
        if self.word(at) == "(":
            return next((end + 1 for end in range(at, at + _LONGEST_ASIDE) if self.word(end) == ")"), at)
        return at + (self.word(at) in _QUOTES)

    def _is_mistagged_item(self, at: int) -> bool:
        """A word that no dictionary has, between the separators of a list, was taken for an adjective or a verb."""
        is_parted = self.word(at + 1) == "," or self.word(at + 1) in self.patterns.conjunctions
        return is_parted and not self.ends_sentence(at + 2) and self._words.zipf(self.word(at)) < _RARE_ZIPF

    def _is_determiner(self, at: int) -> bool:
        word, language = self.word(at), self.corpus.language
        is_empty = self._lower[self.corpus.lemma[at]] in language.empty_modifiers
        return word in self.patterns.articles or word in _QUOTES or is_empty or self.corpus.pos[at] == Pos.NUM

    def _may_precede_subject(self, at: int) -> bool:
        word = self.word(at)
        return word in self.patterns.articles or sum(map(str.isalpha, word)) < 2

    def _longest(self, position: Ints, chosen: Bools) -> Ints:
        """For each position, the longest of the chosen mentions that is there, or -1."""
        mentions = np.flatnonzero(chosen)
        mentions = mentions[np.argsort(self._mentions.start[mentions] - self._mentions.end[mentions], kind="stable")]
        places, first = np.unique(position[mentions], return_index=True)
        longest = np.full(len(self.corpus) + 1, -1)
        longest[places] = mentions[first]
        return longest

    def _phrase(self, mention: int) -> Phrase | None:
        columns = (self._mentions.start, self._mentions.end, self._mentions.head, self._mentions.candidate)
        return Phrase(*(int(column[mention]) for column in columns)) if mention >= 0 else None
