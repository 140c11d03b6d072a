"""Builds, one at a time, each in a process of its own: it can be killed, and it does not hold up queries."""

import json
import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal

import psutil
from fastapi import HTTPException

from kg.records import Summary

MAX_WAITING = 16
_KEPT = 50
_QUIET = 0.5  # seconds without a further upload before their build starts

Kind = Literal["uploads", "build", "remove"]


@dataclass
class Job:
    id: str
    kind: Kind
    state: Literal["waiting", "running", "done", "failed", "cancelled"] = "waiting"
    document: str | None = None
    """The name of the document that is removed."""
    stage: str = ""
    finished: int = 0
    total: int | None = None
    """The stage's units of work, where they can be counted."""
    seconds: float = 0
    notes: list[str] = field(default_factory=list)
    skipped: dict[str, str] = field(default_factory=dict)
    """By the file's name, why it could not be read."""
    error: str | None = None
    summary: Summary | None = None


class Jobs:
    def __init__(self, project: Path) -> None:
        self._project = project
        self._jobs: dict[str, Job] = {}
        self._changed = threading.Condition()
        self._process: subprocess.Popen[bytes] | None = None
        self._started = self._not_before = 0.0
        self._runner: threading.Thread | None = None

    def all(self) -> list[Job]:
        """Copies, the newest first."""
        with self._changed:
            elapsed = round(time.monotonic() - self._started, 1)
            jobs = reversed(self._jobs.values())
            return [replace(job, seconds=elapsed if job.state == "running" else job.seconds) for job in jobs]

    def get(self, id: str) -> Job:
        if job := next((job for job in self.all() if job.id == id), None):
            return job
        raise HTTPException(404, f"There is no such job. The server keeps the last {_KEPT}, until it stops.")

    def submit(self, kind: Kind, document: str | None = None) -> Job:
        """A job that is already waiting to do the same stands for this one, so uploads are never refused."""
        with self._changed:
            waiting = self._waiting()
            job = next((job for job in waiting if (job.kind, job.document) == (kind, document)), None)
            if job is None:
                if len(waiting) >= MAX_WAITING and kind != "uploads":
                    raise HTTPException(429, f"{MAX_WAITING} jobs are waiting. Try again later.", {"Retry-After": "5"})
                job = Job(os.urandom(6).hex(), kind, document=document)
                self._jobs[job.id] = job
            for old in [old for old in self._jobs.values() if old.state not in ("waiting", "running")][:-_KEPT]:
                del self._jobs[old.id]
            self._not_before = time.monotonic() + _QUIET * (kind == "uploads")
            if self._runner is None:
                self._runner = threading.Thread(target=self._run_all, daemon=True)
                self._runner.start()
            return replace(job)

    def cancel(self, id: str) -> Job:
        """Returns once the job's processes are gone."""
        with self._changed:
            job = self._jobs[self.get(id).id]
            if job.state == "running" and self._process:
                _kill_tree(self._process)
            if job.state in ("waiting", "running"):
                job.state = "cancelled"
            return replace(job)

    def close(self) -> None:
        with self._changed:
            for job in self.all():
                self.cancel(job.id)

    def _waiting(self) -> list[Job]:
        return [job for job in self._jobs.values() if job.state == "waiting"]

    def _run_all(self) -> None:
        while True:
            with self._changed:
                while (delay := self._not_before - time.monotonic()) > 0:
                    self._changed.wait(delay)
                if (job := next(iter(self._waiting()), None)) is None:
                    self._runner = None
                    return
                try:
                    process = self._process = _start(self._project, job)
                except OSError as error:
                    job.state, job.error = "failed", f"The build's process cannot be started: {error.strerror}."
                    continue
                job.state, self._started = "running", time.monotonic()
            self._watch(job, process)

    def _watch(self, job: Job, process: subprocess.Popen[bytes]) -> None:
        with process:
            for line in process.stdout or ():
                with self._changed, suppress(json.JSONDecodeError):  # A killed process may leave half a line.
                    news = json.loads(line)
                    vars(job).update(news | {"summary": news.get("summary") and Summary(**news["summary"])})
        with self._changed:
            job.seconds = round(time.monotonic() - self._started, 1)
            if job.state == "running" and process.returncode:
                cause = f"exit status {process.returncode}; a negative one most often means that memory ran out"
                job.state, job.error = "failed", job.error or f"The build's process crashed ({cause})."
            elif job.state == "running":
                job.state = "done"


def _start(project: Path, job: Job) -> subprocess.Popen[bytes]:
    # -P and PYTHONPATH: import what this process imports, and nothing from the working directory.
    arguments = json.dumps([os.getpid(), str(project), job.kind, job.document])
    return subprocess.Popen(
        [sys.executable, "-P", "-m", "kg.service.job_main", arguments],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path)))},
    )


def _kill_tree(process: subprocess.Popen[bytes]) -> None:
    with suppress(psutil.Error):
        if process.poll() is None:
            for child in psutil.Process(process.pid).children(recursive=True):
                with suppress(psutil.Error):
                    child.kill()
    process.kill()
    process.wait()
