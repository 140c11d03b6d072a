from functools import cache

import pytest

from kg.annotation import annotate


@cache
def _sentences(text, lang):
    return annotate(text, lang=lang)["sentences"]


@pytest.fixture
def read():
    """The frames or predicates of a text, by the text of their targets."""

    def read(text, lang="en", view="frames"):
        return {
            event["target"]["text"]: event | {"roles": {role["role"]: role["text"] for role in event["roles"]}}
            for sentence in _sentences(text, lang)
            for event in sentence[view]
        }

    return read
