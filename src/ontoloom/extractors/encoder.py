"""The shipped sentence encoder: one pass a sentence gives the states that terms, senses and frames all read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import chain, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

MODEL_FOLDER = Path(__file__).parent / "model"
STATE_WIDTH = 384

_PAD, _UNKNOWN, _BEGIN, _END = range(4)
_MOST_PIECES_A_WORD = 12
_MOST_PIECES_A_PASS = 254  # the model allows 512, but was trained on 128
_PIECES_A_BATCH = 384  # larger batches are no faster on a CPU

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
def session(name: str) -> Any:
    """One of the model's ONNX graphs, on one thread: the worker processes supply the parallelism."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.log_severity_level = 3
    options.enable_mem_pattern = False  # it plans memory for one shape, and no two batches have the same
    return onnxruntime.InferenceSession(
        MODEL_FOLDER / f"{name}.onnx",
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # measured: the fused kernel slows the encoder by a sixth
    )


def encode(sentences: Sequence[Sequence[str]]) -> list[EncodedSentence]:
    """Encode sentences given as lists of words.

    int8 arithmetic depends on what shares a batch, so the same call gives the same result, but a sentence may come
    out slightly differently in other company.
    """
    words = [[word_pieces(word) for word in sentence] for sentence in sentences]
    ids = [list(chain.from_iterable(sentence)) for sentence in words]
    windows = [[row[at : at + _MOST_PIECES_A_PASS] for at in range(0, len(row), _MOST_PIECES_A_PASS)] for row in ids]
    outputs = iter(_run([window for sentence in windows for window in sentence]))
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


@cache
def _tokenizer() -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(MODEL_FOLDER / "tokenizer.json")).compile()


@lru_cache(maxsize=200_000)
def word_pieces(word: str) -> tuple[int, ...]:
    ids = _tokenizer().encode(word[:100], add_special_tokens=False).ids
    return tuple(ids[:_MOST_PIECES_A_WORD]) or (_UNKNOWN,)


def _run(rows: list[list[int]]) -> list[tuple[Floats, Floats]]:
    outputs = {}
    for batch in _batches_of_like_length(rows):
        ids = np.full((len(batch), len(rows[batch[-1]]) + 2), _PAD, np.int64)
        for at, row in enumerate(batch):
            ids[at, : len(rows[row]) + 2] = [_BEGIN, *rows[row], _END]
        states, logits = session("encoder").run(None, {"ids": ids})
        for at, row in enumerate(batch):
            outputs[row] = states[at, : len(rows[row]) + 2], logits[at, : len(rows[row]) + 2]
    return [outputs[row] for row in range(len(rows))]


def _batches_of_like_length(rows: list[list[int]]) -> Iterator[list[int]]:
    order = sorted(range(len(rows)), key=lambda row: len(rows[row]))
    cuts = [0]
    for at, row in enumerate(order):
        width, narrowest = len(rows[row]) + 2, len(rows[order[cuts[-1]]]) + 2
        count = at - cuts[-1]
        if count and ((count + 1) * width > _PIECES_A_BATCH or count * (width - narrowest) > 48):
            cuts.append(at)
    yield from (order[start:end] for start, end in pairwise([*cuts, len(order)]) if end > start)


def _join(windows: Sequence[Floats]) -> Floats:
    """The windows of an overlong sentence as one, with a single pair of begin and end marks."""
    if len(windows) == 1:
        return windows[0]
    return np.concatenate([windows[0][:1], *(window[1:-1] for window in windows), windows[-1][-1:]])
