import pytest

from ontoloom.extractors.reading import read_document


@pytest.fixture
def read(tmp_path):
    """Write a file and give the blocks of its text."""

    def read(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(path).split("\n\n")

    return read
