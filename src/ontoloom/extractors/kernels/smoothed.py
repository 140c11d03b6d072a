"""The smoothed partial-tree kernel.

Croce, Moschitti and Basili (2011), "Structured lexical similarity via convolution kernels on dependency trees".
It is the partial-tree kernel with each Δ(a, b) multiplied by the similarity of the two nodes, so that "buy a car" and
"purchase a truck" share fragments.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field

import numpy as np

from ontoloom.errors import UsageError
from ontoloom.extractors.kernels.algebra import Values
from ontoloom.extractors.kernels.partial_tree import PartialTreeKernel
from ontoloom.extractors.kernels.trees import Tree
from ontoloom.extractors.spaces import Space
from ontoloom.extractors.spaces.rows import DenseRows


@dataclass(frozen=True)
class SmoothedPartialTreeKernel(PartialTreeKernel):
    """Two words of one class match by their cosine in `space`. Other nodes, and unknown words, match only their equals.

    A negative cosine is kept: with it cut off, the kernel would not be positive semi-definite.
    """

    space: Space = field(repr=False)

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.space.rows, DenseRows):
            raise UsageError("The smoothed kernel needs a dense word space. Reduce this one with an Svd.")

    def group_of(self, node: Tree) -> Hashable | None:
        return super().group_of(node) if self.word_of(node) is None else node.word_class

    def word_of(self, node: Tree) -> Hashable | None:
        if node.word_class is None or node.label not in self.space:
            return None
        number = self.space.number(node.label)
        return number if self.space.rows.lengths[number] > 0 else None

    def vectors(self, words: Sequence[Hashable]) -> Values:
        assert isinstance(self.space.rows, DenseRows)
        vectors = self.space.rows.values[np.array(words, np.int64)].astype(np.float64)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))
