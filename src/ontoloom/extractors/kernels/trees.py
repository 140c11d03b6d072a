"""Ordered labelled trees, and their notation in brackets."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from ontoloom.errors import UsageError

MOST_NODES = 2000
DEEPEST = 200
"""Python compares and copies nested values by recursion."""

_PIECE = re.compile(r"\(\s*[^\s()]*|\)|[^\s()]+")
_CLASS_MARK = "::"
_ESCAPES = {"(": "-LRB-", ")": "-RRB-"}  # the Penn Treebank's


@dataclass(frozen=True, slots=True)
class Tree:
    label: str
    children: tuple["Tree", ...] = ()
    word_class: str | None = None
    """None for a tag, a relation or a phrase. Only words of one class can be similar."""

    def bottom_up(self) -> Iterator["Tree"]:
        """Every node, after its children."""
        waiting, met = [self], []
        while waiting:
            met.append(waiting.pop())
            waiting += met[-1].children
        return reversed(met)

    def __str__(self) -> str:
        label = "_".join(self.label.translate(str.maketrans(_ESCAPES)).split())
        if self.word_class == "" and not self.children:
            return label
        mark = "" if self.word_class is None else _CLASS_MARK + self.word_class
        return f"({' '.join([label + mark, *map(str, self.children)])})"


def read_trees(text: str) -> list[Tree]:
    """Trees as the Penn Treebank writes them, on one line or several. A word stands bare, or is marked as `buy::v`.

    >>> [tree] = read_trees("( (S (NP (NNP Acme)) (VP (VBD grew))) )")
    >>> print(tree)
    (S (NP (NNP Acme)) (VP (VBD grew)))
    """
    trees: list[Tree] = []
    unclosed: list[tuple[str, list[Tree]]] = []
    for piece in _PIECE.finditer(text := text.removeprefix("\ufeff")):
        if piece[0][0] == "(":
            if len(unclosed) == DEEPEST:
                raise _error(text, piece.start(), f"a tree may be {DEEPEST} levels deep at most")
            unclosed.append((piece[0][1:].strip(), []))
        elif not unclosed:
            raise _error(text, piece.start(), f"{piece[0][:40]!r} stands outside any tree")
        elif piece[0] == ")":
            label, children = unclosed.pop()
            if not label and (unclosed or len(children) != 1):
                raise _error(text, piece.start(), "a node has no label")
            (unclosed[-1][1] if unclosed else trees).append(_node(label, children, None) if label else children[0])
        else:
            unclosed[-1][1].append(_node(piece[0], [], ""))
    if unclosed:
        raise _error(text, len(text.rstrip()), "a bracket is never closed")
    return trees


def read_tree(text: str) -> Tree:
    if len(trees := read_trees(text)) != 1:
        raise UsageError(f"One tree is needed, and {text[:40]!r} holds {len(trees)}. Use read_trees for several.")
    return trees[0]


def _node(written: str, children: list[Tree], unmarked_class: str | None) -> Tree:
    for bracket, escape in _ESCAPES.items():
        written = written.replace(escape, bracket)
    word, _, word_class = written.rpartition(_CLASS_MARK)
    return Tree(word, tuple(children), word_class) if word else Tree(written, tuple(children), unmarked_class)


def _error(text: str, offset: int, cause: str) -> UsageError:
    line = text.count("\n", 0, offset) + 1
    return UsageError(f"Line {line}: {cause}. Write a tree as (S (NP (NN wind)) (VP (VBZ blows))).")
