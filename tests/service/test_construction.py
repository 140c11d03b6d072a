"""Uploads and jobs over HTTP."""

import shutil
import time
from urllib.parse import quote

import psutil
import pytest

import kg
from kg.service import jobs
from kg.service.api import documents
from ontoloom.progress import SILENT
from texts import PUMPS, TURBINES


def with_text(project, words):
    return [path for path in project.path.rglob("*") if path.is_file() and words in path.read_bytes()]


def running(client, job):
    """The job's process, once it has said something."""
    while not (job := client.get(f"/api/jobs/{job['id']}").json())["notes"]:
        assert job["state"] in ("waiting", "running"), job
        time.sleep(0.02)
    [process] = [one for one in psutil.Process().children() if "kg.service.job_main" in one.cmdline()]
    return process


def test_an_upload_outlasts_a_restart_and_a_move_and_goes_without_trace(serve, empty, tmp_path):
    empty.path.mkdir()
    (empty.path / "kg.toml").write_text("fast = true\nonly = ['terms']")
    first = serve(empty)
    with empty.folder.locked(SILENT):
        accepted = first.put("/api/documents/site/pumps.txt", content=PUMPS)
        assert accepted.status_code == 202
        first.put("/api/documents/turbines.txt", content=TURBINES)
        first.app.state.service.close()
    assert first.states() == {"site/pumps.txt": "waiting", "turbines.txt": "waiting"}

    second = serve(empty)
    assert second.finished(second.get("/api/jobs").json()[0])["summary"]["documents"] == 2
    assert second.states() == {"site/pumps.txt": "built", "turbines.txt": "built"}
    assert serve(empty).get("/api/jobs").json() == []

    moved = kg.Project(shutil.copytree(empty.path, tmp_path / "elsewhere"))
    third = serve(moved)
    assert third.put("/api/documents/turbines.txt", content="x", headers={"If-None-Match": "*"}).status_code == 412
    third.put("/api/documents/turbines.txt", content=TURBINES.replace("Globex", "Initech"))
    assert third.finished(third.delete("/api/documents/site/pumps.txt").json()["job"])["state"] == "done"
    assert third.states() == {"turbines.txt": "built"}
    assert with_text(moved, b"Zyxwell") == with_text(moved, b"pumps") == with_text(moved, b"Globex") == []
    assert with_text(moved, b"Initech")
    assert (empty.path / "uploads/site/pumps.txt").exists()

    empty.remove("pumps.txt")
    assert with_text(empty, b"Zyxwell") == []


def test_cancelling_ends_the_process_while_queries_go_on(serve, copy, monkeypatch):
    monkeypatch.setattr(jobs, "MAX_WAITING", 2)
    client, before = serve(copy), copy.folder.snapshots.current()
    with copy.folder.locked(SILENT):
        job = client.post("/api/jobs").json()
        process = running(client, job)
        assert client.get("/sparql", params={"query": "ASK { ?s ?p ?o }"}).json()["boolean"]
        queued = [client.delete(f"/api/documents/{name}") for name in list(client.states())[:3]]
        assert [one.status_code for one in queued] == [202, 202, 429]
        for waiting in queued[:2]:
            client.delete(f"/api/jobs/{waiting.json()['job']['id']}")
        assert client.delete(f"/api/jobs/{job['id']}").json()["state"] == "cancelled"
        assert not process.is_running()
    assert [one["state"] for one in client.get("/api/jobs").json()] == ["cancelled"] * 3
    assert copy.folder.snapshots.current() == before
    assert set(client.states().values()) == {"built"}


def test_a_failed_build_says_why(serve, copy):
    (copy.path / "curation.txt").write_text("frobnicate everything\n")
    client = serve(copy)
    job = client.finished(client.delete("/api/documents/skerrow-bank-history.txt").json()["job"])
    assert job["state"] == "failed"
    assert "curation.txt, line 1" in job["error"]


@pytest.mark.parametrize(
    "name",
    [
        "../kg.toml",
        "../a.txt",
        "a/../../b.txt",
        "/a.txt",
        "..\\a.txt",
        ".hidden.txt",
        "a\0.txt",
        "a.exe",
        "é" * 200 + ".txt",
        "kg.toml/a.txt",
    ],
)
def test_names_that_are_refused(serve, empty, tmp_path, name):
    assert serve(empty).put(f"/api/documents/{quote(name, safe='')}", content=PUMPS).status_code == 400
    assert list(tmp_path.iterdir()) == []


def test_the_users_own_files_are_never_overwritten(serve, copy, tmp_path):
    client, own = serve(copy), copy.path / "uploads"
    assert client.put("/api/documents/skerrow-bank-history.txt", content=PUMPS).status_code == 409
    own.mkdir()
    (own / "mine.txt").write_text("mine")
    assert "Rename that folder" in client.put("/api/documents/mine.txt", content=PUMPS).json()["detail"]
    assert client.delete("/api/documents/mine.txt").status_code == 404

    outside = own.rename(tmp_path / "outside")
    assert client.put("/api/documents/empty.txt", content="").status_code == 400
    (own / "link").symlink_to(outside)
    assert client.put("/api/documents/link/mine.txt", content=PUMPS).status_code == 409
    assert client.delete("/api/documents/link/mine.txt").status_code == 409
    assert (outside / "mine.txt").read_text() == "mine"


def test_limits_on_size(serve, empty, monkeypatch):
    monkeypatch.setattr(documents, "MAX_FILE_BYTES", 100)
    client = serve(empty)
    assert client.put("/api/documents/a.txt", content=PUMPS).status_code == 413
    assert client.put("/api/documents/a.txt", content=iter([PUMPS.encode()])).status_code == 413
    assert client.put("/api/documents/a.txt", files={"file": b"A form."}).status_code == 415
    assert with_text(empty, b"pump") == []
    assert client.post("/api/annotate", json={"text": "a" * (1 << 20)}).status_code == 413
    assert "100000 characters" in client.post("/api/annotate", json={"text": "a" * 100_001}).json()["detail"]


def test_annotating_needs_no_graph(serve, empty):
    client = serve(empty)
    [sentence] = client.post("/api/annotate", json={"text": "John bought a computer from Janice."}).json()["sentences"]
    assert sentence["frames"][0]["frame"] == "Commerce_buy"
    assert client.get("/api/classes").status_code == 503
    assert client.post("/api/jobs").status_code == 409
    assert not empty.path.exists()


def test_an_uploaded_table_gives_rows_by_its_text_column(serve, empty):
    empty.path.mkdir()
    (empty.path / "kg.toml").write_text("fast = true\nonly = ['terms']")
    client, table = serve(empty), f"id;summary;body\nt;{PUMPS};{TURBINES}\np;{TURBINES};{PUMPS}"

    def upload(**query):
        return client.finished(client.put("/api/documents/a.csv", content=table, params=query).json()["job"])

    assert "'summary', 'body'" in upload()["skipped"]["a.csv"]
    upload(text_column="body")
    assert client.delete("/api/documents/a.csv/p").status_code == 409
    with pytest.raises(kg.OntoloomError, match="without that row"):
        empty.remove("a.csv/p")
    assert client.states() == {"a.csv": "built", "a.csv/p": "built", "a.csv/t": "built"}
    assert [one.characters for one in empty.documents()] == [len(PUMPS), len(TURBINES)]
    client.finished(client.delete("/api/documents/a.csv").json()["job"])
    assert (client.states(), with_text(empty, b"Globex")) == ({}, [])
    assert upload(text_column="summary")["summary"]["documents"] == 2
