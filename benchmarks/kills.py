"""usage: python -m benchmarks.kills [COUNT [SEED]]

`kg` commands killed at random moments, with all their processes. Most of a short command is spent loading models, so
two kills in five fall anywhere in it, two after it has begun the new snapshot, and one just as it publishes that.
"""

import os
import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import kg
from kg.library import Library, Texts
from ontoloom.sparql.seals import SEAL

EXAMPLES = Path(__file__).parent.parent / "examples" / "wind-energy"
BASE = "https://example.org/kills/"
PHASES = ("starting", "analysing", "writing", "published")
START, DRAFT, SEALED = "start", "draft", "sealed"
PUBLISHING_SECONDS = 0.04  # from the seal to the deletion of the old snapshot and texts


class Operation(NamedTuple):
    name: str
    before: dict[str, str]
    after: dict[str, str]
    command: tuple[str, ...]


def operations():
    whole = {path.name: path.read_text(encoding="utf-8") for path in sorted(EXAMPLES.glob("*.md"))}
    short = {name: text[: text.index(". ", 1000) + 1] for name, text in whole.items()}
    *_, last = short
    fewer = {name: text for name, text in short.items() if name != last}
    more = short | {f"more-{name}": f"{text}\n\nSo.\n\n{text}" for name, text in whole.items()}
    build = ("build", "docs", "--base", BASE)
    return [
        Operation("first build", {}, fewer, build),
        Operation("add", fewer, short, build),
        Operation("edit", short, short | {last: short[last].replace(" the ", " a ", 3)}, build),
        Operation("remove", short, fewer, ("remove", last)),
        Operation("decision", short, short, ("curate", "reject", "wind turbine")),
        Operation("add, two workers", short, more, (*build, "--workers", "2")),
    ]


class Trial:
    """One operation, with what a project shows before it and what a fresh build shows after it."""

    def __init__(self, operation, folder):
        self.operation, self.docs, self.start = operation, folder / "docs", folder / "start"
        self.project, self.old = kg.Project(folder / "project"), None
        self.start.mkdir(parents=True)
        if operation.before:
            self.old = self._fresh(operation.before)
            shutil.copytree(self.project.path, self.start, dirs_exist_ok=True)
        self.new = self._fresh(operation.after)
        if operation.command[0] == "curate":
            self._repeat()
            self.new = self._shown()
        self._write(operation.before | operation.after)
        self.windows = self._run()
        self.own_files = [_own_files(self.start), _own_files(self.project.path)]
        self.file_names = _file_names(self.project.path)
        assert self._shown() == self.new != self.old, f"{operation.name} differs from a fresh build, with no kill"

    def kill(self, aim, chance):
        """The phase that the kill fell in, and what was lost, if anything."""
        window = min(self.windows[aim], PUBLISHING_SECONDS) if aim == SEALED else self.windows[aim]
        while ended := self._run(aim, chance.uniform(0, window)):  # it ended first, so it does not count
            window = min(window, ended.get(aim, window))
        phase = "unknown"
        try:
            shown = self._shown() if self.project.folder.snapshots.current() else None
            phase = self._phase(shown)
            self._check(shown)
        except Exception as error:
            return phase, repr(error)
        return phase, None

    def _check(self, shown):
        assert shown in (self.old, self.new), "the graph is neither the old nor the new"
        for name, content in _own_files(self.project.path).items():
            assert content in [version[name] for version in self.own_files], f"{name} is neither old nor new"
        for entry in self.project.folder.read(Library.load).entries.values() if shown else ():
            Texts(self.project.folder.texts).read(entry)
        self.project.build(() if self.old else self.docs, base=BASE)
        if (after := self._shown()) == self.old == shown and self.operation.command[0] != "build":
            self._repeat()  # it was killed before it took effect
            after = self._shown()
        assert after == self.new, "the next build differs from a fresh one"
        assert _file_names(self.project.path) == self.file_names, "files were left behind"

    def _repeat(self):
        verb, *words = self.operation.command
        self.project.remove(words) if verb == "remove" else self.project.curate(words)

    def _phase(self, shown):
        if shown == self.new:
            return "published"
        if any(self.project.folder.snapshots.folder.glob("draft-*")):
            return "writing"
        return "starting" if _file_names(self.project.path) == _file_names(self.start) else "analysing"

    def _run(self, aim=None, delay=0):
        """None if it was killed, `delay` seconds after it reached `aim`. Else how long it went on after each aim."""
        shutil.rmtree(self.project.path, ignore_errors=True)
        shutil.copytree(self.start, self.project.path)
        snapshots, reached = self.project.folder.snapshots, {START: time.monotonic()}
        first = snapshots.current()
        first_seal = first and _seal(first)  # a draft may start as a copy of it
        command = [sys.executable, "-m", "kg", *self.operation.command, "-p", self.project.path]
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, cwd=self.docs.parent, start_new_session=True, **quiet) as process:
            while process.poll() is None and time.monotonic() < reached.get(aim, float("inf")) + delay:
                is_published, drafts = snapshots.current() != first, list(snapshots.folder.glob("draft-*"))
                if drafts or is_published:
                    reached.setdefault(DRAFT, time.monotonic())
                    if is_published or _seal(drafts[0]) not in (None, first_seal):
                        reached.setdefault(SEALED, time.monotonic())
                time.sleep(0.001 if DRAFT in reached else 0.005)
            if process.poll() is None:
                os.killpg(process.pid, signal.SIGKILL)
        assert process.returncode in (0, -signal.SIGKILL), f"{command} failed"
        return None if process.returncode else {aim: time.monotonic() - moment for aim, moment in reached.items()}

    def _fresh(self, texts):
        shutil.rmtree(self.project.path, ignore_errors=True)
        self._write(texts)
        self.project.build(self.docs, base=BASE)
        return self._shown()

    def _write(self, texts):
        shutil.rmtree(self.docs, ignore_errors=True)
        self.docs.mkdir()
        for name, text in texts.items():
            (self.docs / name).write_text(text, encoding="utf-8")

    def _shown(self):
        """The export, the listings, and what the store answers."""
        project, export = self.project, self.docs.with_name("all.nq")
        export.unlink(missing_ok=True)
        project.export(export, part="all")
        stored = project.answer("CONSTRUCT WHERE { ?s ?p ?o }", format="ntriples").body.splitlines()
        named = sorted(line for line in stored if b"_:" not in line)
        return export.read_bytes(), len(stored), named, project.terms(), project.tree(), project.documents()


def _seal(snapshot):
    with suppress(FileNotFoundError):
        return (snapshot / SEAL).read_bytes()


def _own_files(project):
    paths = (project / "kg.toml", project / "curation.txt")
    return {path.name: path.read_bytes() if path.exists() else None for path in paths}


def _file_names(project):
    names = {path.relative_to(project) for path in project.rglob("*") if path.is_file() and path.name != ".lock"}
    return {name for name in names if name.parts[0] != "snapshots"}, len(list(project.glob("snapshots/*")))


def run(gold=None, count=100, seed=0):
    chance, began, (*quick, slow) = random.Random(seed), time.monotonic(), operations()
    plan = Counter(slow.name if number % 19 == 18 else quick[number % len(quick)].name for number in range(count))
    aims = [(START, DRAFT, SEALED, START, DRAFT)[number % 5] for number in range(count)]
    print(f"{'':20}{'seconds':>8}{'kills':>7}{''.join(f'{phase:>11}' for phase in PHASES)}{'lost':>6}")
    losses = []
    with tempfile.TemporaryDirectory() as scratch:
        for number, operation in enumerate(one for one in (*quick, slow) if plan[one.name]):
            trial = Trial(operation, Path(scratch, str(number)))
            outcomes = [trial.kill(aims.pop(), chance) for _ in range(plan[operation.name])]
            lost = [f"{operation.name}, killed while {phase}: {loss}" for phase, loss in outcomes if loss]
            phases = "".join(f"{[phase for phase, _ in outcomes].count(phase):11}" for phase in PHASES)
            print(f"{operation.name:20}{trial.windows[START]:8.1f}{len(outcomes):7}{phases}{len(lost):6}", flush=True)
            losses += lost
    print(f"{len(losses)} of {count} kills lost something ({time.monotonic() - began:.0f} s).", *losses, sep="\n")
    if losses:
        sys.exit(1)


if __name__ == "__main__":
    run(None, *map(int, sys.argv[1:]))
