"""`format-1/` is a project as Ontoloom 0.1 wrote it. Every later version must open it, so never change it."""

import json
import shutil
from pathlib import Path

import pytest
import typer
from typer.testing import CliRunner

import kg
from histories import files_holding
from kg.cli import app
from kg.library import Library, Texts
from kg.settings import FORMAT, Settings, Source

FROZEN = Path(__file__).with_name("format-1")
GONE = Path("/srv/ontoloom-example").resolve()
DOCUMENTS = {
    "forni.md": ("document", "it", "I forni"),
    "glossary.txt": ("glossary", "en", "saggar"),
    "kilns.txt": ("document", "en", "A tunnel kiln fires clay bricks."),
    "notes/drying.txt": ("document", "en", "A drying chamber"),
    "reports.csv/r1": ("document", "en", "The burner failed"),
    "reports.csv/r2": ("document", "en", "A kiln car left the rail"),
}


@pytest.fixture
def frozen(tmp_path):
    return kg.Project(shutil.copytree(FROZEN, tmp_path / "bricks"))


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    project = kg.Project(shutil.copytree(FROZEN, tmp_path_factory.mktemp("opened") / "bricks"))
    with pytest.raises(kg.OntoloomError, match="Run `kg build` to"):
        project.terms()
    assert project.build().skipped == {}
    return project


def test_its_documents_are_whole(opened):
    library = opened.folder.read(Library.load)
    assert {one.name: (one.role, one.language) for one in opened.documents()} == {
        name: said[:2] for name, said in DOCUMENTS.items()
    }
    for name, entry in library.by_name().items():
        assert Texts(opened.folder.texts).read(entry).startswith(DOCUMENTS[name][2])
    assert sorted(Path(path).name for path in library.removed) == ["draft.txt", "r3"]


def test_its_settings_hold(opened):
    settings = Settings.load(opened.path)
    assert (settings.base, settings.title) == ("https://example.org/bricks/", "Brick making")
    assert (settings.licence, settings.version, settings.workers) == ("CC0", "1.0", 1)
    assert settings.stages == ["terms", "taxonomy", "senses", "frames"]
    assert (settings.extend, settings.senses) == (str(GONE / "plant.ttl"), str(GONE / "senses.json"))
    assert settings.sources == {
        str(opened.path / "uploads"): Source(),
        str(GONE / "documents"): Source(),
        str(GONE / "glossary.txt"): Source(role="glossary"),
        str(GONE / "reports.csv"): Source(lang="en", text_column=("report",)),
    }


def test_its_decisions_axioms_and_ontology_are_in_the_graph(opened):
    assert [record.state for record in opened.decisions()] == ["applied"] * 4
    for name in ("curation.txt", "axioms.ttl"):
        assert (opened.path / name).read_bytes() == (FROZEN / name).read_bytes()
    assert not opened.query("ASK { concept:firing-zone a owl:Class }")
    assert opened.query("""ASK {
        concept:kiln-car rdfs:label "kiln trolley"@en .
        concept:saggar skos:definition ?definition .
        concept:shuttle-kiln owl:disjointWith concept:tunnel-kiln ;
            rdfs:subClassOf/rdfs:subClassOf <https://example.org/plant#Equipment> .
    }""")


def test_a_copy_removes_its_own_upload(opened, tmp_path):
    copy = kg.Project(shutil.copytree(opened.path, tmp_path / "copy"))
    copy.remove("notes/drying.txt")
    assert copy.build().documents == len(DOCUMENTS) - 1
    assert files_holding(copy, "drying chamber") == []
    assert (opened.path / "uploads/notes/drying.txt").exists()


@pytest.mark.parametrize("seal", [None, {"layout": 0, "files": {}}])
def test_an_older_snapshot_is_never_answered_from(opened, frozen, seal):
    shutil.copytree(opened.folder.analyses, frozen.folder.analyses)
    (snapshot := frozen.folder.snapshots.folder / "0000000007-0123abcd").mkdir(parents=True)
    shutil.copy(FROZEN / "texts/documents.json", snapshot)
    (snapshot / "terms.json").write_text('[{"label": "kiln"}]')
    (snapshot / "ontology.nt").touch()
    if seal:
        (snapshot / "checksums.json").write_text(json.dumps(seal))
    for read in (frozen.terms, frozen.decisions, frozen.to_rdflib, lambda: frozen.query("ASK {}")):
        with pytest.raises(kg.OntoloomError, match="Run `kg build` to"):
            read()
    frozen.build()
    assert frozen.terms() == opened.terms()


ARGUMENTS = {
    "curate": ["reject", "kiln"],
    "export": ["a.ttl"],
    "query": ["ASK {}"],
    "bootstrap-senses": ["plant", "a.json", "--seed", "a=brick", "--seed", "b=leaf"],
    "serve": ["--port", "0"],
}


def commands_on_a_project():
    for name, command in typer.main.get_command(app).commands.items():
        if any(parameter.name == "project" for parameter in command.params):
            needed = [one for one in command.params if one.required]
            yield [name, *ARGUMENTS.get(name, ["kiln"] * len(needed))]


def test_every_command_refuses_a_newer_format_and_touches_nothing(opened, tmp_path, monkeypatch):
    path = shutil.copytree(opened.path, tmp_path / "newer")
    (path / ".lock").unlink(missing_ok=True)
    (path / "kg.toml").write_text(f'format = {FORMAT + 1}\nunheard_of = "x"\n')
    monkeypatch.chdir(tmp_path)

    def state():
        return {file: file.stat().st_mtime_ns for file in tmp_path.rglob("*")}

    before, commands = state(), [*commands_on_a_project(), ["curate", "list"], ["curate", "undo"]]
    assert {"build", "remove", "serve", "publish"} < {command[0] for command in commands}
    failures = {
        " ".join(command): CliRunner().invoke(app, [*command, "-p", str(path)]).exception for command in commands
    }
    assert {command: error for command, error in failures.items() if "newer Ontoloom" not in str(error)} == {}
    assert state() == before
