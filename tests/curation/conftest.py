import pytest

import kg
from curation_checks import copy_of
from texts import PUMPS, TURBINES, folder


@pytest.fixture
def wind(sample, tmp_path):
    return copy_of(sample, tmp_path)


@pytest.fixture(scope="session")
def _small(tmp_path_factory):
    home = tmp_path_factory.mktemp("small")
    project = kg.Project(home / "small")
    project.build(folder(home / "docs", turbines=TURBINES, pumps=PUMPS), workers=1)
    return project


@pytest.fixture
def small(_small, tmp_path):
    """Two paragraphs, on turbines and on pumps."""
    return copy_of(_small, tmp_path)
