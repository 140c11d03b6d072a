import os
from pathlib import Path

import pytest

from ontoloom.errors import OntoloomError
from ontoloom.extractors.reading import find_documents
from ontoloom.extractors.reading.folders import walk


def make(folder, *names):
    for name in names:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("text")
    return [folder / name for name in names]


def test_documents_are_sorted_and_the_rest_is_named_or_passed_over(tmp_path):
    documents = make(tmp_path, "a/z.PDF", "b.txt", "c/b.txt")
    unsupported = make(tmp_path, "photo.png")
    make(tmp_path, ".git/x.txt", ".hidden.md", "~$draft.docx", "project/kg.toml", "project/texts/a.txt", "out/a.txt")
    os.mkfifo(tmp_path / "pipe.txt")
    skip = [tmp_path / "c/../out"]
    assert find_documents(tmp_path, skip=skip) == documents
    assert set(map(Path, walk(tmp_path, skip=skip))) == {*documents, *unsupported}


def test_a_linked_folder_is_read_once_and_a_loop_ends(tmp_path):
    folder = tmp_path / "in"
    make(tmp_path, "in/real/a.txt", "elsewhere/b.txt")
    (folder / "alias").symlink_to(folder / "real")
    (folder / "linked").symlink_to(tmp_path / "elsewhere")
    (folder / "real/loop").symlink_to(folder)
    (folder / "self.txt").symlink_to(folder / "self.txt")
    assert find_documents(folder) == [folder / "linked/b.txt", folder / "real/a.txt"]


def test_a_folder_that_cannot_be_listed_does_not_look_empty(tmp_path, monkeypatch):
    make(tmp_path, "locked/a.txt")
    scandir = os.scandir

    def refuse(path):  # file modes do not bind the superuser
        if Path(path).name == "locked":
            raise PermissionError(13, "Permission denied")
        return scandir(path)

    monkeypatch.setattr(os, "scandir", refuse)
    with pytest.raises(OntoloomError, match="locked: Permission denied"):
        find_documents(tmp_path)
