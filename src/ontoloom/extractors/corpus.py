"""The analysed documents of one language, side by side in one set of arrays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.analysis import CONTENT_POS, STATE_STEP, Analysis, Bools, Flag, Ints
from ontoloom.extractors.arrays import walkable
from ontoloom.extractors.encoder import STATE_WIDTH, Floats
from ontoloom.extractors.languages import language
from ontoloom.extractors.reading.glossary import glossary_entries

_NO_STATES = np.empty((0, 0), np.int8)


@dataclass(frozen=True)
class Document:
    name: str
    text: str
    analysis: Analysis
    is_glossary: bool = False
    """Whether the text came from `read_glossary`."""


@dataclass(frozen=True, slots=True)
class Definition:
    start: int
    end: int
    """The words of the term that is defined; the end is exclusive."""
    text: str
    """Empty where the glossary only lists the term."""
    sentence: int
    """The first sentence of the definition, or without one the term's own."""


class Sentence(NamedTuple):
    document: str
    text: str
    start: int
    end: int


class Corpus:
    """Words and sentences are known by their positions, which count on from one document to the next."""

    def __init__(self, documents: Sequence[Document], language_code: str) -> None:
        self.language = language(language_code)
        self.names = [document.name for document in documents]
        self.texts = [document.text for document in documents]
        self._states = [document.analysis.states for document in documents]  # too large to be worth a copy
        joined = Analysis.join([replace(document.analysis, states=_NO_STATES) for document in documents])
        self.strings, self.events, self.fillers = joined.strings, joined.events, joined.fillers
        columns = {name: np.ascontiguousarray(joined.words[name]) for name in joined.words.dtype.names or ()}
        self.start, self.end, self.sentence = columns["start"], columns["end"], columns["sentence"]
        self.form, self.lemma, self.relation = columns["form"], columns["lemma"], columns["relation"]
        self.pos, self.flags, self.entity = columns["pos"], columns["flags"], columns["entity"]
        self.head = np.arange(len(self)) + columns["head"]
        self.sentence_bounds = np.searchsorted(self.sentence, np.arange(joined.sentence_count + 1))
        counts = [document.analysis.sentence_count for document in documents]
        self.sentence_document = np.repeat(np.arange(len(documents)), counts)
        self.glossary = [entry for at, one in enumerate(documents) if one.is_glossary for entry in self._entries(at)]

    def __len__(self) -> int:
        return len(self.form)

    def has(self, flag: Flag) -> Bools:
        return np.asarray(self.flags & int(flag), bool)

    def of_strings(self, function: Callable[[str], Any], dtype: type = bool) -> NDArray[Any]:
        """`function` of each distinct string; index the result with `form`, `lemma` or `relation`."""
        return np.fromiter(map(function, self.strings), dtype, len(self.strings))

    def text(self, start: int, end: int) -> str:
        """Words `start` to `end` (exclusive) as they are written, on one line."""
        document, sentence, first, after, _ = self._places
        return " ".join(self.texts[document[sentence[start]]][first[start] : after[end - 1]].split())

    def sentence_at(self, sentence: int) -> Sentence:
        document, _, start, end, bounds = self._places
        first, after = bounds[sentence], bounds[sentence + 1]
        return Sentence(self.names[document[sentence]], self.text(first, after), start[first], end[after - 1])

    @cached_property
    def _places(self) -> list[Sequence[int]]:
        return list(map(walkable, (self.sentence_document, self.sentence, self.start, self.end, self.sentence_bounds)))

    def _entries(self, document: int) -> Iterator[Definition]:
        first, after = self.sentence_bounds[np.searchsorted(self.sentence_document, [document, document + 1])]
        for entry in glossary_entries(self.texts[document]):
            start, end, opening, close = (first + np.searchsorted(self.start[first:after], entry)).tolist()
            if start < end:
                text = self.texts[document][entry.definition_start : entry.definition_end]
                yield Definition(start, end, text, int(self.sentence[opening if opening < close else start]))

    @cached_property
    def starts_sentence(self) -> Bools:
        starts = np.zeros(len(self), bool)
        starts[self.sentence_bounds[:-1]] = True
        return starts

    @cached_property
    def is_content(self) -> Bools:
        return np.isin(self.pos, CONTENT_POS)

    @cached_property
    def encoded(self) -> bool:
        return any(states.shape[1] for states in self._states)

    def states(self, words: Ints) -> Floats:
        """The encoder's states for these content words."""
        documents, found = self.sentence_document[self.sentence[words]], np.empty((len(words), STATE_WIDTH), np.int8)
        order = np.argsort(documents, kind="stable")
        rows, firsts = self._state_rows[words][order], np.flatnonzero(np.diff(documents[order], prepend=-1)).tolist()
        for first, after in pairwise([*firsts, len(words)]):
            found[order[first:after]] = self._states[documents[order[first]]][rows[first:after]]
        return np.multiply(found, STATE_STEP, dtype=np.float32)

    @cached_property
    def _state_rows(self) -> Ints:
        """For each content word, its row among its document's states."""
        before = np.cumsum([0, *map(len, self._states)])
        return np.asarray(np.cumsum(self.is_content) - 1 - before[self.sentence_document[self.sentence]])
