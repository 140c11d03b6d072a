"""Brings the library up to date with the files on disk. Nothing is written here, so a failure leaves no trace."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from kg import fingerprints
from kg.library import Entry, Library, Texts, name_of
from kg.settings import Source
from kg.workers import Call, Task, Workers
from ontoloom.errors import DocumentError, OntoloomError
from ontoloom.extractors import reading
from ontoloom.extractors.languages import SUPPORTED
from ontoloom.extractors.reading.formats import MAX_FILE_BYTES, READERS
from ontoloom.extractors.reading.glossary import read_glossary
from ontoloom.progress import Progress


@dataclass
class Intake:
    library: Library
    new_texts: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """By path, why a document could not be read."""


def take_in(
    before: Library,
    sources: Mapping[str, Source],
    scanned: Collection[str],
    texts: Texts,
    project: Path,
    workers: Workers,
    progress: Progress,
) -> Intake:
    """Scan the `scanned` ones of the `sources`."""
    intake = Intake(Library(dict(before.entries), set(before.removed)))
    entries, notes = intake.library.entries, list[str]()
    within = [source for source in sources if _holders(source, scanned)]  # a glossary may lie in a scanned folder
    present = {source for source in within if Path(source).exists()}
    paths = sorted(
        {path for source in sorted(present) for path in _files(Path(source), project, notes, sources)} - before.removed
    )
    for path in set(entries) - set(paths):
        if _holders(path, present):
            del entries[path]

    changed = {}
    for path in paths:
        content, given, old = _content_hash(Path(path)), _said_of(path, sources), entries.get(path)
        is_same = (
            old and old.content == content and Source(old.language if old.language_given else None, old.role) == given
        )
        if not (old and is_same and texts.has(old.text)):
            changed[path] = content
    _read_all(changed, sources, intake, workers, progress)

    for path, entry in entries.items():
        entries[path] = replace(entry, source=(_holders(path, sources) or [entry.source])[-1])
    _drop_moved(entries, set(paths))
    for source in sorted(set(scanned) - set(present)):
        if any(entry.source == source for entry in entries.values()):
            notes.append(f"{source} is no longer there. Its documents stay until you `kg remove` them.")
    for note in notes:
        progress.note(note)
    return intake


def language_of(text: str, given: str | None) -> str | None:
    """The text's language, or None if it is too short to tell."""
    code = given or reading.detect_language(text)
    if code is not None and code not in SUPPORTED:
        raise DocumentError(
            f"The text seems to be in {reading.language_name(code)}, which is not supported. "
            f"If it is in one of {', '.join(SUPPORTED)}, say so with --lang."
        )
    return code


def _files(source: Path, project: Path, notes: list[str], sources: Collection[str]) -> list[str]:
    if not source.is_dir():
        return [str(source)]
    found = reading.find_documents(source, skip=[project])
    if unread := [path for path in found.unsupported if str(path) not in sources]:
        kinds = ", ".join(sorted({path.suffix.lower() or "no suffix" for path in unread}))
        notes.append(f"Files of other types in {source} were not read: {len(unread)} ({kinds}).")
    return [str(path) for path in found.documents]


def require_documents(sources: Collection[str], project: Path) -> None:
    """Refuse, before anything is touched, paths that are missing or hold nothing to read."""
    for source in map(Path, sources):
        if not source.exists():
            raise OntoloomError(f"There is no file or folder {source}. Check the name.")
        if source == project:
            raise OntoloomError(f"{source} is the project's own folder. Choose another project folder with -p.")
    if not any(_files(Path(source), project, [], sources) for source in sources):
        raise OntoloomError(
            f"There are no documents in {', '.join(sources)}. The types that are read: {' '.join(READERS)}. "
            "To take documents out of a project, use `kg remove`."
        )


def _holders(path: str, sources: Collection[str]) -> list[str]:
    """The sources that are this path or hold it, innermost first."""
    return [holder for holder in (path, *map(str, PurePath(path).parents)) if holder in sources]


def _said_of(path: str, sources: Mapping[str, Source]) -> Source:
    said = [sources[holder] for holder in _holders(path, sources)]
    return Source(next((source.lang for source in said if source.lang), None), said[0].role)


def _content_hash(path: Path) -> str:
    try:
        if not path.is_file() or path.stat().st_size > MAX_FILE_BYTES:
            return ""
        with path.open("rb") as file:
            content = hashlib.file_digest(file, "sha256").hexdigest()
    except OSError:
        return ""  # reading it will name the cause
    return fingerprints.digest(content, fingerprints.of_code("extractors/reading/*.py"))


def _read_all(
    changed: Mapping[str, str], sources: Mapping[str, Source], intake: Intake, workers: Workers, progress: Progress
) -> None:
    if not changed:
        return
    sizes = {path: Path(path).stat().st_size for path, content in changed.items() if content}
    plain = sum(size for path, size in sizes.items() if READERS.get(Path(path).suffix.lower()) in ("plain", "markdown"))
    workers.expect(plain + (sum(sizes.values()) - plain) // 10)
    calls = [(path, _said_of(path, sources)) for path in changed]
    results = workers.map(Task(_read, "reading"), (Call(call, sizes.get(call[0], 0), call[0]) for call in calls))
    with progress.task("Reading", len(calls)) as advance:
        for (path, given), result in zip(calls, results, strict=True):
            if isinstance(result, DocumentError):
                kept = " Its earlier text stays in the project." * (path in intake.library.entries)
                intake.skipped[path] = f"{result}{kept}"
            else:
                text, code = result
                digest = fingerprints.digest(text)
                intake.new_texts[digest] = text
                entry = Entry(path, path, changed[path], digest, len(text), code, bool(given.lang), given.role)
                intake.library.entries[path] = entry
            advance(1)


def _read(path: str, given: Source) -> tuple[str, str | None]:
    text = (read_glossary if given.role == "glossary" else reading.read_document)(Path(path))
    return text, language_of(text, given.lang)


def _drop_moved(entries: dict[str, Entry], found: set[str]) -> None:
    """A folder that was moved is not a second folder. It has moved if it is gone and most of it was found."""
    here = {(name_of(path, entries[path].source), entries[path].text) for path in found & set(entries)}
    elsewhere = defaultdict(list)
    for path in set(entries) - found:
        elsewhere[entries[path].source].append(entries[path])
    for source, its_entries in elsewhere.items():
        matched = sum((name_of(entry.path, source), entry.text) in here for entry in its_entries)
        if 2 * matched > len(its_entries) and not Path(source).exists():
            for entry in its_entries:
                del entries[entry.path]
