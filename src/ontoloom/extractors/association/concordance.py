"""Key word in context (Luhn 1960)."""

import re
from dataclasses import dataclass
from typing import Literal

from ontoloom.errors import UsageError
from ontoloom.extractors.association.phrases import Occurrence, find_phrase
from ontoloom.extractors.corpus import Corpus

_WORD = re.compile(r"\w+")


@dataclass(frozen=True, slots=True)
class ConcordanceLine:
    left: str
    match: str
    right: str
    document: str
    start: int
    end: int
    """Offsets of the match in the document's text."""


def concordance(
    corpus: Corpus,
    phrase: str,
    *,
    width: int = 40,
    limit: int | None = None,
    sort: Literal["left", "right"] | None = None,
) -> list[ConcordanceLine]:
    """The phrase with up to `width` characters on each side, in text order or by the nearest words on one side."""
    if sort not in (None, "left", "right"):
        raise UsageError(f"A concordance cannot be sorted by {sort!r}. Choose left or right.")
    if width < 0 or (limit or 0) < 0:
        raise UsageError("The width and the limit of a concordance cannot be negative.")
    lines = [_line(corpus, found, width) for found in find_phrase(corpus, phrase)[: None if sort else limit]]
    if sort == "left":
        lines.sort(key=lambda line: _WORD.findall(line.left.casefold())[::-1])
    elif sort == "right":
        lines.sort(key=lambda line: _WORD.findall(line.right.casefold()))
    return lines[:limit]


def _line(corpus: Corpus, found: Occurrence, width: int) -> ConcordanceLine:
    document = corpus.sentence_document[corpus.sentence[found.start]]
    text, start, end = corpus.texts[document], int(corpus.start[found.start]), int(corpus.end[found.end - 1])
    reach = 2 * width + 2  # runs of white space shrink
    left = _opening(text[max(start - reach, 0) : start][::-1], width)[::-1]
    right = _opening(text[end : end + reach], width)
    return ConcordanceLine(left, corpus.text(found.start, found.end), right, corpus.names[document], start, end)


def _opening(text: str, width: int) -> str:
    """As many whole words from the start of the text as fit on one line of this width."""
    line = " ".join(text.split())
    return line if len(line) <= width else line[: width + 1].rpartition(" ")[0]
