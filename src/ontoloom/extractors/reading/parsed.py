"""A text that came already parsed, as one string: a sentence a line, a NUL, and then each sentence's words as JSON.

No clean text holds a NUL. In this form the parse is hashed, stored and sent to workers wherever a text is.
"""

import json
import re
from collections.abc import Sequence
from typing import NamedTuple

_BREAK = "\0"


class Word(NamedTuple):
    form: str
    space_after: bool
    lemma: str
    pos: str
    features: str
    head: int
    """Its position in the sentence; the root's is its own."""
    relation: str
    """Empty, like the lemma and the part of speech, where the file gives none."""


def from_words(paragraphs: Sequence[Sequence[Sequence[Word]]]) -> str:
    text = "\n\n".join(
        "\n".join("".join(word.form + " " * word.space_after for word in words).rstrip(" ") for words in paragraph)
        for paragraph in paragraphs
    )
    lines = (json.dumps(words, ensure_ascii=False, separators=(",", ":")) for one in paragraphs for words in one)
    return text + _BREAK + "\n".join(lines)


def is_parsed(source: str) -> bool:
    return _BREAK in source


def text_of(source: str) -> str:
    return source.partition(_BREAK)[0]


def join(sources: Sequence[str]) -> str:
    """Texts that are all parsed, or none."""
    texts, breaks, parses = zip(*(source.partition(_BREAK) for source in sources), strict=True)
    return "\n\n".join(texts) + (breaks[0] and _BREAK + "\n".join(parses))


def sentences(source: str) -> list[tuple[int, str]]:
    """Each with its offset, as a parsed text of its own."""
    text, _, parses = source.partition(_BREAK)
    lines = zip(re.finditer(".+", text), parses.split("\n"), strict=True)
    return [(line.start(), line[0] + _BREAK + parse) for line, parse in lines]


def words_of(sentence: str) -> list[Word]:
    return [Word(*word) for word in json.loads(sentence.partition(_BREAK)[2])]
