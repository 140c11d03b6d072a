"""What one file gives: its documents, and what of it could not be read."""

import hashlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import groupby
from typing import NamedTuple, Self

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading import parsed
from ontoloom.extractors.reading.plain import clean_text

_MOST_LISTED = 30  # runs of numbers in a message
_LONGEST_NAME = 120


class NoDocuments(DocumentError):
    """A sound table that is not one of texts. In a folder it is passed over, like a picture."""


class Part(NamedTuple):
    name: str
    """Within the file. Empty if the document is the whole of it."""
    text: str
    """With its parse, if it came with one: see `parsed`."""
    unit: str = ""
    number: int = 0
    """With `unit`, where it stands today: row 7, or line 12."""

    @property
    def tag(self) -> str:
        return f"~{hashlib.blake2b(parsed.text_of(self.text).encode(), digest_size=6).hexdigest()}"

    def possible_names(self) -> tuple[str, str]:
        """Its name has its `tag` only while another row has its id."""
        bare = self.name.removesuffix(self.tag)
        return bare, bare + self.tag


@dataclass
class Contents:
    parts: list[Part] = field(default_factory=list)
    losses: list[str] = field(default_factory=list)
    """The pages or rows that were skipped, with the cause."""
    notes: list[str] = field(default_factory=list)

    @classmethod
    def whole(cls, blocks: Iterable[str]) -> Self:
        text = clean_text("\n\n".join(blocks))
        return cls([Part("", text)] if text.strip() else [])

    def joined(self) -> str:
        return parsed.join([part.text for part in self.parts])

    def lose(self, faults: Iterable[tuple[str, int, str]]) -> None:
        """Record each (unit, number, cause), a message for each cause."""
        numbers = defaultdict(list)
        for unit, number, cause in faults:
            numbers[unit, cause].append(number)
        self.losses += [f"{numbered(unit, its)}: {cause}" for (unit, cause), its in numbers.items()]


def named(parts: Sequence[Part]) -> list[Part]:
    """Name each by its id or else by its text, never by its place. Those alike in both are one."""
    unique = {(as_name(one.name) if len(one.name) <= _LONGEST_NAME else "", one.text): one for one in reversed(parts)}
    shared = Counter(name for name, _ in unique)
    result = [
        part._replace(name=name if name and shared[name] == 1 else name + part.tag)
        for (name, _), part in reversed(unique.items())
    ]
    return sorted(result, key=lambda part: part.number)


def as_name(text: str) -> str:
    """One step of a path, as the file is to its rows what a folder is to its files."""
    name = " ".join(clean_text(text).split()).replace("%", "%25").replace("/", "%2F").replace("\\", "%5C")
    return name if name.strip(".") else name.replace(".", "%2E")


def numbered(unit: str, numbers: Sequence[int]) -> str:
    """
    >>> numbered("page", [2, 3, 4, 9])
    'Pages 2-4, 9'
    """
    runs = [[number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0])]
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:_MOST_LISTED])
    more = sum(map(len, runs[_MOST_LISTED:]))
    return f"{unit[0].upper()}{unit[1:]}{'s' * (len(numbers) > 1)} {listed}" + f" and {more:,} more" * (more > 0)
