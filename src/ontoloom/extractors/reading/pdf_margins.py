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
    margins = [(number, band) for number, page in enumerate(pages, start=1) for band in _margin_bands(page, body_size)]
    pages_with: dict[tuple[str | int, int], set[int]] = defaultdict(set)
    for number, band in margins:
        for sign, height in _signs(band, number):
            for near in (height - 1, height, height + 1):
                pages_with[sign, near].add(number)
    enough = min(_FEWEST_PAGES, max(2, len(pages)))
    unwanted = {
        id(line)
        for number, band in margins
        if _numbers_page(band, number, body_size) or any(len(pages_with[key]) >= enough for key in _signs(band, number))
        for line in band
    }
    return [replace(page, lines=[line for line in page.lines if id(line) not in unwanted]) for page in pages]


def _margin_bands(page: Page, body_size: float) -> Iterator[list[Line]]:
    """The outermost bands, as far as white space sets them off from the body. A large heading is never one."""
    rows = bands(page.lines)
    depth = _MARGIN * (page.bottom - page.top)
    for edge, inwards in ((page.top, rows), (page.bottom, rows[::-1])):
        set_off = 0
        for count, band in enumerate(inwards[:_MOST_BANDS], start=1):
            # Beyond the first gap, only what is very near the edge can still be margin.
            if abs(band[0].baseline - edge) > depth / (3 if set_off else 1) or commonest_size(band) > 1.25 * body_size:
                break
            gap = abs(inwards[count][0].baseline - band[0].baseline) if count < len(rows) else 0
            if gap > 1.7 * body_size or len(rows) == 1:
                set_off = count
        yield from inwards[:set_off]


def _signs(band: list[Line], number: int) -> Iterator[tuple[str | int, int]]:
    """What would stay the same on other pages, each with its height: the wording, or how the numbering is offset."""
    for line in band:
        height = round(line.baseline / _DRIFT)
        if page := PAGE_NUMBER.fullmatch(line.text):
            yield int(page["number"]) - number, height
        elif any(map(str.isalpha, line.text)):
            yield _DIGITS.sub("#", line.text), height


def _numbers_page(band: list[Line], number: int, body_size: float) -> bool:
    """Whether the band is a page number alone, or a head that carries this page's."""
    for line in band:
        page = PAGE_NUMBER.fullmatch(line.text)
        if len(band) == 1 and (page or _OTHER_PAGE_NUMBER.fullmatch(line.text)):
            return True
        if page and (page["label"] or int(page["number"]) == number):
            return True
    return number > 1 and any(line.size < body_size and line.text.startswith(f"{number} ") for line in band)
