"""The lines of text on a PDF's pages, with their places, from PDFium."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

import pypdfium2
from pypdfium2 import raw as pdfium

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.pdf_pictures import Picture, picture_on
from ontoloom.extractors.reading.plain import clean_text
from ontoloom.extractors.reading.typography import LIST_MARKER

_TRAILER_BYTES = 4096  # within which a whole file has its end marker
_MOST_STAMPED = 300  # characters: a head, a page number and a library's stamp may be printed over a scan
_LINE_END_HYPHENS = {0x02: "-", 0xAD: "-", 0xFFFE: "-"}  # PDFium reports a hyphen that ends a line as one of these
_PIECE = re.compile(r"\d+|[^\s\d\x02]*\x02|[^\s\d\x02]+")  # digits stand apart, as they may be a note's mark
_BEFORE_NOTE_MARK = re.compile(r"(?:[^\W\d]{3}|[.,;:”’])$")  # but not the unit in "m2"
_SECTION_NUMBER = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.?")


@dataclass(slots=True)
class Line:
    """Text on one baseline, in one column or cell. Lengths are in points, and the baseline is measured downwards."""

    text: str
    left: float
    right: float
    baseline: float
    size: float
    fonts: frozenset[bytes]

    @property
    def top(self) -> float:
        return self.baseline - 0.7 * self.size


@dataclass(slots=True)
class Page:
    """A page, turned so that its text is upright."""

    lines: list[Line]
    top: float
    bottom: float
    picture: Picture | None = None
    """What the picture shows, if the page has a large one and little text."""


def commonest_size(lines: Iterable[Line]) -> float:
    """The size in which most of this text is set."""
    sizes: Counter[float] = Counter()
    for line in lines:
        sizes[line.size] += len(line.text)
    return max(sizes, key=sizes.__getitem__, default=0.0)


def read_pages(data: bytes) -> list[Page]:
    """Every page's lines, in the order in which the file draws them."""
    damaged = DocumentError("The file is truncated, damaged or not a PDF. Get a new copy, or export it again.")
    if b"%%EOF" not in data.rstrip(b"\0 \r\n")[-_TRAILER_BYTES:]:  # PDFium would give the surviving pages, in silence
        raise damaged
    try:
        with closing(pypdfium2.PdfDocument(data)) as document:
            return [_read_page(page) for page in document]
    except pypdfium2.PdfiumError as error:
        if error.err_code in (pdfium.FPDF_ERR_PASSWORD, pdfium.FPDF_ERR_SECURITY):
            raise DocumentError("The PDF is encrypted. Save a copy with no password.") from error
        raise damaged from error


def _read_page(page: pypdfium2.PdfPage) -> Page:
    with closing(page), closing(page.get_textpage()) as text_page:
        by_angle = _pieces_by_angle(text_page)
        box = page.get_bbox()
        picture = picture_on(page) if text_page.count_chars() < _MOST_STAMPED else None
    # Text at another angle is a watermark, a stamp in the margin or the label of an axis.
    angle = max(by_angle, key=lambda angle: sum(len(piece.text) for piece in by_angle[angle]), default=0)
    top, bottom = sorted([_upright(box[0], box[1], angle)[1], _upright(box[2], box[3], angle)[1]])
    lines = [line for row in _rows(by_angle.get(angle, [])) for line in _split_at_gutters(row) if line.text]
    return Page(lines, top, bottom, picture)


def _upright(x: float, y: float, angle: int) -> tuple[float, float]:
    """A point of the page as (along, down), for text that runs at `angle` degrees."""
    cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
    return x * cos + y * sin, x * sin - y * cos


def _pieces_by_angle(text_page: pypdfium2.PdfTextPage) -> dict[int, list[Line]]:
    """Words and numbers, each with the space before it if there is one."""
    handle = text_page.raw
    # Character by character, because the indexes of PDFium's whole text are not those of its geometry.
    codes = (pdfium.FPDFText_GetUnicode(handle, index) for index in range(text_page.count_chars()))
    text = "".join(chr(code) if code <= 0x10FFFF else "\0" for code in codes)
    matrix, box, font = pdfium.FS_MATRIX(), pdfium.FS_RECTF(), ctypes.create_string_buffer(128)
    x, y = ctypes.c_double(), ctypes.c_double()
    pieces: dict[int, list[Line]] = {}
    for match in _PIECE.finditer(text):
        first, last = match.start(), match.end() - 1
        pdfium.FPDFText_GetMatrix(handle, first, matrix)
        pdfium.FPDFText_GetCharOrigin(handle, first, x, y)
        pdfium.FPDFText_GetFontInfo(handle, first, font, len(font), None)
        pdfium.FPDFText_GetLooseCharBox(handle, last, box)
        size = abs(pdfium.FPDFText_GetFontSize(handle, first)) * math.hypot(matrix.c, matrix.d)
        angle = round(math.degrees(math.atan2(matrix.b, matrix.a)) / 15) * 15 % 360  # scans are a little askew
        left, baseline = _upright(x.value, y.value, angle)
        right = max(left, _upright(box.left, box.top, angle)[0], _upright(box.right, box.bottom, angle)[0])
        word = (" " if text[first - 1 : first] == " " else "") + match[0].translate(_LINE_END_HYPHENS)
        piece = Line(word, left, right, baseline, max(1.0, round(size, 1)), frozenset([font.value]))
        pieces.setdefault(angle, []).append(piece)
    return pieces


def _rows(pieces: list[Line]) -> Iterator[list[Line]]:
    """Pieces that are drawn one after another at one height, without the raised numbers that refer to notes."""
    row: list[Line] = []
    for piece in pieces:
        if row:
            last = row[-1]
            size = max(piece.size, last.size)
            rise = last.baseline - piece.baseline
            if abs(rise) > 0.6 * size or piece.left < last.left - size:
                yield row
                row = []
            elif rise > 0.2 * size and piece.size < last.size and _is_note_mark(piece, last):
                continue
        row.append(piece)
    if row:
        yield row


def _is_note_mark(raised: Line, before: Line) -> bool:
    return bool(re.fullmatch(r"[\d,–-]+", raised.text) and _BEFORE_NOTE_MARK.search(before.text[-3:]))


def _split_at_gutters(row: list[Line]) -> Iterator[Line]:
    """One line for each column or cell that the row crosses."""
    size = commonest_size(row)
    spaces = [b.left - a.right for a, b in pairwise(row) if b.text.startswith(" ")]
    # A justified line stretches all its spaces alike; a gutter stands out from them.
    gutter = min(3 * size, max(1.2 * size, 2.5 * median(spaces) if len(spaces) > 2 else 0))
    start = 0
    for index in range(1, len(row)):
        gap = row[index].left - row[index - 1].right
        if gap > gutter and not (gap < 4 * size and _is_label(row[start:index])):
            yield _merge(row[start:index])
            start = index
    yield _merge(row[start:])


def _is_label(pieces: list[Line]) -> bool:
    """Whether this is the bullet or number that a tab sets off from its item or heading."""
    text = "".join(piece.text for piece in pieces).strip()
    return bool(LIST_MARKER.fullmatch(text) or _SECTION_NUMBER.fullmatch(text))


def _merge(pieces: list[Line]) -> Line:
    size = commonest_size(pieces)
    text = pieces[0].text + "".join(" " * (b.left - a.right > 0.2 * size) + b.text for a, b in pairwise(pieces))
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore")  # PDFium gives UTF-16 code units
    return Line(
        text=" ".join(clean_text(text).split()),
        left=pieces[0].left,
        right=max(piece.right for piece in pieces),
        baseline=next(piece.baseline for piece in pieces if piece.size == size),
        size=size,
        fonts=frozenset().union(*(piece.fonts for piece in pieces)),
    )
