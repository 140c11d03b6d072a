"""Statements as lines of N-Triples. Strings are far cheaper to make and sort than term objects."""

import hashlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ontoloom.ontology.vocabulary import PREFIXES, Declaration

_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r"})


@cache
def iri(name: str) -> str:
    """A name such as `owl:Class` in N-Triples' form."""
    prefix, _, local = name.partition(":")
    return f"<{PREFIXES[prefix]}{local}>"


def text(value: str, language: str | None = None) -> str:
    return f'"{value.translate(_ESCAPES)}"' + (f"@{language}" if language else "")


def integer(value: int) -> str:
    return f'"{value}"^^{iri("xsd:integer")}'


def decimal(value: float) -> str:
    return f'"{round(value, 2):g}"^^{iri("xsd:decimal")}'


def short_hash(*parts: str) -> str:
    return hashlib.blake2b("\0".join(parts).encode(), digest_size=6).hexdigest()


TRUE = f'"true"^^{iri("xsd:boolean")}'


class Statements:
    """Subjects and objects are in N-Triples' form; predicates may also be names such as `rdfs:label`."""

    def __init__(self) -> None:
        self.lines: set[str] = set()

    def __len__(self) -> int:
        return len(self.lines)

    def add(self, subject: str, predicate: str, *values: str) -> None:
        predicate = predicate if predicate[0] == "<" else iri(predicate)
        for value in values:
            self.lines.add(f"{subject} {predicate} {value} .\n")

    def justify(self, subject: str, method: str, confidence: float, evidence: Iterable[str]) -> None:
        self.add(subject, "kg:method", text(method))
        self.add(subject, "kg:confidence", decimal(confidence))
        self.add(subject, "kg:evidence", *evidence)

    def add_edge(
        self, subject: str, predicate: str, value: str, method: str, confidence: float, evidence: Iterable[str] = ()
    ) -> None:
        """A statement with its grounds on an `owl:Axiom`, where Protégé shows them."""
        self.add(subject, predicate, value)
        axiom = f"_:a{short_hash(subject, predicate, value)}{short_hash(value, subject)}"
        self.add(axiom, "rdf:type", iri("owl:Axiom"))
        self.add(axiom, "owl:annotatedSource", subject)
        self.add(axiom, "owl:annotatedProperty", predicate if predicate[0] == "<" else iri(predicate))
        self.add(axiom, "owl:annotatedTarget", value)
        self.justify(axiom, method, confidence, evidence)

    def declare(self, declarations: Iterable[Declaration]) -> None:
        for name, kind, label, comment in declarations:
            self.add(iri(name), "rdf:type", iri(kind))
            self.add(iri(name), "rdfs:label", text(label, "en"))
            if comment:
                self.add(iri(name), "rdfs:comment", text(comment, "en"))

    def write(self, path: Path) -> None:
        with path.open("w", encoding="utf-8", newline="") as file:
            file.writelines(sorted(self.lines))
