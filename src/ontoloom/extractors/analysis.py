"""What is kept of a text once it is analysed: plain arrays that are cheap to cache, send and join."""

import struct
import zlib
from collections.abc import Iterable, Sequence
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

_TABLES: dict[str, tuple[np.dtype[np.void], dict[str, str]]] = {
    "words": (WORD, {"sentence": "sentences", "form": "strings", "lemma": "strings", "relation": "strings"}),
    "events": (EVENT, {"word": "words", "predicate": "strings"}),
    "fillers": (
        FILLER,
        {"event": "events", "role": "strings", "argument": "strings"}
        | dict.fromkeys(("head", "start", "end"), "words"),
    ),
}
"""Each table's record, and what its columns are positions in."""
_SIZES = struct.Struct("<6Q")
_CHECKSUM_BYTES = 4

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
        spelt = [string for part in parts for string in part.strings]
        positions = {string: at for at, string in enumerate(dict.fromkeys(spelt))}
        renumbered = np.fromiter(map(positions.__getitem__, spelt), np.int32, len(spelt))
        before = {
            "strings": _starts(len(part.strings) for part in parts),
            "sentences": _starts(part.sentence_count for part in parts),
            "words": _starts(len(part.words) for part in parts),
            "events": _starts(len(part.events) for part in parts),
        }
        tables = {}
        for name, (kind, references) in _TABLES.items():
            pieces: list[Records] = [getattr(part, name) for part in parts]
            # NumPy would compare the fields of every pair of pieces before it joined them.
            tables[name] = table = np.frombuffer(bytearray().join(piece.tobytes() for piece in pieces), kind)
            sizes = np.fromiter(map(len, pieces), np.int64)
            for column, target in references.items():
                shifted = table[column] + np.repeat(before[target], sizes)
                table[column] = renumbered[shifted] if target == "strings" else shifted
        states = [part.states for part in parts if len(part.words)] or [np.empty((0, 0), np.int8)]
        return Analysis(list(positions), states=np.concatenate(states), **tables)

    def save(self, file: BinaryIO) -> None:
        """The arrays' own bytes, after their sizes and a checksum. A zip of them takes ten times as long to read."""
        strings = "\0".join(self.strings).encode()
        sizes = _SIZES.pack(len(strings), len(self.words), len(self.events), len(self.fillers), *self.states.shape)
        arrays = (self.words, self.events, self.fillers, self.states)
        content = b"".join([sizes, strings, *(array.tobytes() for array in arrays)])
        file.write(_checksum(content))
        file.write(content)

    @classmethod
    def load(cls, path: Path) -> Self:
        """Raises `ValueError` if the file is damaged."""
        saved = memoryview(path.read_bytes())
        content = saved[_CHECKSUM_BYTES:]
        if len(content) < _SIZES.size or saved[:_CHECKSUM_BYTES] != _checksum(content):
            raise ValueError(f"{path} is damaged")
        length, *counts, height, width = _SIZES.unpack_from(content)
        at, tables = _SIZES.size + length, {}
        strings = str(content[_SIZES.size : at], "utf-8").split("\0")
        for (name, (kind, _)), count in zip(_TABLES.items(), counts, strict=True):
            tables[name] = np.frombuffer(content, kind, count, at)
            at += count * kind.itemsize
        return cls(strings, states=np.frombuffer(content[at:], np.int8).reshape(height, width), **tables)


def _starts(sizes: Iterable[int]) -> NDArray[np.int32]:
    return np.cumsum([0, *sizes], dtype=np.int32)[:-1]


def _checksum(content: bytes | memoryview) -> bytes:
    return zlib.crc32(content).to_bytes(_CHECKSUM_BYTES)
