"""A new store as a patched copy of the last one, where the sorted N-Triples files of the two differ little.

Oxigraph never forgets a string that it has stored. So a patch must not be used to take users' text out of a project.
"""

import mmap
import os
import shutil
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
from itertools import islice
from pathlib import Path

from pyoxigraph import Store

from ontoloom.ontology.sorted_lines import place_of
from ontoloom.sparql.loading import Part, quads

Lines = bytes | mmap.mmap

_FEW_CHANGES = 2000
_BYTES_FOR_EACH_CHANGE = 3000  # about 16 lines: beyond that, loading afresh is quicker
_LONGEST_STRIDE = 1 << 16


def patch(old: Path, new: Path, parts: Sequence[Part], old_parts: Path) -> bool:
    """Make store `new` from `old`, whose parts are in the folder `old_parts`. False if it would not pay."""
    allowed = _FEW_CHANGES + sum(path.stat().st_size for path, _ in parts) // _BYTES_FOR_EACH_CHANGE
    removed, added = (defaultdict[str | None, list[bytes]](list) for _ in range(2))
    files = defaultdict(list)
    with ExitStack() as stack:
        for path, graph in parts:
            before, after = _mapped(old_parts / path.name, stack), _mapped(path, stack)
            changes = list(islice(differences(before, after), allowed + 1))
            allowed -= len(changes)
            if allowed < 0 or (graph and before and not after):  # an emptied graph would keep its name
                return False
            files[graph].append(after)
            for line, is_new in changes:
                (added if is_new else removed)[graph].append(line)
        # A statement may also stand in another file, or in a spelling that the store takes for the same ("1", "01").
        for graph, lines in removed.items():
            openings = {line[: line.index(b"> ", line.index(b" ")) + 2] for line in lines}
            added[graph] += [line for one in openings for file in files[graph] for line in _starting(file, one)]
    shutil.copytree(old, new, copy_function=_link_or_copy, ignore=shutil.ignore_patterns("LOG*"))
    store = Store(new)
    for graph, lines in removed.items():
        for quad in quads(b"".join(lines), graph):
            store.remove(quad)
    for graph, lines in added.items():
        store.extend(quads(b"".join(lines), graph))
    store.flush()
    return True


def differences(old: Lines, new: Lines) -> Iterator[tuple[bytes, bool]]:
    """Each line that only one of two sorted files has, and whether that is the new one."""
    in_old = in_new = 0
    while True:
        alike, stride = 0, 256
        while (run := _run(old, in_old + alike, stride)) and run == _run(new, in_new + alike, stride):
            alike, stride = alike + len(run), min(2 * stride, _LONGEST_STRIDE)
        whole_lines = max(0, old.rfind(b"\n", in_old, in_old + alike) + 1 - in_old)
        in_old, in_new = in_old + whole_lines, in_new + whole_lines
        before, after = _line_from(old, in_old), _line_from(new, in_new)
        if not (before or after):
            return
        if before == after:
            in_old, in_new = in_old + len(before), in_new + len(after)
        elif before and (not after or before < after):
            in_old += len(before)
            yield before, False
        else:
            in_new += len(after)
            yield after, True


def _run(file: Lines, start: int, length: int) -> bytes:
    return file[start : start + length]


def _line_from(file: Lines, start: int) -> bytes:
    return file[start : file.find(b"\n", start) + 1 or len(file)]


def _starting(file: Lines, opening: bytes) -> Iterator[bytes]:
    at = place_of(file, opening)
    while (line := _line_from(file, at)).startswith(opening):
        yield line
        at += len(line)


def _mapped(path: Path, stack: ExitStack) -> Lines:
    if not path.stat().st_size:
        return b""
    with path.open("rb") as file:
        return stack.enter_context(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _link_or_copy(source: str, target: str) -> None:
    """RocksDB never changes a table file, so two stores can share one where the file system has links."""
    with suppress(OSError):
        if source.endswith(".sst"):
            os.link(source, target)
            return
    shutil.copyfile(source, target)
