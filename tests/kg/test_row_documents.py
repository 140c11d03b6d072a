"""Files that hold many documents, through builds, edits and removals."""

import os

import pytest

import kg
from histories import files_holding
from kg.settings import Settings
from ontoloom.errors import OntoloomError
from ontoloom.progress import Progress
from texts import PUMPS, RIFIUTI, TURBINES, conllu, exported, folder

RUSSIAN = "Ветряная турбина вырабатывает электричество, когда дует сильный ветер."


def built(path, *sources, **options):
    project = kg.Project(path / "project")
    project.build(sources, base="https://example.org/test/", only="terms", **options)
    return project


def table(path, header="id;text", **rows):
    path.parent.mkdir(exist_ok=True)
    path.write_text("\n".join([header, *(f"{name};{text}" for name, text in rows.items())]), encoding="utf-8")
    return path


def names(project):
    return [document.name for document in project.documents()]


def test_rows_are_documents_each_in_its_language(tmp_path):
    path = table(tmp_path / "a.csv", t=TURBINES, r=RIFIUTI, copy=TURBINES, ru=RUSSIAN, short="Rotors turn.")
    project = built(tmp_path, path)
    assert [(one.name, one.language, one.same_as, one.place) for one in project.documents()] == [
        ("a.csv/copy", "en", None, "line 4"),
        ("a.csv/r", "it", None, "line 3"),
        ("a.csv/short", "en", None, "line 6"),
        ("a.csv/t", "en", "a.csv/copy", "line 2"),
    ]
    again = project.build()
    assert not again.changed
    assert "Line 5: the text seems to be in Russian" in again.skipped[str(path)]


def test_rows_are_removed_restored_and_edited(tmp_path):
    path = table(tmp_path / "docs/a.csv", t=TURBINES, p=PUMPS)
    project = built(tmp_path, folder(path.parent, other="Rotors turn."))
    project.remove("a.csv/p")
    assert not project.build().changed
    table(path, new="Blades bend.", t=TURBINES.replace("regular", "yearly"), p=PUMPS)
    project.build()
    assert names(project) == ["a.csv/new", "a.csv/t", "other.txt"]
    assert not any(b"Zyxwell" in file.read_bytes() for file in project.path.rglob("*") if file.is_file())
    project.build(path)
    assert exported(project) == exported(built(tmp_path / "fresh", path.parent))
    project.remove(path)
    table(path, later="Towers sway.")
    project.build()
    assert names(project) == ["other.txt"]


def test_the_text_column_is_asked_for_and_remembered(tmp_path):
    path = table(tmp_path / "a.csv", "id;title;body", t=f"{PUMPS};{TURBINES}")
    with pytest.raises(OntoloomError, match="Its columns: 'id', 'title', 'body'"):
        built(tmp_path, path)
    project = built(tmp_path, path, text_column="body")
    assert Settings.load(project.path).sources[str(path)].text_column == ("body",)
    assert not project.build().changed
    project.build(text_column="title")
    assert project.documents()[0].characters == len(PUMPS)


def test_numbers_and_our_own_files_in_a_folder_are_passed_over(sample, tmp_path):
    docs = folder(tmp_path / "docs", turbines=TURBINES)
    table(docs / "speeds.csv", "time;speed", noon="4,5")
    for name in ("terms.csv", "texts.conllu"):
        sample.export(docs / name)
    sample.export(docs / "mappings.tsv", part="mappings")
    sample.review(docs / "review.xlsx", limit=5)
    summary = built(tmp_path, docs).build()
    assert (summary.documents, summary.skipped) == (1, {})
    assert list(kg.Project(tmp_path / "project").build(docs / "speeds.csv").skipped) == [str(docs / "speeds.csv")]


def test_a_given_parse_outlives_its_file_and_the_cache(tmp_path):
    sentence = "1 Zorks zorkle NOUN Number=Plur 2 nsubj\n2 turn turn VERB VerbForm=Fin 0 root\n\n"
    (path := tmp_path / "a.conllu").write_text(conllu(sentence))
    project = built(tmp_path, path)
    path.unlink()
    for cached in (project.path / "analyses").iterdir():
        cached.unlink()
    project.build(fast=True)
    (corpus,) = project.corpora()
    assert (corpus.texts, corpus.strings[corpus.lemma[0]]) == (["Zorks turn"], "zorkle")


def test_an_edit_that_keeps_size_and_date_is_seen(tmp_path):
    docs = folder(tmp_path / "docs", turbines=TURBINES)
    project, before = built(tmp_path, docs), (docs / "turbines.txt").stat()
    folder(docs, turbines=TURBINES.replace("Globex", "Glomex"))
    os.utime(docs / "turbines.txt", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert project.build().changed


def test_a_removed_row_stays_out_when_its_id_comes_to_be_shared_or_stops(tmp_path):
    path, rows = tmp_path / "a.csv", ["id;text", f"t;{TURBINES}", f"p;{PUMPS}"]
    for first, then in ((rows, [*rows, "p;Blades bend."]), ([*rows, "p;Blades bend."], rows)):
        path.write_text("\n".join(first), encoding="utf-8")
        project = built(tmp_path, path)
        project.remove(next(one.name for one in project.documents() if one.characters == len(PUMPS)))
        path.write_text("\n".join(then), encoding="utf-8")
        project.build()
        assert not files_holding(project, "zyxwell")


def test_ids_that_differ_only_in_spacing_are_two_rows(tmp_path):
    assert len(names(built(tmp_path, table(tmp_path / "a.csv", **{"A 1": TURBINES, "A  1": PUMPS})))) == 2


def test_replaced_ids_leave_no_trace(tmp_path):
    project = built(tmp_path, table(tmp_path / "a.csv", **{"quixley@example.org": TURBINES}))
    assert files_holding(project, "quixley")
    project.build(table(tmp_path / "a.csv", p1=TURBINES))
    assert not files_holding(project, "quixley")


def test_a_table_that_loses_its_prose_keeps_its_rows_and_says_so(tmp_path):
    path = table(tmp_path / "docs/a.csv", "id;body", t=TURBINES)
    project = built(tmp_path, path.parent)
    table(path, "id;body", t="4")
    assert "earlier text stays" in project.build().skipped[str(path)]
    assert names(project) == ["a.csv/t"]


def test_a_file_read_in_part_survives_a_move_there_and_back(tmp_path):
    here = table(tmp_path / "here/a.csv", t=TURBINES, ru=RUSSIAN).parent
    project = built(tmp_path, here)
    project.build(there := here.rename(tmp_path / "there"))
    project.build(there.rename(here))
    assert names(project) == ["a.csv/t"]


def test_a_new_row_writes_only_its_own_text(tmp_path):
    project = built(tmp_path, table(tmp_path / "a.csv", t=TURBINES))
    [text] = project.folder.texts.glob("*.txt")
    written = text.stat().st_mtime_ns
    project.build(table(tmp_path / "a.csv", t=TURBINES, p=PUMPS))
    assert text.stat().st_mtime_ns == written


class Watching(Progress):
    """Calls `before_reading` once the files are hashed."""

    def __init__(self, before_reading):
        self.before_reading = before_reading

    def task(self, name, total=None):
        if name == "Reading":
            self.before_reading()
        return super().task(name, total)


def test_a_refused_file_is_read_once(tmp_path):
    project, readings = built(tmp_path, docs := folder(tmp_path / "docs", turbines=TURBINES)), []
    (docs / "broken.pdf").write_text("no PDF")
    watched = kg.Project(project.path, progress=Watching(lambda: readings.append(1)))
    assert [(len(one.skipped), one.changed) for one in (watched.build(), watched.build())] == [(1, False)] * 2
    assert len(readings) == 1


def test_a_file_caught_while_it_is_saved_is_read_again(tmp_path):
    docs = folder(tmp_path / "docs", turbines=TURBINES)
    project = built(tmp_path, docs)
    (docs / "pumps.txt").write_text(PUMPS, encoding="utf-8")
    assert kg.Project(project.path, progress=Watching(lambda: (docs / "pumps.txt").write_text(""))).build().skipped
    (docs / "pumps.txt").write_text(PUMPS, encoding="utf-8")
    assert not project.build().skipped
    assert names(project) == ["pumps.txt", "turbines.txt"]
