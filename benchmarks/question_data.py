"""The Reuters articles that the questions are about, and the questions with their answers."""

import csv
import random
from pathlib import Path
from typing import NamedTuple

import kg
from benchmarks.event_data import folder_of, read_text
from ontoloom.extractors import resources

SETS = {"development": "reuters-training", "test": "reuters-test"}
_LABELS = Path(__file__).parent / "labels"
_ARTICLES, _SEED = 150, 6
_FEWEST_WORDS, _MOST_WORDS, _MOST_FIGURES = 60, 300, 0.1


class Labelled(NamedTuple):
    question: str
    file: str
    spans: list[tuple[int, int]]
    """The words of which a right answer holds one stretch. None where the articles do not say."""


def articles(gold: Path, name: str) -> dict[str, str]:
    """A seeded draw of the articles that are prose: many of Reuters' are tables of earnings."""
    files = sorted(path.name for path in folder_of(gold, SETS[name]).iterdir())
    random.Random(_SEED).shuffle(files)
    drawn = {}
    for file in files:
        words = (text := read_text(gold, SETS[name], file)).split()
        figures = sum(any(map(str.isdigit, word)) for word in words)
        if _FEWEST_WORDS <= len(words) <= _MOST_WORDS and figures <= _MOST_FIGURES * len(words):
            drawn[f"{file}.txt"] = text
            if len(drawn) == _ARTICLES:
                break
    return drawn


def built_project(name: str, texts: dict[str, str]) -> kg.Project:
    folder = resources.cache_directory() / "benchmarks" / f"questions-{name}"
    (folder / "articles").mkdir(parents=True, exist_ok=True)
    for file, text in texts.items():
        (folder / "articles" / file).write_text(text, encoding="utf-8")
    project = kg.Project(folder / "project")
    project.build(folder / "articles", lang="en", workers=1)
    return project


def read_questions(name: str) -> list[Labelled]:
    lines = (_LABELS / f"questions-{name}.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t", quoting=csv.QUOTE_NONE)
    return [Labelled(row["question"], row["file"], list(map(_span, row["answers"].split()))) for row in rows]


def _span(written: str) -> tuple[int, int]:
    start, end = written.split("-")
    return int(start), int(end)
