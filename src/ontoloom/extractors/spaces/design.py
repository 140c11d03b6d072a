"""A word space as four choices: targets, contexts, weight and measure, with an optional SVD (Lowe 2001)."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse

from ontoloom.errors import UsageError
from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.spaces.contexts import Contexts
from ontoloom.extractors.spaces.rows import DenseRows, Floats, SparseRows, unit
from ontoloom.extractors.spaces.space import Measure, Space
from ontoloom.extractors.spaces.svd import Svd
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.weights import WEIGHTS, Weight, weigh


@dataclass(frozen=True)
class Design:
    """Call it with the targets to get their space."""

    contexts: Contexts
    weight: Weight = "ppmi"
    measure: Measure = "cosine"
    svd: Svd | None = None
    """Without one the vectors stay sparse."""
    normalised: bool = True
    """Whether each row is scaled to length 1 after weighting, so that frequent targets do not rule the space."""
    most_contexts: int | None = None
    """Keep only so many contexts, the commonest."""
    most_uses: int | None = None
    """Read only so many uses of a target, evenly spread. A few words make up half of any text."""

    def __post_init__(self) -> None:
        if self.weight not in WEIGHTS:
            raise UsageError(f"There is no weight named {self.weight!r}. Choose from: {', '.join(WEIGHTS)}.")
        if any(limit is not None and limit < 1 for limit in (self.most_contexts, self.most_uses)):
            raise UsageError("With that limit nothing is counted. Give most_contexts and most_uses of 1 or more.")

    def __call__(self, targets: Targets) -> Space:
        rows = DenseRows(self.vectors(targets)) if self.svd else sparse_rows(self.matrix(targets))
        return Space(targets.labels, rows, measure=self.measure, aliases=targets.aliases)

    def matrix(self, targets: Targets) -> sparse.csr_array:
        """Targets by contexts, weighted."""
        counts = self.contexts.count(targets, self.most_uses)
        if self.most_contexts is not None and counts.shape[1] > self.most_contexts:
            counts = counts[:, _commonest(counts.sum(axis=0), self.most_contexts)]
        matrix = weigh(counts, self.weight)
        if self.normalised:
            matrix.data /= np.repeat(sparse_rows(matrix).lengths, np.diff(matrix.indptr))
        return matrix

    def vectors(self, targets: Targets) -> Floats:
        """A dense row for each target."""
        if self.svd is None:
            raise UsageError("This design gives sparse vectors, where dense ones are needed. Give it an Svd.")
        return self.svd(self.matrix(targets), _commonest(targets.frequency, self.svd.most_targets))


@dataclass(frozen=True)
class Blend:
    """Several reduced designs as one space, each with its share of the cosine."""

    parts: Sequence[tuple[Design, float]]

    def __call__(self, targets: Targets) -> Space:
        return Space(targets.labels, DenseRows(self.vectors(targets)), aliases=targets.aliases)

    def vectors(self, targets: Targets) -> Floats:
        return side_by_side([(design.vectors(targets), share) for design, share in self.parts])


def side_by_side(parts: Sequence[tuple[Floats, ArrayLike]]) -> Floats:
    """Rows of length 1 whose cosine is a weighted mean of the parts' cosines. A share may differ from row to row."""
    return unit(np.hstack([unit(part) * np.sqrt(share, dtype=np.float32).reshape(-1, 1) for part, share in parts]))


def sparse_rows(matrix: sparse.csr_array) -> SparseRows:
    return SparseRows(matrix.data, matrix.indices, matrix.indptr, matrix.shape[1])


def _commonest(frequency: Ints, count: int | None) -> Ints:
    return np.sort(np.argsort(-frequency, kind="stable")[:count])
