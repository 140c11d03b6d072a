"""The real catalogue, against the real files."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from ontoloom.extractors.resources import RESOURCES, _installed, locate


def located(name):
    return locate(name) or pytest.skip(f"{name} has not been fetched")


def test_importing_loads_no_heavy_library():
    code = "import sys, ontoloom.extractors.resources; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"spacy", "rattler", "requests", "numpy"} & set(loaded)


@pytest.mark.parametrize("name", [name for name, resource in RESOURCES.items() if resource.kind == "model"])
def test_a_models_licence_and_language_are_its_own(name):
    meta = json.loads((located(name) / "meta.json").read_text(encoding="utf-8"))
    assert (meta["license"], meta["lang"]) == (RESOURCES[name].licence, RESOURCES[name].language)


def test_wordnet_has_princetons_offsets():
    folder = located("wordnet")
    assert _installed.wordnet_layout(folder) == _installed.PRINCETON_LAYOUT
    assert (folder / "data.noun").read_bytes()[2084071:].startswith(b"02084071 05 n 03 dog ")


def test_the_manual_lists_every_resource_with_its_licence():
    manual = (Path(__file__).parents[2] / "docs" / "resources.md").read_text(encoding="utf-8").splitlines()
    for name, resource in RESOURCES.items():
        assert any(line.startswith(f"| `{name}` ") and resource.licence in line for line in manual), name
