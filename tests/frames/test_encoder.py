import numpy as np
import onnxruntime
import pytest

from ontoloom.errors import OntoloomError
from ontoloom.extractors import encoder

SENTENCES = [
    text.split()
    for text in (
        "The rotor turns a shaft that drives the generator through a gearbox of three stages .",
        "Prices rose .",
        "Il vento muove le pale della turbina eolica .",
    )
]


def least_cosine(these, those):
    first, second = (np.concatenate([sentence.pieces for sentence in some]) for some in (these, those))
    return ((first * second).sum(axis=1) / np.linalg.norm(first, axis=1) / np.linalg.norm(second, axis=1)).min()


@pytest.fixture
def in_floats(monkeypatch):
    """The graph that is meant for a GPU, on the CPU."""
    monkeypatch.setattr(encoder, "gpu_session", lambda: encoder.session("encoder-float"))
    return lambda sentences: encoder.encode(sentences, gpu=True)


def test_sentences_that_share_a_pass_do_not_see_each_other(in_floats):
    alone = [in_floats([sentence])[0] for sentence in SENTENCES]
    assert least_cosine(in_floats(SENTENCES), alone) > 0.99999


def test_both_graphs_give_nearly_the_same_states(in_floats):
    assert 0.97 < least_cosine(in_floats(SENTENCES), encoder.encode(SENTENCES)) < 0.99999


def test_a_batch_ends_when_it_is_full_or_its_padding_is_too_dear():
    assert list(encoder.batches([30, 5, 6, 300, 200], lambda length: length / 40)) == [[1, 2], [0], [4], [3]]
    assert list(encoder.batches([30, 5, 6, 300, 200], lambda _: 0)) == [[1, 2, 0, 4], [3]]


@pytest.mark.skipif("CUDAExecutionProvider" in onnxruntime.get_available_providers(), reason="a GPU may be there")
@pytest.mark.filterwarnings("ignore:Specified provider")
def test_the_cpu_never_stands_in_for_a_gpu(monkeypatch):
    with pytest.raises(OntoloomError, match="onnxruntime-gpu"):
        encoder.encode(SENTENCES, gpu=True)
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: ["CUDAExecutionProvider"])
    with pytest.raises(OntoloomError, match="could not start on the GPU"):
        encoder.encode(SENTENCES, gpu=True)
