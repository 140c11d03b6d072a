"""A PDF's lines gathered into paragraphs, by their type, spacing, indents and length."""

from collections import Counter, defaultdict
from itertools import pairwise

from ontoloom.extractors.reading.pdf_lines import Line
from ontoloom.extractors.reading.typography import CONTENTS_ENTRY, LIST_MARKER, ends_sentence, starts_in_lower_case

_NEARBY = 3  # lines either side that show where the column's edge is
_NARROWEST_COLUMN = 10  # ems; anything narrower is a label or a table's cell
_WIDER_GAP = 1.2  # times the usual leading


def gather_paragraphs(pages: list[list[Line]]) -> list[list[str]]:
    """The lines of each paragraph, from pages whose lines are in reading order.

    A sentence that a column's end, a page's end, a caption or a footnote interrupts is taken up where it resumes.
    """
    leading = _usual_leading(pages)
    paragraphs: list[list[Line]] = []
    interrupted: dict[float, tuple[int, list[Line]]] = {}  # by size of type: the page, and the paragraph
    for number, lines in enumerate(pages):
        current: list[Line] = []
        for index, line in enumerate(lines):
            if not (current and _continues(current, line, _is_full(lines, index - 1), leading)):
                page, waiting = interrupted.get(line.size, (number, []))
                if waiting and number - page <= 1 and _resumes(waiting, line, at_once=waiting is paragraphs[-1]):
                    current = waiting
                else:
                    current = []
                    paragraphs.append(current)
            current.append(line)
            if _is_wide(line) or ends_sentence(line.text):
                unfinished = not ends_sentence(line.text) and _is_full(lines, index)
                interrupted[line.size] = (number, current if unfinished else [])
    return [[line.text for line in paragraph] for paragraph in paragraphs]


def _usual_leading(pages: list[list[Line]]) -> dict[float, float]:
    """For each size of type, the commonest step from one line of a sentence to the next."""
    steps: dict[float, Counter[int]] = defaultdict(Counter)
    for lines in pages:
        for above, below in pairwise(lines):
            if _is_under(below, above) and _is_wide(above) and starts_in_lower_case(below.text):
                steps[above.size][round(below.baseline - above.baseline)] += 1
    return {size: min(counts.most_common(1)[0][0], 2.6 * size) for size, counts in steps.items()}


def _is_under(line: Line, above: Line) -> bool:
    return line.baseline > above.baseline and line.left < above.right and above.left < line.right


def _is_wide(line: Line) -> bool:
    return line.right - line.left >= _NARROWEST_COLUMN * line.size


def _is_full(lines: list[Line], index: int) -> bool:
    """Whether the line ends because the column does: the next word had no room."""
    line = lines[index]
    edge = max(
        other.right
        for other in lines[max(0, index - _NEARBY) : index + _NEARBY + 1]
        if other is line or (other.size == line.size and abs(other.left - line.left) < 4 * line.size)
    )
    next_word = lines[index + 1].text.partition(" ")[0] if index + 1 < len(lines) else "unknown"
    letter = (line.right - line.left) / len(line.text)
    return _is_wide(line) and line.right + (len(next_word) + 3) * letter > edge


def _continues(paragraph: list[Line], line: Line, above_is_full: bool, leading: dict[float, float]) -> bool:
    """Whether the line carries on the paragraph that ends just above it."""
    above = paragraph[-1]
    if not _is_under(line, above) or CONTENTS_ENTRY.search(above.text):
        return False
    if line.baseline - above.baseline > _WIDER_GAP * max(leading.get(above.size, 1.3 * above.size), above.size):
        return False
    finished = ends_sentence(above.text) or above.text.endswith((":", ";"))
    if LIST_MARKER.match(line.text):
        return above_is_full and not finished and (line.text[:-1].isdigit() or _is_flush_prose(paragraph, line))
    if abs(line.size - above.size) > 0.12 * above.size:
        return False
    runs_on = starts_in_lower_case(line.text) and (_is_wide(above) or ends_sentence(line.text))
    if not finished and (runs_on or above.text.endswith("-")):
        return True
    if line.fonts.isdisjoint(above.fonts) or abs(line.size - above.size) > 0.05 * above.size:
        return False
    # An indent opens a paragraph, except under a first line, where it hangs.
    indented = line.left - above.left > 0.6 * line.size and len(paragraph) > 1
    return above_is_full and not (finished and indented)


def _is_flush_prose(paragraph: list[Line], line: Line) -> bool:
    """Whether a dash or number opens this line only because the sentence wrapped there."""
    return len(paragraph) > 1 and not LIST_MARKER.match(paragraph[0].text) and abs(line.left - paragraph[-1].left) < 1


def _resumes(paragraph: list[Line], line: Line, *, at_once: bool) -> bool:
    """Whether the line takes up a paragraph that broke off in mid-sentence."""
    last = paragraph[-1]
    if LIST_MARKER.match(line.text) or line.fonts.isdisjoint(last.fonts) or CONTENTS_ENTRY.search(last.text):
        return False
    if not (_is_wide(line) or ends_sentence(line.text)):
        return False
    in_new_column = line.baseline < last.baseline
    return starts_in_lower_case(line.text) or (at_once and in_new_column and len(paragraph) > 1)
