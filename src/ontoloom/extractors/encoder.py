"""The shipped sentence encoder: one pass a sentence gives the states that terms, senses and frames all read."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontoloom.errors import OntoloomError

MODEL_FOLDER = Path(__file__).parent / "model"
STATE_WIDTH = 384

_CPU, _GPU = "CPUExecutionProvider", "CUDAExecutionProvider"
_UNKNOWN, _BEGIN, _END = range(1, 4)
_MOST_PIECES_A_WORD = 12
_MOST_PIECES_A_PASS = 254  # the model allows 512, but was trained on 128
_PIECES_A_BATCH = 400  # larger batches are no faster on a CPU
_PAIRS_A_PASS = 8_000  # of pieces, in attention: so many cost as much as starting a pass

Floats = NDArray[np.float32]


@dataclass(frozen=True, slots=True)
class EncodedSentence:
    pieces: Floats
    """A state for each word piece, between those of the begin and end marks."""
    bounds: NDArray[np.int64]
    """Word i is made of `pieces[bounds[i] : bounds[i + 1]]`."""
    words: Floats
    """A state for each word: the mean of its pieces."""
    target_logits: Floats
    """For each word, the log-odds that FrameNet's annotators would have marked it as evoking a frame."""


@cache
def session(name: str, provider: str = _CPU) -> Any:
    """One of the model's ONNX graphs, on one thread: the worker processes supply the parallelism."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it plans memory for one shape, and no two batches have the same
    if name == "encoder":  # it is shipped optimised
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return onnxruntime.InferenceSession(
        MODEL_FOLDER / f"{name}.onnx",
        options,
        providers=[provider],
        disabled_optimizers=["SkipLayerNormFusion"],  # measured: the fused kernel is slower
    )


@cache
def gpu_session() -> Any:
    """The encoder on an NVIDIA GPU, or an error: left to itself, ONNX Runtime would go on with the CPU."""
    import onnxruntime

    if _GPU not in onnxruntime.get_available_providers():
        raise OntoloomError(
            "The installed ONNX Runtime cannot use a GPU. Run `pip uninstall onnxruntime` and then "
            "`pip install 'onnxruntime-gpu[cuda,cudnn]'`, or build with --no-gpu."
        )
    try:
        onnxruntime.preload_dlls()  # finds the CUDA libraries that pip installed
        started = session("encoder-float", _GPU)
        if _GPU not in started.get_providers():
            raise RuntimeError("its CUDA provider did not load")
    except Exception as error:  # its own errors have no narrower base
        raise OntoloomError(
            f"ONNX Runtime could not start on the GPU. Check the NVIDIA driver, or build with --no-gpu. Cause: {error}"
        ) from None
    started.disable_fallback()
    return started


def encode(sentences: Sequence[Sequence[str]], gpu: bool = False) -> list[EncodedSentence]:
    """Encode sentences given as lists of words.

    int8 arithmetic depends on what shares a batch, so the same call gives the same result, but a sentence may come
    out slightly differently in other company.
    """
    words = [[word_pieces(word) for word in sentence] for sentence in sentences]
    ids = [list(chain.from_iterable(sentence)) for sentence in words]
    windows = [[row[at : at + _MOST_PIECES_A_PASS] for at in range(0, len(row), _MOST_PIECES_A_PASS)] for row in ids]
    outputs = iter(_run([window for sentence in windows for window in sentence], gpu))
    encoded = []
    for sentence, its_windows in zip(words, windows, strict=True):
        states, logits = (_join(parts) for parts in zip(*(next(outputs) for _ in its_windows), strict=True))
        bounds = np.cumsum([1, *map(len, sentence)])
        means = np.add.reduceat(states[:-1], bounds[:-1])
        means /= np.diff(bounds)[:, None]
        encoded.append(EncodedSentence(states, bounds, means, logits[bounds[:-1]]))
    return encoded


def read_words(states: Floats) -> tuple[Floats, Floats]:
    """For each word state: a logit for each frame, and a vector to compare with those of WordNet's senses."""
    frames, vectors = session("words").run(None, {"state": states})
    return frames, vectors


def batches(lengths: list[int], cost: Callable[[int], float]) -> Iterator[list[int]]:
    """Rows of like length, shortest first. A batch ends where padding it would cost more than another pass.

    `cost` is that of a row padded to some length, where starting a pass costs 1.
    """
    batch: list[int] = []
    pieces, unpadded = 0, 0.0
    for row in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[row]
        if batch and (pieces + length > _PIECES_A_BATCH or len(batch) * cost(length) - unpadded > 1):
            yield batch
            batch, pieces, unpadded = [], 0, 0.0
        batch.append(row)
        pieces, unpadded = pieces + length, unpadded + cost(length)
    if batch:
        yield batch


@cache
def _tokenizer() -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(MODEL_FOLDER / "tokenizer.json")).compile()


@lru_cache(maxsize=200_000)
def word_pieces(word: str) -> tuple[int, ...]:
    ids = _tokenizer().encode(word[:100], add_special_tokens=False).ids
    return tuple(ids[:_MOST_PIECES_A_WORD]) or (_UNKNOWN,)


def _run(rows: list[list[int]], gpu: bool) -> list[tuple[Floats, Floats]]:
    """The sentences of a batch go end to end, with no padding: see training/encoder_graph.py."""
    marked = [[_BEGIN, *row, _END] for row in rows]
    outputs: dict[int, tuple[Floats, Floats]] = {}
    for batch in batches([len(row) for row in marked], lambda length: length**2 / _PAIRS_A_PASS):
        lengths = np.array([len(marked[row]) for row in batch])
        sentences, positions = np.nonzero(np.arange(lengths[-1]) < lengths[:, None])
        grid = np.full((len(batch), lengths[-1]), -1, np.int64)
        grid[sentences, positions] = np.arange(len(positions))
        ids = np.array([piece for row in batch for piece in marked[row]], np.int64)
        inputs = {"ids": ids, "sentences": sentences, "positions": positions, "grid": grid}
        states, logits = (gpu_session() if gpu else session("encoder")).run(None, inputs)
        for row, (start, end) in zip(batch, pairwise([0, *lengths.cumsum().tolist()]), strict=True):
            outputs[row] = states[start:end], logits[start:end]
    return [outputs[row] for row in range(len(rows))]


def _join(windows: Sequence[Floats]) -> Floats:
    """The windows of an overlong sentence as one, with a single pair of begin and end marks."""
    if len(windows) == 1:
        return windows[0]
    return np.concatenate([windows[0][:1], *(window[1:-1] for window in windows), windows[-1][-1:]])
