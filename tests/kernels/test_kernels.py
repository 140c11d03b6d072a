import subprocess
import sys

import numpy as np
import pytest
from sklearn.model_selection import cross_val_score
from sklearn.svm import SVC

from ontoloom.errors import UsageError
from ontoloom.extractors.kernels import (
    FeatureKernel,
    PartialTreeKernel,
    SmoothedPartialTreeKernel,
    SubsetTreeKernel,
    Token,
    Tree,
    grct,
    lct,
    loct,
    lpst,
    lst,
    parse_sentences,
    read_tree,
    read_trees,
)
from ontoloom.extractors.kernels.lsa import lsa_space
from ontoloom.extractors.spaces.tokens import Tokens

SENTENCE = [
    Token("Acme", "Acme", "PROPN", "nsubj", 1),
    Token("sold", "sell", "VERB", "ROOT", None),
    Token("cars", "car", "NOUN", "dobj", 1),
]


@pytest.mark.parametrize(
    ("shape", "written"),
    [
        (grct, "(ROOT (nsubj (PROPN (acme::n))) (VERB (sell::v)) (dobj (NOUN (car::n))))"),
        (lct, "(sell::v (acme::n (nsubj) (PROPN)) (car::n (dobj) (NOUN)) (ROOT) (VERB))"),
        (loct, "(sell::v (acme::n) (car::n))"),
        (lst, "(TOP (acme::n) (sell::v) (car::n))"),
        (lpst, "(TOP (PROPN (acme::n)) (VERB (sell::v)) (NOUN (car::n)))"),
    ],
)
def test_shapes(shape, written):
    assert str(shape(SENTENCE)) == written
    assert read_tree(written) == shape(SENTENCE)


def test_a_text_is_parsed_as_one_tree_with_every_word():
    [sentence] = parse_sentences(["It rained.  Who owns the\nwind-farm?"], "en")
    assert [token.head for token in sentence].count(None) == 1
    assert {node.label for node in loct(sentence).bottom_up()} == {
        "it",
        "rain",
        ".",
        "who",
        "own",
        "the",
        "wind-farm",
        "?",
    }


def test_treebank_files_are_read():
    first, second = read_trees("\ufeff( (S\r\n  (-LRB- -LRB-)\r\n  (NN wind) ))\r\n\r\n(NP (: ::))")
    assert first == Tree("S", (Tree("(", (Tree("(", (), ""),)), Tree("NN", (Tree("wind", (), ""),))))
    assert read_tree(str(first)) == first
    assert str(second) == "(NP (: ::))"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("(S (NP a)\n(VP b)", "Line 2: a bracket is never closed"),
        ("(S a))", "outside any tree"),
        ("label (S a)", "'label' stands outside"),
        ("(S ())", "no label"),
        ("(A " * 300, "levels deep"),
    ],
)
def test_bad_brackets(text, cause):
    with pytest.raises(UsageError, match=cause):
        read_trees(text)


def test_smoothing_joins_words_that_keep_the_same_company():
    lines = [["we", verb, "the", noun, "today"] for verb in ("drive", "park") for noun in ("car", "truck")]
    lines += [["they", verb, "some", noun, "slowly"] for verb in ("eat", "peel") for noun in ("pear", "plum")]
    trees = ["(VP (V drive) (N car))", "(VP (V park) (N truck))", "(VP (V eat) (N pear))"]
    plain = PartialTreeKernel().normalised()(trees)
    smoothed = SmoothedPartialTreeKernel(lsa_space(Tokens.of_lists(lines))).normalised()(trees)
    assert plain[0, 1] == plain[0, 2]
    assert smoothed[0, 1] > 0.9 > smoothed[0, 2]


def test_scikit_learn_takes_the_kernel():
    nouns = ["cat", "dog", "sea", "wind", "tree", "ship"]
    trees = [f"(S (NP {noun}) (VP (V ran)))" for noun in nouns] + [f"(S (VP (V see) (NP {noun})))" for noun in nouns]
    kernel = SubsetTreeKernel().normalised() + 0.5 * PartialTreeKernel().normalised()
    for items in (trees, list(map(read_tree, trees))):
        assert cross_val_score(SVC(kernel=kernel, C=10), items, [0] * 6 + [1] * 6, cv=3).tolist() == [1, 1, 1]
    sentences = [SENTENCE, SENTENCE[:2]]
    assert SVC(kernel=kernel.on(grct), C=10).fit(sentences, ["a", "b"]).predict(sentences).tolist() == ["a", "b"]


def test_kernels_on_different_views_combine():
    sentences, kernel = [SENTENCE, SENTENCE[:2]], PartialTreeKernel()
    words = FeatureKernel().on(lambda sentence: [token.lemma for token in sentence])
    expected = kernel(map(lct, sentences)) * kernel(map(lst, sentences)) + 2 * np.array([[3, 2], [2, 2]])
    assert np.allclose((kernel.on(lct) * kernel.on(lst) + 2 * words)(sentences), expected)


def test_nothing_and_trees_without_fragments():
    kernel = SubsetTreeKernel().normalised()
    assert kernel(["(A)", "(A b)"]).tolist() == [[0, 0], [0, pytest.approx(1)]]
    assert (kernel([]).shape, kernel(["(A b)"], []).shape) == ((0, 0), (1, 0))


@pytest.mark.parametrize(
    ("attempt", "cause"),
    [
        (lambda: PartialTreeKernel(mu=0), "decay"),
        (lambda: -1 * PartialTreeKernel(), "no kernel"),
        (lambda: PartialTreeKernel() ** 0.5, "no kernel"),
        (lambda: PartialTreeKernel()("(A b)", "(A c)"), "two lists"),
        (lambda: PartialTreeKernel()([SENTENCE]), "choose a shape"),
        (lambda: PartialTreeKernel()([f"(A {'b ' * 3000})"]), "2,000 nodes"),
        (lambda: PartialTreeKernel(lam=1, mu=1)([f"(A {'b ' * 600})"]), "too many fragments"),
    ],
)
def test_refusals(attempt, cause):
    with pytest.raises(UsageError, match=cause):
        attempt()


def test_the_heavy_libraries_wait_until_needed_and_numba_is_optional():
    script = """
import sys
import kg.cli, kg.project, kg.building, kg.kernels.questions
assert not {"numba", "sklearn"} & sys.modules.keys()
sys.modules["numba"] = None
from ontoloom.extractors.kernels import SubsetTreeKernel
print(SubsetTreeKernel(lam=1)(["(A (B c))"]).item())
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("3.0\n", "")
