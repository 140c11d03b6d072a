"""One file to its documents, each with its language. This runs in a worker process."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from kg.settings import Source, checked_columns
from ontoloom.errors import DocumentError
from ontoloom.extractors import reading
from ontoloom.extractors.languages import SUPPORTED
from ontoloom.extractors.reading.contents import Contents, NoDocuments
from ontoloom.extractors.reading.glossary import read_glossary
from ontoloom.extractors.reading.parsed import text_of
from ontoloom.progress import Progress

_SHORT_ROW = 100  # characters: among thousands of rows this short, some always seem to be in another language

Read = tuple[Contents, list[str | None]]


class Refusal(NamedTuple):
    """Unlike a worker's crash, it would be the same on reading the file again."""

    cause: str
    is_fault: bool


def language_of(text: str, given: str | None) -> str | None:
    """The text's language, or None if it is too short to tell."""
    code = given or reading.detect_language(text)
    if code is not None and code not in SUPPORTED:
        raise DocumentError(f"The text {_unsupported(code)}")
    return code


def read(path: str, given: Source) -> Read | Refusal:
    try:
        if given.role == "glossary":
            found = Contents.whole([read_glossary(Path(path))])
        else:
            found = reading.read_file(Path(path), given.text_column)
        if not found.parts[0].name:
            return found, [language_of(text_of(found.parts[0].text), given.lang)]
        return _with_languages(found, given.lang)
    except DocumentError as error:
        if isinstance(error.__cause__, OSError) and error.__cause__.errno:  # the file was locked, or its disk away
            raise
        return Refusal(str(error), not isinstance(error, NoDocuments))


def read_whole(path: Path, text_column: str | Sequence[str], progress: Progress) -> str:
    """All the documents of a file as one text, with its parse if it came with one."""
    found = reading.read_file(path, checked_columns(text_column))
    for note in (*(f"Skipped in {path}: {loss}" for loss in found.losses), *found.notes):
        progress.note(note)
    return found.joined()


def _with_languages(found: Contents, given: str | None) -> Read:
    """A row that is too short to tell is in the language of most of its file."""
    texts = [text_of(part.text) for part in found.parts]
    detected = [given or reading.detect_language(text) for text in texts]
    lengths = Counter[str]()
    for text, code in zip(texts, detected, strict=True):
        lengths.update({code: len(text)} if code else {})
    main = max(sorted(lengths), key=lengths.__getitem__, default=None) or reading.detect_language(" ".join(texts))
    kept, languages, faults = [], [], []
    for part, text, code in zip(found.parts, texts, detected, strict=True):
        if code is None or (code not in SUPPORTED and len(text) < _SHORT_ROW and text.isascii()):
            code = main
        if code is None or code in SUPPORTED:
            kept.append(part)
            languages.append(code)
        else:
            faults.append((part.unit, part.number, code))
    causes = {code: f"the text {_unsupported(code)}" for code in {code for *_, code in faults}}
    found.lose((unit, number, causes[code]) for unit, number, code in faults)
    if not kept:
        raise DocumentError(" ".join(found.losses))
    found.parts = kept
    return found, languages


def _unsupported(code: str) -> str:
    return (
        f"seems to be in {reading.language_name(code)}, which is not supported. "
        f"If it is in one of {', '.join(SUPPORTED)}, say so with --lang."
    )
