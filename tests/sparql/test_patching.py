import pyoxigraph as ox
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoloom.sparql.patching import differences
from ontoloom.sparql.snapshots import Snapshots, load_store, open_store

GRAPHS = {"one.nt": None, "two.nt": None, "named.nt": "urn:graph"}
INTEGER = "^^<http://www.w3.org/2001/XMLSchema#integer>"
VALUES = ["<urn:a>", "_:b", '"a> b"', '"é"@en-GB', '"é"@en-gb', f'"1"{INTEGER}', f'"01"{INTEGER}', f'"{"long " * 200}"']
statements = st.builds(
    "{} {} {} .\n".format,
    st.sampled_from(["<urn:a>", "<urn:ab>", "_:b"]),
    st.sampled_from(["<urn:p>", "<urn:q>"]),
    st.sampled_from(VALUES),
)
versions = st.fixed_dictionaries(dict.fromkeys(GRAPHS, st.sets(statements, max_size=12)))


def file_of(lines):
    return "".join(sorted(lines)).encode()


def publish(snapshots, files):
    with snapshots.publishing() as draft:
        for name, lines in files.items():
            (draft / name).write_bytes(file_of(lines))
        load_store(draft, [(draft / name, GRAPHS[name]) for name in files], {}, snapshots.current())
    return snapshots.current()


def tables(snapshot):
    return {(path.name, path.stat().st_ino, path.stat().st_mtime_ns) for path in snapshot.glob("store/*.sst")}


def numbered(count, start=0):
    return {f'<urn:s{number}> <urn:p> "{number}" .\n' for number in range(start, start + count)}


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sets(statements), st.sets(statements), st.sets(statements))
def test_differences_are_those_of_the_sets(shared, old, new):
    old, new = old | shared, new | shared
    found = [(line.decode(), is_new) for line, is_new in differences(file_of(old), file_of(new))]
    assert found == [(line, line in new) for line in sorted(old ^ new)]


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.lists(versions, min_size=2, max_size=6))
def test_any_run_of_patches_equals_a_fresh_store(tmp_path_factory, history):
    snapshots = Snapshots(tmp_path_factory.mktemp("patched"))
    for files in history:
        patched, fresh = open_store(publish(snapshots, files)), ox.Store()
        for name, lines in files.items():
            graph = ox.NamedNode(GRAPHS[name]) if GRAPHS[name] else ox.DefaultGraph()
            fresh.extend(ox.Quad(*quad.triple, graph) for quad in ox.parse(file_of(lines), ox.RdfFormat.N_TRIPLES))
        assert set(patched) == set(fresh)
        assert set(patched.named_graphs()) == set(fresh.named_graphs())


@pytest.mark.parametrize(("changed", "is_patched"), [(10, True), (4000, False)])
def test_a_store_is_patched_only_for_a_small_change(tmp_path, changed, is_patched):
    snapshots = Snapshots(tmp_path)
    before = tables(publish(snapshots, {"one.nt": numbered(5000)}))
    after = publish(snapshots, {"one.nt": numbered(5000, changed)})
    assert bool(before & tables(after)) == is_patched
    assert {f"{quad} .\n" for quad in open_store(after)} == numbered(5000, changed)


def test_a_reader_of_the_old_store_sees_no_patch(tmp_path):
    snapshots = Snapshots(tmp_path)
    old = open_store(publish(snapshots, {"one.nt": numbered(50)}))
    publish(snapshots, {"one.nt": numbered(50, 10)})
    assert {f"{quad} .\n" for quad in old} == numbered(50)


def test_damage_is_not_passed_on(tmp_path):
    snapshots = Snapshots(tmp_path)
    old = publish(snapshots, {"one.nt": numbered(9)})
    (old / "one.nt").write_bytes(file_of(numbered(9, 1)))  # of the same size, and now unlike the store
    assert {f"{quad} .\n" for quad in open_store(publish(snapshots, {"one.nt": numbered(9, 1)}))} == numbered(9, 1)
