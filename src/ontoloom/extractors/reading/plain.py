"""Bytes to text, and text to the characters that every later stage and export can hold."""

import re
import unicodedata

from ontoloom.errors import DocumentError

# In order of preference. A short text cannot tell one code page from another, so only the Western one is offered.
_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "utf_16_le"]
_MOST_CONTROLS = 0.1  # the share of control characters above which a file is binary

_LINE_END = re.compile("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("\xad\n?|[\u200b\u2060\ufeff]|\x1b\\[[0-9;]*m")  # the last is a terminal's colour code
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_STRAY_BYTE, _NOT_ASCII = re.compile("[\udc80-\udcff]"), re.compile("[^\x00-\x7f]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def decode_text(data: bytes) -> str:
    """The clean text of a plain-text file in UTF-8, UTF-16, UTF-32 or Windows-1252."""
    from charset_normalizer import from_bytes

    # The default threshold refuses sound text that is rich in symbols.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    text = str(min(matches, key=lambda match: _ENCODINGS.index(match.encoding))) if matches else None
    if text is None or len(_CONTROL.findall(_INVISIBLE.sub("", text))) > _MOST_CONTROLS * len(text):
        raise DocumentError(
            "The file is binary, or text in an unsupported encoding. Give it its proper suffix, or save it as UTF-8."
        )
    as_utf_8 = data.decode(errors="surrogateescape")
    strays = list(_STRAY_BYTE.finditer(as_utf_8))
    if b"\0" not in data and 0 < 2 * len(strays) < len(
        _NOT_ASCII.findall(as_utf_8)
    ):  # Windows-1252 would garble the rest
        line = as_utf_8.count("\n", 0, strays[0].start()) + 1
        raise DocumentError(f"The file is UTF-8, but line {line} is in another encoding. Retype that line.")
    return clean_text(text)


def clean_text(text: str) -> str:
    """NFC text with Unix line ends, and without ligatures, soft hyphens or characters that XML forbids.

    >>> clean_text("\ufb01l\xadter")
    'filter'
    """
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    text = _CONTROL.sub(" ", text)  # a space, so that the words on either side stay apart
    text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    return unicodedata.normalize("NFC", text)


def read(data: bytes) -> list[str]:
    """A text file as one piece, so that offsets index the file."""
    return [decode_text(data)]
