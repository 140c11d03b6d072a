"""Past a limit, a file is refused with the cause. Below it, nothing is dropped."""

import pytest

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading import archive


def outline(levels):
    return "".join(f"{'  ' * level}- item {level}\n" for level in range(levels))


def test_a_deep_outline_loses_no_item(read):
    assert read("a.md", outline(30)) == [f"item {level}" for level in range(30)]


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.md", outline(31), "nested deeper"),
        ("a.md", "Top.\n\n" + ">" * 10_000 + " Deep.", "nested deeper"),
        ("a.html", "<div><a href=x>a</a>" * 1_000, "nested too deeply"),
        ("a.csv", "id,text\n" + '1",The rotor turns the shaft,"x\n' * 20_000, "all through the table"),
        ("a.conllu", "".join(f"{n}\ta" + "\t_" * 8 + "\n" for n in range(1, 2_002)), "limit of 2,000 words"),
    ],
    ids=range(5),
)
def test_refusals(read, name, content, cause):
    with pytest.raises(DocumentError, match=cause):
        read(name, content)


def test_tags_are_limited(read, monkeypatch):
    monkeypatch.setattr(archive, "MAX_TAGS", 10)
    with pytest.raises(DocumentError, match="limit of 10 tags"):
        read("a.html", "<p>Wind" * 11)
