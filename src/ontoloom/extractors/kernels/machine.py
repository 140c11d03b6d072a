"""Support vector machines (Cortes and Vapnik 1995), one for each label against the rest, kept as plain arrays."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Generic, Self, TypeVar

import numpy as np

from ontoloom.errors import UsageError
from ontoloom.extractors.kernels.algebra import Kernel, Values

MOST_EXAMPLES = 12_000
"""Training holds a few square matrices of this side, at over a gigabyte each."""

_ITEMS_AT_ONCE = 2000

Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Machine(Generic[Item]):
    labels: list[str]
    support: list[Item]
    """The training examples that the decisions rest on."""
    weights: Values
    """A column for each label. A row for each of `support`, and a last one for the bias."""

    def __post_init__(self) -> None:
        if not self.labels or self.weights.shape != (len(self.support) + 1, len(self.labels)):
            raise ValueError("the weights do not fit the examples and labels")

    @classmethod
    def fit(cls, kernel: Kernel, items: Sequence[Item], labels: Sequence[Collection[str]], cost: float) -> Self:
        """An item may have several labels. `cost` is the SVM's C."""
        from sklearn import config_context
        from sklearn.svm import SVC

        check_size(len(items))
        names, gram = sorted({label for its in labels for label in its}), kernel(items)
        weights = np.zeros((len(items) + 1, len(names)))
        for column, name in enumerate(names):
            has_it = np.array([name in its for its in labels])
            if has_it.all():
                weights[-1, column] = 1
                continue
            with config_context(assume_finite=True, skip_parameter_validation=True):  # checks outlast small fits
                fitted = SVC(kernel="precomputed", C=cost).fit(gram, has_it)
            weights[fitted.support_, column], weights[-1, column] = fitted.dual_coef_[0], fitted.intercept_[0]
        used = np.flatnonzero(weights[:-1].any(axis=1)).tolist()
        return cls(names, [items[at] for at in used], weights[[*used, -1]])

    def margins(self, kernel: Kernel, items: Sequence[Item]) -> Values:
        """A row for each item and a column for each label. Above 0, the label's machine accepts the item."""
        margins = np.tile(self.weights[-1], (len(items), 1))
        for first in range(0, len(items) if self.support else 0, _ITEMS_AT_ONCE):
            some = slice(first, first + _ITEMS_AT_ONCE)
            margins[some] += kernel(items[some], self.support) @ self.weights[:-1]
        return margins


def check_size(examples: int) -> None:
    if examples > MOST_EXAMPLES:
        raise UsageError(f"One classifier takes {MOST_EXAMPLES:,} examples at most, not {examples:,}. Give a sample.")
