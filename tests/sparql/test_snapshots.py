import subprocess
import sys

import pyoxigraph as ox
import pytest

from ontoloom.sparql.seals import DamagedSnapshot
from ontoloom.sparql.snapshots import Snapshots, load_store, open_store, read_prefixes
from sparql.example_graph import PREFIXES, UNASSERTED, publish


@pytest.fixture
def fresh(tmp_path):
    return Snapshots(tmp_path / "snapshots")


def publish_note(snapshots, note):
    with snapshots.publishing() as draft:
        (draft / "note").write_text(note)


def read_note(snapshot):
    return (snapshot / "note").read_text()


def test_nothing_is_current_before_the_first_publish(fresh):
    assert fresh.read(read_note) is None
    with fresh.publishing() as draft:
        assert not list(draft.iterdir())
        assert fresh.current() is None


def test_a_publish_replaces_the_old_snapshot_and_spares_other_files(fresh):
    publish_note(fresh, "first")
    (fresh.folder / "mine").mkdir()
    for number in range(12):
        publish_note(fresh, str(number))
        assert fresh.read(read_note) == str(number)
    assert set(fresh.folder.iterdir()) == {fresh.current(), fresh.folder / "mine"}


def test_a_failed_build_leaves_the_old_snapshot_alone(fresh):
    publish_note(fresh, "old")
    with pytest.raises(SyntaxError), fresh.publishing() as draft:
        (draft / "bad.nt").write_text("no triple")
        load_store(draft, [(draft / "bad.nt", None)], {})
    assert [read_note(path) for path in fresh.folder.iterdir()] == ["old"]


def test_the_next_build_clears_up_after_a_killed_one(fresh):
    publish_note(fresh, "old")
    program = (
        "import os, pathlib, sys; from ontoloom.sparql.snapshots import Snapshots\n"
        "with Snapshots(pathlib.Path(sys.argv[1])).publishing(): os._exit(0)"
    )
    subprocess.run([sys.executable, "-c", program, fresh.folder], check=True)
    assert len(list(fresh.folder.iterdir())) == 2
    assert fresh.read(read_note) == "old"
    publish_note(fresh, "new")
    assert [read_note(path) for path in fresh.folder.iterdir()] == ["new"]


def test_a_reader_whose_snapshot_vanishes_moves_to_the_next(fresh):
    publish_note(fresh, "old")
    old = fresh.current()

    def overtaken(snapshot):
        if snapshot == old:
            publish_note(fresh, "new")
        return read_note(snapshot)

    assert fresh.read(overtaken) == "new"
    with pytest.raises(DamagedSnapshot):
        fresh.read(read_prefixes)


def test_the_store_is_loaded_by_graph_and_closed(fresh):
    snapshot = publish(fresh).current()
    assert read_prefixes(snapshot) == PREFIXES
    store = ox.Store(snapshot / "store")  # needs the lock that the loader held
    assert len(list(store.quads_for_pattern(None, None, None, ox.NamedNode(UNASSERTED)))) == 3


def test_an_empty_file_gives_an_empty_store(tmp_path):
    (tmp_path / "empty.nt").touch()
    load_store(tmp_path, [(tmp_path / "empty.nt", None)], {})
    assert len(open_store(tmp_path)) == 0


def test_a_blank_node_stays_one_node_across_a_large_file(tmp_path):
    filler = "".join(f'<urn:s{number}> <urn:p> "{"x" * 1000}" .\n' for number in range(3000))
    (tmp_path / "large.nt").write_text(f"_:axiom <urn:source> <urn:a> .\n{filler}_:axiom <urn:target> <urn:b> .")
    load_store(tmp_path, [(tmp_path / "large.nt", None)], {})
    store = open_store(tmp_path)
    assert len(store) == 3002
    assert store.query("ASK { ?axiom <urn:source> <urn:a> ; <urn:target> <urn:b> }")
