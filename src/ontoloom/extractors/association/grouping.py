"""Counting and voting within groups of array items, without a Python loop."""

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.analysis import Ints

Integers = NDArray[np.integer]


def commonest(groups: Integers, values: Integers) -> tuple[Ints, Ints, Ints]:
    """Each distinct group in order, its commonest value (the least, in a tie), and how often it has that value."""
    width = int(values.max(initial=0)) + 1
    pairs, counts = np.unique(groups.astype(np.int64) * width + values, return_counts=True)
    group, value = np.divmod(pairs, width)
    order = np.lexsort((-counts, group))
    best = order[np.diff(group[order], prepend=-1) != 0]
    return group[best], value[best], counts[best]


class Groups:
    """Items that agree in every column. Columns hold no negative numbers."""

    def __init__(self, *columns: Integers) -> None:
        keys = np.ravel_multi_index(columns, [int(column.max(initial=0)) + 1 for column in columns])
        self._order = np.argsort(keys)
        opens = np.diff(keys[self._order], prepend=-1) != 0
        self._bounds = np.append(np.flatnonzero(opens), len(keys))
        self.sizes: Ints = np.diff(self._bounds)
        self.sample: Ints = np.minimum.reduceat(self._order, self._bounds[:-1])
        """The first item of each group."""
        self.of_item: Ints = np.empty(len(keys), np.int64)
        self.of_item[self._order] = np.cumsum(opens) - 1

    def items(self, group: int) -> Ints:
        return np.sort(self._order[self._bounds[group] : self._bounds[group + 1]])
