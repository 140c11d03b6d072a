import shutil

import pytest

import kg
from publishing.visiting import visiting
from texts import TURBINES, folder

SECRET = (
    "A slip ring is an electrical device that carries the current of the pitch motor into the hub. "
    "The slip ring wears out. Acme replaced the embarrassingly rusty slip ring. "
    "Señor Núñez sold a <script>alert(1)</script> gearbox to Acme."
)


@pytest.fixture(scope="session")
def small(tmp_path_factory):
    """Tests must not change it. Its base ends in `#`."""
    root = tmp_path_factory.mktemp("small")
    project = kg.Project(root / "small")
    documents = folder(root / "documents", **{"merger-plan": TURBINES, "memo<b>": SECRET})
    project.build(documents, base="https://example.org/small#", workers=1)
    return project


@pytest.fixture
def changeable(small, tmp_path):
    return kg.Project(shutil.copytree(small.path, tmp_path / "small"))


@pytest.fixture(scope="session")
def client(sample):
    with visiting(sample) as running:
        yield running
