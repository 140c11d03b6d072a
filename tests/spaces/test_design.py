import numpy as np
import pytest
from scipy import sparse

from ontoloom.errors import UsageError
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.spaces.contexts import Dependencies, Documents, Paragraphs, Window
from ontoloom.extractors.spaces.design import Blend, Design
from ontoloom.extractors.spaces.presets import SPACES
from ontoloom.extractors.spaces.svd import Svd, principal_axes
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.tokens import Tokens
from ontoloom.extractors.spaces.tuples import TupleSpace
from ontoloom.extractors.spaces.weights import WEIGHTS, weigh

WITHOUT_A_PARSE = sorted(set(SPACES) - {"dependency", "tuples"})


def words_of(lists, **options):
    return Targets.words(Tokens.of_lists(lists, **options))


def company(contexts, targets, word):
    row = contexts.count(targets).toarray()[targets.labels.index(word)]
    return {targets.tokens.vocabulary[at]: row[at] for at in np.flatnonzero(row)}


@pytest.mark.parametrize(
    ("window", "expected"),
    [
        (Window(1), {"the": 1, "d": 1}),
        (Window(2), {"b": 1, "the": 2, "d": 2}),
        (Window(2, ramped=False), {"b": 1, "the": 1, "d": 1}),
        (Window(2, content_only=True), {"a": 1, "b": 2, "d": 2}),
        (Window(3, across_sentences=True), {"a": 1, "b": 2, "the": 3, "d": 3, "e": 2}),
    ],
)
def test_windows(window, expected):
    targets = words_of([["a", "b", "the", "c", "d"], ["e"], ["f"]], documents=[0, 0, 1], function_words=["the"])
    assert company(window, targets, "c") == expected


def test_a_directed_window_gives_the_matrix_of_lund_and_burgess():
    targets = words_of([["the", "horse", "raced", "past", "the", "barn", "fell"]])
    before = Window(5, directed=True).count(targets).toarray()[:, : len(targets.labels)]
    assert targets.labels == ["barn", "fell", "horse", "past", "raced", "the"]
    assert before[0].tolist() == [0, 0, 2, 4, 3, 6]


def test_uses_beyond_the_limit_are_sampled_from_the_whole_text():
    targets = words_of([["a", "early"]] * 50 + [["a", "late"]] * 50)
    assert Window(1).count(targets, most_uses=10).toarray()[0].tolist() == [0, 5, 5]


def test_paragraphs_and_documents_of_a_corpus(document_of):
    texts = ["The rotor turns. The rotor hums.\n\nA gull sees the rotor.", "", "The rotor stops."]
    targets = Targets.words(Tokens.of_corpus(Corpus([document_of(str(n), t) for n, t in enumerate(texts)], "en")))
    rotor = targets.labels.index("rotor")
    assert [n for n in Paragraphs().count(targets).toarray()[rotor] if n] == [2, 1, 1]
    assert Documents().count(targets).toarray()[rotor].tolist() == [3, 0, 1]


def test_tuples_fold_prepositions_into_links(document_of):
    text = " ".join(f"The farmer feeds the {pet}. The {pet} sleeps in the barn." for pet in ("horse", "goat"))
    targets = Targets.words(Tokens.of_corpus(Corpus([document_of("farm", text)], "en")), content_only=True)
    memory = TupleSpace(targets)
    assert {found[1:3] for found in memory.tuples("sleep")} == {("in", "barn"), ("nsubj", "horse"), ("nsubj", "goat")}
    assert memory.tuples("barn")[0][1:3] == ("in-1", "sleep")
    assert memory.tuples("absent") == []
    assert memory.word_by_link_word().neighbours("horse", 1) == [("goat", pytest.approx(1))]
    assert memory.word_word_by_link().neighbours("feed|horse", 1)[0][0] == "feed|goat"
    assert memory.word_link_by_word().neighbours("feed|dobj", 1)[0][0] == "sleep|nsubj"
    assert "in" in memory.link_by_word_word()
    assert Design(Dependencies())(targets).neighbours("horse", 1)[0][0] == "goat"


@pytest.mark.parametrize(
    ("weight", "expected"),
    [
        ("frequency", [[3, 1], [1, 3]]),
        ("log", np.log([[4, 2], [2, 4]])),
        ("entropy", np.log([[4, 2], [2, 4]]) * (1 - 0.811278)),
        ("ppmi", np.eye(2) * np.log2(1.5)),
        ("log-likelihood", np.eye(2) * np.sqrt(2 * (6 * np.log(1.5) + 2 * np.log(0.5)))),
    ],
)
def test_weights(weight, expected):
    counts = sparse.csr_array(np.array([[3, 1], [1, 3]], np.float32))
    np.testing.assert_allclose(weigh(counts, weight).toarray(), expected, atol=1e-5)


@pytest.mark.parametrize("height", [12, 200])
def test_svd_agrees_with_the_exact_one(height):
    random = np.random.default_rng(0)
    matrix = (random.random((height, 8)) @ random.random((8, 90))).astype(np.float32)
    axes, values = principal_axes(sparse.csr_array(matrix), 5)
    _, exact_values, exact_axes = np.linalg.svd(matrix)
    np.testing.assert_allclose(values, exact_values[:5], rtol=1e-3)
    np.testing.assert_allclose(np.abs(exact_axes[:5] @ axes), np.eye(5), atol=0.02)


@pytest.mark.parametrize("weight", WEIGHTS)
@pytest.mark.parametrize("measure", ["cosine", "euclidean"])
@pytest.mark.parametrize("svd", [None, Svd(10), Svd(10, most_targets=25)])
def test_every_design_finds_the_kinds(sentences, weight, measure, svd):
    space = Design(Window(3), weight, measure, svd)(words_of(sentences))
    assert {word for word, _ in space.neighbours("cat", 3)} == {"dog", "horse", "goat"}


@pytest.mark.parametrize("preset", WITHOUT_A_PARSE)
def test_presets_on_token_lists(sentences, preset):
    space = SPACES[preset](words_of(sentences, function_words=["we", "the", "with", "its"]))
    if preset == "lsa":  # it finds what occurs together
        assert space.similarity("cat", "fur") > space.similarity("cat", "wheel") + 0.1
    else:
        assert space.neighbours("cat", 1)[0][0] in {"dog", "horse", "goat"}


@pytest.mark.parametrize("preset", WITHOUT_A_PARSE)
@pytest.mark.parametrize("lists", [[], [[]], [["alone"]], [["a", "a"]]])
def test_presets_on_next_to_nothing(preset, lists):
    space = SPACES[preset](words_of(lists))
    assert space.words == sorted({word for tokens in lists for word in tokens})
    assert not any(space.neighbours(word) for word in space.words)


@pytest.mark.parametrize(
    "mistake",
    [
        lambda: Window(0),
        lambda: Svd(0),
        lambda: Design(Window(), "tf-idf"),
        lambda: Design(Window(), most_uses=0),
        lambda: Design(Window(), measure="manhattan")(words_of([["a"]])),
        lambda: Design(Dependencies())(words_of([["a"]])),
        lambda: Blend([(Design(Window()), 1)])(words_of([["a"]])),
        lambda: words_of(["not split"]),
        lambda: words_of([["a"]], documents=[0, 1]),
    ],
)
def test_mistakes_are_usage_errors(mistake):
    with pytest.raises(UsageError):
        mistake()
