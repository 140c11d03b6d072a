"""The partial-tree kernel. Moschitti (2006), "Efficient convolution kernels for dependency and constituent syntactic
trees".

It counts the fragments that two trees share, where a node of a fragment keeps any of its children, in their order.
"""

from collections.abc import Hashable
from dataclasses import dataclass

from ontoloom.extractors.kernels.algebra import Values
from ontoloom.extractors.kernels.convolution import TreeKernel
from ontoloom.extractors.kernels.forest import Numbers
from ontoloom.extractors.kernels.trees import Tree


def _delta(
    first_child: Numbers,
    children: Numbers,
    a: int,
    b: int,
    x: int,
    y: int,
    below: Values,
    room: Values,
    lam: float,
    mu: float,
) -> float:
    """Δ(a, b) = μ (λ² + Σ λ^gaps ∏ Δ(child of a, child of b)), summed over equally long subsequences of children.

    The paper sums one length at a time. All lengths obey the same recurrence, so one pass over the pairs of children
    is enough. `room[j]` sums the subsequences that end no later than a's last child seen and b's jth, each decayed by
    how far short of those it ends.
    """
    total, count = lam * lam, first_child[b + 1] - first_child[b]
    for j in range(count):
        room[j] = 0.0
    for i in range(first_child[a], first_child[a + 1]):
        child, earlier, in_this_row = children[i] - x, 0.0, 0.0
        for j in range(count):
            ending_here = below[children[first_child[b] + j] - y, child] * (1.0 + earlier)
            total += ending_here
            in_this_row = ending_here + lam * in_this_row
            earlier = room[j]
            room[j] = in_this_row + lam * earlier
    return mu * total


@dataclass(frozen=True, kw_only=True)
class PartialTreeKernel(TreeKernel):
    """A shared fragment counts `mu` for each node, `lam`² for each leaf, and `lam` for each child that it skips."""

    mu: float = 0.4

    delta = _delta

    @property
    def decays(self) -> tuple[float, float]:
        return float(self.lam), float(self.mu)

    def group_of(self, node: Tree) -> Hashable | None:
        return node.label, node.word_class
