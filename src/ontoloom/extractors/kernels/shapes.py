"""Five ways to draw a dependency parse as a tree.

Croce, Moschitti and Basili (2011), "Structured lexical similarity via convolution kernels on dependency trees".
The examples are of "Acme grew".
"""

from collections.abc import Callable, Mapping

from ontoloom.extractors.kernels.sentences import Sentence, Token
from ontoloom.extractors.kernels.trees import Tree

_TOP = "TOP"
_WORD_CLASSES = {"NOUN": "n", "PROPN": "n", "VERB": "v", "AUX": "v", "ADJ": "a", "ADV": "r"}


def grct(sentence: Sentence) -> Tree:
    """Centred on grammatical relations: (ROOT (nsubj (PROPN (acme::n))) (VERB (grow::v)))."""
    return _fold(sentence, lambda token, before, after: Tree(token.relation, (*before, _tagged(token), *after)))


def lct(sentence: Sentence) -> Tree:
    """Centred on words: (grow::v (acme::n (nsubj) (PROPN)) (ROOT) (VERB))."""
    return _fold(
        sentence, lambda token, before, after: word_node(token, *before, *after, Tree(token.relation), Tree(token.pos))
    )


def loct(sentence: Sentence) -> Tree:
    """Centred on words, and of words only: (grow::v (acme::n))."""
    return _fold(sentence, lambda token, before, after: word_node(token, *before, *after))


def lst(sentence: Sentence) -> Tree:
    """The sequence of words: (TOP (acme::n) (grow::v))."""
    return Tree(_TOP, tuple(map(word_node, sentence)))


def lpst(sentence: Sentence) -> Tree:
    """The sequence of words under their tags: (TOP (PROPN (acme::n)) (VERB (grow::v)))."""
    return Tree(_TOP, tuple(map(_tagged, sentence)))


SHAPES: Mapping[str, Callable[[Sentence], Tree]] = {shape.__name__: shape for shape in (grct, lct, loct, lst, lpst)}


def word_node(token: Token, *children: Tree) -> Tree:
    return Tree(token.lemma.lower(), children, _WORD_CLASSES.get(token.pos, token.pos.lower()))


def _tagged(token: Token) -> Tree:
    return Tree(token.pos, (word_node(token),))


def _fold(sentence: Sentence, node: Callable[[Token, list[Tree], list[Tree]], Tree]) -> Tree:
    """`node` is given a word, and the trees of its dependents on the left and on the right."""
    dependents: dict[int | None, list[int]] = {}
    for at, token in enumerate(sentence):
        dependents.setdefault(token.head, []).append(at)
    roots = dependents.get(None, [])
    top_down = roots.copy()
    for at in top_down:
        top_down += dependents.get(at, ())
    trees: dict[int, Tree] = {}
    for at in reversed(top_down):
        its = dependents.get(at, ())
        trees[at] = node(sentence[at], [trees[one] for one in its if one < at], [trees[one] for one in its if one > at])
    return trees[roots[0]] if len(roots) == 1 else Tree(_TOP, tuple(trees[root] for root in roots))
