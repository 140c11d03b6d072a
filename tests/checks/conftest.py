import pytest

from owl_tools import need_java


@pytest.fixture
def java():
    need_java()
