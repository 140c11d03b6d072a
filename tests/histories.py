"""All that a project shows of its graph, for comparing one that has a history with a fresh build."""

import os
import zipfile
from pathlib import Path

import pyoxigraph
from hypothesis import Phase, settings

from kg.marks import Marks
from ontoloom.sparql.snapshots import open_store
from texts import exported


def stored_quads(project):
    """What the SPARQL store holds, with canonical labels for its blank nodes."""
    dataset = pyoxigraph.Dataset(project.folder.read(open_store))
    dataset.canonicalize(pyoxigraph.CanonicalizationAlgorithm.UNSTABLE)
    return sorted(map(str, dataset))


def marks(project):
    """By document, what the workbench highlights."""
    found = project.folder.read(Marks)
    return {one.name: found.within(one.name, 0, one.characters) for one in project.documents()}


def shown(project):
    spaces = project.spaces().values()
    return {
        "export": exported(project).decode().splitlines(),
        "store": stored_quads(project),
        "prefixes": project.prefixes(),
        "terms": project.terms(),
        "tree": project.tree(),
        "documents": [vars(one) | {"path": Path(one.path).name} for one in project.documents()],
        "neighbours": [{word: space.neighbours(word, 3) for word in space.words} for space in spaces],
        "marks": marks(project),
        "decisions": project.decisions(),
    }


def assert_same(project, fresh):
    ours, theirs = shown(project), shown(fresh)
    for view in ours:
        assert ours[view] == theirs[view], view


def files_holding(project, word):
    """Those that hold this lower-case word, in any case and as NumPy or the store may pack it."""

    def contents(path):
        yield path.read_bytes()
        if path.suffix == ".npz":
            with zipfile.ZipFile(path) as archive:
                yield from map(archive.read, archive.namelist())

    spellings = [word.encode(encoding) for encoding in ("utf-8", "utf-32-le")]
    files = (path for path in project.path.rglob("*") if path.is_file())
    return [path for path in files if any(one in data.lower() for data in contents(path) for one in spellings)]


def through_builds(examples):
    """Hypothesis's settings for a test whose every example is a real build."""
    return settings(
        max_examples=int(os.environ.get("ONTOLOOM_EXAMPLES", examples)),
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.explicit, Phase.generate],  # shrinking would take hundreds of builds
    )
