"""The layout of a project folder, and the lock that lets one build at a time change it."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from kg.settings import Settings
from ontoloom.errors import OntoloomError
from ontoloom.locking import sole_writer
from ontoloom.progress import Progress
from ontoloom.sparql.snapshots import Snapshots

T = TypeVar("T")

# A snapshot's files, beside those of the store, the graph and the library.
SUMMARY, TERMS, TREE = "summary.json", "terms.json", "tree.json"
DOCUMENTS = "documents.json"
"""The library. `texts/` has a copy."""
CURATION = "curation.json"
"""What became of the user's decisions. Only there if there are any."""
COVERAGE = "coverage.json"
"""Only there if the project extends an ontology."""


def space_file(language: str) -> str:
    return f"space-{language}.npz"


def read_curation(snapshot: Path) -> dict[str, Any]:
    if CURATION not in (path.name for path in snapshot.iterdir()):  # which fails if a build has deleted the snapshot
        return {"fingerprint": "", "outcomes": [], "axioms": [], "wording": {}}
    return dict(json.loads((snapshot / CURATION).read_bytes()))


class Folder:
    def __init__(self, path: Path) -> None:
        self.path = path.expanduser().resolve()
        self.texts, self.analyses = self.path / "texts", self.path / "analyses"
        self.snapshots = Snapshots(self.path / "snapshots")

    def read(self, reader: Callable[[Path], T]) -> T:
        """Call `reader` on the current snapshot, even if a build replaces it meanwhile."""
        Settings.load(self.path)  # refuses a newer format
        result = self.snapshots.read(lambda snapshot: (reader(snapshot),))
        if result is None:
            raise self.no_graph()
        return result[0]

    def no_graph(self) -> OntoloomError:
        if (self.texts / DOCUMENTS).exists():
            return OntoloomError(f"The graph of {self.path} is missing. Run `kg build` to make it again.")
        return OntoloomError(f"There is no graph in {self.path}. Run `kg build PATH`, or name the project with -p.")

    def read_whole(self, reader: Callable[[Path], T]) -> T:
        """Like `read`, for a reader that would take a file which a build has just deleted for one that never was."""

        def checked(snapshot: Path) -> T:
            result = reader(snapshot)
            if self.snapshots.current() != snapshot:
                raise FileNotFoundError(snapshot)
            return result

        return self.read(checked)

    def read_json(self, name: str) -> Any:
        return self.read(lambda snapshot: json.loads((snapshot / name).read_bytes()))

    @contextmanager
    def locked(self, progress: Progress) -> Iterator[None]:
        self.path.mkdir(parents=True, exist_ok=True)
        with sole_writer(self.path, progress, "Another build of this project is running. Waiting for it to end."):
            yield
