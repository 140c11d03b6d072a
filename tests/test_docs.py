import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

from texts import EXAMPLES

ROOT = EXAMPLES.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "examples").symlink_to(EXAMPLES)
    names = {}
    for block in re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(encoding="utf-8"), re.DOTALL):
        exec(block, names)
    assert "wind turbine" in names["best"]
    assert {"label": "pitch bearing"} in names["rows"]
    assert names["frames"][0]["frame"] == names["events"][0] == "Commerce_buy"
    assert "offshore wind turbine" in set(names["terms"]) & set(names["kinds"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text(encoding="utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_docstring_examples():
    sources = [path for path in (ROOT / "src").rglob("*.py") if ">>> " in path.read_text(encoding="utf-8")]
    names = [".".join(Path(path.relative_to(ROOT / "src")).with_suffix("").parts) for path in sources]
    results = [doctest.testmod(import_module(name.removesuffix(".__init__"))) for name in names]
    assert sum(result.attempted for result in results) > 0
    assert sum(result.failed for result in results) == 0
