from pathlib import Path

import pytest

from kg.workers import process


@pytest.fixture
def sabotage(monkeypatch, tmp_path_factory):
    """The file in which workers log their calls. Touch its `.mended` sibling, and they stop going wrong."""
    log = tmp_path_factory.mktemp("sabotage") / "calls.log"
    monkeypatch.syspath_prepend(Path(__file__).with_name("sabotage"))
    monkeypatch.setenv("ONTOLOOM_TEST_LOG", str(log))
    return log


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(process, "CPU_SECONDS", 1.5)
    monkeypatch.setattr(process, "IDLE_CHECKS", 8)
    monkeypatch.setattr(process, "_SECONDS_BETWEEN_CHECKS", 0.1)
