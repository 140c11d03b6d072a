"""`--senses`: a method by name, or a trained file. A project keeps a copy of the file, in case that goes."""

from os import PathLike, fspath
from pathlib import Path
from typing import TYPE_CHECKING

from kg.files import write_lasting
from ontoloom.errors import UsageError
from ontoloom.progress import Progress

if TYPE_CHECKING:
    from ontoloom.extractors.disambiguation.method import Method
    from ontoloom.extractors.disambiguation.trained import Trained

DEFAULT = "model"
NAMES = (DEFAULT, "first", "lesk", "simplified-lesk", "extended-lesk", "annealing")
COPY = "trained-senses.copy"


def spelt(senses: str | PathLike[str], folder: Path = Path()) -> str:
    """One of `NAMES`, or else an absolute path."""
    name = fspath(senses).strip().lower().replace("_", "-")
    return name if isinstance(senses, str) and name in NAMES else str((folder / Path(senses).expanduser()).resolve())


def load(senses: str) -> "Method":
    if senses not in NAMES:
        return read_trained(Path(senses))
    from ontoloom.extractors.disambiguation.methods import METHODS

    return METHODS[senses]


def read_trained(path: Path) -> "Trained":
    if not path.is_file():
        raise UsageError(f"There is no method or file named {path.name!r}. Give {', '.join(NAMES)} or a trained file.")
    from ontoloom.extractors.disambiguation.trained import Trained

    return Trained.from_file(path)


def fresh_copy(project: Path, senses: str, is_given: bool, progress: Progress) -> bytes | None:
    """What the project's copy should hold now; None for a method that has no file."""
    if senses in NAMES:
        return None
    path = Path(senses)
    if not is_given and not path.exists() and (project / COPY).exists():
        progress.note(f"{path} has gone, so the project's copy of it is used. `kg build --senses model` stops that.")
        path = project / COPY
    trained = read_trained(path)
    if is_given and (own := [label for label, synset in trained.synsets.items() if not synset]):
        progress.note(f"Labels such as {own[0]!r} name no WordNet sense, so a class that has one gets no link.")
    return trained.to_bytes()


def keep_copy(project: Path, content: bytes | None) -> None:
    if content is None:
        (project / COPY).unlink(missing_ok=True)
    else:
        write_lasting(project / COPY, content)


def identity(project: Path, senses: str) -> str | bytes:
    """What the graph depends on."""
    return senses if senses in NAMES else (project / COPY).read_bytes()


def of_project(project: Path, senses: str, language: str) -> "Method | None":
    """None for the default model, which also reads the languages that a trained file is not for."""
    if senses in NAMES:
        return None if senses == DEFAULT else load(senses)
    trained = read_trained(project / COPY)
    return trained if trained.language == language else None
