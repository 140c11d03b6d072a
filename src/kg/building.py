"""`build` and `remove`: change the library, then bring the graph up to date with it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from typing import Literal

import pyoxigraph

from kg import extended_file, fingerprints, mending, sense_methods
from kg.analyses import Analyses
from kg.curation_files import CurationFiles
from kg.folder import SUMMARY, Folder, read_curation
from kg.intake import Intake, require_documents, take_in
from kg.library import Library, Texts
from kg.records import Summary
from kg.setbacks import despite_failures, nothing_read
from kg.settings import Role, Settings, Source, checked_base, checked_columns, checked_language, checked_stages
from kg.uploads import Uploads
from kg.workers import Workers
from ontoloom.errors import UsageError
from ontoloom.progress import Progress
from ontoloom.syncing import sync

_MAKERS = (
    "extractors/**/*.py",
    "extractors/model/*",
    "extractors/languages/**/*.t*",
    "ontology/*.py",
    "sparql/loading.py",
    "../kg/*.py",
)
"""What a snapshot's content depends on."""


@dataclass(frozen=True)
class Options:
    """None leaves a setting as the project remembers it."""

    lang: str | None = None
    base: str | None = None
    only: str | Iterable[str] | None = None
    workers: int | None = None
    fast: bool | None = None
    extend: Path | Literal[False] | None = None
    senses: str | PathLike[str] | None = None
    scheduler: str | None = None
    """Never remembered: someone else's kg.toml must not send texts to another machine."""
    text_column: str | Iterable[str] | None = None
    gpu: bool | None = None


@dataclass(frozen=True)
class _Copies:
    """What the project's own copies of the user's ontology and trained senses should hold."""

    extended: bytes | None
    trained: bytes | None

    @classmethod
    def read(cls, folder: Folder, settings: Settings, options: Options, progress: Progress) -> "_Copies":
        return cls(
            extended_file.fresh_copy(folder.path, settings, bool(options.extend), progress),
            sense_methods.fresh_copy(folder.path, settings.senses, options.senses is not None, progress),
        )


def build(folder: Folder, paths: Mapping[Path, Role | None], options: Options, progress: Progress) -> Summary:
    """A path whose role is None keeps the one that it has, or is a document."""
    given = {str(path.expanduser().resolve()): role for path, role in paths.items()}
    planned = _settings(folder, given, options)  # a wrong option is refused before the folder is made
    copies = _Copies.read(folder, planned, options, progress)
    if given:
        require_documents(given, folder.path)
    with folder.locked(progress):
        settings, texts = _settings(folder, given, options), Texts(folder.texts)
        if (settings.extend, settings.senses) != (planned.extend, planned.senses):  # by a build that we waited for
            copies = _Copies.read(folder, settings, options, progress)
        library = (last := _last_library(folder, settings)) or Library()
        library.restore(given)
        with Workers(settings.workers, options.scheduler, progress) as workers:
            scanned = given or settings.sources
            intake = take_in(library, settings.sources, scanned, texts, folder.path, workers, progress)
            if not intake.library.entries and (intake.skipped or not last):
                raise nothing_read(intake.skipped)
            return _store_and_publish(folder, intake, settings, copies, workers, progress)


def remove(folder: Folder, names: Sequence[str], progress: Progress) -> Summary:
    Settings.load(folder.path)
    if not mending.last_library(folder):  # refuse before the lock makes the folder
        raise folder.no_graph()
    with folder.locked(progress):
        settings, uploads = Settings.load(folder.path), Uploads(folder.path)
        library = _last_library(folder, settings) or Library()
        CurationFiles.load(folder.path, settings.base)  # a damaged line stops us before an upload is deleted
        unwanted = {one for name in names for one in library.matching(name)}
        emptied = library.remove(unwanted)
        uploads.refuse_removing_rows({one.path for one in unwanted} - emptied)
        for path in filter(uploads.holds, emptied):
            uploads.discard(Path(path))
            library.restore([path])  # so that it can be uploaded again
        settings.save(folder.path)
        with Workers(settings.workers) as workers:
            return _bring_up_to_date(folder, library, settings, workers, progress)


def build_uploads(folder: Folder, progress: Progress, *, everything: bool = False) -> Summary | dict[str, str]:
    """Take up what was uploaded, replaced or deleted, and with `everything` the changes in the other sources too.

    While there is no graph and nothing to make one from, the result is why each file was skipped.
    """
    with folder.locked(progress):
        settings, texts, uploads = Settings.load(folder.path), Texts(folder.texts), Uploads(folder.path)
        library, pending = (last := _last_library(folder, settings)) or Library(), uploads.pending()
        if uploads.exist:
            settings.sources.setdefault(str(uploads.folder), Source())
        copies = _Copies.read(folder, settings, Options(), progress)
        scanned = [source for source in settings.sources if everything or uploads.holds(source)]
        with Workers(settings.workers) as workers:
            intake = take_in(library, settings.sources, scanned, texts, folder.path, workers, progress)
            summary = None
            if intake.library.entries or last:
                summary = _store_and_publish(folder, intake, settings, copies, workers, progress)
            else:  # A first build that was cancelled may have left texts.
                texts.keep_only([])
                Analyses(folder.analyses).keep_only([])
        for taken_up in pending:
            taken_up.unlink()
    return summary or intake.skipped


def _last_library(folder: Folder, settings: Settings) -> Library | None:
    """Uploads go with a project that is moved or copied, so their paths change here, and in the `settings`."""
    library, uploads = mending.last_library(folder), Uploads(folder.path)
    if not (before := uploads.former_place()):
        return library

    def moved(path: str) -> str:
        return f"{uploads.folder}{path.removeprefix(before)}" if Path(path).is_relative_to(before) else path

    settings.sources = {moved(path): source for path, source in settings.sources.items()}
    if library is None:
        return None
    entries = (one._replace(path=moved(one.path), source=moved(one.source)) for one in library.entries.values())
    verdicts = {moved(path): verdict for path, verdict in library.verdicts.items()}
    return Library({entry.key: entry for entry in entries}, set(map(moved, library.removed)), verdicts)


def _settings(folder: Folder, given: Mapping[str, Role | None], options: Options) -> Settings:
    settings = Settings.load(folder.path)
    if options.base is not None:
        settings.base = checked_base(options.base)
    if options.only is not None:
        settings.only = checked_stages(options.only)
    if options.fast is not None:
        settings.fast = options.fast
    if options.gpu is not None:
        settings.gpu = options.gpu
    if options.gpu and not options.scheduler:
        from ontoloom.extractors.encoder import gpu_session

        gpu_session()  # so that a GPU which cannot be used is not remembered
    if options.extend is not None:
        settings.extend = str(options.extend.expanduser().resolve()) if options.extend else None
    if options.senses is not None:
        settings.senses = sense_methods.spelt(options.senses)
    if options.workers is not None:
        if options.workers < 0:
            raise UsageError(f"There cannot be {options.workers} workers. Give 1 or more, or 0 for one a core.")
        settings.workers = options.workers or None
    for source in given or list(settings.sources):
        before = settings.sources.get(source, Source())
        lang = before.lang if options.lang is None else checked_language(options.lang)
        columns = before.text_column if options.text_column is None else checked_columns(options.text_column)
        settings.sources[source] = Source(lang, given.get(source) or before.role, columns)
        if given.get(source) == "glossary" and Path(source).is_dir():
            raise UsageError(f"{source} is a folder. Give --glossary a file.")
    if not settings.sources:
        raise UsageError("Name the files or folders to read, as in `kg build documents/`.")
    return settings


def _store_and_publish(
    folder: Folder, intake: Intake, settings: Settings, copies: _Copies, workers: Workers, progress: Progress
) -> Summary:
    """All that the new graph rests on is stored before the graph is."""
    settings.save(folder.path)
    extended_file.keep_copy(folder.path, copies.extended)
    sense_methods.keep_copy(folder.path, copies.trained)
    Texts(folder.texts).write(intake.new_texts)
    if intake.new_texts:
        sync([*(folder.texts / f"{digest}.txt" for digest in intake.new_texts), folder.texts])
    summary = _bring_up_to_date(folder, intake.library, settings, workers, progress)
    return replace(summary, skipped={**intake.skipped, **summary.skipped})


def _bring_up_to_date(
    folder: Folder, library: Library, settings: Settings, workers: Workers, progress: Progress
) -> Summary:
    return despite_failures(lambda: _publish_if_changed(folder, library, settings, workers, progress), library, folder)


def _publish_if_changed(
    folder: Folder, library: Library, settings: Settings, workers: Workers, progress: Progress
) -> Summary:
    code = fingerprints.of_code(*_MAKERS) + pyoxigraph.__version__
    inputs = (sorted(library.entries.items()), sorted(library.removed), settings.base, settings.title, settings.stages)
    fingerprint = fingerprints.digest(repr(inputs), repr((settings.fast, settings.gpu)), code)
    fingerprint = fingerprints.digest(fingerprint, sense_methods.identity(folder.path, settings.senses))
    if settings.extend:
        code = fingerprints.of_code("ontology/extension/*.py")
        fingerprint = fingerprints.digest(fingerprint, code, extended_file.stored_copy(folder.path))
    curation = CurationFiles.load(folder.path, settings.base)  # a damaged line stops the build before the analysis
    mending.withdraw_if_damaged(folder, progress)
    last = folder.snapshots.read(lambda snapshot: json.loads((snapshot / SUMMARY).read_bytes()))
    if last and last.pop("fingerprint") == fingerprint:
        summary = replace(Summary(**last), changed=False)
        is_decided_anew = folder.read(read_curation)["fingerprint"] != curation.fingerprint
        if is_decided_anew or folder.read(Library.load).verdicts != library.verdicts:  # a refused file is read once
            from kg.curated_snapshot import republish

            summary = replace(republish(folder, curation, library=library), changed=is_decided_anew)
    else:
        from kg.pipeline import publish

        summary = publish(folder, library, settings, fingerprint, workers, progress)
    mending.tidy(folder)
    if (uploads := Uploads(folder.path)).former_place():
        uploads.note_place()
    for record in folder.read(curation.records):
        if record.note and record.state != "overruled":
            progress.note(record.remark)
    Texts(folder.texts).keep_only(list(library.entries.values()))
    Analyses(folder.analyses).keep_only([(entry.text, language) for entry, language in library.distinct().values()])
    return summary
