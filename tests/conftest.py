import pytest

import kg
from texts import EXAMPLES


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    """The English sample, fully built. Tests must not change it."""
    project = kg.Project(tmp_path_factory.mktemp("sample") / "wind")
    project.build(EXAMPLES / "wind-energy")
    return project


@pytest.fixture(scope="session")
def italian_sample(tmp_path_factory):
    project = kg.Project(tmp_path_factory.mktemp("sample") / "rifiuti")
    project.build(EXAMPLES / "rifiuti")
    return project
