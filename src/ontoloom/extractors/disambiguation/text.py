"""What every method reads: tagged running words, and the uses of a word among them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from ontoloom.extractors.analysis import Ints, Pos
from ontoloom.extractors.association.headwords import fold
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.sense_index import ranked_senses
from ontoloom.extractors.senses import WORDNET_POS


class Word(NamedTuple):
    form: str
    lemma: str
    """In lower case, with spaces for underscores."""
    tag: str
    """A Universal Dependencies part of speech."""

    @property
    def pos(self) -> str:
        """WordNet's letter; empty for a function word."""
        return "n" if self.tag == "PROPN" else WORDNET_POS.get(self.tag, "")

    @property
    def is_content(self) -> bool:
        return bool(self.pos) and len(self.lemma) > 1 and self.lemma[0].isalpha()


@dataclass(frozen=True, eq=False)
class Text:
    """`sentence` and `document` have a number for each word, in rising order."""

    words: Sequence[Word]
    sentence: Ints
    document: Ints
    language: str = "en"

    @classmethod
    def of_documents(cls, documents: Iterable[Iterable[Sequence[Word]]], language: str = "en") -> Self:
        """Each document is its sentences."""
        placed = [(number, sentence) for number, document in enumerate(documents) for sentence in document]
        sentence = np.repeat(np.arange(len(placed)), np.array([len(words) for _, words in placed], np.int64))
        document = np.array([number for number, _ in placed], np.int64)[sentence]
        return cls([word for _, words in placed for word in words], sentence, document, language)

    @classmethod
    def of_corpus(cls, corpus: Corpus) -> Self:
        """Words keep their positions in the corpus."""
        strings = corpus.strings
        keys = (corpus.form.astype(np.int64) * len(strings) + corpus.lemma) * len(Pos) + corpus.pos
        _, firsts, kinds = np.unique(keys, return_index=True, return_inverse=True)
        columns = (column[firsts].tolist() for column in (corpus.form, corpus.lemma, corpus.pos))
        distinct = [Word(strings[f], strings[m].lower(), Pos(p).name) for f, m, p in zip(*columns, strict=True)]
        words = [distinct[kind] for kind in kinds.tolist()]
        return cls(words, corpus.sentence, corpus.sentence_document[corpus.sentence], corpus.language.code)

    @cached_property
    def sentence_bounds(self) -> list[int]:
        return _bounds(self.sentence)

    @cached_property
    def document_bounds(self) -> list[int]:
        return _bounds(self.document)

    def use(self, head: int, lemma: str | None = None, senses: Sequence[str] | None = None) -> "Use":
        """The word at this position. For a `lemma` of several words, the neighbours that are part of it count too."""
        word, start, end = self.words[head], head, head + 1
        lemma = lemma or word.lemma
        parts = fold(lemma).split()

        def belongs(at: int) -> bool:
            if end - start >= len(parts) or not 0 <= at < len(self.words) or self.sentence[at] != self.sentence[head]:
                return False
            return self.words[at].lemma in parts or self.words[at].form.lower() in parts

        while belongs(start - 1):
            start -= 1
        while belongs(end):
            end += 1
        if senses is None:
            spellings = (lemma, word.form) if word.pos else ()
            senses = next(filter(None, (ranked_senses(one, word.pos, self.language) for one in spellings)), ())
        return Use(self, start, end, lemma, word.pos, tuple(senses))


def _bounds(unit: Ints) -> list[int]:
    return list(np.searchsorted(unit, np.arange(unit.max(initial=-1) + 2)).tolist())


class Use(NamedTuple):
    """A word or term in its place: words `start` to `end` (exclusive) of a text."""

    text: Text
    start: int
    end: int
    lemma: str
    pos: str
    senses: tuple[str, ...] = ()
    """The synsets to choose from, commonest first."""

    @property
    def document(self) -> int:
        return int(self.text.document[self.start])

    def sides(self, size: int, *, across_sentences: bool = False) -> tuple[Sequence[Word], Sequence[Word]]:
        """Up to `size` words before it and after it, each nearest first."""
        text = self.text
        unit = self.document if across_sentences else int(text.sentence[self.start])
        first, after = (text.document_bounds if across_sentences else text.sentence_bounds)[unit : unit + 2]
        before = text.words[max(first, self.start - size) : self.start]
        return before[::-1], text.words[self.end : min(after, self.end + size)]

    def neighbours(self, count: int) -> list[Word]:
        """Up to `count` content words on each side within its sentence, other than itself."""
        sides = ([word for word in side if word.is_content and word.lemma != self.lemma] for side in self.sides(50))
        return [word for side in sides for word in side[:count]]
