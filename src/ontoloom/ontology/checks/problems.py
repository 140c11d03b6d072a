"""What the checks find."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ontoloom.ontology.exports.axioms import Axiom

Severity = Literal["error", "warning"]


class Fault(NamedTuple):
    """A problem in the graph's own terms, before it is put into words."""

    subject: str
    message: str
    axioms: list[Axiom]
    """Those that cause it together."""


@dataclass(frozen=True)
class Problem:
    check: str
    severity: Severity
    subject: str
    message: str
    axioms: list[str] = field(default_factory=list)
    """In Turtle, each followed by where it came from."""
    sentences: list[str] = field(default_factory=list)
    """Those that the axioms rest on, each after its document's name."""


@dataclass(frozen=True)
class Report:
    checks: list[str]
    """The names of those that ran."""
    problems: list[Problem]

    @property
    def passed(self) -> bool:
        return not any(problem.severity == "error" for problem in self.problems)
