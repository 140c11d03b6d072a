"""Lists of phrases as regular expressions."""

import re
from collections.abc import Iterable

WORD_START, WORD_END = r"(?<![^\W_])", r"(?![^\W_])"


def any_of(phrases: Iterable[str]) -> str:
    """A group that matches the longest of the phrases."""
    return f"(?:{'|'.join(map(re.escape, sorted(phrases, key=lambda phrase: (-len(phrase), phrase))))})"
