"""What pages leave in a text dump besides its content: page numbers, running heads and the table of contents.

A dump has no geometry, and content repeats too, so repetition alone never counts: there must be a sign of a page break.
"""

import re
from collections import defaultdict
from itertools import pairwise
from statistics import median

from ontoloom.extractors.reading import parsed
from ontoloom.extractors.reading.blocks import paragraphs
from ontoloom.extractors.reading.typography import CONTENTS_ENTRY, PAGE_NUMBER, ends_sentence, starts_in_lower_case

_FEWEST_PAGES = 3
_SHORTEST_PAGE = 300  # characters
_LONGEST_HEAD = 200
_LONGEST_CONTENTS_ENTRY = 200
_NUMBER_AT_EDGE = re.compile(r"^\d{1,4}(?= )|(?<= )\d{1,4}$")


def units(source: str) -> list[tuple[int, str]]:
    """What is analysed, each with its offset: the blocks that are content, or the sentences of a parsed text."""
    if parsed.is_parsed(source):
        return parsed.sentences(source)
    blocks = paragraphs(source)
    unwanted = furniture(source, blocks)
    return [(start, source[start:end]) for index, (start, end) in enumerate(blocks) if index not in unwanted]


def furniture(text: str, blocks: list[tuple[int, int]]) -> set[int]:
    """The indexes of the blocks that are not content. The first occurrence of a running head is content."""
    lines = [" ".join(text[start:end].split()) for start, end in blocks]
    starts = [start for start, _ in blocks]
    page_numbers = _page_numbers(lines, starts)
    contents = {index for index, line in enumerate(lines) if _is_contents(line)}
    return page_numbers | contents | _running_heads(lines, starts, page_numbers)


def _is_contents(line: str) -> bool:
    """Whether the block is one or several entries with dot leaders."""
    ends = [entry.end() for entry in CONTENTS_ENTRY.finditer(line)]
    return bool(ends) and ends[-1] == len(line) and len(line.replace(".", "")) <= _LONGEST_CONTENTS_ENTRY * len(ends)


def _page_numbers(lines: list[str], starts: list[int]) -> set[int]:
    """Blocks such as "page 4", and bare numbers that count up, a page apart."""
    found: set[int] = set()
    sequences: dict[int, list[int]] = {}  # the longest so far that ends with each number
    for index, line in enumerate(lines):
        if not (page := PAGE_NUMBER.fullmatch(line)):
            continue
        if page["label"]:
            found.add(index)
        number = int(page["number"])
        before = sequences.get(number - 1, [])
        sequence = [*before[-_FEWEST_PAGES:], index]
        if before and starts[index] - starts[before[-1]] < _SHORTEST_PAGE:
            sequence = [index]
        if len(sequence) >= len(sequences.get(number, [])):
            sequences[number] = sequence
        if len(sequence) >= _FEWEST_PAGES:
            found.update(sequence)
    return found


def _running_heads(lines: list[str], starts: list[int], page_numbers: set[int]) -> set[int]:
    occurrences: dict[str, list[int]] = defaultdict(list)
    for index, line in enumerate(lines):
        if len(line) <= _LONGEST_HEAD and index not in page_numbers:
            occurrences[_NUMBER_AT_EDGE.sub("", line).strip()].append(index)
    repeated = [
        indexes
        for indexes in occurrences.values()
        if len(indexes) >= _FEWEST_PAGES
        and median(starts[b] - starts[a] for a, b in pairwise(indexes)) >= _SHORTEST_PAGE
    ]
    at_page_break: set[int] = set()
    for first, last in _stretches(sorted(page_numbers.union(*repeated))):
        stretch = range(first, last + 1)
        if not page_numbers.isdisjoint(stretch) or _interrupts_sentence(lines, first, last):
            at_page_break.update(stretch)
    heads = [indexes for indexes in repeated if len(at_page_break.intersection(indexes)) >= max(2, len(indexes) / 2)]
    return {index for indexes in heads for index in indexes[1:]}


def _stretches(indexes: list[int]) -> list[tuple[int, int]]:
    """The first and last of each run of consecutive indexes."""
    stretches: list[tuple[int, int]] = []
    for index in indexes:
        first = stretches.pop()[0] if stretches and stretches[-1][1] == index - 1 else index
        stretches.append((first, index))
    return stretches


def _interrupts_sentence(lines: list[str], first: int, last: int) -> bool:
    if first == 0 or last + 1 == len(lines):
        return False
    before, after = lines[first - 1], lines[last + 1]
    return before[-1].isalpha() and starts_in_lower_case(after) and (ends_sentence(after) or len(after) > _LONGEST_HEAD)
