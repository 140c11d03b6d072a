"""The rows of a matrix, dense or sparse, with the few operations that a look-up needs. NumPy is enough for them."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


@dataclass(frozen=True, eq=False)
class DenseRows:
    values: Floats

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.values), self.values.shape[1]

    def row(self, number: int) -> Floats:
        return np.asarray(self.values[number])

    def only(self, kept: NDArray[np.bool_]) -> "DenseRows":
        return DenseRows(self.values[kept])

    def dot(self, vector: Floats) -> Floats:
        return self.values @ vector

    @cached_property
    def lengths(self) -> Floats:
        return np.asarray(np.sqrt(np.einsum("ij,ij->i", self.values, self.values)))


@dataclass(frozen=True, eq=False)
class SparseRows:
    """In compressed sparse row form, no cell given twice."""

    values: Floats
    columns: NDArray[np.integer[Any]]
    bounds: NDArray[np.integer[Any]]
    width: int

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.bounds) - 1, int(self.width)

    def row(self, number: int) -> Floats:
        vector, cells = np.zeros(self.width, np.float32), slice(*self.bounds[number : number + 2])
        vector[self.columns[cells]] = self.values[cells]
        return vector

    def only(self, kept: NDArray[np.bool_]) -> "SparseRows":
        sizes = np.diff(self.bounds)
        cells = np.repeat(kept, sizes)
        return SparseRows(self.values[cells], self.columns[cells], np.append(0, np.cumsum(sizes[kept])), self.width)

    def dot(self, vector: Floats) -> Floats:
        return self._row_sums(self.values * vector[self.columns])

    @cached_property
    def lengths(self) -> Floats:
        return np.sqrt(self._row_sums(np.square(self.values)))

    def _row_sums(self, cells: Floats) -> Floats:
        sums, filled = np.zeros(self.shape[0], np.float32), np.diff(self.bounds) > 0
        sums[filled] = np.add.reduceat(cells, self.bounds[:-1][filled])
        return sums


def unit(vectors: Floats) -> Floats:
    """Each row scaled to length 1. A row of zeros stays as it is."""
    lengths = DenseRows(vectors).lengths
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1)[:, None], np.float32)
