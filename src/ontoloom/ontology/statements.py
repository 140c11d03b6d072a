"""Statements as lines of N-Triples. Strings are far cheaper to make and sort than term objects."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ontoloom.ontology.vocabulary import PREFIXES, Declaration

_BUFFER_BYTES = 1 << 20


@cache
def iri(name: str) -> str:
    """A name such as `owl:Class` in N-Triples' form."""
    prefix, _, local = name.partition(":")
    return f"<{PREFIXES[prefix]}{local}>"


def text(value: str, language: str | None = None) -> str:
    escaped = value.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n").replace("\r", "\\r")
    return f'"{escaped}"@{language}' if language else f'"{escaped}"'


def integer(value: int) -> str:
    return f'"{value}"^^{iri("xsd:integer")}'


def decimal(value: float) -> str:
    return f'"{round(value, 2):g}"^^{iri("xsd:decimal")}'


def short_hash(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=6).hexdigest()


TRUE = f'"true"^^{iri("xsd:boolean")}'


def saying(predicate: str, value: str) -> str:
    """A statement less its subject, as `Statements.about` holds it."""
    return f"{iri(predicate)} {value}"


class Statements:
    """Subjects and objects are in N-Triples' form; predicates may also be names such as `rdfs:label`."""

    def __init__(self) -> None:
        self.about: defaultdict[str, list[str]] = defaultdict(list)
        """What is said of each subject, maybe twice. Whole lines take thrice the memory, and far longer to sort."""

    def lines(self) -> set[str]:
        return {f"{subject} {one} .\n" for subject, said in self.about.items() for one in said}

    def add(self, subject: str, predicate: str, *values: str) -> None:
        predicate, said = predicate if predicate[0] == "<" else iri(predicate), self.about[subject]
        for value in values:
            said.append(f"{predicate} {value}")

    def add_triples(self, triples: Iterable[tuple[str, str, str]]) -> None:
        for subject, predicate, value in triples:
            self.about[subject].append(f"{predicate} {value}")

    def justify(self, subject: str, method: str, confidence: float, evidence: Iterable[str]) -> None:
        self.about[subject] += (_by_method(method), with_confidence(confidence))
        self.add(subject, "kg:evidence", *evidence)

    def add_edge(
        self, subject: str, predicate: str, value: str, method: str, confidence: float, evidence: Iterable[str] = ()
    ) -> None:
        """A statement with its grounds on an `owl:Axiom`, where Protégé shows them."""
        self.add(subject, predicate, value)
        axiom = f"_:a{short_hash(subject, predicate, value)}{short_hash(value, subject)}"
        link = predicate if predicate[0] == "<" else iri(predicate)
        self.about[axiom] += (_IS_AN_AXIOM, f"{_SOURCE} {subject}", f"{_PROPERTY} {link}", f"{_TARGET} {value}")
        self.justify(axiom, method, confidence, evidence)

    def declare(self, declarations: Iterable[Declaration]) -> None:
        for name, kind, label, comment in declarations:
            self.add(iri(name), "rdf:type", iri(kind))
            self.add(iri(name), "rdfs:label", text(label, "en"))
            if comment:
                self.add(iri(name), "rdfs:comment", text(comment, "en"))

    def write(self, path: Path) -> int:
        """As sorted N-Triples. Returns their number."""
        count, blocks = 0, []
        for subject, repeated in self.about.items():
            if said := sorted(set(repeated)):
                count += len(said)
                joined = f" .\n{subject} ".join(said)
                blocks.append(f"{subject} {joined} .\n".encode())
        blocks.sort()
        with path.open("wb", _BUFFER_BYTES) as file:
            file.writelines(blocks)
        return count


def with_confidence(confidence: float) -> str:
    return _with_rounded_confidence(round(confidence, 2))


@cache
def _with_rounded_confidence(confidence: float) -> str:
    return saying("kg:confidence", decimal(confidence))


@cache
def _by_method(method: str) -> str:
    return saying("kg:method", text(method))


_IS_AN_AXIOM = saying("rdf:type", iri("owl:Axiom"))
_SOURCE, _PROPERTY, _TARGET = (iri(f"owl:annotated{end}") for end in ("Source", "Property", "Target"))
