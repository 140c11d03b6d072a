"""What the picture on a page shows: writing, whose text is lost without OCR, or something else."""

from contextlib import closing
from enum import Enum, auto

import numpy as np
import pypdfium2
from numpy.typing import NDArray
from pypdfium2 import raw as pdfium

_LEAST_PICTURED = 1 / 4  # of the page
_PIXELS = 900  # along the longer side: enough to part the lines of small print
_STRIP = 60  # pixels across which a line stays level, though the scan is askew
_INK = 0.8  # of the paper's brightness
_LEAST_INK, _MOST_INK = 0.0005, 0.4  # shares of the page: specks on a blank one, and the densest print
_FEWEST_LINES = 3
_LINE_HEIGHT = (3, 30)  # pixels


class Picture(Enum):
    WRITING = auto()
    OTHER = auto()


def picture_on(page: pypdfium2.PdfPage) -> Picture | None:
    """None if the page has no large picture, or one of blank paper."""
    pictured = sum(_area(*image.get_bounds()) for image in page.get_objects([pdfium.FPDF_PAGEOBJ_IMAGE]))
    if pictured <= _LEAST_PICTURED * _area(*page.get_bbox()):
        return None
    with closing(page.render(scale=_PIXELS / max(page.get_size()), grayscale=True)) as bitmap:
        grey = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
    paper = np.median(grey)
    ink = grey < _INK * paper
    if ink.mean() < _LEAST_INK and paper > 200:
        return None
    is_writing = ink.mean() < _MOST_INK and max(_lines(ink), _lines(ink.T)) >= _FEWEST_LINES
    return Picture.WRITING if is_writing else Picture.OTHER


def _lines(ink: NDArray[np.bool_]) -> int:
    """The most bands of ink, each as high as a line of print and broken as letters are, in any upright strip."""
    most = 0
    for left in range(0, ink.shape[1], _STRIP):
        strip = ink[:, left : left + _STRIP]
        strokes = np.count_nonzero(np.diff(strip, axis=1), axis=1) // 2
        edges = np.flatnonzero(np.diff(strip.any(axis=1), prepend=False, append=False)).reshape(-1, 2)
        low, high = _LINE_HEIGHT
        most = max(most, sum(low <= end - start <= high and strokes[start:end].max() >= 4 for start, end in edges))
    return most


def _area(left: float, bottom: float, right: float, top: float) -> float:
    return abs((right - left) * (top - bottom))
