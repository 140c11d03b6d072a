"""Truncated SVD of a sparse matrix by randomised subspace iteration (Halko, Martinsson and Tropp 2011)."""

import numpy as np
from scipy import sparse

from ontoloom.extractors.spaces.rows import Floats

_SPARE_DIMENSIONS = 20
_ITERATIONS = 2
_NEGLIGIBLE = 1e-6  # of the largest eigenvalue: single precision resolves nothing smaller


def truncated_svd(matrix: sparse.csr_array, dimensions: int) -> tuple[Floats, Floats]:
    """The left singular vectors, as columns, and the singular values, largest first. Fewer if the rank is lower."""
    if not matrix.nnz:
        return np.zeros((matrix.shape[0], 0), np.float32), np.zeros(0, np.float32)
    size = min(dimensions + _SPARE_DIMENSIONS, matrix.shape[0])
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], size), np.float32)
    if size == matrix.shape[0]:
        basis = np.eye(size, dtype=np.float32)
    for _ in range(_ITERATIONS):
        basis = matrix @ (matrix.T @ basis)
        basis = np.asarray(_orthonormal(basis))
    rotation, values = _principal_axes(matrix.T @ basis)
    return basis @ rotation[:, :dimensions], values[:dimensions]


def _orthonormal(columns: Floats) -> Floats:
    """A basis for the same span. Through the small Gram matrix it takes a fraction of the time of a QR."""
    columns = columns.astype(np.float64)
    values, axes = np.linalg.eigh(columns.T @ columns)
    kept = values > values[-1] * _NEGLIGIBLE**2
    return np.asarray(columns @ (axes[:, kept] / np.sqrt(values[kept])), np.float32)


def _principal_axes(columns: Floats) -> tuple[Floats, Floats]:
    values, axes = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    kept = np.flatnonzero(values > values[-1] * _NEGLIGIBLE)[::-1]
    return axes[:, kept].astype(np.float32), np.sqrt(values[kept]).astype(np.float32)
