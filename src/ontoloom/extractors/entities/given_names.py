"""First names, from the full names of the people in WordNet."""

import re
from collections import Counter
from functools import cache

from ontoloom.extractors.wordnet import wordnet

_PERSON = re.compile(rb"\n\d{8} 18 n \w\w ([^@|]*)@i ")  # an instance in the lexicographer file of people
_FIRST_OF_TWO_WORDS = re.compile(rb"(?:^| )([A-Z][a-z]{2,})_[A-Z][a-z]+ ")


@cache
def given_names() -> frozenset[str]:
    """In lower case. One bearer is too few: that lets in epithets and titles."""
    people = _PERSON.findall((wordnet().folder / "data.noun").read_bytes())
    counts = Counter(name for lemmas in people for name in set(_FIRST_OF_TWO_WORDS.findall(lemmas)))
    return frozenset(name.decode().lower() for name, count in counts.items() if count > 1)
