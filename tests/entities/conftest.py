from pathlib import Path

import pytest

import kg

EXAMPLES = Path(__file__).parents[2] / "examples"


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Builds a project of these texts, each a document of its own."""

    def build(*texts, lang="en", **options):
        folder = tmp_path_factory.mktemp("case")
        (folder / "texts").mkdir()
        for number, text in enumerate(texts):
            (folder / "texts" / f"{number}.txt").write_text(text, encoding="utf-8")
        project = kg.Project(folder / "project")
        project.build(folder / "texts", lang=lang, workers=1, **options)
        return project

    return build


@pytest.fixture(scope="session")
def sample(tmp_path_factory):
    project = kg.Project(tmp_path_factory.mktemp("sample") / "wind")
    project.build(EXAMPLES / "wind-energy", workers=1)
    return project
