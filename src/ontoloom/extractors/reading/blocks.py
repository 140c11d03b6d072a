"""Text to the blocks that are parsed one by one: paragraphs, headings and list items.

A blank line always ends a block. The work is in the single line break, which may end a heading or a paragraph, or
may only be where an editor wrapped the line.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from ontoloom.extractors.reading.typography import (
    CONTENTS_ENTRY,
    LIST_MARKER,
    PAGE_NUMBER,
    ends_sentence,
    starts_in_lower_case,
)

MAX_BLOCK_LENGTH = 5_000

_NARROWEST_MARGIN = 40  # columns; shorter lines are labels, unless they plainly run on
_WIDEST_MARGIN = 160
_FULL = 0.85  # of the margin: text dumped from a proportional font has no exact one
_NEARBY = 4  # lines either side that show where the margin is

_RULE = re.compile(r"[-=_*~#+|─━═ ]{3,}")
_HASHES = re.compile(r"#{1,6} +")
_NOT_SPACE = re.compile(r"\S")
_CUTS = (
    re.compile(r".*[^\W_]{3}[\"'”’»)\]]?[.!?…][\"'”’»)\]]?(?=\s+[^\sa-z\d])", re.DOTALL),  # not "Dr." or "fig. 3"
    re.compile(r".*[.!?…](?=\s)", re.DOTALL),
    re.compile(r".*\S(?=\s)", re.DOTALL),
)


class _Line(NamedTuple):
    start: int
    text: str
    indent: int

    @property
    def width(self) -> int:
        return self.indent + len(self.text)


def paragraphs(text: str) -> list[tuple[int, int]]:
    """The (start, end) offsets of the text's blocks, without list markers or outer white space."""
    layout = _Layout(text)
    return [piece for run in layout.runs for start, end in layout.blocks(run) for piece in _cut(text, start, end)]


class _Layout:
    """A text's runs of adjacent lines, and what the whole text tells about a single line break."""

    def __init__(self, text: str) -> None:
        self._text = text
        self.runs = list(_runs(text))
        breaks = [_runs_on(above, below) for run in self.runs for above, below in pairwise(run)]
        self._wrapped = sum(breaks) > len(breaks) / 4

    def blocks(self, run: list[_Line]) -> Iterator[tuple[int, int]]:
        """The blocks of one run of lines."""
        first = 0
        prose = any(ends_sentence(line.text) for line in run)
        for index in range(1, len(run) + 1):
            if index == len(run) or not self._continues(run, index, first, prose=prose):
                opening, last = run[first], run[index - 1]
                marker = LIST_MARKER.match(opening.text) or _HASHES.match(opening.text)
                yield opening.start + (marker.end() if marker else 0), last.start + len(last.text)
                first = index

    def _continues(self, run: list[_Line], index: int, first: int, *, prose: bool) -> bool:
        """Whether `run[index]` belongs to the block that opens at `run[first]`."""
        above, below = run[index - 1], run[index]
        if _HASHES.match(above.text) or _HASHES.match(below.text) or CONTENTS_ENTRY.search(above.text[-30:]):
            return False
        if any((page := PAGE_NUMBER.fullmatch(line.text)) and page["label"] for line in (above, below)):
            return False
        nearby = run[max(0, index - 1 - _NEARBY) : index + _NEARBY]
        full = _is_full(above, below, max(line.width for line in nearby))
        finished = ends_sentence(above.text) or above.text.endswith((":", ";"))
        in_item = LIST_MARKER.match(run[first].text)
        if LIST_MARKER.match(below.text):
            # Wrapping can bring a dash or a number to the start of a line, but not to the start of several.
            alone = sum(bool(LIST_MARKER.match(line.text)) for line in nearby) == 1
            return full and not finished and (alone or below.text.removesuffix(".").isdigit())
        if in_item and below.indent > run[first].indent:
            return True
        opens_body = index - 1 == first > 0 and run[first - 1].indent < above.indent == below.indent
        if opens_body and prose and len(below.text) >= _NARROWEST_MARGIN:  # the heading is the line that stands out
            return not finished or starts_in_lower_case(below.text) or full
        if not finished and starts_in_lower_case(below.text):
            words = max(above.text.count(" "), below.text.count(" ")) + 1
            return len(above.text) >= _NARROWEST_MARGIN or (prose and words >= 4)
        if finished:
            wrapped = self._wrapped or any(_runs_on(*pair) for pair in pairwise(nearby))
            return full and below.indent <= above.indent and (wrapped or starts_in_lower_case(below.text))
        if above.text.endswith(","):
            return full or len(above.text) >= _NARROWEST_MARGIN
        return full and (index - 1 > first or (prose and not self._is_heading(above, below)))

    def _is_heading(self, line: _Line, below: _Line) -> bool:
        """Whether a block's first line is a heading, although it reaches the margin."""
        *words, last_word = line.text.split()
        next_word = below.text.split(maxsplit=1)[0]
        if not next_word[0].isupper() or below.text.isupper():
            return False
        in_title_case = not (last_word.islower() or any(word.islower() for word in words if len(word) > 4))
        if next_word in self._words_within_lines:  # a name, which may stand anywhere in a sentence
            return in_title_case and not self._wrapped
        return in_title_case or (next_word.istitle() and next_word.lower() in self._words_within_lines)

    @cached_property
    def _words_within_lines(self) -> set[str]:
        return set(re.findall(r"(?<=[\w,] )\S+", self._text))


def _runs(text: str) -> Iterator[list[_Line]]:
    run: list[_Line] = []
    offset = 0
    for line in text.split("\n"):
        content = line.strip()
        if content and not _RULE.fullmatch(content):
            indent = len(line) - len(line.lstrip())
            run.append(_Line(offset + indent, content, indent))
        elif run:
            yield run
            run = []
        offset += len(line) + 1
    if run:
        yield run


def _runs_on(above: _Line, below: _Line) -> bool:
    """Whether a sentence plainly crosses the break, at a width where an editor might wrap."""
    return (
        _NARROWEST_MARGIN * _FULL <= above.width <= _WIDEST_MARGIN
        and not ends_sentence(above.text)
        and starts_in_lower_case(below.text)
        and not LIST_MARKER.match(below.text)
    )


def _is_full(line: _Line, below: _Line, margin: int) -> bool:
    """Whether the next word had no room on this line."""
    needed = line.width + 1 + len(below.text.split(maxsplit=1)[0])
    return margin <= _WIDEST_MARGIN and needed > max(_NARROWEST_MARGIN, _FULL * margin)


def _cut(text: str, start: int, end: int) -> Iterator[tuple[int, int]]:
    """The block in pieces that are short enough, cut at a sentence's end, else at a space, else anywhere."""
    while word := _NOT_SPACE.search(text, start, end):
        start, limit = word.start(), word.start() + MAX_BLOCK_LENGTH
        if end <= limit:
            yield start, end
            return
        stop = next((match.end() for cut in _CUTS if (match := cut.match(text, start, limit + 1))), limit)
        yield start, stop
        start = stop
