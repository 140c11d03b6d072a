"""What the tree kernels share: K(x, y) is the sum of Δ(a, b) over the nodes a of x and b of y (Haussler 1999).

Only nodes that can match are visited (Moschitti 2006, "Making tree kernels practical for natural language learning").
The loops are written once. Numba compiles them if it is installed; otherwise they run as they stand.
"""

from abc import abstractmethod
from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import cache
from importlib.util import find_spec
from typing import Any, ClassVar

import numpy as np
from threadpoolctl import ThreadpoolController

from ontoloom.errors import UsageError
from ontoloom.extractors.kernels.algebra import Kernel, Values
from ontoloom.extractors.kernels.forest import NONE, Forest, Numbers, plant
from ontoloom.extractors.kernels.trees import Tree

Delta = Callable[[Numbers, Numbers, int, int, int, int, Values, Values, float, float], float]
"""Δ of two matching nodes. It is given the forest's `first_child` and `children`; the nodes a and b; the first nodes
of their trees; the Δ of the pairs below, at [b, a] counted from those first nodes; room to work in; λ; and μ."""

_ROWS_A_TASK = 128


def can_compile() -> bool:
    return find_spec("numba") is not None


@dataclass(frozen=True, kw_only=True)
class TreeKernel(Kernel):
    """Compares `Tree`s, or strings in brackets."""

    lam: float = 0.4
    compiled: bool = field(default_factory=can_compile)

    delta: ClassVar[Delta]

    def __post_init__(self) -> None:
        if not all(0 < decay <= 1 for decay in self.decays):
            raise UsageError("A decay factor must be above 0, and 1 at most.")
        if self.compiled and not can_compile():
            raise UsageError("Compiling needs Numba. Install it with: pip install numba")

    @property
    def decays(self) -> tuple[float, float]:
        """λ and μ."""
        return float(self.lam), 1.0

    @abstractmethod
    def group_of(self, node: Tree) -> Hashable | None:
        """What two nodes must share in order to match; None if this one matches nothing."""

    def word_of(self, node: Tree) -> Hashable | None:
        """For a node that matches by degrees, its word."""
        return None

    def vectors(self, words: Sequence[Hashable]) -> Values:
        """A row for each word. The product of two rows is how well the words match."""
        return np.zeros((len(words), 0))

    def matrix(self, rows: Sequence[Tree | str], columns: Sequence[Tree | str] | None) -> Values:
        if columns is not None:
            values = np.zeros((len(rows), len(columns)))
            self._fill([*rows, *columns], values, lambda row: (len(rows), len(rows) + len(columns)))
            return values
        values = np.zeros((len(rows), len(rows)))
        self._fill(rows, values, lambda row: (0, row + 1))
        values += np.tril(values, -1).T
        return values

    def diagonal(self, items: Sequence[Tree | str]) -> Values:
        values = np.zeros((len(items), 1))
        self._fill(items, values, lambda row: (row, row + 1))
        return values[:, 0]

    def _fill(self, trees: Sequence[Tree | str], values: Values, partners: Callable[[int], tuple[int, int]]) -> None:
        """Each row of `values` gets its tree's kernel with each tree in the range that `partners` gives for it."""
        if not values.size:
            return
        forest, words = plant(trees, self.group_of, self.word_of)
        vectors, largest = self.vectors(words), int(np.diff(forest.first_node).max())
        loops, threads = _compiled(type(self).delta) if self.compiled else (_plain(type(self).delta), 1)

        def task(first: int) -> None:
            rows = values[first : first + _ROWS_A_TASK]
            ranges = np.array([partners(row) for row in range(first, first + len(rows))], np.int32)
            own, own_place = _words_of(forest, first, first + len(rows), len(words))
            other, other_place = _words_of(forest, ranges[0, 0], ranges[-1, 1], len(words))
            similarity = vectors[own] @ vectors[other].T
            index = np.full(forest.group.max() + 1, NONE, np.int32), np.zeros(largest, np.int32)
            room = np.zeros((largest, largest)), np.zeros(largest)
            loops(*forest, own_place, other_place, similarity, first, ranges, *index, *room, *self.decays, rows)

        # The sums of a matrix product depend on how many threads share it.
        with _libraries().limit(limits=1, user_api="blas"), ThreadPoolExecutor(threads) as pool:
            list(pool.map(task, range(0, len(values), _ROWS_A_TASK)))
        if not np.isfinite(values).all():
            raise UsageError("These trees share too many fragments to count. Give smaller decay factors.")


def _words_of(forest: Forest, first: int, after: int, count: int) -> tuple[Numbers, Numbers]:
    """The distinct words of a range of trees, and each word's place among them."""
    words = forest.word[forest.first_node[first] : forest.first_node[after]]
    is_used = np.bincount(words[words != NONE], minlength=count) > 0
    return np.flatnonzero(is_used).astype(np.int32), np.cumsum(is_used, dtype=np.int32) - 1


def _loops(delta: Delta) -> Callable[..., None]:
    def fill(
        first_node: Numbers,
        group: Numbers,
        word: Numbers,
        first_child: Numbers,
        children: Numbers,
        own_place: Numbers,
        other_place: Numbers,
        similarity: Values,
        first_tree: int,
        ranges: Numbers,
        last_of_group: Numbers,
        earlier_of_group: Numbers,
        below: Values,
        room: Values,
        lam: float,
        mu: float,
        values: Values,
    ) -> None:
        for row in range(len(values)):
            x, x_end = first_node[first_tree + row], first_node[first_tree + row + 1]
            for a in range(x, x_end):  # chain this tree's nodes by group
                if group[a] != NONE:
                    earlier_of_group[a - x], last_of_group[group[a]] = last_of_group[group[a]], a
            for tree in range(ranges[row, 0], ranges[row, 1]):
                y, total = first_node[tree], 0.0
                for b in range(y, first_node[tree + 1]):
                    for cell in range(x_end - x):
                        below[b - y, cell] = 0.0
                    a = NONE if group[b] == NONE else last_of_group[group[b]]
                    while a != NONE:
                        value = delta(first_child, children, a, b, x, y, below, room, lam, mu)
                        if word[b] != NONE:
                            value *= similarity[own_place[word[a]], other_place[word[b]]]
                        below[b - y, a - x] = value
                        total += value
                        a = earlier_of_group[a - x]
                values[row, tree - ranges[row, 0]] = total
            for a in range(x, x_end):
                if group[a] != NONE:
                    last_of_group[group[a]] = NONE

    return fill


@cache
def _compiled(delta: Delta) -> tuple[Callable[..., None], int]:
    """The loops, which let go of the interpreter's lock, and how many threads may run them.

    Compiling takes a second. Numba could keep the result on disk, but only as a pickle.
    """
    import numba

    threads = numba.config.NUMBA_NUM_THREADS  # type: ignore[attr-defined]
    return numba.njit(nogil=True)(_loops(numba.njit(inline="always")(delta))), threads


def _plain(delta: Delta) -> Callable[..., None]:
    """A memory view gives Python's own numbers, which are several times quicker to work on than NumPy's."""

    def run(*arguments: Any) -> None:
        _loops(delta)(*(one.data if isinstance(one, np.ndarray) else one for one in arguments))

    return run


@cache
def _libraries() -> ThreadpoolController:
    return ThreadpoolController()
