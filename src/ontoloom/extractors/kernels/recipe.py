"""A classifier's choice of kernel and trees, by name, so that a file can record it."""

from dataclasses import dataclass

import numpy as np

from ontoloom.errors import UsageError
from ontoloom.extractors.kernels.algebra import Kernel
from ontoloom.extractors.kernels.convolution import TreeKernel
from ontoloom.extractors.kernels.partial_tree import PartialTreeKernel
from ontoloom.extractors.kernels.shapes import SHAPES
from ontoloom.extractors.kernels.smoothed import SmoothedPartialTreeKernel
from ontoloom.extractors.kernels.subset_tree import SubsetTreeKernel
from ontoloom.extractors.spaces import Space
from ontoloom.extractors.spaces.rows import DenseRows

KERNELS = ("smoothed", "partial", "subset")
_LARGEST_BYTE = 127


def tree_kernel(name: str, space: Space | None = None, *, lam: float = 0.4, mu: float = 0.4) -> TreeKernel:
    check_kernel(name)
    if name == "subset":
        return SubsetTreeKernel(lam=lam)
    if name == "partial":
        return PartialTreeKernel(lam=lam, mu=mu)
    if space is None:
        raise UsageError("The smoothed kernel needs a word space. Make one with lsa_space or wordnet_space.")
    return SmoothedPartialTreeKernel(space, lam=lam, mu=mu)


def check_kernel(name: str) -> None:
    if name not in KERNELS:
        raise UsageError(f"There is no kernel named {name!r}. Choose from: {', '.join(KERNELS)}.")


@dataclass(frozen=True, kw_only=True)
class Recipe:
    kernel: str = "smoothed"
    shapes: tuple[str, ...] = ()
    """The kernels on these trees are averaged. With none, the task chooses."""
    trees: bool = True
    features: bool = True
    """Whether to use the task's own evidence too: how a question opens, or Gildea and Jurafsky's features."""
    lam: float = 0.4
    mu: float = 0.4
    cost: float = 10.0

    def __post_init__(self) -> None:
        check_kernel(self.kernel)
        tree_kernel("partial", lam=self.lam, mu=self.mu)  # refuses bad decay factors
        if unknown := [shape for shape in self.shapes if shape not in SHAPES]:
            raise UsageError(f"There is no kind of tree named {unknown[0]!r}. Choose from: {', '.join(SHAPES)}.")
        if not (self.trees or self.features):
            raise UsageError("With neither trees nor features there is nothing to learn from. Keep one of them.")
        if not 0 < self.cost < np.inf:
            raise UsageError(f"The cost must be a number above 0, not {self.cost}.")

    @property
    def needs_space(self) -> bool:
        return self.trees and self.kernel == "smoothed"

    def of_trees(self, space: Space | None) -> Kernel:
        return tree_kernel(self.kernel, space, lam=self.lam, mu=self.mu).normalised()

    def of_sentences(self, space: Space | None, default_shape: str) -> Kernel:
        first, *others = (self.of_trees(space).on(SHAPES[shape]) for shape in self.shapes or [default_shape])
        return sum(others, first) * (1 / len(self.shapes)) if others else first

    def kept(self, space: Space | None) -> Space | None:
        """The space if it is needed, rounded to bytes, so that a model is small and its file loses nothing."""
        if not self.needs_space:
            return None
        self.of_trees(space)  # refuses a missing or sparse space
        assert space is not None and isinstance(space.rows, DenseRows)
        largest = np.abs(space.rows.values).max(axis=1, keepdims=True, initial=np.finfo(np.float32).tiny)
        rounded = np.rint(space.rows.values / largest * _LARGEST_BYTE).astype(np.float32)
        return Space(space.words, DenseRows(rounded), aliases=space.aliases)
