"""PDF files: from characters placed on pages to paragraphs."""

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.hyphenation import join_lines
from ontoloom.extractors.reading.pdf_columns import reading_order
from ontoloom.extractors.reading.pdf_lines import read_pages
from ontoloom.extractors.reading.pdf_margins import without_running_heads
from ontoloom.extractors.reading.pdf_paragraphs import gather_paragraphs

_MOST_PLATES = 0.1  # the share of pages that may be just a picture
_LEAST_LEGIBLE = 0.5  # the share of characters that must be letters or digits


def read(data: bytes) -> list[str]:
    """The text of each heading, paragraph, list item and table cell."""
    pages = read_pages(data)
    scans = [number for number, page in enumerate(pages, 1) if page.is_scan]
    if len(set(scans) - {1}) > _MOST_PLATES * len(pages):  # the first may be a cover
        raise DocumentError(
            f"The PDF is scanned on {len(scans)} of its {len(pages)} pages, from page {scans[0]}, and their text would "
            "be lost. Run OCR on it first, with `ocrmypdf --skip-text` for one."
        )
    pages = without_running_heads(pages)
    characters = "".join(line.text for page in pages for line in page.lines).replace(" ", "").replace(".", "")
    if not characters:
        raise DocumentError("The PDF has no text: it is probably scanned. Run OCR on it first, with OCRmyPDF for one.")
    if sum(map(str.isalnum, characters)) < _LEAST_LEGIBLE * len(characters):
        raise DocumentError("The PDF's fonts do not say which letters they draw. Export it again, or run OCR on it.")
    return join_lines(gather_paragraphs([reading_order(page.lines) for page in pages]))
