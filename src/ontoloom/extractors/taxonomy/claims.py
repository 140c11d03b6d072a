"""What the text says outright about its terms, found by lexical patterns (Hearst 1992; Berland and Charniak 1999).

A claim is only a reading of the words. Whether to believe it is decided by those who use it.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

import numpy as np

from ontoloom.extractors.analysis import Flag, Pos
from ontoloom.extractors.taxonomy.phrases import Phrase, Phrases
from ontoloom.extractors.taxonomy.shortening import shortenings
from ontoloom.extractors.terms import Term, Terminology

Kind = Literal["example", "definition", "glossary", "has part", "part of", "alias"]

_FEWEST_WORDS_OF_DIFFERENTIA = 3


@dataclass(frozen=True, slots=True)
class Claim:
    kind: Kind
    subject: Term
    value: Term
    """The subject's kind, part, whole or other name."""
    sentence: int
    is_plain: bool
    """The wording allows no other reading."""
    is_generic: bool = True
    """It is said of the subject's whole kind."""


def find_claims(terminology: Terminology) -> list[Claim]:
    return list(_Reader(terminology).claims()) if len(terminology.candidates) else []


class _Reader:
    def __init__(self, terminology: Terminology) -> None:
        self._terminology, self._candidates, self._corpus = terminology, terminology.candidates, terminology.corpus
        self._phrases = Phrases(terminology)
        self._patterns = self._phrases.patterns
        self._cues = list(self._phrases.cues())
        self._cue_ends = {start: end for _, start, end in self._cues}
        self._accepted = {term.candidate for term in terminology.concepts}

    def claims(self) -> Iterator[Claim]:
        yield from self._glossary()
        phrases = self._phrases
        for cue, start, end in self._cues:
            if phrases.ends_sentence(end):
                continue
            if cue in ("examples", "hints"):
                yield from self._examples(start, end, is_plain=cue == "examples")
            elif cue == "others":
                yield from self._others(start, end)
            elif cue == "alias":
                name = phrases.before(start - (phrases.word(start - 1) in (",", "(")))
                yield from self._claim("alias", name, phrases.after(end), is_plain=True)
            elif (subject := phrases.subject(start)) and not self._is_question(start):
                yield from self._predicates(cue, subject, end)

    def _glossary(self) -> Iterator[Claim]:
        for term, entry in self._terminology.glossary.items():
            genus = self._phrases.genus(self._phrases.past_aside(int(self._corpus.sentence_bounds[entry.sentence])))
            if genus and genus.candidate == term.candidate:  # "A nacelle is a housing that ..."
                genus = self._phrases.genus(self._cue_ends.get(genus.end, genus.end))
            if genus and (kind := self._class_of(genus)) not in (-1, term.candidate):
                yield Claim("glossary", term, self._terminology.term(kind), entry.sentence, is_plain=True)

    def _examples(self, start: int, end: int, *, is_plain: bool) -> Iterator[Claim]:
        phrases = self._phrases
        kind = phrases.before(start - (phrases.word(start - 1) in (",", "(")), linked=False)
        if kind is None or not (is_plain or phrases.is_plural(kind)):
            return
        is_plain &= phrases.is_plural(kind) or phrases.word(kind.start - 1) not in self._patterns.articles
        # In "the cost of fuels such as coal" and "parts of the rotor such as blades" either noun may be meant.
        opening = phrases.opening(kind)
        is_governed = phrases.word(opening - 1) in self._patterns.prepositions
        outer = phrases.before(opening - 1, linked=False) if is_governed else None
        has_rival = outer is not None and (phrases.is_plural(outer) or not phrases.is_plural(kind))
        items = phrases.list_after(end)
        for item in self._unshared([*items[:-1], *map(phrases.without_verb, items[-1:])]):
            yield from self._claim("example", item, kind, is_plain=is_plain and not has_rival)
            if outer:
                yield from self._claim("example", item, outer, is_plain=False)

    def _others(self, start: int, end: int) -> Iterator[Claim]:
        kind = self._phrases.genus(end)
        for item in self._phrases.list_before(start):
            is_governed = self._phrases.word(self._phrases.opening(item) - 1) in self._corpus.language.genitives
            is_alike = kind is not None and self._phrases.is_plural(kind) >= self._phrases.is_plural(item)
            yield from self._claim("example", item, kind, is_plain=is_alike and not is_governed)

    def _unshared(self, items: list[Phrase]) -> list[Phrase]:
        """Without those that only modify the last one's head, as "wind" does in "wind and solar power"."""
        if len(items) < 2 or not self._corpus.language.head_last or items[-1].end - items[-1].start == 1:
            return items
        mentions, modifies = self._candidates.mentions, self._candidates.mention_extends[1]
        return [
            item
            for item in items
            if item is items[-1] or self._phrases.is_plural(item) or modifies[mentions.of(item.candidate)].mean() < 0.5
        ]

    def _predicates(self, cue: str, subject: Phrase, end: int) -> Iterator[Claim]:
        phrases = self._phrases
        article = phrases.word(subject.start - 1)
        has_article = article in self._patterns.articles and not self._corpus.starts_sentence[subject.start]
        is_generic = not has_article or article in self._patterns.generic_articles
        if cue in ("parts", "has"):
            for part in phrases.list_after(end):
                yield from self._claim("has part", subject, part, is_plain=cue == "parts", is_generic=is_generic)
        elif cue == "whole":
            yield from self._claim("part of", subject, phrases.after(end), is_plain=True, is_generic=is_generic)
        elif genus := phrases.genus(end):
            is_noun_phrase = phrases.word(end) in self._patterns.articles or phrases.is_plural(genus)
            if cue == "defines" or (is_noun_phrase and self._corpus.pos[end] != Pos.NUM):
                is_plain = self._has_differentia(genus) or self._closes_plainly(genus, end)
                yield from self._claim("definition", subject, genus, is_plain=is_plain, is_generic=is_generic)

    def _has_differentia(self, genus: Phrase) -> bool:
        """Whether the sentence goes on to tell the subject from others of its kind: "that ...", "used for ..."."""
        corpus = self._corpus
        at = genus.end + (self._phrases.word(genus.end) == ",")
        if corpus.sentence_bounds[corpus.sentence[genus.head] + 1] - at < _FEWEST_WORDS_OF_DIFFERENTIA:
            return False
        follows = self._phrases.word(at)
        is_participle = bool(corpus.flags[at] & Flag.PARTICIPLE)
        return is_participle or follows in self._patterns.relatives or follows in self._patterns.prepositions

    def _closes_plainly(self, genus: Phrase, after_cue: int) -> bool:
        is_indefinite = self._phrases.word(after_cue) in self._corpus.language.indefinite_articles
        return is_indefinite and self._phrases.ends_sentence(genus.end + 1)

    def _is_question(self, at: int) -> bool:
        return self._phrases.word(self._corpus.sentence_bounds[self._corpus.sentence[at] + 1] - 1) == "?"

    def _claim(
        self, kind: Kind, subject: Phrase | None, value: Phrase | None, *, is_plain: bool, is_generic: bool = True
    ) -> Iterator[Claim]:
        if subject is None or value is None:
            return
        one = subject.candidate
        other = value.candidate if kind == "alias" else self._class_of(value)
        if other not in (one, -1) and all(
            c in self._accepted or self._candidates.is_well_formed[c] for c in (one, other)
        ):
            terms = self._terminology.term(one), self._terminology.term(other)
            yield Claim(kind, *terms, int(self._corpus.sentence[subject.head]), is_plain, is_generic)

    def _class_of(self, phrase: Phrase) -> int:
        """The phrase less the modifiers that make no class: "metal" of "cheap metals", but "heavy metal" whole."""
        words, candidates = self._candidates.words, self._candidates
        spelt = [words.vocabulary[word] for word in words.spelling[phrase.start : phrase.end]]
        spans = [(0, len(spelt)), *shortenings(spelt, phrase.head - phrase.start, self._corpus.language)]
        starts, ends = np.array(spans).T + phrase.start
        for found in [phrase.candidate, *candidates.find(starts, ends, np.full(len(spans), phrase.head)).tolist()]:
            is_class = found in self._accepted or candidates.in_lexicon[found] or candidates.length[found] == 1
            if found >= 0 and is_class:
                return int(found)
        return -1
