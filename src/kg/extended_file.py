"""The project's copy of the ontology that it extends, imports included, so that it builds when the file has gone."""

from pathlib import Path
from typing import TYPE_CHECKING

from kg import fingerprints
from kg.files import write_lasting
from kg.settings import Settings
from ontoloom.errors import OntoloomError
from ontoloom.progress import Progress

if TYPE_CHECKING:
    from ontoloom.ontology.extension.concepts import Theirs

COPY = "extended.nt"


def fresh_copy(project: Path, settings: Settings, is_given: bool, progress: Progress) -> bytes | None:
    """What the copy should hold now, or None if the project extends nothing."""
    if settings.extend is None:
        return None
    from ontoloom.ontology.extension.concepts import Theirs
    from ontoloom.ontology.extension.limits import check_extensible
    from ontoloom.ontology.extension.source import CATALOG, read_source

    path = Path(settings.extend)
    if not is_given and not path.exists() and (project / COPY).exists():
        progress.note(f"{path} has gone, so the project's copy of it is used. `kg build --no-extend` stops that.")
        path = project / COPY
        stored_copy(project)
    source = read_source(path, with_imports=path != project / COPY)
    check_extensible(theirs := Theirs(source), settings.base, settings.extend)
    for name in source.unresolved_imports:
        effect = "" if theirs.is_thesaurus else " Until then, no individual is put in their classes."
        progress.note(
            f"The import {name} was not found, and nothing is downloaded. "
            f"Put its file beside {Path(settings.extend).name}, or in a subfolder that {CATALOG} there lists.{effect}"
        )
    return source.as_n_triples()


def keep_copy(project: Path, content: bytes | None) -> None:
    if content is None:
        (project / COPY).unlink(missing_ok=True)
    else:
        write_lasting(project / COPY, _heading(content) + b"\n" + content)


def stored_copy(project: Path) -> bytes:
    """N-Triples that are cut off after any line would still parse, so the first line has a checksum."""
    if not (project / COPY).exists():
        raise OntoloomError("The project has no copy of the ontology that it extends. Run `kg build` first.")
    heading, _, content = (project / COPY).read_bytes().replace(b"\r\n", b"\n").partition(b"\n")
    if heading != _heading(content):
        raise OntoloomError(f"{project / COPY} is damaged. Run `kg build --extend FILE` or `kg build --no-extend`.")
    return content


def _heading(content: bytes) -> bytes:
    return f"# Ontoloom's copy. Do not edit it. Checksum: {fingerprints.digest(content)}".encode()


def load_theirs(project: Path) -> "Theirs":
    from ontoloom.ontology.extension.concepts import Theirs
    from ontoloom.ontology.extension.source import read_source

    stored_copy(project)
    return Theirs(read_source(project / COPY, with_imports=False))
