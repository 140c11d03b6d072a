"""A finished word space: look words up in it, compare them, and keep it in a file."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import fields
from pathlib import Path
from typing import BinaryIO, Literal, Self, get_args
from zipfile import BadZipFile

import numpy as np

from ontoloom.errors import OntoloomError, UsageError
from ontoloom.extractors.spaces.rows import DenseRows, Floats, SparseRows

Measure = Literal["cosine", "euclidean"]


class Space:
    """A vector for each of `words`. A word is also found in any case, and by its `aliases` ("turbines", "OWT")."""

    def __init__(
        self,
        words: Sequence[str],
        rows: DenseRows | SparseRows,
        *,
        measure: Measure = "cosine",
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        if measure not in get_args(Measure):
            raise UsageError(f"There is no measure named {measure!r}. Choose from: {', '.join(get_args(Measure))}.")
        self.words, self.rows, self.measure = list(words), rows, measure
        self._numbers = {word: number for number, word in enumerate(self.words)}
        self.aliases = {alias: word for alias, word in sorted((aliases or {}).items()) if word in self._numbers}
        spellings = [*self.aliases.items(), *((word, word) for word in self.words)]
        self._folded = {_fold(spelling): self._numbers[word] for spelling, word in spellings}

    def __len__(self) -> int:
        return len(self.words)

    def __contains__(self, word: str) -> bool:
        return word in self._numbers or _fold(word) in self._folded

    @property
    def dimensions(self) -> int:
        return self.rows.shape[1]

    def number(self, word: str) -> int:
        """The word's position in `words`."""
        if word not in self:
            raise OntoloomError(f"{word!r} is not in the word space: it is absent or too rare. Try a commoner word.")
        return self._numbers[word] if word in self._numbers else self._folded[_fold(word)]

    def vector(self, word: str) -> Floats:
        return self.rows.row(self.number(word))

    def similarity(self, word: str, other: str) -> float:
        """The cosine, or for the Euclidean measure 1 / (1 + distance): either way, 1 for a word and itself."""
        number = self.number(other)
        dot = np.atleast_1d(self.vector(word) @ self.rows.row(number))
        return float(self._scores(dot, self.number(word), slice(number, number + 1))[0])

    def neighbours(self, word: str, count: int = 10) -> list[tuple[str, float]]:
        """The most similar words, best first. Words with nothing in common with this one are not listed."""
        number = self.number(word)
        scores = self._scores(self.rows.dot(self.rows.row(number)), number, slice(None))
        scores[number] = 0
        best = np.argsort(-scores, kind="stable")[: max(count, 0)]
        return [(self.words[at], float(scores[at])) for at in best if scores[at] > 0]

    def reworded(self, wording: Mapping[str, str | None]) -> "Space":
        """With these words renamed, or for None left out. A word that is there already keeps its own vector."""
        if not wording:
            return self
        numbers = {word: number for number, word in enumerate(self.words) if word not in wording}
        for old, new in wording.items():
            if new and old in self._numbers:
                numbers.setdefault(new, self._numbers[old])
        rows = self.rows.only(np.isin(np.arange(len(self)), list(numbers.values())))
        aliases = {alias: wording.get(word) or word for alias, word in self.aliases.items()}
        aliases |= {old: new for old, new in wording.items() if new}
        return Space(sorted(numbers, key=numbers.__getitem__), rows, measure=self.measure, aliases=aliases)

    def _scores(self, dots: Floats, number: int, others: slice) -> Floats:
        length, lengths = self.rows.lengths[number], self.rows.lengths[others]
        if self.measure == "cosine":
            return np.asarray((dots / np.where(lengths * length > 0, lengths * length, 1)).clip(-1, 1))
        return np.asarray(1 / (1 + np.sqrt((length**2 + lengths**2 - 2 * dots).clip(0))))

    def save(self, file: BinaryIO) -> None:
        header = json.dumps({"words": self.words, "measure": self.measure, "aliases": self.aliases})
        arrays = {field.name: getattr(self.rows, field.name) for field in fields(self.rows)}
        np.savez(file, header=np.frombuffer(header.encode(), np.uint8), **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            with path.open("rb") as file, np.load(file, allow_pickle=False) as arrays:
                kind = SparseRows if "columns" in arrays else DenseRows
                rows = kind(*(arrays[field.name] for field in fields(kind)))
                return cls(rows=rows, **json.loads(arrays["header"].tobytes()))
        except (OSError, EOFError, ValueError, KeyError, TypeError, BadZipFile) as error:
            raise OntoloomError(f"No word space can be read from {path} ({error}). Build it again.") from error


def _fold(word: str) -> str:
    return " ".join(word.casefold().split())
