"""Short forms of IRIs."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping

from ontoloom.ontology.statements import short_hash

_NAMESPACE = re.compile(r"<(.*[/#]|.*:)[^/#]*>")


def prefixer(prefixes: Mapping[str, str]) -> Callable[[str], tuple[str, str] | None]:
    """Gives the prefix with the longest namespace that an IRI starts with, and the rest of the IRI."""
    by_space = {space: prefix for prefix, space in sorted(prefixes.items())}
    longest = re.compile("|".join(map(re.escape, sorted(by_space, key=len, reverse=True))) or "(?!)")

    def prefixed(name: str) -> tuple[str, str] | None:
        return (by_space[space[0]], name[space.end() : -1]) if (space := longest.match(name, 1)) else None

    return prefixed


def shortened(term: str, prefixes: Mapping[str, str]) -> str:
    """For people to read: an IRI as `prefix:name` if it can be."""
    return ":".join(pair) if term[0] == "<" and (pair := prefixer(prefixes)(term)) else term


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
