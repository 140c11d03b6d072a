"""From proposed edges to a hierarchy: no cycle, and no edge that others imply."""

from collections.abc import Hashable, Iterator
from typing import Generic, TypeVar

Node = TypeVar("Node", bound=Hashable)


class Acyclic(Generic[Node]):
    """Offer the surest edges first: an edge is refused if those before it contradict it."""

    def __init__(self) -> None:
        self._parents: dict[Node, list[Node]] = {}

    def offer(self, child: Node, parent: Node) -> bool:
        if child == parent or child in self.above(parent) or parent in self.parents(child):
            return False
        self._parents.setdefault(child, []).append(parent)
        return True

    def parents(self, node: Node) -> list[Node]:
        return self._parents.get(node, [])

    def above(self, node: Node) -> Iterator[Node]:
        found = list(self.parents(node))
        for ancestor in found:
            yield ancestor
            found += [parent for parent in self.parents(ancestor) if parent not in found]

    def is_implied(self, child: Node, parent: Node) -> bool:
        return any(parent in self.above(other) for other in self.parents(child) if other != parent)
