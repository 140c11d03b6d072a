"""A word space as four choices: targets, contexts, weight and measure, with an optional SVD (Lowe 2001)."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ontoloom.errors import UsageError
from ontoloom.extractors.spaces.contexts import Contexts
from ontoloom.extractors.spaces.rows import DenseRows, Floats, SparseRows
from ontoloom.extractors.spaces.space import Measure, Space
from ontoloom.extractors.spaces.svd import truncated_svd
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.weights import WEIGHTS, Weight, weigh


@dataclass(frozen=True, kw_only=True)
class Design:
    contexts: tuple[Contexts, ...]
    """Several kinds are weighted one by one, and then stand side by side."""
    weight: Weight = "ppmi"
    measure: Measure = "cosine"
    dimensions: int | None = None
    """How many to keep after an SVD. Without it the vectors stay sparse."""
    singular_power: float = 0.5
    """Each dimension is scaled by this power of its singular value (Caron 2001): 1 is the plain SVD."""
    normalised: bool = True
    """Whether each row is scaled to length 1 after weighting, so that frequent targets do not rule the space."""
    most_contexts: int | None = None
    """Keep only so many contexts of each kind, the commonest."""

    def __post_init__(self) -> None:
        if self.weight not in WEIGHTS:
            raise UsageError(f"There is no weight named {self.weight!r}. Choose from: {', '.join(WEIGHTS)}.")
        if not self.contexts:
            raise UsageError("A word space needs at least one kind of context. Give a Window, for instance.")
        if any(size is not None and size < 1 for size in (self.dimensions, self.most_contexts)):
            raise UsageError("A word space cannot be that small. Give dimensions and most_contexts of 1 or more.")

    def __call__(self, targets: Targets) -> Space:
        matrix = self.matrix(targets)
        rows = DenseRows(self.reduced(matrix)) if self.dimensions else sparse_rows(matrix)
        return Space(targets.labels, rows, measure=self.measure, aliases=targets.aliases)

    def matrix(self, targets: Targets) -> sparse.csr_array:
        """Targets by contexts, weighted."""
        blocks = [weigh(self._commonest(contexts.count(targets)), self.weight) for contexts in self.contexts]
        matrix = sparse.hstack(blocks, format="csr")
        if self.normalised:
            matrix.data /= np.repeat(sparse_rows(matrix).lengths, np.diff(matrix.indptr))
        return matrix

    def reduced(self, matrix: sparse.csr_array) -> Floats:
        # A context of one target alone makes no two alike, and in a small corpus most are such.
        shared = np.flatnonzero(np.bincount(matrix.indices, minlength=matrix.shape[1]) > 1)
        vectors, values = truncated_svd(matrix[:, shared], self.dimensions or min(matrix.shape))
        return np.asarray(vectors * values**self.singular_power, np.float32)

    def _commonest(self, counts: sparse.csr_array) -> sparse.csr_array:
        if self.most_contexts is None or counts.shape[1] <= self.most_contexts:
            return counts
        totals = np.bincount(counts.indices, counts.data, counts.shape[1])
        return counts[:, np.sort(np.argsort(-totals, kind="stable")[: self.most_contexts])]


def sparse_rows(matrix: sparse.csr_array) -> SparseRows:
    return SparseRows(matrix.data, matrix.indices, matrix.indptr, matrix.shape[1])
