"""What every kernel can do: serve scikit-learn, be normalised, and make new kernels by sums and products.

Each of these keeps a kernel positive semi-definite (Shawe-Taylor and Cristianini 2004, chapter 3).
"""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontoloom.errors import UsageError

Values = NDArray[np.float64]
Items = Sequence[Any]


class Kernel(ABC):
    def __call__(self, rows: Iterable[Any], columns: Iterable[Any] | None = None) -> Values:
        """The matrix of every row with every column, or else with every row. This is what `SVC(kernel=...)` calls."""
        if isinstance(rows, str) or isinstance(columns, str):
            raise UsageError("A kernel compares two lists of items. Put a single item in a list.")
        return self.matrix(list(rows), None if columns is None or columns is rows else list(columns))

    @abstractmethod
    def matrix(self, rows: Items, columns: Items | None) -> Values: ...

    @abstractmethod
    def diagonal(self, items: Items) -> Values:
        """Each item with itself."""

    def normalised(self) -> "Kernel":
        """K(x, y) / √(K(x, x) K(y, y)), so that size does not count. An item with no fragments is like nothing."""
        return _Normalised(self)

    def on(self, view: Callable[[Any], Any]) -> "Kernel":
        """This kernel on `view` of each item. That is how kernels on different trees of one sentence combine."""
        return _Viewed(self, view)

    def __add__(self, other: "Kernel | float") -> "Kernel":
        return _Combined(np.add, self, _as_kernel(other))

    def __mul__(self, other: "Kernel | float") -> "Kernel":
        return _Combined(np.multiply, self, _as_kernel(other))

    def __pow__(self, degree: int) -> "Kernel":
        if not isinstance(degree, int) or degree < 1:
            raise UsageError(f"A kernel to the power of {degree} is no kernel. Give a whole number, 1 or more.")
        return _Power(self, degree)

    __radd__ = __add__
    __rmul__ = __mul__


class FeatureKernel(Kernel):
    """The number of features that two items share: the linear kernel on sets of strings."""

    def matrix(self, rows: Sequence[Collection[str]], columns: Sequence[Collection[str]] | None) -> Values:
        from sklearn.preprocessing import MultiLabelBinarizer

        table = MultiLabelBinarizer(sparse_output=True).fit_transform([*rows, *(columns or ())]).astype(np.float64)
        return np.asarray((table[: len(rows)] @ table[0 if columns is None else len(rows) :].T).toarray())

    def diagonal(self, items: Sequence[Collection[str]]) -> Values:
        return np.array([len(set(item)) for item in items], np.float64)


@dataclass(frozen=True)
class _Constant(Kernel):
    value: float

    def matrix(self, rows: Items, columns: Items | None) -> Values:
        return np.broadcast_to(self.value, (len(rows), len(rows if columns is None else columns)))

    def diagonal(self, items: Items) -> Values:
        return np.full(len(items), self.value)


@dataclass(frozen=True)
class _Combined(Kernel):
    operation: Callable[[Values, Values], Values]
    first: Kernel
    second: Kernel

    def matrix(self, rows: Items, columns: Items | None) -> Values:
        return self.operation(self.first.matrix(rows, columns), self.second.matrix(rows, columns))

    def diagonal(self, items: Items) -> Values:
        return self.operation(self.first.diagonal(items), self.second.diagonal(items))


@dataclass(frozen=True)
class _Power(Kernel):
    kernel: Kernel
    degree: int

    def matrix(self, rows: Items, columns: Items | None) -> Values:
        return self.kernel.matrix(rows, columns) ** self.degree

    def diagonal(self, items: Items) -> Values:
        return self.kernel.diagonal(items) ** self.degree


@dataclass(frozen=True)
class _Viewed(Kernel):
    kernel: Kernel
    view: Callable[[Any], Any]

    def matrix(self, rows: Items, columns: Items | None) -> Values:
        return self.kernel(map(self.view, rows), None if columns is None else map(self.view, columns))

    def diagonal(self, items: Items) -> Values:
        return self.kernel.diagonal(list(map(self.view, items)))


@dataclass(frozen=True)
class _Normalised(Kernel):
    kernel: Kernel

    def matrix(self, rows: Items, columns: Items | None) -> Values:
        values = self.kernel.matrix(rows, columns)
        if columns is None:
            scales = np.outer(*[_inverse_root(values.diagonal())] * 2)
        else:
            scales = np.outer(_inverse_root(self.kernel.diagonal(rows)), _inverse_root(self.kernel.diagonal(columns)))
        scales *= values
        return scales

    def diagonal(self, items: Items) -> Values:
        return (self.kernel.diagonal(items) > 0).astype(np.float64)


def _inverse_root(values: Values) -> Values:
    return 1 / np.sqrt(np.where(values > 0, values, np.inf))


def _as_kernel(value: Kernel | float) -> Kernel:
    if isinstance(value, Kernel):
        return value
    if not 0 <= value < math.inf:
        raise UsageError(f"With a weight of {value} the result is no kernel. Give a number, 0 or more.")
    return _Constant(float(value))
