"""The third choice of a space: how much each count is worth."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoloom.extractors.association.measures import Contingency, log_likelihood, mutual_information

Weight = Literal["frequency", "log", "entropy", "ppmi", "log-likelihood"]

_CONTEXT_SMOOTHING = 0.75
"""Curbs PMI's taste for rare contexts (Levy, Goldberg and Dagan 2015)."""


def weigh(counts: sparse.csr_array, weight: Weight) -> sparse.csr_array:
    """The weighted matrix, less the cells whose weight is not positive."""
    values = WEIGHTS[weight](counts) if counts.nnz else counts.data
    cells = values.clip(0).astype(np.float32), counts.indices.copy(), counts.indptr.copy()
    weighted = sparse.csr_array(cells, counts.shape)
    weighted.eliminate_zeros()
    return weighted


def _log_entropy(counts: sparse.csr_array) -> NDArray[Any]:
    """The log count, discounted by how evenly the target is spread over the contexts (Dumais 1991)."""
    row = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
    share = counts.data / np.bincount(row, counts.data)[row]
    entropy = np.bincount(row, -share * np.log(share))
    contexts = np.count_nonzero(np.bincount(counts.indices))
    return np.asarray(np.log1p(counts.data) * (1 - entropy / np.log(max(int(contexts), 2)))[row])


def _tables(counts: sparse.csr_array, smoothing: float = 1) -> Contingency:
    of_target = counts.sum(axis=1, dtype=np.float64)
    of_context = np.bincount(counts.indices, counts.data) ** smoothing
    total = float(of_target.sum())
    of_context *= total / of_context.sum()
    return Contingency(counts.data, np.repeat(of_target, np.diff(counts.indptr)), of_context[counts.indices], total)


WEIGHTS: dict[Weight, Callable[[sparse.csr_array], NDArray[Any]]] = {
    "frequency": lambda counts: counts.data,
    "log": lambda counts: np.log1p(counts.data),
    "entropy": _log_entropy,
    "ppmi": lambda counts: mutual_information(_tables(counts, _CONTEXT_SMOOTHING)),
    # G² grows with the counts, so a few cells would outweigh all the rest; its root is on the scale of a z-score.
    "log-likelihood": lambda counts: np.sqrt(log_likelihood(_tables(counts)).clip(0)),
}
