"""Whole commands, start-up included, beside spaCy and pyate on the same text. Run it on an idle machine."""

import shutil
import sys
import tempfile
from pathlib import Path

from benchmarks.peers import install_pyate
from benchmarks.processes import cost_of

KG = (sys.executable, "-m", "kg")
PEER = (sys.executable, "-m", "benchmarks.peers")
LARGE = 300_000  # words


def run(gold: Path) -> None:
    install_pyate()
    with tempfile.TemporaryDirectory() as scratch:
        wind, large = gold / "acter/en/wind/texts", _large_corpus(gold, Path(scratch, "large"))
        print(f"{'':46}{'words':>9}{'seconds':>9}{'words/s':>9}{'GB':>6}{'of peer':>9}")
        for number, texts in enumerate((wind, large)):
            parse = _row("en_core_web_sm, one process", texts, [*PEER, "spacy", texts])
            _row("kg build", texts, [*KG, "build", texts, "-p", Path(scratch, f"full{number}")], parse)
        pyate = _row("pyate 0.5.5 term_extractor, one process", large, [*PEER, "pyate", large])
        _row("kg build --fast", large, [*KG, "build", large, "--fast", "-p", Path(scratch, "fast")], pyate)

        print("\nOn the larger project, seconds:")
        for arguments in (
            ["build"],
            ["terms"],
            ["tree"],
            ["similar", "turbine"],
            ["collocations", "turbine"],
            ["concordance", "turbine"],
            ["query", "ASK { concept:wind-turbine a owl:Class }"],
            ["export", Path(scratch, "ontology.owl")],
        ):
            print(f"  kg {arguments[0]:14}{cost_of([*KG, *arguments, '-p', Path(scratch, 'full1')]).seconds:6.2f}")


def _large_corpus(gold: Path, folder: Path) -> Path:
    """ACTER's unannotated English texts, which nothing was tuned on, a domain at a time in turn."""
    folder.mkdir()
    for path in sorted(gold.glob("acter/en/*/unannotated/*.txt"), key=lambda path: path.name.split("_")[::-1]):
        shutil.copyfile(path, folder / path.name)
        if _words(folder) >= LARGE:
            break
    return folder


def _words(folder: Path) -> int:
    return sum(len(path.read_text(encoding="utf-8").split()) for path in folder.iterdir())


def _row(name, texts, command, peer=None):
    cost, words = cost_of(command), _words(texts)
    ratio = f"{cost.seconds / peer.seconds:8.2f}x" if peer else ""
    print(f"{name:46}{words:9,}{cost.seconds:9.1f}{words / cost.seconds:9,.0f}{cost.gigabytes:6.1f}{ratio}", flush=True)
    return cost
