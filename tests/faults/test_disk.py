"""A full disk, a power cut and commands that run at once lose nothing."""

import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

import kg
from histories import shown
from texts import TURBINES, folder


def test_a_full_disk_leaves_the_last_graph(orphan, copy):
    resource = pytest.importorskip("resource")
    before, limits = shown(orphan), resource.getrlimit(resource.RLIMIT_FSIZE)
    for size in (0, 2_000, 30_000):
        resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))  # no file may grow past it
        try:
            with pytest.raises(OSError, match="too large"):
                copy.remove("pumps.txt")
        finally:
            resource.setrlimit(resource.RLIMIT_FSIZE, limits)
        assert shown(copy) == before
    assert copy.remove("pumps.txt").documents == 1


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot sync a folder")
def test_all_that_a_graph_rests_on_is_synced_before_it_is_published(orphan, tmp_path, monkeypatch):
    project, synced, checked = kg.Project(tmp_path / "project"), set(), set()
    fsync, rename = os.fsync, Path.rename

    def noting(descriptor):
        fsync(descriptor)
        synced.add(os.fstat(descriptor).st_ino)

    def publishing(draft, target):
        if draft.parent == project.folder.snapshots.folder:
            own = [path for path in project.path.glob("[!.]*") if path.is_file()]
            lasting = [project.path, *own, project.folder.texts, *project.folder.texts.iterdir(), *draft.rglob("*")]
            assert [path for path in lasting if path.stat().st_ino not in synced] == []
            checked.update(path.name for path in lasting)
        return rename(draft, target)

    monkeypatch.setattr(os, "fsync", noting)
    monkeypatch.setattr(Path, "rename", publishing)
    project.build(folder(tmp_path / "docs", turbines=TURBINES), extend=orphan.path / "extended.nt", workers=1)
    project.curate("reject gearbox")
    assert {"kg.toml", "extended.nt", "curation.txt", "ontology.nt"} <= checked


def test_a_removal_and_decisions_at_once_all_count(copy):
    commands = [["remove", "pumps.txt"], ["curate", "reject", "generator"], ["build"]]
    running = [subprocess.Popen([sys.executable, "-m", "kg", *words, "-p", copy.path]) for words in commands]
    while any(process.poll() is None for process in running):
        assert copy.query("ASK { concept:wind-turbine a owl:Class }")
        time.sleep(0.05)
    assert [process.returncode for process in running] == [0, 0, 0]
    assert [document.name for document in copy.documents()] == ["turbines.txt"]
    assert [record.state for record in copy.decisions()] == ["applied", "applied"]
    assert not copy.build().changed
