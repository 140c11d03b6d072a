"""Lines of N-Triples, read back and indexed. Terms stay as they are written, since RDF libraries rewrite literals."""

import re
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path
from typing import NamedTuple

from ontoloom.ontology import parts
from ontoloom.ontology.statements import TRUE, iri

Triple = tuple[str, str, str]

TYPE = iri("rdf:type")
_ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|U([0-9A-Fa-f]{8})|(.))")
_ESCAPED = {"b": "\b", "f": "\f", "n": "\n", "r": "\r", "t": "\t"}


class Literal(NamedTuple):
    text: str
    language: str
    datatype: str
    """In angle brackets, or empty."""


def read_lines(snapshot: Path, *names: str) -> list[str]:
    """In order, each once."""
    runs = []
    for name in names:
        if name not in (parts.THEIR_ONTOLOGY, parts.THEIR_THESAURUS) or (snapshot / name).exists():
            with (snapshot / name).open(encoding="utf-8", newline="\n") as file:
                runs.append(file.readlines())
    return merged(*runs)


def merged(*runs: Iterable[str]) -> list[str]:
    """In order, each once. Sorted runs take little time, whereas sorting a set of a million lines takes seconds."""
    return list(map(itemgetter(0), groupby(sorted(chain(*runs)))))


def split(line: str) -> Triple:
    subject, predicate, value = line[:-3].split(" ", 2)
    return subject, predicate, value


def line_of(triple: Triple) -> str:
    return " ".join(triple) + " .\n"


def joined(triples: Iterable[Triple]) -> set[str]:
    return set(map(line_of, triples))


def literal(term: str) -> Literal:
    r"""
    >>> literal(r'"a \"b\""@en-GB')
    Literal(text='a "b"', language='en-GB', datatype='')
    """
    text, _, suffix = term[1:].rpartition('"')
    if "\\" in text:
        text = _ESCAPE.sub(lambda m: _ESCAPED.get(m[3], m[3]) if m[3] else chr(int(m[1] or m[2], 16)), text)
    return Literal(text, suffix[1:], "") if suffix.startswith("@") else Literal(text, "", suffix[2:])


def local_name(name: str) -> str:
    """What follows the last slash, hash or colon of an IRI."""
    return re.split("[/#:]", name[1:-1].rstrip("/#:"))[-1]


class Triples:
    """Arguments named `predicate` or `kind` are names such as `rdfs:label`. All results are sorted."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.about: dict[str, dict[str, list[str]]] = {}
        """By subject and predicate."""
        self.terms: dict[str, str] = {}
        """The predicates and values. Keeping one copy of each saves over half the memory."""
        once, last, said = self.terms.setdefault, "", dict[str, list[str]]()
        for line in sorted(lines):
            subject, predicate, value = line[:-3].split(" ", 2)
            if subject != last:
                last, said = subject, self.about.setdefault(subject, {})
            if predicate in said:
                said[predicate].append(once(value, value))
            else:
                said[once(predicate, predicate)] = [once(value, value)]

    def __iter__(self) -> Iterator[Triple]:
        for subject, said in self.about.items():
            for predicate, values in said.items():
                for value in values:
                    yield subject, predicate, value

    def values(self, subject: str, predicate: str) -> list[str]:
        return self.about.get(subject, {}).get(iri(predicate), [])

    def value(self, subject: str, predicate: str) -> str | None:
        return next(iter(self.values(subject, predicate)), None)

    def texts(self, subject: str, predicate: str) -> list[Literal]:
        return [literal(value) for value in self.values(subject, predicate) if value[0] == '"']

    def number(self, subject: str, predicate: str, default: float) -> float:
        try:
            return max((float(one.text) for one in self.texts(subject, predicate)), default=default)
        except ValueError:  # someone typed a word there in Protégé
            return default

    def pairs(self, predicate: str) -> Iterator[tuple[str, str]]:
        link = iri(predicate)
        return ((subject, value) for subject, said in self.about.items() for value in said.get(link, ()))

    def instances(self, kind: str) -> list[str]:
        """Those that have an IRI."""
        return self._instances.get(iri(kind), [])

    def label(self, subject: str, language: str = "en") -> str | None:
        """In this language if there is one."""
        labels = self.texts(subject, "rdfs:label") or self.texts(subject, "skos:prefLabel")
        return min(labels, key=lambda one: one.language != language).text if labels else None

    def is_deprecated(self, subject: str) -> bool:
        return TRUE in self.values(subject, "owl:deprecated")

    @cached_property
    def ontology(self) -> str:
        """The IRI of the project's ontology, which is its base."""
        return self.instances("owl:Ontology")[0]

    @cached_property
    def _instances(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for subject, kind in self.pairs("rdf:type"):
            if subject[0] == "<":
                found.setdefault(kind, []).append(subject)
        return found
