"""What a command imports is most of its time."""

import subprocess
import sys

import pytest

SLOW_TO_LOAD = {"fastapi", "networkx", "rdflib", "scipy", "sklearn", "spacy", "wordfreq"}


@pytest.mark.parametrize(
    ("module", "also_unwanted"),
    [
        ("kg.cli", {"numpy", "pyoxigraph", "kg.settings"}),
        ("kg.project", {"numpy"}),
        ("kg.building", set()),
        ("kg.curating", set()),
        ("kg.exporting", set()),
    ],
)
def test_a_command_loads_no_large_library_that_it_does_not_need(module, also_unwanted):
    code = f"import sys, {module}; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert module in loaded
    assert not (SLOW_TO_LOAD | also_unwanted).intersection(loaded)
