"""Ontoloom: documents in; an OWL ontology, an event graph and a SPARQL endpoint out.

>>> import kg
>>> project = kg.Project("wind")  # doctest: +SKIP
>>> project.build("documents/")  # doctest: +SKIP
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ontoloom.errors import DocumentError, OntoloomError, QueryError, ResourceError, UsageError
from ontoloom.progress import Progress

if TYPE_CHECKING:
    from kg.annotation import annotate
    from kg.arranging import arrange
    from kg.kernels.questions import QuestionModel
    from kg.kernels.roles import RoleModel
    from kg.prefetching import resources
    from kg.project import Project
    from kg.sense_learning import train_senses

__all__ = [
    "DocumentError",
    "OntoloomError",
    "Progress",
    "Project",
    "QueryError",
    "QuestionModel",
    "ResourceError",
    "RoleModel",
    "UsageError",
    "annotate",
    "arrange",
    "resources",
    "train_senses",
]

# Imported on first use, so that each command and each worker loads only what it needs.
_HOMES = {"Project": "project", "annotate": "annotation", "arrange": "arranging", "resources": "prefetching"}
_HOMES |= {"QuestionModel": "kernels.questions", "RoleModel": "kernels.roles", "train_senses": "sense_learning"}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'kg' has no attribute {name!r}")
    return getattr(import_module(f"kg.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
