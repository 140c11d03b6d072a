import random
from pathlib import Path

import pytest

from ontoloom.extractors import analyser, reading
from ontoloom.extractors.analysis import Analysis
from ontoloom.extractors.corpus import Corpus, Document
from ontoloom.extractors.terms import Terminology

EXAMPLES = Path(__file__).parents[2] / "examples" / "wind-energy"
KINDS = [
    (["cat", "dog", "horse", "goat"], ["feed", "stroke", "tame"], ["fur", "paw", "tail"]),
    (["car", "bus", "lorry", "van"], ["drive", "park", "repair"], ["wheel", "engine", "door"]),
    (["apple", "pear", "plum", "peach"], ["pick", "peel", "bake"], ["skin", "seed", "juice"]),
]


@pytest.fixture(scope="session")
def sentences():
    """Three kinds of thing, each with its own verbs and parts."""
    choose = random.Random(0).choice
    return [
        ["we", choose(verbs), "the", choose(things), "with", "its", choose(parts)]
        for things, verbs, parts in KINDS * 100
    ]


@pytest.fixture(scope="session")
def document_of():
    def analysed(name, text):
        parts = [analyser.analyse(passage, "en", analyser.Depth.STATES) for passage in analyser.passages(text)]
        return Document(name, text, Analysis.join(parts))

    return analysed


@pytest.fixture(scope="session")
def documents(document_of):
    return [document_of(path.name, reading.read_document(path)) for path in sorted(EXAMPLES.iterdir())]


@pytest.fixture(scope="session")
def terminology(documents):
    return Terminology(Corpus(documents, "en"))
