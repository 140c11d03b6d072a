"""One of the graph's files, searched as it lies. Parsing all of it takes a hundred times as long as reading it."""

import io
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from mmap import mmap
from pathlib import Path

_END = b" .\n"
_TAIL = 8  # bytes


def place_of(lines: bytes | mmap, wanted: bytes) -> int:
    """The offset of the first of these sorted lines that does not come before `wanted`."""
    low, high, size = 0, len(lines), len(wanted)
    while low < high:
        line = lines.rfind(b"\n", 0, (low + high) // 2) + 1
        if lines[line : line + size] < wanted:
            low = lines.find(b"\n", line) + 1 or high
        else:
            high = line
    return low


class SortedLines:
    """Of N-Triples. Each result is in the file's order, and each line ends in a line feed."""

    def __init__(self, path: Path) -> None:
        self._data = path.read_bytes()  # Windows could neither rename nor delete a mapped file

    def starting(self, prefix: str) -> Iterator[str]:
        start, end = self._span(prefix)
        return map(bytes.decode, io.BytesIO(self._data[start:end]))

    def containing(self, text: str) -> Iterator[str]:
        data, wanted, end = self._data, text.encode(), 0
        while end < len(data) and (found := data.find(wanted, end)) >= 0:
            start, end = data.rfind(b"\n", 0, found) + 1, data.index(b"\n", found) + 1
            yield data[start:end].decode()

    def with_value(self, node: str) -> list[str]:
        tails, ends = self._by_tail
        data, ending = self._data, b" " + node.encode() + _END
        tail = ending[: -len(_END)][-_TAIL:]
        low, high = (int.from_bytes(tail.rjust(_TAIL, padding), "little") for padding in (b"\0", b"\xff"))
        found = sorted(ends[bisect_left(tails, low) : bisect_right(tails, high)])
        return [
            data[data.rfind(b"\n", 0, end - 1) + 1 : end].decode() for end in found if data.endswith(ending, 0, end)
        ]

    def write(self, path: Path, replaced: Mapping[str, Sequence[str]]) -> int:
        """A copy with these lines in the place of those that start with each prefix. Returns how many it has."""
        data, done, count = self._data, 0, 0
        with path.open("wb") as file:
            for prefix in sorted(replaced):
                (start, end), lines = self._span(prefix), sorted(set(replaced[prefix]))
                file.write(memoryview(data)[done:start])
                file.write("".join(lines).encode())
                count, done = count + data.count(b"\n", done, start) + len(lines), end
            file.write(memoryview(data)[done:])
        return count + data.count(b"\n", done)

    def _span(self, prefix: str) -> tuple[int, int]:
        wanted = prefix.encode()
        start = place_of(self._data, wanted)
        return start, place_of(self._data, wanted + b"\xff") if self._data.startswith(wanted, start) else start

    @cached_property
    def _by_tail(self) -> tuple[Sequence[int], Sequence[int]]:
        """The last bytes of each line's value as a number, in order, and where each of those lines ends."""
        import numpy as np

        if not self._data:
            return [], []
        ends = np.flatnonzero(np.frombuffer(self._data, np.uint8) == ord("\n")) + 1
        at_each_byte = np.ndarray(len(self._data) - _TAIL + 1, "<u8", self._data, strides=(1,))
        tails = at_each_byte[ends - len(_END) - _TAIL].astype(np.uint64)
        order = np.argsort(tails)
        return tails[order].data, ends[order].data
