"""Two things that the reduce often needs of an array, and that NumPy does slowly."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray


def walkable(array: NDArray[Any]) -> Sequence[Any]:
    """A view whose items are Python's own numbers: as quick to index as a list, and it takes no memory."""
    return np.ascontiguousarray(array).data


def distinct(values: NDArray[Any]) -> NDArray[Any]:
    """In rising order. `np.unique` hashes them, which is ten times slower when most are different."""
    ordered = np.sort(values)
    return np.delete(ordered, np.flatnonzero(ordered[1:] == ordered[:-1]))
