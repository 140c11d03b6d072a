"""Load N-Triples files into a store, in pieces on several cores."""

import io
import os
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyoxigraph import NamedNode, RdfFormat, Store

_THREADS = min(os.cpu_count() or 1, 4)
_MIN_PIECE_BYTES = 1 << 20
_MAX_PIECE_BYTES = 32 << 20  # Loading takes some six times a piece's size in memory.


def bulk_load(store: Store, parts: Iterable[tuple[Path, str | None]]) -> None:
    """Load each file into its graph. A blank node's label holds within its file."""
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and queries do not need it

    pieces = ((piece, graph) for path, graph in parts for piece in _pieces(path))
    lock = threading.Lock()

    def load_pieces() -> None:
        while True:
            with lock:
                piece, graph = next(pieces, (None, None))
            if piece is None:
                return
            # Given bytes or a path, pyoxigraph would cut them up again, and blank nodes with them.
            store.bulk_load(io.BytesIO(piece), RdfFormat.N_TRIPLES, to_graph=NamedNode(graph) if graph else None)

    with ThreadPoolExecutor(_THREADS) as threads:
        try:
            for loading in [threads.submit(load_pieces) for _ in range(_THREADS)]:
                loading.result()
        finally:
            with lock:
                pieces.close()  # After a failure or Ctrl-C, the threads start no further piece.
    store.optimize()  # Joins are over twice as slow on pieces that were not merged.


def _pieces(path: Path) -> Iterator[bytes]:
    """Runs of whole lines. Each load renames blank nodes afresh, so all their lines go into the last piece."""
    size = min(max(path.stat().st_size // _THREADS, _MIN_PIECE_BYTES), _MAX_PIECE_BYTES)
    with_blank_nodes: list[bytes] = []
    with path.open("rb") as file:
        while lines := file.readlines(size):
            with_blank_nodes += [line for line in lines if b"_:" in line]
            yield b"".join([line for line in lines if b"_:" not in line])
    yield b"".join(with_blank_nodes)
