"""Running heads, footers and page numbers, known by where they stand and by their return on other pages."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from ontoloom.extractors.reading.pdf_columns import bands
from ontoloom.extractors.reading.pdf_lines import Line, Page, commonest_size
from ontoloom.extractors.reading.typography import PAGE_NUMBER

_MARGIN = 0.2  # of the page's height
_MOST_BANDS = 4
_FEWEST_PAGES = 3
_DRIFT = 3  # points by which a running head may move between pages

_OTHER_PAGE_NUMBER = re.compile(r"[ivxl]{1,7}|[A-Z\d]{1,2}[-–]\d{1,3}")  # front matter; chapter and page
_DIGITS = re.compile(r"\d+")


def without_running_heads(pages: list[Page]) -> list[Page]:
    """The pages without what their top and bottom margins repeat."""
    body_size = commonest_size(line for page in pages for line in page.lines)
    margins = [list(_margin_bands(page, body_size)) for page in pages]
    pages_with: dict[tuple[str, int], set[int]] = defaultdict(set)
    for number, margin in enumerate(margins):
        for line in (line for band in margin for line in band):
            wording, height = _place(line)
            for near in (height - 1, height, height + 1):
                pages_with[wording, near].add(number)
    enough = min(_FEWEST_PAGES, max(2, len(pages)))

    kept = []
    for number, (page, margin) in enumerate(zip(pages, margins, strict=True), start=1):
        unwanted = {
            id(line)
            for band in margin
            if any(_is_page_number(line, number, body_size) or len(pages_with[_place(line)]) >= enough for line in band)
            for line in band
        }
        kept.append(replace(page, lines=[line for line in page.lines if id(line) not in unwanted]))
    return kept


def _margin_bands(page: Page, body_size: float) -> Iterator[list[Line]]:
    """The outermost bands, as far as white space sets them off from the body. A large heading is never one."""
    rows = bands(page.lines)
    depth = _MARGIN * (page.bottom - page.top)
    for edge, inwards in ((page.top, rows), (page.bottom, rows[::-1])):
        pending: list[list[Line]] = []
        for index, band in enumerate(inwards[:_MOST_BANDS]):
            if abs(band[0].baseline - edge) > depth or commonest_size(band) > 1.25 * body_size:
                break
            pending.append(band)
            if index + 1 == len(inwards) or abs(inwards[index + 1][0].baseline - band[0].baseline) > 1.7 * body_size:
                if len(pending) < len(rows) or len(rows) == 1:
                    yield from pending
                break


def _place(line: Line) -> tuple[str, int]:
    return _DIGITS.sub("#", line.text), round(line.baseline / _DRIFT)


def _is_page_number(line: Line, number: int, body_size: float) -> bool:
    """Whether the line is a page number, or a head in small type that carries this page's."""
    if PAGE_NUMBER.fullmatch(line.text) or _OTHER_PAGE_NUMBER.fullmatch(line.text):
        return True
    return number > 1 and line.size < body_size and line.text.startswith(f"{number} ")
