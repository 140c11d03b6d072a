"""Bytes to text, and text to the characters that every later stage and export can hold."""

import re
import unicodedata

from ontoloom.errors import DocumentError

_LINE_END = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_NOT_XML = re.compile("[\x00-\x08\x0e-\x1f\xad\ud800-\udfff\ufeff\ufffe\uffff]")


def decode_text(data: bytes) -> str:
    """The clean text of a plain-text file."""
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise DocumentError("The file is not text. Save it as UTF-8.")
    return clean_text(str(match))


def clean_text(text: str) -> str:
    """NFC text with Unix line ends and no character that XML forbids."""
    return unicodedata.normalize("NFC", _NOT_XML.sub("", _LINE_END.sub("\n", text)))
