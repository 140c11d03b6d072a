"""The marks by which lines of text show their structure, in plain text and on a PDF's pages alike."""

import re

_CLOSERS = "\"'”’»)] "
_BULLET = r"[•◦▪▫■□●○‣⁃∙·➢►✓\uf000-\uf0ff]"  # Word's symbol fonts put bullets in the private use area
_ORDINAL = r"(?:\d{1,3}|[a-z]|[ivx]{2,5})"

LIST_MARKER = re.compile(rf"{_BULLET}\s*|(?:[-*+–—]|\({_ORDINAL}\)|{_ORDINAL}[.)])(?:\s+|$)")
PAGE_NUMBER = re.compile(
    r"[-–—\[(]? ?(?P<label>page|pagina|página|seite|pag\.|pág\.|p\.)? ?(?P<number>\d{1,4})"
    r"(?: ?(?:/|of|di|de|sur|von|van) ?\d{1,4})? ?[-–—\])]?",
    re.IGNORECASE,
)
# Four dots and a page: prose has three. Anchored on the last four, so that a long row of dots takes linear time.
CONTENTS_ENTRY = re.compile(r"(?:(?:[.·_] ?){4}|……) {0,9}(?:(?:\w{1,3}[-.])?\d{1,4}|[ivxlc]{1,7})(?=\s|$)")


def ends_sentence(line: str) -> bool:
    """Whether the line ends as a sentence does."""
    return line.rstrip(_CLOSERS).endswith((".", "!", "?", "…"))


def starts_in_lower_case(line: str) -> bool:
    """Whether the line's first word is all in lower case, as no sentence's or heading's is."""
    word = line[:40].partition(" ")[0].lstrip('"“‘«([')
    return word[:1].islower() and word.islower()
