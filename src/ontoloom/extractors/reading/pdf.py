"""PDF files: from characters placed on pages to paragraphs."""

from collections.abc import Sequence

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.contents import Contents, numbered
from ontoloom.extractors.reading.hyphenation import join_lines
from ontoloom.extractors.reading.pdf_columns import reading_order
from ontoloom.extractors.reading.pdf_lines import Page, read_pages
from ontoloom.extractors.reading.pdf_margins import without_running_heads
from ontoloom.extractors.reading.pdf_paragraphs import gather_paragraphs
from ontoloom.extractors.reading.pdf_pictures import Picture

_LEAST_TEXT = 20  # characters that make a page more than its picture
_LEAST_LEGIBLE = 0.5  # the share of characters that must be letters or digits


def contents(data: bytes, _columns: Sequence[str]) -> Contents:
    """The text of each heading, paragraph, list item and table cell, and which pages gave none."""
    pages = without_running_heads(read_pages(data))
    characters = "".join(line.text for page in pages for line in page.lines).replace(" ", "").replace(".", "")
    if not characters:
        raise DocumentError("The PDF has no text: it is probably scanned. Run OCR on it first, with OCRmyPDF for one.")
    if sum(map(str.isalnum, characters)) < _LEAST_LEGIBLE * len(characters):
        raise DocumentError("The PDF's fonts do not say which letters they draw. Export it again, or run OCR on it.")
    found = Contents.whole(join_lines(gather_paragraphs([reading_order(page.lines) for page in pages])))
    bare = {number: page.picture for number, page in enumerate(pages, 1) if _has_no_text(page)}
    scans = [number for number, picture in bare.items() if picture == Picture.WRITING]
    if scans[:1] == [1] and scans[1:2] != [2]:  # a cover
        scans = scans[1:]
    if scans:
        found.losses.append(
            f"{numbered('Page', scans)}: scanned, with no text to read. Run OCR, with `ocrmypdf --redo-ocr` for one."
        )
    if plates := sorted({number for number, picture in bare.items() if picture} - set(scans)):
        found.notes.append(f"{numbered('Page', plates)}: only a picture, from which no text is read.")
    return found


def _has_no_text(page: Page) -> bool:
    return sum(len(line.text) for line in page.lines) < _LEAST_TEXT
