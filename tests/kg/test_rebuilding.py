"""A project after any history equals a fresh build of the same documents."""

import os
import shutil
import signal
import subprocess
import sys
import time

import psutil
import pytest

import kg
from texts import EXAMPLES, PUMPS, RIFIUTI, TURBINES, exported, folder

BASE = "https://example.org/test/"


def built(path, *sources, **options):
    project = kg.Project(path / "project")
    project.build(sources, base=BASE, **options)
    return project


def everything_stored(project):
    return b"".join(path.read_bytes() for path in project.path.rglob("*") if path.is_file())


def test_workers_hash_seed_order_and_place_change_no_byte(sample, tmp_path):
    copy = shutil.copytree(EXAMPLES / "wind-energy", tmp_path / "elsewhere")
    files = sorted(map(str, copy.iterdir()), reverse=True)
    command = [sys.executable, "-m", "kg", "build", *files, "-p", "wind", "--workers", "1"]
    subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONHASHSEED": "7"}, check=True, capture_output=True)
    assert exported(kg.Project(tmp_path / "wind")) == exported(sample)


def test_removing_a_document_leaves_none_of_its_text(tmp_path):
    project = built(tmp_path, folder(tmp_path / "docs", turbines=TURBINES, pumps=PUMPS))
    assert b"Zyxwell" in everything_stored(project)
    project.remove("pumps.txt")
    assert b"zyxwell" not in everything_stored(project).lower()
    assert exported(project) == exported(built(tmp_path / "fresh", folder(tmp_path / "other", turbines=TURBINES)))
    assert project.build().documents == 1, "a plain rebuild must not bring it back"
    assert project.build(tmp_path / "docs").documents == 2


def test_edits_and_deletions_on_disk_are_followed(tmp_path):
    docs = folder(tmp_path / "docs", turbines=TURBINES, pumps=PUMPS)
    project = built(tmp_path, docs)
    assert not project.build(docs).changed
    (docs / "pumps.txt").unlink()
    folder(docs, turbines=TURBINES.replace("regular", "yearly"))
    assert project.build().changed
    assert exported(project) == exported(built(tmp_path / "fresh", docs))


def test_only_new_text_is_analysed(tmp_path):
    docs = folder(tmp_path / "docs", turbines=TURBINES)
    project = built(tmp_path, docs)
    (cached,) = (project.path / "analyses").iterdir()
    written = cached.stat().st_mtime_ns
    project.build(folder(docs, pumps=PUMPS), base="https://example.org/other/")
    assert cached.stat().st_mtime_ns == written
    assert project.terms()[0].iri.startswith("https://example.org/other/")


def test_mending_a_typo_renames_no_other_sentence(tmp_path):
    docs = folder(tmp_path / "docs", turbines="The rottor turns. " + TURBINES)
    project = built(tmp_path, docs)
    question = "SELECT ?event { ?event a frame:Commerce_buy }"
    before = project.query(question)
    project.build(folder(docs, turbines="The big rotor turns. " + TURBINES))
    assert project.query(question) == before != []


def test_a_damaged_cache_is_made_again(tmp_path):
    docs = folder(tmp_path / "docs", turbines=TURBINES)
    project = built(tmp_path, docs)
    for path in (*(project.path / "analyses").iterdir(), *(project.path / "texts").iterdir()):
        path.write_bytes(path.read_bytes()[:100])
    project.build(folder(docs, pumps=PUMPS))
    assert exported(project) == exported(built(tmp_path / "fresh", docs))


def test_same_names_are_two_documents_and_a_copy_counts_once(tmp_path):
    first, second = folder(tmp_path / "a", notes=TURBINES, copy=TURBINES), folder(tmp_path / "b", notes=PUMPS)
    project = built(tmp_path, first, second)
    listed = {document.name: document.same_as for document in project.documents()}
    assert listed == {"a/notes.txt": None, "b/notes.txt": None, "copy.txt": "a/notes.txt"}
    assert next(term for term in project.terms() if term.term == "gearbox").frequency == 1
    with pytest.raises(kg.OntoloomError, match=r"a/notes\.txt, b/notes\.txt"):
        project.remove("notes.txt")


def test_a_moved_folder_is_not_a_second_one_and_a_missing_one_loses_nothing(tmp_path):
    docs = folder(tmp_path / "docs", turbines=TURBINES, pumps=PUMPS)
    project = built(tmp_path, docs)
    before = exported(project)
    docs.rename(tmp_path / "moved")
    assert project.build().documents == 2
    project.build(tmp_path / "moved")
    assert (len(project.documents()), exported(project)) == (2, before)


def test_a_file_that_turns_unreadable_keeps_its_earlier_text(tmp_path):
    docs = folder(tmp_path / "docs", turbines=TURBINES)
    project = built(tmp_path, docs)
    (docs / "turbines.txt").write_bytes(bytes(range(256)))
    summary = project.build()
    assert (summary.documents, list(summary.skipped)) == (1, [str(docs / "turbines.txt")])


def test_an_empty_folder_touches_nothing(tmp_path):
    with pytest.raises(kg.OntoloomError, match="no documents"):
        built(tmp_path, folder(tmp_path / "empty"))
    assert not (tmp_path / "project").exists()


def test_a_text_without_terms_and_a_project_without_texts_are_valid(tmp_path):
    project = built(tmp_path, folder(tmp_path / "docs", short="Yes, it is."))
    assert (project.terms(), project.tree()) == ([], [])
    assert project.remove("short.txt").documents == 0
    assert project.query("ASK { ?ontology a owl:Ontology }") is True


def test_each_document_is_read_in_its_own_language(tmp_path):
    russian = "Ветряная турбина превращает энергию ветра в электричество и передаёт его в общую сеть."
    project = kg.Project(tmp_path / "project")
    summary = project.build(folder(tmp_path / "docs", english=TURBINES, italian=RIFIUTI, russian=russian))
    languages = {term.term: term.language for term in project.terms()}
    assert (languages["wind turbine"], languages["rifiuti urbani"]) == ("en", "it")
    assert "Russian" in summary.skipped[str(tmp_path / "docs" / "russian.txt")]


def test_a_language_is_remembered_for_the_paths_that_it_was_given_with(tmp_path):
    project = built(tmp_path, folder(tmp_path / "a", short="Rifiuti urbani"), lang="IT")
    project.build(folder(tmp_path / "b", turbines=TURBINES))
    project.build()
    assert {document.name: document.language for document in project.documents()} == {
        "short.txt": "it",
        "turbines.txt": "en",
    }


@pytest.mark.parametrize("stage", ["terms", "taxonomy", "similarity", "senses", "frames"])
def test_only_skips_stages_and_changes_nothing_else(sample, tmp_path, stage):
    project = kg.Project(shutil.copytree(sample.path, tmp_path / "wind"))
    project.build(only=stage)
    of_the_whole = (b"/manifest> ", b"owl#version")  # these are hashes of all the rest
    lines = {line for line in exported(project).splitlines() if not any(mark in line for mark in of_the_whole)}
    assert lines < set(exported(sample).splitlines())
    assert [term.iri for term in project.terms()] == [term.iri for term in sample.terms()]
    assert project.query("ASK { ?class kg:similarTo ?other }") is (stage == "similarity")
    assert project.query("ASK { ?event a frame:Commerce_buy }") is (stage == "frames")
    assert any(b"wordnet-rdf" in line for line in lines) is (stage == "senses")


def test_fast_is_remembered_and_gives_terms_chains_and_similarity(tmp_path):
    project = built(tmp_path, EXAMPLES / "wind-energy", fast=True)
    assert project.build().events == 0
    assert ("offshore wind turbine", "wind turbine") in {(edge.child, edge.parent) for edge in project.tree()}
    assert len(project.similar("turbine")) == 10


def test_a_killed_build_leaves_the_last_graph_and_no_worker(tmp_path):
    project = built(tmp_path, folder(tmp_path / "docs", turbines=TURBINES))
    before = exported(project)
    command = [sys.executable, "-m", "kg", "build", EXAMPLES / "wind-energy", "-p", project.path, "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as build:
        while len(list((project.path / "analyses").glob("*.bin"))) < 2 and build.poll() is None:
            time.sleep(0.01)
        workers = psutil.Process(build.pid).children(recursive=True)
        build.send_signal(signal.SIGKILL)
    assert exported(project) == before
    assert project.build().documents == 6
    assert workers
    assert not [worker for worker in psutil.wait_procs(workers, 5)[1] if worker.status() != psutil.STATUS_ZOMBIE]


def test_two_builds_at_once_both_count(tmp_path):
    sources = [folder(tmp_path / "a", turbines=TURBINES), folder(tmp_path / "b", pumps=PUMPS)]
    commands = [[sys.executable, "-m", "kg", "build", source, "-p", tmp_path / "project"] for source in sources]
    builds = [subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for command in commands]
    assert [build.wait() for build in builds] == [0, 0]
    assert len(kg.Project(tmp_path / "project").documents()) == 2


@pytest.mark.parametrize(
    ("settings", "cause"),
    [("format = 99", "newer Ontoloom"), ("bass = 1", "no setting 'bass'"), ("base = ", "line 1"), ("only = 3", "list")],
)
def test_settings_that_cannot_be_used_are_refused_and_left_alone(tmp_path, settings, cause):
    path = folder(tmp_path / "project") / "kg.toml"
    path.write_text(settings + "\n")
    with pytest.raises(kg.OntoloomError, match=cause):
        built(tmp_path, folder(tmp_path / "docs", turbines=TURBINES))
    assert path.read_text() == settings + "\n"


def test_a_transcript_without_punctuation_and_an_endless_word_are_built(tmp_path):
    transcript = " ".join(word for word in (TURBINES + PUMPS).lower().split() if word.isalpha())
    docs = folder(tmp_path / "docs", transcript=f"{transcript} " * 20, word="ab" * 50_000)
    project = built(tmp_path, docs, lang="en")
    assert len(project.documents()) == 2
    assert any("turbine" in term.term for term in project.terms())
