"""Brings the library up to date with the files on disk. Nothing is written here, so a failure leaves no trace.

Every file is hashed, since a change need not alter its size or date. Paths stay strings, which are much quicker.
"""

import hashlib
import os
import stat
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePath

from kg import file_reading, fingerprints
from kg.library import Entry, Library, Texts, Verdict, name_of
from kg.settings import Source
from kg.uploads import Uploads
from kg.workers import Call, Task, Workers
from ontoloom.errors import DocumentError, OntoloomError
from ontoloom.extractors.reading.folders import suffix_of, walk
from ontoloom.extractors.reading.formats import MAX_FILE_BYTES, READERS, TABLES
from ontoloom.extractors.reading.parsed import text_of
from ontoloom.progress import Progress

_MOST_NOTES = 20

_Result = file_reading.Read | file_reading.Refusal | DocumentError


@dataclass
class Intake:
    library: Library
    new_texts: dict[str, str] = field(default_factory=dict)
    skipped: dict[str, str] = field(default_factory=dict)
    """By path, why a file, or a part of it, could not be read."""


@dataclass(frozen=True)
class _Change:
    path: str
    given: Source
    content: str
    """Empty if the file cannot be opened."""
    size: int
    modified: int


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
    known, notes, uploads = _Sources(sources), list[str](), Uploads(project)
    within = _Sources(dict.fromkeys(scanned, Source())).holders  # a glossary may lie in a scanned folder
    present = {source for source in sources if within(source) and Path(source).exists()}
    found = {path for source in sorted(present) for path in _files(source, project, notes, sources)} - before.removed

    files: dict[str, list[Entry]] = defaultdict(list)
    for entry in before.entries.values():
        if entry.path in found or present.isdisjoint(known.holders(entry.path)):
            files[entry.path].append(entry)
    verdicts = {path: verdict for path, verdict in before.verdicts.items() if path in found or path in files}
    intake = Intake(Library({}, set(before.removed), verdicts))

    if any(map(uploads.holds, before.removed)):  # the rows removed from an upload are forgotten with it
        intake.library.restore(filter(uploads.holds, {entry.path for entry in before.entries.values()} - files.keys()))

    changes = []
    for path in sorted(found):
        given, old = known.said_of(path), files[path]
        if suffix_of(path) not in TABLES:
            given = replace(given, text_column=()) if given.text_column else given
        elif columns := uploads.text_columns(path):
            given = replace(given, text_column=columns)
        change = _hashed(path, given)
        last = verdicts[path].content if path in verdicts else old and old[0].content
        if not (change.content and change.content == last and all(texts.has(entry.text) for entry in old)):
            changes.append(change)
    for change, result in _read_all(changes, workers, progress):
        files[change.path] = _record(_unless_saved_since(change), result, files[change.path], intake, notes)
    for digest in intake.new_texts.keys() & {entry.text for entry in before.entries.values()}:
        if texts.has(digest):  # one new row must not cost a write of all the others
            del intake.new_texts[digest]

    for path in sorted(found.intersection(verdicts)):
        _, cause, is_fault = verdict = verdicts[path]
        if is_fault or path in sources or uploads.holds(path):
            is_stale = any(entry.content != verdict.content for entry in files[path][:1])
            intake.skipped[path] = cause + " Its earlier text stays in the project." * is_stale
        else:
            notes.append(f"{path} was passed over. {cause}")
    for path, entries in files.items():
        for entry in entries:
            source = (known.holders(path) or [entry.source])[-1]
            intake.library.entries[entry.key] = entry if entry.source == source else entry._replace(source=source)
    _drop_moved(intake.library.entries, found)
    for path in verdicts.keys() - found - {entry.path for entry in intake.library.entries.values()}:
        del verdicts[path]
    in_use = {entry.source for entry in intake.library.entries.values()}
    for source in sorted(in_use.intersection(scanned) - present):
        progress.note(f"{source} is no longer there. Its documents stay until you `kg remove` them.")
    more = notes[_MOST_NOTES:]
    for note in notes[:_MOST_NOTES] + [f"And {len(more):,} more such notes."] * bool(more):
        progress.note(note)
    return intake


def require_documents(sources: Collection[str], project: Path) -> None:
    """Refuse, before anything is touched, paths that are missing or hold nothing to read."""
    for source in map(Path, sources):
        if not source.exists():
            raise OntoloomError(f"There is no file or folder {source}. Check the name.")
        if source == project:
            raise OntoloomError(f"{source} is the project's own folder. Choose another project folder with -p.")
    if not any(path for source in sources for path in _files(source, project, [], sources)):
        raise OntoloomError(
            f"There are no documents in {', '.join(sources)}. The types that are read: {' '.join(READERS)}. "
            "To take documents out of a project, use `kg remove`."
        )


class _Sources:
    """Which sources hold a path, and what they say of it. It is worked out once for each folder."""

    def __init__(self, sources: Mapping[str, Source]) -> None:
        self._sources = sources
        self._above: dict[str, tuple[str, ...]] = {}
        self._said: dict[tuple[str, ...], Source] = {}

    def holders(self, path: str) -> tuple[str, ...]:
        """The sources that are this path or hold it, innermost first."""
        if (folder := path.rpartition(os.sep)[0]) not in self._above:
            self._above[folder] = tuple(one for one in map(str, PurePath(path).parents) if one in self._sources)
        return (path, *self._above[folder]) if path in self._sources else self._above[folder]

    def said_of(self, path: str) -> Source:
        if (holders := self.holders(path)) not in self._said:
            said = [self._sources[holder] for holder in holders]
            lang = next((source.lang for source in said if source.lang), None)
            columns = next((source.text_column for source in said if source.text_column), ())
            self._said[holders] = Source(lang, said[0].role, columns)
        return self._said[holders]


def _files(source: str, project: Path, notes: list[str], sources: Collection[str]) -> Iterator[str]:
    if not Path(source).is_dir():
        yield source
        return
    unread = []
    for path in walk(source, skip=[project]):
        if (suffix := suffix_of(path)) in READERS:
            yield path
        elif path not in sources:
            unread.append(suffix or "no suffix")
    if unread:
        notes.append(f"Files of other types in {source} were not read: {len(unread)} ({', '.join(sorted({*unread}))}).")


def _hashed(path: str, given: Source) -> _Change:
    unopened = _Change(path, given, "", 0, 0)
    try:
        status = os.stat(path)  # noqa: PTH116
        if not stat.S_ISREG(status.st_mode) or status.st_size > MAX_FILE_BYTES:
            return unopened
        with open(path, "rb", buffering=0) as file:  # noqa: PTH123
            content = hashlib.sha256(file.readall()).digest()
    except OSError:
        return unopened  # reading it will name the cause
    code = fingerprints.of_code("extractors/reading/*.py", "../kg/file_reading.py")
    digest = fingerprints.digest(content, code, given.lang or "", given.role, *given.text_column)
    return _Change(path, given, digest, status.st_size, status.st_mtime_ns)


def _unless_saved_since(change: _Change) -> _Change:
    """What was read of a file that was being saved is not what its hash stands for. The next build reads it."""
    with suppress(OSError):
        if Path(change.path).stat().st_mtime_ns == change.modified:
            return change
    return replace(change, content="")


def _read_all(changes: list[_Change], workers: Workers, progress: Progress) -> Iterable[tuple[_Change, _Result]]:
    if not changes:
        return
    plain = sum(change.size for change in changes if READERS.get(suffix_of(change.path)) in ("plain", "markdown"))
    workers.expect(plain + (sum(change.size for change in changes) - plain) // 10)
    calls = [Call((change.path, change.given), change.size, change.path) for change in changes]
    results = workers.map(Task(file_reading.read, "reading"), calls)
    with progress.task("Reading", len(calls)) as advance:
        for change, result in zip(changes, results, strict=True):
            yield change, result
            advance(1)


def _record(change: _Change, result: _Result, old: list[Entry], intake: Intake, notes: list[str]) -> list[Entry]:
    """The file's documents. If it cannot be read, those that it had."""
    path, library = change.path, intake.library
    if isinstance(result, DocumentError):
        library.verdicts[path] = Verdict("", str(result))
        return old
    if isinstance(result, file_reading.Refusal):
        library.verdicts[path] = Verdict(change.content, result.cause, result.is_fault or bool(old))
        return old
    contents, languages = result
    library.verdicts.pop(path, None)
    if contents.losses:
        library.verdicts[path] = Verdict(change.content, f"Only in part. {' '.join(contents.losses)}")
    notes += [f"{path}: {note}" for note in contents.notes]
    entries = []
    for part, code in zip(contents.parts, languages, strict=True):
        digest, place = fingerprints.digest(part.text), part.unit and f"{part.unit} {part.number}"
        length = len(text_of(part.text))
        entry = Entry(path, path, change.content, digest, length, code, change.given.role, part.name, place)
        if not (library.removed and any(f"{path}/{name}" in library.removed for name in part.possible_names())):
            intake.new_texts[digest] = part.text
            entries.append(entry)
    return entries


def _drop_moved(entries: dict[str, Entry], found: set[str]) -> None:
    """A folder that was moved is not a second folder. It has moved if it is gone and most of it was found."""
    elsewhere = defaultdict(list)
    for entry in entries.values():
        if entry.path not in found:
            elsewhere[entry.source].append(entry)
    gone = [its_entries for source, its_entries in elsewhere.items() if not Path(source).exists()]
    here = {(name_of(entry), entry.text) for entry in entries.values() if entry.path in found} if gone else set()
    for its_entries in gone:
        if 2 * sum((name_of(entry), entry.text) in here for entry in its_entries) > len(its_entries):
            for entry in its_entries:
                del entries[entry.key]
