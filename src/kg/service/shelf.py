"""The documents as the user thinks of them: those in the graph, and those on their way in or out."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from kg.folder import Folder
from kg.library import Library
from kg.mending import last_library
from kg.service.jobs import Jobs
from kg.settings import Settings
from kg.uploads import Uploads
from ontoloom.ontology.iris import Iris


@dataclass
class Document:
    name: str
    state: Literal["built", "waiting", "skipped", "leaving"]
    is_upload: bool
    """If not, the project reads it from a folder of the user's, which the server never changes."""
    role: str = "document"
    language: str | None = None
    characters: int | None = None
    page: str | None = None
    """The path of its page, below the server's root."""
    remark: str | None = None
    """Why it was skipped, or does not count."""


class Shelf:
    def __init__(self, folder: Folder, jobs: Jobs) -> None:
        self.uploads = Uploads(folder.path)
        self._folder, self._jobs = folder, jobs

    def documents(self) -> list[Document]:
        jobs = self._jobs.all()  # first, so that a job which has ended is never newer than the library
        skipped = next((job.skipped for job in jobs if job.state == "done" and job.kind != "remove"), {})
        leaving = {job.document for job in jobs if job.state in ("waiting", "running")}
        changed, library = set(self.uploads.pending().values()), self._library()
        unbuilt, counted = set(self.uploads.files()), library.distinct()
        originals, iris = {entry.text: name for name, (entry, _) in counted.items()}, Iris("")
        documents, tables = [], {entry.path for entry in library.entries.values() if entry.part}
        for name, entry in library.by_name().items():
            path = Path(entry.path)
            is_upload = not entry.part and self.uploads.holds(path)  # a row is no file
            one = Document(name, "built", is_upload, entry.role, entry.language, entry.length)
            if name in counted:
                one.language, one.page = counted[name][1], iris.document(name)[1:-1]
            elif entry.role != "reference":
                one.remark = f"It has the same text as {originals[entry.text]}, and counts once."
            one.name = self.uploads.name_of(path) if one.is_upload else name
            if (one.is_upload and path not in unbuilt) or name in leaving:
                one.state = "leaving"
            elif one.is_upload and one.name in changed:
                one.state = "waiting"
            if not entry.part:
                one.remark = skipped.get(one.name if one.is_upload else entry.path, one.remark)
                unbuilt.discard(path)
            documents.append(one)
        for path, name in ((path, self.uploads.name_of(path)) for path in unbuilt):
            cause = None if name in changed else skipped.get(name)
            documents.append(Document(name, "skipped" if cause else "waiting", True, remark=cause))
            if str(path) in tables and name not in changed:
                documents[-1].state = "built"
        return sorted(documents, key=lambda one: (one.name.casefold(), one.name))

    def files_of(self, name: str) -> set[str]:
        """The file that the document of this name came from, if there is one."""
        return {entry.path for whole, entry in self._library().by_name().items() if whole == name}

    def is_from_disk(self, name: str) -> bool:
        named = self._library().by_name().items()
        paths = {entry.path for whole, entry in named if name in (whole, whole.removesuffix(f"/{entry.part}"))}
        return not all(map(self.uploads.holds, paths))

    def has_sources(self) -> bool:
        return self.uploads.exist or bool(Settings.load(self._folder.path).sources)

    def has_unbuilt_changes(self) -> bool:
        return self.uploads.exist and (
            bool(self.uploads.pending()) or any(one.state != "built" for one in self.documents())
        )

    def _library(self) -> Library:
        return (last_library(self._folder) or Library()).without_source(self.uploads.former_place())
