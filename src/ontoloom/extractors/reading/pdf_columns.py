"""Reading order on a page, by recursive XY-cut (Nagy and Seth, 1984).

Cuts between columns come before cuts between rows, so that two columns whose gaps happen to line up stay whole.
"""

from ontoloom.extractors.reading.pdf_lines import Line

_Extent = tuple[float, float]


def reading_order(lines: list[Line]) -> list[Line]:
    """The lines of one page as a person reads them, whatever order the file draws them in."""
    ordered: list[Line] = []
    regions = [lines]
    while regions:
        region = regions.pop()
        parts = _columns(region)
        if len(parts) < 2:
            parts = _sections(region)
        if len(parts) < 2:
            ordered += sorted(region, key=lambda line: (line.baseline, line.left))
        else:
            regions += reversed(parts)
    return ordered


def bands(lines: list[Line]) -> list[list[Line]]:
    """Lines that stand side by side, from the top of the page down."""
    return _separate([((line.top, line.baseline), line) for line in lines])


def _columns(lines: list[Line]) -> list[list[Line]]:
    return _separate([((line.left, line.right), line) for line in lines])


def _separate(extents: list[tuple[_Extent, Line]]) -> list[list[Line]]:
    groups: list[list[Line]] = []
    reach = float("-inf")
    for (start, end), line in sorted(extents, key=lambda entry: entry[0]):
        if start > reach:
            groups.append([])
        groups[-1].append(line)
        reach = max(reach, end)
    return groups


def _sections(lines: list[Line]) -> list[list[Line]]:
    """The bands, those through which one gutter runs being kept together."""
    sections: list[list[Line]] = []
    for band in bands(lines):
        while sections and len(_columns(sections[-1] + band)) > 1:
            band = sections.pop() + band
        sections.append(band)
    return sections
