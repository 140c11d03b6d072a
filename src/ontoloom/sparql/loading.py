"""Load N-Triples files into a store, in pieces on several cores."""

import io
import os
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path

from pyoxigraph import NamedNode, Quad, RdfFormat, Store, parse

Part = tuple[Path, str | None]
"""An N-Triples file, and its named graph or None."""

_THREADS = min(os.cpu_count() or 1, 4)
_MIN_PIECE_BYTES = 1 << 20
_MAX_PIECE_BYTES = 16 << 20  # Loading takes some six times a piece's size in memory.


def bulk_load(store: Store, parts: Iterable[Part]) -> None:
    """Load each file into its graph. Blank nodes keep their labels, by which a patch can find them."""
    from concurrent.futures import ThreadPoolExecutor  # slow to import, and queries do not need it

    pieces = ((piece, graph) for path, graph in parts for piece in _pieces(path))
    lock = threading.Lock()

    def load_pieces() -> None:
        while True:
            with lock:
                piece, graph = next(pieces, (None, None))
            if piece is None:
                return
            if b"_:" in piece:  # `bulk_load` would rename them; it is preferred because it lets other threads run
                store.bulk_extend(quads(piece, graph))
            else:  # given bytes or a path, pyoxigraph would cut them up again
                store.bulk_load(io.BytesIO(piece), RdfFormat.N_TRIPLES, to_graph=NamedNode(graph) if graph else None)

    with ThreadPoolExecutor(_THREADS) as threads:
        try:
            for loading in [threads.submit(load_pieces) for _ in range(_THREADS)]:
                loading.result()
        finally:
            with lock:
                pieces.close()  # After a failure or Ctrl-C, the threads start no further piece.
    store.optimize()  # Joins are over twice as slow on pieces that were not merged.


def quads(lines: bytes, graph: str | None) -> Iterable[Quad]:
    """With their blank nodes' own labels."""
    parsed = parse(lines, RdfFormat.N_TRIPLES)
    return (Quad(one.subject, one.predicate, one.object, NamedNode(graph)) for one in parsed) if graph else parsed


def _pieces(path: Path) -> Iterator[bytes]:
    """Runs of whole lines, cut where blank nodes begin: sorting has put most of those last."""
    size = min(max(path.stat().st_size // _THREADS, _MIN_PIECE_BYTES), _MAX_PIECE_BYTES)
    with path.open("rb") as file:
        while piece := file.read(size) + file.readline():
            cut = piece.find(b"\n_:") + 1
            yield from filter(None, (piece[:cut], piece[cut:]))
