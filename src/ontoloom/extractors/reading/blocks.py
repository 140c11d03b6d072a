"""Text to the blocks that are parsed one by one."""

import re


def paragraphs(text: str) -> list[tuple[int, int]]:
    """The (start, end) offsets of the text's blocks."""
    return [line.span() for line in re.finditer(r"\S(?:[^\n]{0,4998}\S)?", text)]
