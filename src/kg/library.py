"""The project's documents: which files they came from, what they are called, and their extracted text."""

import json
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path, PurePath

from kg import fingerprints
from kg.files import keep_only, replacing
from kg.settings import Role, path_as_text
from ontoloom.errors import OntoloomError

_FILE_NAME = "documents.json"


@dataclass(frozen=True)
class Entry:
    path: str
    source: str
    """The folder that it was found in, or the file itself."""
    content: str
    """A hash of the file and of the code that read it."""
    text: str
    """A hash of its text."""
    length: int
    language: str | None
    """As given or detected. None if the text is too short to tell."""
    language_given: bool
    role: Role


@dataclass
class Library:
    entries: dict[str, Entry] = field(default_factory=dict)
    """By path."""
    removed: set[str] = field(default_factory=set)
    """Paths that `kg remove` took out. Only naming them or their folder again brings them back."""

    @classmethod
    def load(cls, snapshot: Path) -> "Library":
        data = json.loads((snapshot / _FILE_NAME).read_bytes())
        return cls({entry["path"]: Entry(**entry) for entry in data["documents"]}, set(data["removed"]))

    def save(self, snapshot: Path) -> None:
        documents = [asdict(entry) for _, entry in sorted(self.entries.items())]
        (snapshot / _FILE_NAME).write_text(
            json.dumps({"documents": documents, "removed": sorted(self.removed)}, indent=1)
        )

    def without_source(self, source: str | None) -> "Library":
        return Library({path: entry for path, entry in self.entries.items() if entry.source != source}, self.removed)

    def by_name(self) -> dict[str, Entry]:
        """A document is named by its path within its folder. Where names clash, the folders' names go in front."""
        names: dict[str, Entry] = {}
        clashing, extra = list(self.entries.values()), 0
        while clashing:
            groups = defaultdict(list)
            for entry in clashing:
                groups[name_of(entry.path, entry.source, extra)].append(entry)
            clashing, extra = [], extra + 1
            for name, group in groups.items():
                if len(group) == 1 and name not in names:
                    names[name] = group[0]
                elif extra > max(len(PurePath(entry.path).parts) for entry in group):  # alike but for Unicode's form
                    names |= {f"{name} ({fingerprints.digest(entry.path)[:6]})": entry for entry in group}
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
        if name in named:
            return [named[name]]
        if found := [
            e for n, e in named.items() if wanted and (Path(e.path).is_relative_to(path) or n.startswith(f"{name}/"))
        ]:
            return found
        ending = [candidate for candidate in named if candidate.endswith(f"/{name}")]
        if len(ending) == 1:
            return [named[ending[0]]]
        if ending:
            raise OntoloomError(f"{wanted!r} could be any of {', '.join(ending)}. Give the whole name.")
        raise OntoloomError(f"The project has no document named {wanted!r}. `kg documents` lists their names.")


def name_of(path: str, source: str, extra_folders: int = 0) -> str:
    parts = PurePath(path).parts[1:]
    kept = max(1, len(PurePath(path).parts) - len(PurePath(source).parts)) + extra_folders
    return unicodedata.normalize("NFC", path_as_text("/".join(parts[-kept:])))


class Texts:
    """Extracted texts, each named by its hash. They let the graph be rebuilt when the files are gone."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def has(self, digest: str) -> bool:
        try:
            return fingerprints.digest((self.folder / f"{digest}.txt").read_bytes()) == digest
        except OSError:
            return False

    def read(self, entry: Entry) -> str:
        if not self.has(entry.text):
            raise OntoloomError(
                f"The project's copy of {entry.path} is damaged. Build with that file again, or `kg remove` it."
            )
        return (self.folder / f"{entry.text}.txt").read_bytes().decode()

    def write(self, texts: Mapping[str, str]) -> None:
        for digest, text in texts.items():
            with replacing(self.folder / f"{digest}.txt") as file:
                file.write(text.encode())

    def keep_only(self, entries: Sequence[Entry]) -> None:
        keep_only(self.folder, {f"{entry.text}.txt" for entry in entries})
