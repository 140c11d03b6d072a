"""Damage to a project's files gives a message and never a wrong answer. `kg build` mends what can be made again."""

import os
import shutil

import numpy as np
import pytest
from starlette.testclient import TestClient

import kg
from histories import assert_same, files_holding
from kg.library import Library
from kg.marks import Marks
from kg.service import workbench
from ontoloom.sparql import seals
from ontoloom.sparql.endpoint import create_app
from texts import exported


def cut_after_a_line(path):
    content = path.read_bytes()
    path.write_bytes(content[: content.rfind(b"\n", 0, len(content) // 2) + 1 or len(content) // 2])


def garble(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 2] ^= 1
    path.write_bytes(content)


def largest(snapshot, pattern):
    return max(snapshot.glob(pattern), key=lambda path: path.stat().st_size)


def test_damage_to_any_file_of_a_snapshot_is_reported(copy):
    snapshot = copy.folder.snapshots.current()
    files = [path for path in snapshot.rglob("*") if path.is_file() and path.stat().st_size]
    assert {".json", ".npz", ".nt", ".sst"} <= {path.suffix for path in files}
    for path in files:
        content = path.read_bytes()
        for spoil in (
            (cut_after_a_line, garble, os.unlink) if path.name != seals.SEAL else (cut_after_a_line, os.unlink)
        ):
            spoil(path)
            for read in (copy.terms, lambda: exported(copy), lambda: copy.query("ASK {}")):
                with pytest.raises(kg.OntoloomError, match=r"damaged.*Run `kg build`"):
                    read()
            path.write_bytes(content)
    assert copy.terms()


@pytest.mark.parametrize(
    ("pattern", "spoil"),
    [
        ("documents.json", garble),
        ("summary.json", os.unlink),
        ("store/*.sst", garble),
        ("*/ontology.nt", cut_after_a_line),
        (seals.SEAL, cut_after_a_line),
        (seals.SEAL, lambda path: shutil.rmtree(path.parent.parent)),
    ],
)
def test_a_build_mends_it_without_the_original_files(orphan, copy, pattern, spoil):
    spoil(largest(copy.folder.snapshots.current(), pattern))
    with pytest.raises(kg.OntoloomError, match="Run `kg build` to"):
        copy.tree()
    assert copy.build().changed
    assert_same(copy, orphan)
    assert copy.folder.read(Library.load) == orphan.folder.read(Library.load)


def test_damage_that_leaves_the_time_alone_is_found_once_a_reader_fails(orphan, copy):
    path = copy.folder.snapshots.current() / "terms.json"
    status = path.stat()
    path.write_bytes(bytes(status.st_size))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))
    with pytest.raises(kg.OntoloomError, match=r"its terms\.json"):
        copy.terms()
    copy.build()
    assert copy.terms() == orphan.terms()


def test_a_copy_with_other_times_is_sound(orphan, tmp_path):
    copy = kg.Project(shutil.copytree(orphan.path, tmp_path / "project", copy_function=shutil.copy))
    assert copy.terms() == orphan.terms()
    assert not copy.build().changed


def test_a_snapshot_of_another_layout_is_made_again(orphan, copy, monkeypatch):
    before = orphan.terms()
    monkeypatch.setattr(seals, "LAYOUT", seals.LAYOUT + 1)
    with pytest.raises(kg.OntoloomError, match=r"another version.*Run `kg build`"):
        copy.terms()
    copy.build()
    assert copy.terms() == before


def test_the_server_reports_damage_and_recovers(copy):
    garble(copy.folder.snapshots.current() / "documents.json")
    app = create_app(copy.folder.snapshots, extensions=[workbench(copy, None)])
    with TestClient(app, base_url="http://127.0.0.1", client=("127.0.0.1", 1)) as client:
        paths = ("/sparql?query=ASK{}", "/concept/wind-turbine", "/graph.nt")
        for response in map(client.get, paths):
            assert (response.status_code, "kg build" in response.text) == (503, True), response.url
        copy.build()
        assert [client.get(path).status_code for path in paths] == [200] * 3


def test_with_both_lists_of_documents_damaged_no_text_is_deleted(copy):
    for place in (copy.folder.snapshots.current(), copy.folder.texts):
        cut_after_a_line(place / "documents.json")
    with pytest.raises(kg.OntoloomError, match="list of documents"):
        copy.build()
    assert len(list(copy.folder.texts.glob("*.txt"))) == 2


def test_a_damaged_text_whose_file_is_gone_is_named_and_can_be_removed(copy):
    (text,) = (path for path in files_holding(copy, "zyxwell") if path.suffix == ".txt")
    garble(text)
    garble(copy.folder.snapshots.current() / "tree.json")
    with pytest.raises(kg.OntoloomError, match=r"pumps\.txt is damaged"):
        copy.build()
    assert copy.remove("pumps.txt").documents == 1


@pytest.mark.parametrize(
    ("name", "spoil", "cause"),
    [
        ("curation.txt", lambda path: path.write_bytes(path.read_bytes() + b"rejct rotor\n"), r"curation\.txt, line 4"),
        ("curation.txt", lambda path: path.write_bytes(bytes(200)), r"curation\.txt cannot be read"),
        ("axioms.ttl", lambda path: path.write_text("concept:rotor rdfs:subClassOf"), r"axioms\.ttl cannot be read"),
        ("kg.toml", lambda path: path.write_bytes(bytes(200)), r"kg\.toml cannot be used"),
        ("extended.nt", cut_after_a_line, r"extended\.nt is damaged"),
    ],
)
def test_what_cannot_be_made_again_stops_the_build_and_is_left_alone(copy, name, spoil, cause):
    spoil(copy.path / name)
    content, snapshot = (copy.path / name).read_bytes(), copy.folder.snapshots.current()
    for change in (copy.build, lambda: copy.remove("pumps.txt")):
        with pytest.raises(kg.OntoloomError, match=cause):
            change()
    assert ((copy.path / name).read_bytes(), copy.folder.snapshots.current()) == (content, snapshot)


def test_a_build_with_nothing_to_do_clears_what_a_kill_left(copy):
    snapshots = copy.folder.snapshots.folder
    for path in (
        snapshots / "0000000001-00000000/a",
        snapshots / "draft-0000000009-00000000/a",
        copy.path / "kg.toml.7.part",
    ):
        path.parent.mkdir(exist_ok=True)
        path.write_text("The kiln dries the timber.")
    assert not copy.build().changed
    assert files_holding(copy, "dries the timber") == []


class Planted:
    def __init__(self, trace):
        self.trace = trace

    def __reduce__(self):
        return os.mkdir, (str(self.trace),)


def test_no_pickle_in_a_project_is_loaded(copy, tmp_path):
    archives = list(copy.path.rglob("*.npz"))
    for path in archives:
        with np.load(path) as arrays:
            names = list(arrays)
        np.savez(path, **dict.fromkeys(names, np.array([Planted(tmp_path / "trace")])))
    seals.seal(copy.folder.snapshots.current())
    with pytest.raises(kg.OntoloomError):
        copy.similar("pump")
    with pytest.raises((kg.OntoloomError, ValueError)):
        copy.folder.read(Marks)
    assert copy.concordance("pump")
    assert not (tmp_path / "trace").exists()
    with np.load(next(copy.folder.snapshots.current().glob("*.npz")), allow_pickle=True) as arrays:
        next(iter(arrays.values()))
    assert (tmp_path / "trace").exists(), "the planted pickle must work"
