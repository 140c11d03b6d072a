"""The project's documents: which files they came from, what they are called, and their extracted text."""

import json
import os
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import NamedTuple

from kg import fingerprints
from kg.files import keep_only, replacing, write_json
from kg.folder import DOCUMENTS
from kg.settings import Role, path_as_text
from ontoloom.errors import OntoloomError
from ontoloom.extractors.reading import parsed


class Entry(NamedTuple):
    path: str
    source: str
    """The folder that it was found in, or the file itself."""
    content: str
    """A hash of the file, of the code that read it and of what was said of it."""
    text: str
    """A hash of its text, with its parse if it came with one."""
    length: int
    language: str | None
    """As given or detected. None if the text is too short to tell."""
    role: Role
    part: str = ""
    """Its name within the file, if the file is to its documents what a folder is to its files."""
    place: str = ""
    """Where in such a file it stands: "line 7"."""

    @property
    def key(self) -> str:
        return f"{self.path}/{self.part}" if self.part else self.path


class Verdict(NamedTuple):
    """What the last reading of a file found to report. It is reported again for as long as the file stays the same."""

    content: str
    cause: str
    is_fault: bool = True
    """If not, the file is a sound table that holds no documents."""


@dataclass
class Library:
    entries: dict[str, Entry] = field(default_factory=dict)
    """By key."""
    removed: set[str] = field(default_factory=set)
    """Files and rows that `kg remove` took out. Only naming them or their folder again brings them back."""
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    """By path."""

    @classmethod
    def load(cls, snapshot: Path) -> "Library":
        data = json.loads((snapshot / DOCUMENTS).read_bytes())
        entries = {entry.key: entry for entry in (Entry(**fields) for fields in data["documents"])}
        return cls(entries, set(data["removed"]), {path: Verdict(*one) for path, one in data["verdicts"].items()})

    def save(self, snapshot: Path) -> None:
        documents = [entry._asdict() for _, entry in sorted(self.entries.items())]
        verdicts = dict(sorted(self.verdicts.items()))
        data = {"documents": documents, "removed": sorted(self.removed), "verdicts": verdicts}
        write_json(snapshot / DOCUMENTS, data)

    def without_source(self, source: str | None) -> "Library":
        kept = {key: entry for key, entry in self.entries.items() if entry.source != source}
        return Library(kept, self.removed, self.verdicts)

    def remove(self, entries: Collection[Entry]) -> set[str]:
        """Returns the files of which nothing is left. Rows that are added to those later stay out too."""
        for entry in entries:
            del self.entries[entry.key]
        emptied = {entry.path for entry in entries} - {entry.path for entry in self.entries.values()}
        self.removed |= {entry.path if entry.path in emptied else entry.key for entry in entries}
        self.verdicts = {path: verdict for path, verdict in self.verdicts.items() if path not in emptied}
        return emptied

    def restore(self, sources: Iterable[str]) -> None:
        """Forget what was removed from these files and folders, so that the next intake reads it."""
        within = tuple(PurePath(source).as_posix().rstrip("/") + "/" for source in sources)
        back = {key for key in self.removed if f"{key.replace(os.sep, '/')}/".startswith(within)}
        self.removed -= back
        for path in {key.rsplit("/", steps)[0] for key in back for steps in (1, 2)} if back else ():
            if Path(path).is_file():  # a row came back, from the file or from one of its sheets
                self.read_again(path)

    def read_again(self, path: str) -> None:
        """Make the next intake read the file, though it has not changed."""
        self.verdicts[path] = Verdict("", "")

    def by_name(self) -> dict[str, Entry]:
        """A document is named by its path within its folder. Where names clash, the folders' names go in front."""
        names: dict[str, Entry] = {}
        clashing, extra = list(self.entries.values()), 0
        while clashing:
            groups = defaultdict(list)
            for entry in clashing:
                groups[name_of(entry, extra)].append(entry)
            clashing, extra = [], extra + 1
            for name, group in groups.items():
                if len(group) == 1 and name not in names:
                    names[name] = group[0]
                elif extra > max(len(PurePath(entry.path).parts) for entry in group):  # alike but for Unicode's form
                    names |= {f"{name} ({fingerprints.digest(entry.key)[:6]})": entry for entry in group}
                else:
                    clashing += group
        return dict(sorted(names.items()))

    def distinct(self) -> dict[str, tuple[Entry, str]]:
        """By name, the documents that count, each with its language. A copied text counts once."""
        lengths: Counter[str] = Counter()
        first: dict[str, tuple[str, Entry]] = {}
        for name, entry in self.by_name().items():
            if entry.role != "reference" and first.setdefault(entry.text, (name, entry))[1] is entry and entry.language:
                lengths[entry.language] += entry.length
        main = max(sorted(lengths), key=lengths.__getitem__, default="en")
        return {name: (entry, entry.language or main) for name, entry in first.values()}

    def references(self, language: str) -> list[Entry]:
        entries = {entry.text: entry for entry in self.by_name().values() if entry.role == "reference"}
        return [entry for entry in entries.values() if entry.language in (language, None)]

    def matching(self, wanted: str) -> list[Entry]:
        """The documents with this name or path, or in this folder; failing that, the one whose name ends so."""
        named = self.by_name()
        name, path = unicodedata.normalize("NFC", PurePath(wanted).as_posix()), Path(wanted).resolve()
        if exact := named.get(wanted) or named.get(name) or self.entries.get(path.as_posix()):
            return [exact]
        within = (f"{path}{os.sep}", f"{path}/")
        if found := [
            e for n, e in named.items() if wanted and (f"{e.key}/".startswith(within) or n.startswith(f"{name}/"))
        ]:
            return found
        endings = defaultdict(list)
        for whole, entry in named.items():
            for candidate in {whole, whole.removesuffix(f"/{entry.part}")}:
                if candidate.endswith(f"/{name}"):
                    endings[candidate].append(entry)
        if len(endings) == 1:
            return endings.popitem()[1]
        if endings:
            raise OntoloomError(f"{wanted!r} could be any of {', '.join(endings)}. Give the whole name.")
        raise OntoloomError(f"The project has no document named {wanted!r}. `kg documents` lists their names.")


def name_of(entry: Entry, extra_folders: int = 0) -> str:
    """Paths are cut as strings: making a Path of each would take most of a build that has nothing to do."""
    parts = entry.path.split(os.sep)[1:]  # noqa: PTH206
    kept = max(1, len(parts) - entry.source.rstrip(os.sep).count(os.sep)) + extra_folders
    name = unicodedata.normalize("NFC", path_as_text("/".join(parts[-kept:])))
    return f"{name}/{entry.part}" if entry.part else name


class Texts:
    """Extracted texts, each named by its hash. They let the graph be rebuilt when the files are gone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def has(self, digest: str) -> bool:
        return self._whole(digest) is not None

    def read(self, entry: Entry) -> str:
        return parsed.text_of(self.to_analyse(entry))

    def to_analyse(self, entry: Entry) -> str:
        """The text, with its parse if it came with one."""
        if (stored := self._whole(entry.text)) is None:
            raise OntoloomError(
                f"The project's copy of {entry.key} is damaged. Build with that file again, or `kg remove` it."
            )
        return stored.decode()

    def _whole(self, digest: str) -> bytes | None:
        try:
            with open(f"{self.folder}/{digest}.txt", "rb", buffering=0) as file:  # noqa: PTH123 (a Path is slower)
                stored = file.readall()
        except OSError:
            return None
        return stored if fingerprints.digest(stored) == digest else None

    def write(self, texts: Mapping[str, str]) -> None:
        for digest, text in texts.items():
            with replacing(self.folder / f"{digest}.txt") as file:
                file.write(text.encode())

    def keep_only(self, entries: Sequence[Entry]) -> None:
        keep_only(self.folder, {f"{entry.text}.txt" for entry in entries})
