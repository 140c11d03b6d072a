"""Bytes to text, and text to the characters that every later stage and export can hold."""

import re
import unicodedata

from ontoloom.errors import DocumentError

_UNICODE = ("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be")
_LATIN = ("cp1252", "iso8859-15", "cp1250", "mac-roman", "cp850")  # Excel saves CSV in the last two as well
# Known only so as to be refused: no supported language uses them, and a few Italian words can pass for Cyrillic.
_OTHER_SCRIPTS = ("cp1251", "koi8-r", "cp1253", "cp1255", "cp1256", "cp932", "gb18030", "big5hkscs", "cp949")
# Hidden from chardet, which takes a few controls for a binary file, a NUL for UTF-16, and a surrogate for a code page.
_STRAY = re.compile(rb"[\0\x02-\x08\x0e-\x1f](?<=[^\0]{2}.)(?=[^\0]{2}|[^\0]?\Z)|\xed[\xa0-\xbf][\x80-\xbf]", re.DOTALL)
_MOST_CONTROLS = 0.1  # the share of control characters above which a file is binary

_LINE_END = re.compile("\r{1,2}\n|[\r\x0b\x0c\x85\u2028\u2029]")
_COLOUR = re.compile("\x1b\\[[0-9;]*m")  # a terminal's
_INVISIBLE = re.compile(f"\xad\n?|[\u200b\u2060\ufeff]|{_COLOUR.pattern}")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\ud800-\udfff\ufffe\uffff]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")


def decode_text(data: bytes) -> str:
    """The clean text of a plain-text file."""
    return clean_text(characters(data))


def characters(data: bytes) -> str:
    """A text file as it was written, in Unicode or in a code page of the Latin script."""
    import chardet

    encoding = chardet.detect(
        _STRAY.sub(lambda stray: b" " * len(stray[0]), data),
        max_bytes=len(data) + 1,
        include_encodings=_UNICODE + _LATIN + _OTHER_SCRIPTS,
        no_match_encoding=None,
        compat_names=False,
    )["encoding"]
    text = data.decode(encoding, errors="replace") if encoding else None
    if text is None or len(_CONTROL.findall(_COLOUR.sub("", text))) > _MOST_CONTROLS * len(text):
        raise DocumentError(
            "The file is binary, or text in an unsupported encoding. Give it its proper suffix, or save it as UTF-8."
        )
    if encoding in _OTHER_SCRIPTS:
        raise DocumentError(f"The file seems to be in the code page {encoding}, which is not read. Save it as UTF-8.")
    if encoding in _LATIN:
        from ftfy.badness import is_bad

        if is_bad(text):  # it has "Ã©" for "é"
            line = data.decode(errors="replace").partition("\ufffd")[0].count("\n") + 1
            raise DocumentError(f"The file mixes encodings: line {line} is not UTF-8. Save all of it as UTF-8.")
    return text


def clean_text(text: str) -> str:
    """NFC text with Unix line ends, and without ligatures, soft hyphens or characters that XML forbids.

    >>> clean_text("\ufb01l\xadter")
    'filter'
    """
    if text.isascii() and text.replace("\n", "").isprintable():
        return text
    text = _INVISIBLE.sub("", _LINE_END.sub("\n", text))
    text = _CONTROL.sub(" ", text)  # a space, so that the words on either side stay apart
    text = _LIGATURE.sub(lambda ligature: unicodedata.normalize("NFKC", ligature[0]), text)
    return unicodedata.normalize("NFC", text)


def read(data: bytes) -> list[str]:
    """A text file as one piece, so that offsets index the file."""
    return [decode_text(data)]
