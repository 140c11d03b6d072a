"""The texts that events are sampled from, and the labels given to the samples."""

import csv
from pathlib import Path

from ontoloom.extractors import reading
from ontoloom.extractors.resources import require_corpora

_LABELS = Path(__file__).parent / "labels"


def folder_of(gold: Path, corpus: str) -> Path:
    """An English ACTER domain, `reuters-training` or `reuters-test`."""
    source, _, part = corpus.partition("-")
    return require_corpora([source]) / source / part if part else gold / "acter" / "en" / corpus / "texts"


def read_text(gold: Path, corpus: str, file: str) -> str:
    path = folder_of(gold, corpus) / file
    return reading.read_document(path) if path.suffix else reading.clean_text(path.read_text(encoding="latin-1"))


def read_labels(name: str) -> list[dict[str, str]]:
    lines = (_LABELS / f"events-{name}.tsv").read_text(encoding="utf-8").splitlines()
    return list(
        csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t", quoting=csv.QUOTE_NONE)
    )
