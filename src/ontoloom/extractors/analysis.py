"""What is kept of a text once it is analysed: plain arrays that are cheap to cache, send and join."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum, IntFlag
from pathlib import Path
from typing import BinaryIO, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Records = NDArray[np.void]


class Pos(IntEnum):
    """Universal Dependencies' parts of speech."""

    X, ADJ, ADP, ADV, AUX, CCONJ, DET, INTJ, NOUN, NUM, PART, PRON, PROPN, PUNCT, SCONJ, SYM, VERB = range(17)


class Flag(IntFlag):
    PLURAL = 1
    PARTICIPLE = 2
    SPACE_AFTER = 4
    STARTS_ENTITY = 8


class EntityType(IntEnum):
    NONE, PERSON, ORGANIZATION, PLACE, OTHER = range(5)


class Modality(IntEnum):
    ASSERTED, NEGATED, POSSIBLE, REQUIRED, PERMITTED, FORBIDDEN, PLANNED, CONDITIONAL, QUESTIONED = range(9)


CONTENT_POS = (Pos.NOUN, Pos.PROPN, Pos.ADJ, Pos.VERB)

WORD = np.dtype(
    [
        ("start", "<i4"),  # code points in the document's text
        ("end", "<i4"),
        ("sentence", "<i4"),
        ("form", "<i4"),  # form, lemma and relation are positions in `strings`
        ("lemma", "<i4"),
        ("relation", "<i4"),
        ("head", "<i2"),  # the distance to the word's syntactic head; 0 for the root
        ("pos", "u1"),
        ("flags", "u1"),
        ("entity", "u1"),
    ]
)
EVENT = np.dtype(
    [
        ("word", "<i4"),
        ("predicate", "<i4"),  # in `strings`: the lemma, with its particle if it has one
        ("frame", "<i2"),  # -1 where no frame fits
        ("modality", "u1"),
        ("generic", "?"),
        ("source", "<i2"),  # the distance to the head of the phrase that names who reports it; 0 if no one does
        ("confidence", "<f4"),
    ]
)
FILLER = np.dtype(
    [
        ("event", "<i4"),
        ("role", "<i4"),  # in `strings`: the frame's role; empty where there is none
        ("argument", "<i4"),  # in `strings`: the PropBank-style role; empty where there is none
        ("head", "<i4"),  # head, start and end are positions in `words`; the end is exclusive
        ("start", "<i4"),
        ("end", "<i4"),
        ("confidence", "<f4"),
    ]
)

_STRING_COLUMNS = (("form", "lemma", "relation"), ("predicate",), ("role", "argument"))

STATE_STEP = 1 / 24
"""Encoder states are kept as bytes, in steps of this size. They are layer-normalised, so few pass 127 steps."""


@dataclass(frozen=True)
class Analysis:
    strings: list[str]
    words: Records
    states: NDArray[np.int8]
    """A row for each content word, in order; no columns where the encoder was not run."""
    events: Records
    fillers: Records

    @property
    def sentence_count(self) -> int:
        return int(self.words["sentence"][-1]) + 1 if len(self.words) else 0

    @classmethod
    def join(cls, parts: Sequence[Self]) -> "Analysis":
        """One analysis of all the parts, in order. Offsets stay relative to each part's own text."""
        positions: dict[str, int] = {}
        words, events, fillers = [np.empty(0, WORD)], [np.empty(0, EVENT)], [np.empty(0, FILLER)]
        word_count = sentence_count = event_count = 0
        for part in parts:
            renumbered = np.array([positions.setdefault(string, len(positions)) for string in part.strings], np.int32)
            words.append(_shifted(part.words, sentence=sentence_count))
            events.append(_shifted(part.events, word=word_count))
            fillers.append(_shifted(part.fillers, event=event_count, head=word_count, start=word_count, end=word_count))
            for table, columns in zip((words[-1], events[-1], fillers[-1]), _STRING_COLUMNS, strict=True):
                for column in columns:
                    table[column] = renumbered[table[column]]
            word_count += len(part.words)
            sentence_count += part.sentence_count
            event_count += len(part.events)
        states = [part.states for part in parts if len(part.words)] or [np.empty((0, 0), np.int8)]
        tables = (np.concatenate(table) for table in (events, fillers))
        return Analysis(list(positions), np.concatenate(words), np.concatenate(states), *tables)

    def save(self, file: BinaryIO) -> None:
        strings = np.frombuffer("\0".join(self.strings).encode(), np.uint8)
        np.savez(file, strings=strings, words=self.words, states=self.states, events=self.events, fillers=self.fillers)

    @classmethod
    def load(cls, path: Path) -> Self:
        with np.load(path, allow_pickle=False) as arrays:
            strings = arrays["strings"].tobytes().decode().split("\0")
            return cls(strings, arrays["words"], arrays["states"], arrays["events"], arrays["fillers"])


def _shifted(records: Records, **amounts: int) -> Records:
    records = records.copy()
    for column, amount in amounts.items():
        records[column] += amount
    return records
