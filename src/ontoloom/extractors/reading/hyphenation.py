"""Joining a paragraph's lines: "inciner-/ation" loses its hyphen, and "long-/term" keeps it."""

import re
from collections import Counter
from functools import cached_property
from itertools import pairwise

from ontoloom.extractors.reading.language import detect_language

_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*")
_COMMON = 1e-6  # the frequency from which a string counts as a word in its own right
_ESTABLISHED = 3e-6  # no misspelt compound is this frequent
_RARER = 50  # a compound written solid by mistake ("longterm") is at least this much rarer than its rarer part


def join_lines(paragraphs: list[list[str]]) -> list[str]:
    """Each paragraph as one line."""
    spelling = _Spelling("\n".join(line for lines in paragraphs for line in lines))
    return [
        "".join(spelling.line_before(above, below) for above, below in pairwise(lines)) + lines[-1]
        for lines in paragraphs
    ]


class _Spelling:
    """How a document spells its words, and failing that, how its language does."""

    def __init__(self, text: str) -> None:
        self._text = text

    def line_before(self, line: str, below: str) -> str:
        """The line, ending as it must for `below` to follow it."""
        if not (line.endswith(("-", "‐")) and line[-2:-1].isalnum()):
            return f"{line} "
        head, tail = _WORD.match(line[-2::-1]), _WORD.match(below)
        if head and tail and self._is_one_word(head[0][::-1], tail[0]):
            return line[:-1]
        return f"{line[:-1]}-"

    def _is_one_word(self, before: str, after: str) -> bool:
        head, tail = before.casefold().rpartition("-")[2], after.casefold().partition("-")[0]
        solid, hyphenated = self._own_spellings[head + tail], self._own_spellings[f"{head}-{tail}"]
        if solid != hyphenated:
            return solid > hyphenated
        if len(head) == 1 or after[0].isupper() != before.isupper():  # "x-ray", "non-European", "PDF-based"
            return False
        frequency = self._frequencies.get(head + tail, 0)
        if frequency >= _ESTABLISHED:
            return True
        rarer, commoner = sorted(self._frequencies.get(part, 0) for part in (head, tail))
        if "-" in before + after:  # typesetters break a compound at one of its own hyphens
            return rarer < _COMMON
        shortest = min(len(head), len(tail))  # short syllables are frequent strings even where they are not words
        if frequency:
            return frequency * _RARER > rarer or (shortest < 3 and frequency >= _COMMON / 10)
        both_are_words = (rarer >= _COMMON and shortest >= 3) or (rarer > 0 and commoner >= _COMMON and shortest >= 4)
        return not both_are_words

    @cached_property
    def _own_spellings(self) -> Counter[str]:
        """How often each word, and each hyphenated pair, stands within a line."""
        counts: Counter[str] = Counter()
        for word in _WORD.findall(self._text.casefold()):
            parts = word.split("-")
            counts.update([*parts, *map("-".join, pairwise(parts))])
        return counts

    @cached_property
    def _frequencies(self) -> dict[str, float]:
        from wordfreq import available_languages, get_frequency_dict

        language = detect_language(self._text) or "en"
        return get_frequency_dict(language) if language in available_languages() else {}
