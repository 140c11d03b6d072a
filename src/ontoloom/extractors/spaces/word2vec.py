"""The file formats of word2vec (Mikolov et al. 2013), which gensim, spaCy and fastText read."""

from typing import BinaryIO

from ontoloom.errors import UsageError
from ontoloom.extractors.spaces.rows import DenseRows
from ontoloom.extractors.spaces.space import Space


def write_word2vec(space: Space, file: BinaryIO, *, binary: bool = False) -> None:
    """A space ends a word in these formats, so "wind turbine" is written "wind_turbine"."""
    if not isinstance(space.rows, DenseRows):
        raise UsageError(
            f"This space is sparse, with {space.dimensions:,} dimensions, and the word2vec format writes every zero. "
            "Export a dense one, such as terms, ppmi or lsa."
        )
    file.write(f"{len(space)} {space.dimensions}\n".encode())
    line, written = " ".join(["%.6g"] * space.dimensions), set[str]()
    for word, vector in zip(space.words, space.rows.values, strict=True):
        key = "_".join(word.split()) or "_"
        while key in written:
            key += "_"
        written.add(key)
        numbers = vector.astype("<f4").tobytes() if binary else (line % tuple(vector.tolist())).encode()
        file.write(key.encode() + b" " + numbers + b"\n")
