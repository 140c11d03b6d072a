"""A document that cannot be analysed is treated like one that cannot be read: it costs only itself."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from pathlib import Path

from kg.analyses import Unanalysed
from kg.folder import Folder
from kg.library import Entry, Library
from kg.mending import last_library
from kg.records import Summary
from ontoloom.errors import OntoloomError


def despite_failures(build: Callable[[], Summary], library: Library, folder: Folder) -> Summary:
    """Build, and if some documents fail, again without them. The library forgets those, so the next build tries."""
    skipped: dict[str, str] = {}
    while True:
        try:
            return replace(build(), skipped=skipped)
        except Unanalysed as failure:
            earlier = (last_library(folder) or Library()).entries
            for key, entry in sorted(library.entries.items()):
                if entry.role != "reference" and (cause := failure.causes.get(entry.text)):
                    skipped[key] = _set_back(library, entry, earlier.get(key), cause)
                    library.read_again(entry.path)
            if not library.entries:
                raise nothing_read(skipped) from None


def nothing_read(skipped: Mapping[str, str]) -> OntoloomError:
    causes = "".join(f"\n  {path}: {cause}" for path, cause in skipped.items())
    return OntoloomError(f"No document could be read.{causes}")


def _set_back(library: Library, entry: Entry, earlier: Entry | None, cause: str) -> str:
    if earlier and earlier != entry:
        library.entries[entry.key] = earlier
        return f"{cause} Its earlier text stays in the project."
    if earlier and not Path(entry.path).exists():
        raise OntoloomError(
            f"{entry.key} could not be analysed. {cause} The file is gone and the project has the only copy of "
            "its text, so nothing was changed. Build again, or `kg remove` it."
        )
    del library.entries[entry.key]
    return cause
