"""Whole commands, start-up included, beside spaCy and pyate on the same text. Run it on an idle machine."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks import speed_data
from benchmarks.commands import time_commands
from benchmarks.peers import install_pyate
from benchmarks.processes import Cost, cost_of

KG = (sys.executable, "-m", "kg")
PEER = (sys.executable, "-m", "benchmarks.peers")


def run(gold: Path) -> None:
    install_pyate()
    print(f"{'':44}{'files':>7}{'words':>12}{'seconds':>9}{'words/s':>11}{'GB':>6}  ratio")
    for part in (_beside_spacy, _small_changes, _growth):
        with tempfile.TemporaryDirectory() as scratch:
            part(gold, Path(scratch))


def _beside_spacy(gold: Path, scratch: Path) -> None:
    texts = speed_data.first(gold, 500_000)
    usual = speed_data.write(texts, scratch / "usual")
    parse = _row("en_core_web_sm, one process", usual, [*PEER, "spacy", usual])
    _build("kg build", usual, beside=(parse, "spaCy"))
    whole = _build("kg build, as one file", speed_data.write(["\n\n".join(texts)], scratch / "whole"), (parse, "spaCy"))
    pieces = speed_data.write(speed_data.cut_up(texts, 5000), scratch / "pieces")
    _build("kg build, as small files", pieces, beside=(whole, "one file"))


def _small_changes(gold: Path, scratch: Path) -> None:
    texts = speed_data.first(gold, 1_000_000)
    folder, project = speed_data.write(texts, scratch / "million"), scratch / "million-project"
    full = _build("kg build", folder)
    print(f"    on disk, GB: {', '.join(f'{part.name} {_gigabytes(part):.2f}' for part in project.glob('*/'))}")
    (folder / "page.txt").write_text(speed_data.page(gold, len(texts)), encoding="utf-8")
    _build("  after one page was added", folder, beside=(full, "the full build"))
    _row("  kg remove, of that page", folder, [*KG, "remove", "page.txt", "-p", project], (full, "the full build"))
    _row("  kg build, with nothing changed", folder, [*KG, "build", "-p", project])
    time_commands(project, "wind turbine")


def _growth(gold: Path, scratch: Path) -> None:
    small, large, largest = (
        speed_data.write(speed_data.first(gold, words), scratch / str(words))
        for words in (300_000, 3_000_000, 10_000_000)
    )
    _build("kg build", large, beside=(_build("kg build", small), "300,000 words"))
    for project in scratch.glob("*-project"):
        shutil.rmtree(project)
    pyate = _row("pyate 0.5.5 term_extractor, one process", small, [*PEER, "pyate", small])
    _build("kg build --fast", small, (pyate, "pyate"), "--fast")
    _build("kg build --fast", largest, None, "--fast")


def _build(name, folder, beside=None, *options) -> Cost:
    return _row(name, folder, [*KG, "build", folder, "-p", f"{folder}-project", *options], beside)


def _row(name, folder, command, beside=None) -> Cost:
    sizes = [len(path.read_text(encoding="utf-8").split()) for path in folder.iterdir()]
    cost, words = cost_of(command), sum(sizes)
    ratio = f"  {cost.seconds / beside[0].seconds:.3f} of {beside[1]}" if beside else ""
    figures = f"{len(sizes):7,}{words:12,}{cost.seconds:9.1f}{words / cost.seconds:11,.0f}{cost.gigabytes:6.1f}"
    print(f"{name:44}{figures}{ratio}", flush=True)
    return cost


def _gigabytes(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.rglob("*") if path.is_file()) / 1e9
