"""Truncated SVD of a sparse matrix by randomised subspace iteration (Halko, Martinsson and Tropp 2011)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoloom.errors import UsageError
from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.spaces.rows import Floats

_SPARE_DIMENSIONS = 20
_ITERATIONS = 2
_NEGLIGIBLE = 1e-6  # of the largest eigenvalue: single precision resolves nothing smaller
_AXES_FOR_EACH_SKIPPED = 10
_COLUMNS_AT_ONCE = 64  # so that the dense factor of a product stays in the processor's cache


@dataclass(frozen=True)
class Svd:
    dimensions: int = 300
    power: float = 0.5
    """Each dimension is scaled by this power of its singular value (Caron 2001): 1 is the plain SVD."""
    skipped: int = 0
    """Leading dimensions to drop: they tell of frequency and genre, not meaning (Bullinaria and Levy 2012)."""
    most_targets: int | None = None
    """Find the axes from only so many targets, the commonest, and fold the others in. Rare ones add mostly noise."""

    def __post_init__(self) -> None:
        if self.dimensions < 1 or self.skipped < 0 or (self.most_targets is not None and self.most_targets < 1):
            raise UsageError("An SVD needs at least one dimension and one target, and cannot skip fewer than none.")

    def __call__(self, matrix: sparse.csr_array, fitted: Ints) -> Floats:
        """Every row, on the axes of the `fitted` rows."""
        axes, values = principal_axes(matrix[fitted], self.dimensions + self.skipped)
        skipped = min(self.skipped, len(values) // _AXES_FOR_EACH_SKIPPED)  # a tiny corpus has none to spare
        kept = slice(skipped, skipped + self.dimensions)
        return _times(matrix, axes[:, kept] * values[kept] ** (self.power - 1))


def principal_axes(matrix: sparse.csr_array, dimensions: int) -> tuple[Floats, Floats]:
    """The right singular vectors, as columns, and the singular values, largest first. Fewer if the rank is lower."""
    if not matrix.nnz:
        return np.zeros((matrix.shape[1], 0), np.float32), np.zeros(0, np.float32)
    height, transposed = matrix.shape[0], matrix.T.tocsr()
    if height <= dimensions + _SPARE_DIMENSIONS:
        basis = np.eye(height, dtype=np.float32)
    else:
        basis = np.random.default_rng(0).standard_normal((height, dimensions + _SPARE_DIMENSIONS), np.float32)
        for _ in range(_ITERATIONS):
            product = _times(matrix, _times(transposed, basis)).astype(np.float64)
            basis = _orthonormal(product, _NEGLIGIBLE**2)[0]
    axes, values = _orthonormal(_times(transposed, basis), _NEGLIGIBLE)
    return axes[:, :dimensions], values[:dimensions]


def _orthonormal(columns: NDArray[np.floating], negligible: float) -> tuple[Floats, Floats]:
    """The left singular vectors and the singular values. By way of the small Gram matrix: quicker than a QR."""
    squares, rotation = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    kept = np.flatnonzero(squares > squares[-1] * negligible)[::-1]
    values = np.sqrt(squares[kept])
    vectors = columns @ (rotation[:, kept] / values).astype(columns.dtype)
    return np.asarray(vectors, np.float32), values.astype(np.float32)


def _times(matrix: sparse.csr_array, dense: Floats) -> Floats:
    product = np.empty((matrix.shape[0], dense.shape[1]), np.float32)
    for first in range(0, dense.shape[1], _COLUMNS_AT_ONCE):
        columns = slice(first, first + _COLUMNS_AT_ONCE)
        product[:, columns] = matrix @ dense[:, columns]
    return product
