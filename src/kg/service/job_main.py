"""A job's process. Each line of its output is a JSON object with the fields of the job that have changed."""

import json
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import Path
from typing import Any

from kg import building
from kg.folder import Folder
from kg.records import Summary
from kg.service.following import follow
from kg.uploads import Uploads
from ontoloom.errors import OntoloomError
from ontoloom.progress import Progress


class Reporter(Progress):
    def __init__(self) -> None:
        self._channel = os.fdopen(os.dup(1), "w", buffering=1)
        os.dup2(2, 1)  # Whatever a library or a worker prints must not reach the channel.
        self._notes: list[str] = []

    def tell(self, **news: Any) -> None:
        print(json.dumps(news), file=self._channel)

    @contextmanager
    def task(self, description: str, total: int | None = None) -> Iterator[Callable[[int], None]]:
        done = 0

        def advance(finished: int) -> None:
            nonlocal done
            done += finished
            self.tell(finished=done)

        self.tell(stage=description, finished=0, total=total)
        yield advance

    def note(self, message: str) -> None:
        self._notes.append(message)
        self.tell(notes=self._notes)


def _run(folder: Folder, kind: str, document: str, reporter: Reporter) -> None:
    if kind == "remove":
        result: Summary | dict[str, str] = building.remove(folder, [document], reporter)
    else:
        result = building.build_uploads(folder, reporter, everything=kind == "build")
    uploads, causes = Uploads(folder.path), result.skipped if isinstance(result, Summary) else result
    skipped = {uploads.name_of(Path(path)) if uploads.holds(path) else path: cause for path, cause in causes.items()}
    reporter.tell(
        skipped=skipped, summary=asdict(result) | {"skipped": skipped} if isinstance(result, Summary) else None
    )


def main() -> None:
    parent, project, kind, document = json.loads(sys.argv[1])
    follow(parent)
    reporter = Reporter()
    try:
        _run(Folder(Path(project)), kind, document, reporter)
    except (OntoloomError, OSError, MemoryError) as error:
        reporter.tell(error=str(error) or "Out of memory. Set fewer workers in kg.toml, or build fewer documents.")
        sys.exit(1)


if __name__ == "__main__":
    main()
