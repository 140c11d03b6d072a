"""Trees as flat arrays, which is all that compiled code can read."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ontoloom.errors import UsageError
from ontoloom.extractors.kernels.trees import MOST_NODES, Tree, read_tree

Numbers = NDArray[np.int32]
Key = Callable[[Tree], Hashable | None]
NONE = -1


class Forest(NamedTuple):
    """Each tree's nodes lie together, every node after its children."""

    first_node: Numbers
    """For each tree, and one more for the end."""
    group: Numbers
    """Only nodes of one group can match. NONE for a node that matches nothing."""
    word: Numbers
    """Where a group holds different words, the node's; else NONE."""
    first_child: Numbers
    """Where in `children` each node's start, and one more for the end."""
    children: Numbers


def plant(trees: Sequence[Tree | str], group_of: Key, word_of: Key) -> tuple[Forest, list[Hashable]]:
    """The forest, and the words that its numbers stand for."""
    groups: dict[Hashable, int] = {None: NONE}
    words: dict[Hashable, int] = {None: NONE}
    first_node, first_child = [0], [0]
    group: list[int] = []
    word: list[int] = []
    children: list[int] = []
    for tree in trees:
        orphans: list[int] = []
        for node in _as_tree(tree).bottom_up():
            if count := len(node.children):
                children += orphans[-count:]
                del orphans[-count:]
            orphans.append(len(group))
            first_child.append(len(children))
            group.append(groups.setdefault(group_of(node), len(groups) - 1))
            word.append(words.setdefault(word_of(node), len(words) - 1))
        if (size := len(group) - first_node[-1]) > MOST_NODES:
            raise UsageError(f"A tree may have {MOST_NODES:,} nodes, and one has {size:,}. Compare single sentences.")
        first_node.append(len(group))
    columns = (first_node, group, word, first_child, children)
    return Forest(*(np.array(column, np.int32) for column in columns)), list(words)[1:]


def _as_tree(tree: Tree | str) -> Tree:
    if not isinstance(tree, Tree | str):
        raise UsageError(
            f"A tree kernel compares trees, not values of type {type(tree).__name__}. "
            "For parsed sentences, choose a shape: kernel.on(grct)."
        )
    return read_tree(tree) if isinstance(tree, str) else tree
