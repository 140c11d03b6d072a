"""What the two classifiers share: the choice of word space, saving, spelling of labels, and scores."""

from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kg import fingerprints
from kg.files import replacing
from ontoloom.errors import OntoloomError
from ontoloom.extractors import resources
from ontoloom.extractors.kernels.convolution import can_compile
from ontoloom.extractors.kernels.model_file import Model, is_model_file
from ontoloom.extractors.languages import language
from ontoloom.extractors.spaces import Space
from ontoloom.progress import Progress

if TYPE_CHECKING:
    from kg.project import Project

File = str | PathLike[str]
ALL = "(all)"
_MOST_EXAMPLES_UNCOMPILED = 500


@dataclass(frozen=True)
class Score:
    label: str
    right: int
    total: int
    accuracy: float


def scores(outcomes: Iterable[tuple[Sequence[str], bool]]) -> list[Score]:
    """Each outcome names the rows that it counts in, and whether it was right. Rows in brackets come first."""
    right, total = Counter[str](), Counter[str]()
    for rows, is_right in outcomes:
        total.update(rows)
        right.update(rows if is_right else ())
    ordered = sorted(total, key=lambda row: (not row.startswith("("), row))
    return [Score(row, right[row], total[row], round(right[row] / total[row], 4)) for row in ordered]


class Spellings:
    """Labels that differ only in case or spacing are one label, spelt as it first appears."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self._first: dict[str, str] = {}
        for label in known:
            self(label)

    def __call__(self, label: str) -> str:
        label = " ".join(label.split())
        return self._first.setdefault(label.casefold(), label)


def word_space(source: "Space | Project | File | None", code: str, progress: Progress) -> Space:
    """From a space or its file, from the documents of a project or its folder, or else from WordNet."""
    from kg.project import Project
    from ontoloom.extractors.kernels.lsa import lsa_space
    from ontoloom.extractors.spaces.tokens import Tokens

    if source is None:
        return _wordnet_space(code, progress)
    if isinstance(source, Space):
        return source
    if not isinstance(source, Project):
        if not Path(source).is_dir():
            return Space.load(Path(source))
        source = Project(source, progress=progress)
    [corpus] = source.corpora(lang=code)
    with progress.task("Making the word space"):
        return lsa_space(Tokens.of_corpus(corpus))


def _wordnet_space(code: str, progress: Progress) -> Space:
    from ontoloom.extractors.kernels.lsa import wordnet_space

    made_by = fingerprints.of_code("extractors/kernels/lsa.py", "extractors/spaces/*.py", "extractors/wordnet.py")
    path = resources.cache_directory() / "kernel-spaces" / f"{code}-{made_by}.npz"
    with suppress(OntoloomError):  # absent or damaged
        return Space.load(path)
    resources.require_all(language(code).resources, progress)
    with progress.task("Making the word space from WordNet"):
        space = wordnet_space(code)
    with suppress(OSError):  # a cache that cannot be written only costs time
        for older in path.parent.glob(f"{code}-*.npz"):
            older.unlink()
        with replacing(path) as file:
            space.save(file)
    return space


def warn_if_slow(examples: int, progress: Progress) -> None:
    if examples > _MOST_EXAMPLES_UNCOMPILED and not can_compile():
        progress.note("Without Numba this is very slow. Install it with: pip install numba")


def check_destination(path: Path) -> None:
    """A slip of the fingers must not put a model over the examples that it came from."""
    if path.exists() and not (path.is_file() and is_model_file(path)):
        raise OntoloomError(f"{path} exists, and is no trained model. Choose another name, or delete it.")


def save(model: Model[Any], path: File) -> None:
    check_destination(Path(path))
    with replacing(Path(path)) as file:
        model.save(file)
