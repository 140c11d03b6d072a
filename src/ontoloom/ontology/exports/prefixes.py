"""Short forms of IRIs."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping

from ontoloom.ontology.statements import short_hash

_NAMESPACE = re.compile(r"<(.*[/#]|.*:)[^/#]*>")


def prefixed(name: str, prefixes: Mapping[str, str]) -> tuple[str, str] | None:
    """The prefix with the longest namespace that an IRI starts with, and the rest of the IRI."""
    fitting = [(len(space), prefix) for prefix, space in prefixes.items() if name.startswith(space, 1)]
    if not fitting:
        return None
    length, prefix = max(fitting)
    return prefix, name[1 + length : -1]


def shortened(term: str, prefixes: Mapping[str, str]) -> str:
    """For people to read: an IRI as `prefix:name` if it can be."""
    return ":".join(pair) if term[0] == "<" and (pair := prefixed(term, prefixes)) else term


def with_foreign(prefixes: Mapping[str, str], terms: Iterable[str], fewest: int = 3) -> dict[str, str]:
    """Adds a prefix for each other namespace that has so many of these terms, named after its last segment.

    >>> with_foreign({}, ["<http://example.org/food/pizza.owl#Cheese>"], fewest=1)
    {'pizza': 'http://example.org/food/pizza.owl#'}
    """
    known, spaces = dict(prefixes), tuple(prefixes.values())
    foreign = (_NAMESPACE.fullmatch(term) for term in set(terms) if not term.startswith(spaces, 1))
    for space, count in sorted(Counter(match[1] for match in foreign if match).items()):
        if count >= fewest:
            word = re.findall(r"(?:^|[/:])(?:www\.)?([a-z][a-z0-9]*)", "ns/" + space.lower().partition(":")[2])[-1]
            is_taken = word in known or word.startswith(("xml", "http"))
            known[f"n{short_hash(space)[:6]}" if is_taken else word] = space
    return known
