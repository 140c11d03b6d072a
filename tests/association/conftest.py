from functools import cache

import pytest

from ontoloom.extractors import analyser
from ontoloom.extractors.corpus import Corpus, Document


@cache
def _corpus(*texts, lang="en"):
    return Corpus(
        [
            Document(f"{number}.txt", text, analyser.analyse(analyser.passages(text)[0], lang, analyser.Depth.PARSE))
            for number, text in enumerate(texts)
        ],
        lang,
    )


@pytest.fixture
def corpus():
    """Parses short texts, a document each, as a build would. The model is fetched if need be."""
    return _corpus
