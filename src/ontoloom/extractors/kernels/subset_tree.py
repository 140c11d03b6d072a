"""The subset-tree kernel. Collins and Duffy (2001), "Convolution kernels for natural language".

It counts the fragments that two trees share, where a node of a fragment keeps all its children or none.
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
    """Δ(a, b) = λ ∏ (1 + Δ(a's nth child, b's nth child)), for two nodes with the same production."""
    value = lam
    for nth in range(first_child[a + 1] - first_child[a]):
        value *= 1.0 + below[children[first_child[b] + nth] - y, children[first_child[a] + nth] - x]
    return value


@dataclass(frozen=True, kw_only=True)
class SubsetTreeKernel(TreeKernel):
    """A shared fragment counts `lam` to the power of its number of productions."""

    delta = _delta

    def group_of(self, node: Tree) -> Hashable | None:
        return tuple((one.label, one.word_class) for one in (node, *node.children)) if node.children else None
