"""Look-ups in a sorted file agree with reading all of it."""

import pytest

from ontoloom.ontology.exports.triples import split
from ontoloom.ontology.sorted_lines import SortedLines

NODES = ["<a:b>", "<urn:a:b>", "<http://x.org/wind>", "<http://x.org/wind-farm>", "<http://y.org/wind>", "<x:più/風>"]
LINES = sorted(
    f"{subject} <http://x.org/p> {value} .\n"
    for at, subject in enumerate([*NODES, "_:b1"])
    for value in [*NODES[at:], '"see <a:b>"', '"a\u2028b"^^<a:b>']
)


@pytest.fixture(params=[LINES, LINES[:1], []], ids=["many", "one", "none"])
def stored(request, tmp_path):
    (tmp_path / "part.nt").write_bytes("".join(request.param).encode())
    return SortedLines(tmp_path / "part.nt"), request.param


def test_lines_are_found_from_either_end(stored):
    file, lines = stored
    assert list(file.containing("")) == lines
    for node in [*NODES, "<a:a>", "<z:z>"]:
        assert list(file.starting(f"{node} ")) == [line for line in lines if split(line)[0] == node]
        assert file.with_value(node) == [line for line in lines if split(line)[2] == node]
        assert list(file.containing(node)) == [line for line in lines if node in line]


def test_a_patched_copy_stays_sorted(stored, tmp_path):
    file, lines = stored
    new = {f"{node} ": [f'{node} <a:q> "{n}" .\n' for n in (2, 1, 2)] for node in ("<z:z>", NODES[2], "<a:a>")}
    new["_:"] = []
    wanted = {line for line in lines if not line.startswith(tuple(new))}.union(*new.values())
    assert file.write(tmp_path / "copy.nt", new) == len(wanted)
    assert (tmp_path / "copy.nt").read_bytes().decode() == "".join(sorted(wanted))
