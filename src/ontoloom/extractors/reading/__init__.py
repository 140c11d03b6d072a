"""Files to text, and text to the blocks that are parsed. A format's library is imported when a file needs it."""

from ontoloom.extractors.reading.blocks import paragraphs
from ontoloom.extractors.reading.folders import find_documents
from ontoloom.extractors.reading.formats import read_document, read_file
from ontoloom.extractors.reading.language import detect_language, language_name
from ontoloom.extractors.reading.page_furniture import furniture, units
from ontoloom.extractors.reading.parsed import is_parsed, text_of
from ontoloom.extractors.reading.plain import clean_text, decode_text

__all__ = [
    "clean_text",
    "decode_text",
    "detect_language",
    "find_documents",
    "furniture",
    "is_parsed",
    "language_name",
    "paragraphs",
    "read_document",
    "read_file",
    "text_of",
    "units",
]
