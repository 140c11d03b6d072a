"""What runs on a Dask worker. Each of its threads hands bundles to a process of its own, as a local build does.

So the threads share no model, use a core each, and survive a file that crashes or hangs its process.
"""

import json
import platform
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cache, partial
from importlib.metadata import distributions
from pathlib import Path
from threading import Lock
from typing import Any

import ontoloom
from kg import fingerprints
from kg.workers.calls import Call, Task
from kg.workers.crew import Crew
from ontoloom.errors import OntoloomError
from ontoloom.extractors import resources

_LIBRARIES = ("spacy", "thinc", "blis", "numpy", "onnxruntime", "onnxruntime-gpu", "tokenizers")
_OURS = ("kg/workers/*.py", "kg/analyses.py", "ontoloom/extractors/**/[!.]*.*")

_crew, _fetching = Crew(), Lock()


def serve(expected: Mapping[str, str], task: Task[Any], bundle: Sequence[Call]) -> list[Any]:
    from distributed import get_worker

    names = task.resources or ()
    try:
        with _fetching:
            _fetch(names)  # here, since waiting for a download would look like a hang in the process
        return _crew.run(replace(task, prepare=partial(_prepare, expected, names, task.prepare)), bundle)
    except OntoloomError as error:
        raise OntoloomError(f"The Dask worker at {get_worker().address} cannot be used. {error}") from None


@cache
def versions(names: tuple[str, ...]) -> dict[str, str]:
    """Of all that an analysis depends on, with these resources. A wordnet is checked when it is found."""
    packages = Path(ontoloom.__file__).parent.parent
    files = (path for pattern in _OURS for path in sorted(packages.glob(pattern), key=Path.as_posix))
    code = fingerprints.digest(
        *(fingerprints.digest(path.read_bytes()) for path in files if path.parent.name != "__pycache__")
    )
    found = {"Python": ".".join(platform.python_version_tuple()[:2]), "Ontoloom": f"with the fingerprint {code[:12]}"}
    found |= {name: next((one.version for one in distributions(name=name)), "absent") for name in _LIBRARIES}
    for name in names:
        if resources.RESOURCES[name].kind == "model":
            found[name] = json.loads((resources.require(name) / "meta.json").read_bytes())["version"]
    return found


@cache
def _fetch(names: tuple[str, ...]) -> None:
    resources.require_all(names)


def _prepare(expected: Mapping[str, str], names: tuple[str, ...], prepare: Callable[[], object] | None) -> None:
    """In the process that does the work, which may have loaded newer code than the Dask worker did."""
    ours = versions(names)
    if odd := [
        f"{name} {ours.get(name)}, not {wanted}" for name, wanted in expected.items() if ours.get(name) != wanted
    ]:
        raise OntoloomError(
            f"It has {'; '.join(odd)}, so its results could differ. Install the same versions there, and restart it."
        )
    if prepare:
        prepare()
