"""Each kernel against its definition: list every fragment of both trees, and add up those that match."""

import random
from itertools import combinations, product

import numpy as np
import pytest

from ontoloom.extractors.kernels import PartialTreeKernel, SmoothedPartialTreeKernel, SubsetTreeKernel, Tree
from ontoloom.extractors.spaces import Space
from ontoloom.extractors.spaces.rows import DenseRows

LAM, MU = 0.6, 0.7
VECTORS = {"cat": [3, 1, 0], "dog": [2, 2, 1], "sea": [-1, 0, 2], "nil": [0, 0, 0]}
SPACE = Space(list(VECTORS), DenseRows(np.array(list(VECTORS.values()), np.float32)))
NODES = [("A", None), ("A", None), ("B", None), ("cat", None), ("cat", "v"), *((w, "n") for w in (*VECTORS, "odd"))]


def random_tree(rng, size, nodes):
    sizes = []
    while sum(sizes) < size - 1:
        sizes.append(rng.randint(1, min(size - 1 - sum(sizes), rng.choice((1, 2, size)))))
    label, word_class = rng.choice(nodes)
    return Tree(label, tuple(random_tree(rng, part, nodes) for part in sizes), word_class)


def random_trees(seed, count, largest):
    rng = random.Random(seed)
    nodes = NODES if seed % 2 else [("A", None), ("cat", "n"), ("dog", "n")][: 1 + seed % 3]  # few labels: big matches
    return [random_tree(rng, rng.randint(1, largest), nodes) for _ in range(count)]


def subset_fragments(node):
    """(fragment, its weight in one tree), where a node keeps all its children or none."""
    options = [[(Tree(one.label, (), one.word_class), 1), *subset_fragments(one)] for one in node.children]
    for chosen in product(*options) if options else ():
        yield joined(node, chosen, LAM**0.5)


def partial_fragments(node):
    yield Tree(node.label, (), node.word_class), MU**0.5 * LAM
    for count in range(1, len(node.children) + 1):
        for kept in combinations(range(len(node.children)), count):
            for chosen in product(*(partial_fragments(node.children[at]) for at in kept)):
                yield joined(node, chosen, MU**0.5 * LAM ** (kept[-1] - kept[0] + 1 - count))


def joined(node, chosen, weight):
    return Tree(node.label, tuple(part for part, _ in chosen), node.word_class), weight * np.prod(
        [w for _, w in chosen]
    )


def equality(one, other):
    return one == other


def likeness(one, other):
    if len(one.children) != len(other.children) or one.word_class != other.word_class:
        return 0
    u, v = (np.array(VECTORS.get(node.label, [0])) for node in (one, other))
    are_known = one.word_class and u.any() and v.any()
    value = u @ v / np.sqrt((u @ u) * (v @ v)) if are_known else one.label == other.label
    for pair in zip(one.children, other.children, strict=True):
        value = value and value * likeness(*pair)
    return value


KERNELS = {
    "subset": (lambda **how: SubsetTreeKernel(lam=LAM, **how), subset_fragments, equality),
    "partial": (lambda **how: PartialTreeKernel(lam=LAM, mu=MU, **how), partial_fragments, equality),
    "smoothed": (lambda **how: SmoothedPartialTreeKernel(SPACE, lam=LAM, mu=MU, **how), partial_fragments, likeness),
}


@pytest.mark.parametrize("seed", range(7))
@pytest.mark.parametrize("name", KERNELS)
def test_the_kernel_is_the_sum_over_shared_fragments(name, seed):
    make, fragments, match = KERNELS[name]
    trees = random_trees(seed, 6, 7)
    listed = [[found for node in tree.bottom_up() for found in fragments(node)] for tree in trees]
    counted = np.array([[sum(u * v * match(f, g) for f, u in x for g, v in y) for y in listed] for x in listed], float)
    assert counted.any()
    assert make()(trees) == pytest.approx(counted)
    assert make()(trees[:2], trees[2:]) == pytest.approx(counted[:2, 2:])
    assert make().diagonal(trees) == pytest.approx(counted.diagonal())


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("name", KERNELS)
def test_symmetric_and_positive_semi_definite(name, seed):
    kernel, trees = KERNELS[name][0](), random_trees(seed, 150, 14)
    for one in (kernel, kernel.normalised(), (0.5 + kernel.normalised()) ** 2 * SubsetTreeKernel() + 2 * kernel):
        gram = one(trees, trees.copy())  # a copy, so that both triangles are worked out
        assert np.allclose(gram, gram.T)
        assert np.allclose(gram, one(trees))
        assert np.allclose(gram.diagonal(), one.diagonal(trees))
        eigenvalues = np.linalg.eigvalsh(gram)
        assert eigenvalues[0] > -1e-10 * eigenvalues[-1]


@pytest.mark.parametrize("name", KERNELS)
def test_plain_python_gives_the_very_same_numbers(name):
    make, trees = KERNELS[name][0], random_trees(1, 140, 6)
    assert np.array_equal(make(compiled=False)(trees), make(compiled=True)(trees))


def test_a_count_that_can_be_checked_on_paper():
    # D, N and V have one fragment each, NP has 2 * 2, and VP has 2 * 5.
    assert SubsetTreeKernel(lam=1)(["(VP (V brought) (NP (D a) (N cat)))"]).item() == 17
