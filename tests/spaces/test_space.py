import io
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest

from ontoloom.errors import OntoloomError, UsageError
from ontoloom.extractors.spaces import Space
from ontoloom.extractors.spaces.rows import DenseRows, SparseRows
from ontoloom.extractors.spaces.synonyms import Marks, Question, choose_synonym, sit_test
from ontoloom.extractors.spaces.word2vec import write_word2vec

WORDS = ["wind turbine", "windmill", "città", "unseen"]
DENSE = DenseRows(np.array([[3, 4, 0], [4, 3, 0], [0, 0, 2], [0, 0, 0]], np.float32))
SPARSE = SparseRows(np.array([3, 4, 4, 3, 2], np.float32), np.array([0, 1, 0, 1, 2]), np.array([0, 2, 4, 5, 5]), 3)


def saved(space, path):
    with path.open("wb") as file:
        space.save(file)
    return path


@pytest.mark.parametrize("rows", [DENSE, SPARSE])
@pytest.mark.parametrize(("measure", "score"), [("cosine", 0.96), ("euclidean", 1 / (1 + 2**0.5))])
def test_a_saved_space_answers_as_before(rows, measure, score, tmp_path):
    space = Space(WORDS, rows, measure=measure, aliases={"WT": "wind turbine"})
    loaded = Space.load(saved(space, tmp_path / "space.npz"))
    assert loaded.words == WORDS
    assert loaded.neighbours("WT", 1) == [("windmill", pytest.approx(score))]
    assert loaded.similarity("Wind  Turbine", "windmill") == pytest.approx(score)
    assert loaded.neighbours("città") == space.neighbours("città")


def test_words_with_nothing_in_common_are_no_neighbours():
    assert Space(WORDS, DENSE).neighbours("città") == Space(WORDS, SPARSE).neighbours("unseen") == []


def test_an_unknown_word_is_named():
    with pytest.raises(OntoloomError, match="'gull' is not in the word space"):
        Space(WORDS, DENSE).neighbours("gull")


@pytest.mark.parametrize("content", [b"", b"not a space", b"PK\x03\x04 cut short"])
def test_a_damaged_file_is_named(content, tmp_path):
    (tmp_path / "space.npz").write_bytes(content)
    with pytest.raises(OntoloomError, match=r"space\.npz"):
        Space.load(tmp_path / "space.npz")


def test_a_look_up_imports_neither_scipy_nor_spacy(tmp_path):
    script = (
        "import pathlib, sys; from ontoloom.extractors.spaces import Space;"
        "print(Space.load(pathlib.Path(sys.argv[1])).neighbours('windmill')[0][0], {'scipy', 'spacy'} & {*sys.modules})"
    )
    path = saved(Space(WORDS, SPARSE), tmp_path / "space.npz")
    assert subprocess.check_output([sys.executable, "-c", script, path], text=True).strip() == "wind turbine set()"


def test_neighbour_search_takes_less_memory_than_the_vectors():
    vectors = np.random.default_rng(0).random((20_000, 50), np.float32)
    space = Space([str(number) for number in range(len(vectors))], DenseRows(vectors))
    tracemalloc.start()
    space.neighbours("0")
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < vectors.nbytes


def test_synonym_questions():
    space = Space(WORDS, DENSE)
    questions = [
        Question("windmill", ["città", "gull", "wind turbine"], "wind turbine"),
        Question("windmill", ["città", "wind turbine"], "città"),
        Question("gull", ["città"], "città"),
    ]
    assert sit_test(space, questions) == Marks(asked=3, answered=2, right=1)
    assert choose_synonym(space, "unseen", ["città", "windmill"]) is None


def test_word2vec_text_keeps_every_key_distinct():
    file = io.BytesIO()
    write_word2vec(Space(["a b", "a_b"], DenseRows(np.array([[1, 0.5], [0, -2]], np.float32))), file)
    assert file.getvalue() == b"2 2\na_b 1 0.5\na_b_ 0 -2\n"


@pytest.mark.parametrize("binary", [False, True])
def test_gensim_reads_the_export(binary, tmp_path):
    models = pytest.importorskip("gensim.models")
    with (tmp_path / "space.vec").open("wb") as file:
        write_word2vec(Space(WORDS, DENSE), file, binary=binary)
    loaded = models.KeyedVectors.load_word2vec_format(str(tmp_path / "space.vec"), binary=binary)
    assert loaded.index_to_key == ["wind_turbine", *WORDS[1:]]
    assert np.array_equal(loaded.vectors, DENSE.values)


def test_a_sparse_space_is_not_exported():
    with pytest.raises(UsageError, match="sparse"):
        write_word2vec(Space(WORDS, SPARSE), io.BytesIO())
