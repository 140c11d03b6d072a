import pytest

from ontoloom.sparql.snapshots import Snapshots
from sparql.example_graph import publish, serving


@pytest.fixture(scope="session")
def snapshots(tmp_path_factory):
    return publish(Snapshots(tmp_path_factory.mktemp("snapshots")))


@pytest.fixture(scope="session")
def server(snapshots):
    with serving(snapshots, allowed_origins=["https://Friend.example/"]) as running:
        yield running
