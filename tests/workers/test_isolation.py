"""Real worker processes that crash, hang and are killed. The builds are `fast`, whose workers start soonest."""

import subprocess
import sys

import pytest

import kg
from ontoloom.extractors import analyser
from texts import PUMPS, TURBINES, exported, folder

BASE = "https://example.org/machines/"


def build(place, *paths, **options):
    project = kg.Project(place / "machines")
    return project, project.build(paths, fast=True, lang="en", base=BASE, **options)


@pytest.fixture(scope="module")
def without_it(tmp_path_factory):
    place = tmp_path_factory.mktemp("without")
    return exported(build(place, folder(place / "docs", a=TURBINES, z=PUMPS))[0])


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ("reading segfaults", "was reading it crashed (Segmentation fault"),
        ("reading blocks", "was reading it was stopped after doing nothing"),
        ("analysis segfaults", "was analysing it crashed (Segmentation fault"),
        ("analysis raises", "IndexError: list index out of range"),
        ("analysis spins", "seconds of processor time"),
    ],
)
def test_a_file_that_stops_a_worker_costs_only_itself(tmp_path, without_it, sabotage, impatient, fault, cause):
    docs = folder(tmp_path / "docs", a=TURBINES, m=f"The quokka valve {fault} here.", z=PUMPS)
    project, summary = build(tmp_path, docs)
    assert list(summary.skipped) == [str(docs / "m.txt")]
    assert cause in summary.skipped[str(docs / "m.txt")]
    assert exported(project) == without_it
    assert [document.name for document in project.documents()] == ["a.txt", "z.txt"]
    assert not [path for path in (project.path / "texts").iterdir() if "quokka" in path.read_text()]
    sabotage.with_suffix(".mended").touch()
    again = project.build()
    assert (again.documents, again.skipped) == (3, {})


def test_a_text_that_cannot_be_cut_into_passages_costs_only_itself(tmp_path, without_it, monkeypatch):
    passages = analyser.passages
    monkeypatch.setattr(analyser, "passages", lambda text: [][0] if "quokka" in text else passages(text))
    project, summary = build(tmp_path, folder(tmp_path / "docs", a=TURBINES, m="The quokka valve.", z=PUMPS))
    assert "IndexError" in summary.skipped[str(tmp_path / "docs" / "m.txt")]
    assert exported(project) == without_it


def test_a_row_that_fails_costs_no_other_row_and_is_tried_again(tmp_path, sabotage):
    table = folder(tmp_path / "docs") / "notes.csv"
    table.write_text(f'text\n"{TURBINES}"\n"{PUMPS} The analysis segfaults."\n"{PUMPS}"\n')
    project, summary = build(tmp_path, table)
    assert (summary.documents, len(summary.skipped)) == (2, 1)
    sabotage.with_suffix(".mended").touch()
    again = project.build()
    assert (again.documents, again.skipped) == (3, {})


def test_a_worker_killed_or_stopped_once_costs_nothing(tmp_path, sabotage, impatient):
    docs = folder(tmp_path / "docs", a=TURBINES, m="The analysis dies.", n="The analysis stops.", z=PUMPS)
    _, summary = build(tmp_path, docs)
    assert (summary.documents, summary.skipped) == (4, {})
    log = sabotage.read_text()
    assert [log.count(f"analysis '{start}") for start in ("An offshore", "The analysis d", "The analysis s")] == [
        1,
        2,
        2,
    ]


def test_the_earlier_text_of_a_document_stays(tmp_path, without_it, sabotage):
    docs = folder(tmp_path / "docs", a=TURBINES, z=PUMPS)
    project, _ = build(tmp_path, docs)
    folder(docs, z="Now the analysis raises.")
    for _ in range(2):
        summary = project.build()
        assert "Its earlier text stays" in summary.skipped[str(docs / "z.txt")]
        assert exported(project) == without_it


def test_the_only_copy_of_a_text_is_never_dropped(tmp_path, sabotage):
    sabotage.with_suffix(".mended").touch()
    gone = folder(tmp_path / "gone", m="The analysis raises.") / "m.txt"
    project, _ = build(tmp_path, gone)
    for path in (gone, sabotage.with_suffix(".mended"), *(project.path / "analyses").iterdir()):
        path.unlink()
    with pytest.raises(kg.OntoloomError, match="only copy"):
        project.build(folder(tmp_path / "docs", a=TURBINES))
    assert [document.name for document in project.documents()] == ["m.txt"]


def test_the_command_names_the_file_and_exits_with_3(tmp_path, sabotage, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", ":".join(sys.path))
    docs = folder(tmp_path / "docs", a=TURBINES, m="The analysis segfaults.")
    command = [sys.executable, "-m", "kg", "build", docs, "--fast", "-p", tmp_path / "project"]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 3
    assert f"Skipped {docs / 'm.txt'}: The worker that was analysing it crashed" in done.stderr
    assert "Traceback" not in done.stderr


def test_a_build_of_nothing_but_such_a_file_fails(tmp_path, sabotage):
    with pytest.raises(kg.OntoloomError, match=r"No document could be read.\n.*m\.txt: .*IndexError"):
        build(tmp_path, folder(tmp_path / "docs", m="The analysis raises."))
