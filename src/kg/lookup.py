"""Finding what a user means by a word that they typed."""

import difflib
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Sequence

from kg.records import EdgeRecord, TermRecord
from ontoloom.errors import OntoloomError


def resolve(typed: str, labels: Iterable[str], terms: Sequence[TermRecord]) -> str:
    """The one of `labels` that `typed` spells, in any case or number, or in any of its term's forms."""
    known = set(labels)
    spellings = [(label, label) for label in sorted(known)]
    spellings += [(form, term.term) for term in terms if term.term in known for form in term.forms]
    for simplify in (str, _simplified, uninflected):
        wanted = simplify(typed)
        if found := next((label for spelling, label in spellings if simplify(spelling) == wanted), None):
            return found
    close = difflib.get_close_matches(typed.lower(), known, 3, 0.7)
    hint = f"Did you mean {' or '.join(map(repr, close))}?" if close else "`kg terms` lists the project's terms."
    raise OntoloomError(f"The project has no term {typed!r}, or too few uses of it. {hint}")


def edges_around(typed: str, edges: Sequence[EdgeRecord], terms: Sequence[TermRecord]) -> list[EdgeRecord]:
    iris = defaultdict(set)
    for edge in edges:
        iris[edge.child].add(edge.child_iri)
        iris[edge.parent].add(edge.parent_iri)
    if any(term.kind == "name" and term.term.lower() == typed.lower() for term in terms) and typed not in iris:
        raise OntoloomError(f"{typed!r} is a name, so it is an individual and has no place in the class tree.")
    start, reached = iris[resolve(typed, iris, terms)], set()
    for near, far in (("child_iri", "parent_iri"), ("parent_iri", "child_iri")):
        leaving = defaultdict(list)
        for edge in edges:
            leaving[getattr(edge, near)].append(edge)
        frontier = list(start)
        while frontier:
            for edge in leaving.pop(frontier.pop(), []):
                reached.add(edge)
                frontier.append(getattr(edge, far))
    return [edge for edge in edges if edge in reached]


def _simplified(text: str) -> str:
    return re.sub(r"[\s‐‑-]+", "", unicodedata.normalize("NFC", text).replace("’", "'").casefold())


def uninflected(text: str) -> str:
    return _simplified(re.sub(r"(?i)(?<=\w{3})(ies|y|[aeio]?s|[aeio])\b", "", text))
