"""A real Dask cluster on the loopback interface, whose workers may open neither the documents nor the project."""

import json
import os
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest

import kg
from kg.workers import cluster
from ontoloom.progress import Progress
from texts import EXAMPLES, PUMPS, TURBINES, exported, folder

pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return found


@contextmanager
def dask(home, *arguments, **environment):
    home.mkdir(exist_ok=True)
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(home)} | environment
    with subprocess.Popen(command, cwd=home, env=environment, stderr=subprocess.DEVNULL) as process:
        try:
            yield process
        finally:
            process.kill()


def without_ontoloom(home):
    """A path on which `kg` cannot be imported."""
    folder(home / "kg").joinpath("__init__.py").write_text("raise ModuleNotFoundError(\"No module named 'kg'\")")
    return str(home)


@contextmanager
def scheduling(home):
    file = home / "scheduler.json"
    with dask(home, "scheduler", "--port", "0", "--scheduler-file", file, PYTHONPATH=without_ontoloom(home)) as process:
        until(lambda: file.exists() and file.read_text().endswith("}"))
        yield process, json.loads(file.read_text())["address"]


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with scheduling(tmp_path_factory.mktemp("scheduler")) as (_, address):
        yield address


@pytest.fixture
def worker(address, tmp_path, tmp_path_factory):
    """Starts one, and gives its process and the log of its calls."""

    def start(threads=1, first_on_path=""):
        home = tmp_path_factory.mktemp("worker")
        (log := home / "calls.log").touch()
        path = filter(None, [first_on_path, str(Path(__file__).with_name("sabotage")), *sys.path])
        environment = {"PYTHONPATH": os.pathsep.join(path), "ONTOLOOM_TEST_LOG": str(log)}
        environment["ONTOLOOM_TEST_FORBIDDEN"] = os.pathsep.join(map(str, (tmp_path, EXAMPLES)))
        options = ["--nthreads", str(threads), "--no-nanny"]
        return stack.enter_context(dask(home, "worker", address, *options, **environment)), log

    with ExitStack() as stack:
        yield start


class Notes(Progress):
    def __init__(self):
        self.notes = []

    def note(self, message):
        self.notes.append(message)


def test_a_worker_killed_halfway_changes_no_byte(sample, address, worker, tmp_path):
    def passages(log):
        return [line for line in log.read_text().splitlines() if "Acme sold a turbine" not in line]

    project = kg.Project(tmp_path / "wind", progress=Notes())
    with ThreadPoolExecutor(1) as beside:
        building = beside.submit(project.build, EXAMPLES / "wind-energy", scheduler=address)
        until(lambda: any("has no workers" in note for note in project.progress.notes) or building.done())
        victim, its_log = worker()
        until(lambda: len(passages(its_log)) >= 3 or building.done())
        victim.kill()
        _, survivors_log = worker(threads=2)
        assert building.result().skipped == {}
    assert passages(its_log)[-1] in passages(survivors_log)
    assert exported(project) == exported(sample)
    assert address not in (project.path / "kg.toml").read_text()


def test_a_file_that_crashes_costs_no_dask_worker(address, worker, tmp_path):
    process, _ = worker()
    docs = folder(tmp_path / "docs", a=TURBINES, m="The analysis segfaults.", z=PUMPS)
    summary = kg.Project(tmp_path / "project").build(docs, fast=True, scheduler=address)
    assert (summary.documents, list(summary.skipped), process.poll()) == (2, [str(docs / "m.txt")], None)


def with_another_spacy(home):
    folder(home / "spacy-3.8.0.dist-info").joinpath("METADATA").write_text("Name: spacy\nVersion: 3.8.0\n")
    return str(home)


@pytest.mark.parametrize(
    ("installation", "message"),
    [(with_another_spacy, r"worker at tcp://127.* spacy 3\.8\.0, not 3"), (without_ontoloom, "has no Ontoloom")],
)
def test_a_worker_with_other_software_is_refused(address, worker, tmp_path, tmp_path_factory, installation, message):
    worker(first_on_path=installation(tmp_path_factory.mktemp("site")))
    with pytest.raises(kg.OntoloomError, match=message):
        kg.Project(tmp_path / "project").build(folder(tmp_path / "docs", a=TURBINES), fast=True, scheduler=address)


def test_a_cluster_that_never_gets_a_worker_is_given_up(address, tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_BETWEEN_COUNTS", 0.05)
    monkeypatch.setattr(cluster, "_COUNTS_WITHOUT_WORKERS", 3)
    with pytest.raises(kg.OntoloomError, match="No worker has joined"):
        kg.Project(tmp_path / "project").build(folder(tmp_path / "docs", a=TURBINES), scheduler=address)


def test_a_lost_scheduler_is_named(tmp_path):
    with scheduling(folder(tmp_path / "scheduler")) as (process, address):
        progress = Notes()
        progress.note = lambda message: process.kill()  # when the build says that it waits for workers
        with pytest.raises(kg.OntoloomError, match=r"scheduler at .* was lost"):
            kg.Project(tmp_path / "project", progress=progress).build(
                folder(tmp_path / "docs", a=PUMPS), scheduler=address
            )


def test_a_scheduler_that_does_not_answer_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.5)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(kg.OntoloomError, match=r"No Dask scheduler answers at 127\.0\.0\.1"):
            kg.Project(tmp_path).build(EXAMPLES / "rifiuti", scheduler=f"127.0.0.1:{deaf.getsockname()[1]}")


@pytest.mark.parametrize("wrong", ["", "127.0.0.1", "carrier-pigeon://127.0.0.1:1"])
def test_what_is_no_address_is_refused(tmp_path, wrong):
    with pytest.raises(kg.UsageError, match="not the address of a Dask scheduler"):
        kg.Project(tmp_path).build(EXAMPLES / "rifiuti", scheduler=wrong)


def test_the_missing_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(kg.UsageError, match=r"dask\[distributed\]"):
        kg.Project(tmp_path).build(EXAMPLES / "rifiuti", scheduler="127.0.0.1:1")
