"""A trained classifier as a NumPy archive of numbers and JSON. Nothing in it is a pickle."""

import json
import zlib
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any, BinaryIO, ClassVar, Generic, NamedTuple, Self
from zipfile import BadZipFile, ZipFile

import numpy as np

from ontoloom.errors import OntoloomError
from ontoloom.extractors.kernels.machine import Item, Machine
from ontoloom.extractors.kernels.recipe import Recipe
from ontoloom.extractors.spaces import Space
from ontoloom.extractors.spaces.rows import DenseRows

_FORMAT = 1
MAX_UNPACKED_BYTES = 500_000_000
_SIGNS_OF_DAMAGE = (
    EOFError,
    ValueError,
    LookupError,
    TypeError,
    OSError,
    RuntimeError,
    MemoryError,
    BadZipFile,
    zlib.error,
)


class Verdict(NamedTuple):
    label: str
    margin: float
    """The higher the surer. It is no probability."""


@dataclass(frozen=True, eq=False)
class Model(ABC, Generic[Item]):
    language: str
    recipe: Recipe
    space: Space | None
    """As `Recipe.kept` gives it."""
    machines: Mapping[str, Machine[Item]]

    task: ClassVar[str]

    @staticmethod
    @abstractmethod
    def item_from_json(value: Any) -> Item: ...

    def save(self, file: BinaryIO) -> None:
        header = {
            "format": _FORMAT,
            "task": self.task,
            "language": self.language,
            "recipe": asdict(self.recipe),
            "machines": [(name, machine.labels, machine.support) for name, machine in self.machines.items()],
        }
        arrays: dict[str, Any] = {f"weights{at}": one.weights for at, one in enumerate(self.machines.values())}
        if self.space is not None:
            assert isinstance(self.space.rows, DenseRows)
            header["space"] = {"words": self.space.words, "aliases": self.space.aliases}
            arrays["vectors"] = self.space.rows.values.astype(np.int8)
        np.savez_compressed(file, header=np.frombuffer(json.dumps(header).encode(), np.uint8), **arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        with path.open("rb") as file:
            try:
                with np.load(file, allow_pickle=False) as arrays:
                    if sum(part.file_size for part in arrays.zip.infolist()) > MAX_UNPACKED_BYTES:
                        raise OntoloomError(f"{path} unpacks to over the limit of {MAX_UNPACKED_BYTES // 10**6} MB.")
                    return cls._from_arrays(arrays, path)
            except _SIGNS_OF_DAMAGE as error:
                raise OntoloomError(
                    f"{path} is damaged, or is no classifier of {cls.task}. Give a file that training wrote."
                ) from error

    @classmethod
    def _from_arrays(cls, arrays: Mapping[str, Any], path: Path) -> Self:
        header = json.loads(arrays["header"].tobytes())
        if header["task"] != cls.task:
            raise OntoloomError(f"{path} classifies {header['task']}, not {cls.task}. Give another model.")
        if header["format"] != _FORMAT:
            raise OntoloomError(f"{path} was written by another version of Ontoloom. Train it again.")
        space = None
        if "space" in header:
            space = Space(rows=DenseRows(arrays["vectors"].astype(np.float32)), **header["space"])
        machines = {
            name: Machine(labels, list(map(cls.item_from_json, support)), arrays[f"weights{at}"])
            for at, (name, labels, support) in enumerate(header["machines"])
        }
        recipe = Recipe(**header["recipe"] | {"shapes": tuple(header["recipe"]["shapes"])})
        return cls(header["language"], recipe, space, machines)


def is_model_file(path: Path) -> bool:
    try:
        with ZipFile(path) as archive:
            return {"header.npy", "weights0.npy"} <= set(archive.namelist())
    except BadZipFile:
        return False
