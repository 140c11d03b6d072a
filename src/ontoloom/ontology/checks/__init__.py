"""`kg check`: the reasoner's verdict, the usual pitfalls of ontologies, and the shapes of our own graph."""

from collections.abc import Iterator, Mapping

from ontoloom.collector import without_collection
from ontoloom.errors import OntoloomError
from ontoloom.ontology.checks.clashes import clashes
from ontoloom.ontology.checks.pitfalls import PITFALLS
from ontoloom.ontology.checks.problems import Fault, Problem, Report, Severity
from ontoloom.ontology.checks.shapes import SHAPES, violations
from ontoloom.ontology.checks.wording import Wording
from ontoloom.ontology.exports.axioms import axioms_of
from ontoloom.ontology.exports.triples import Triples, joined, line_of, merged
from ontoloom.progress import SILENT, Progress

__all__ = ["SHAPES", "Problem", "Report", "check"]


@without_collection()
def check(
    asserted: Triples,
    unasserted: Triples,
    theirs: set[str],
    prefixes: Mapping[str, str],
    *,
    seconds: float | None,
    progress: Progress = SILENT,
) -> Report:
    """`theirs` is the lines of an ontology that the project extends.

    `seconds` is the reasoner's time limit, or None to do without it. A fault of `theirs` alone is never an error.
    """
    graph = Triples(merged(map(line_of, asserted), theirs)) if theirs else asserted
    axioms = axioms_of(graph)
    wording, problems = Wording(graph, axioms, theirs, prefixes), []

    def worded(name: str, severity: Severity, fault: Fault) -> Iterator[Problem]:
        is_theirs = fault.axioms and all(joined(axiom.body) <= theirs for axiom in fault.axioms)
        if not is_theirs or name == "consistency":
            yield wording.problem(name, severity, fault)
        elif severity == "error":
            yield wording.problem(name, "warning", fault)

    checks = []
    if seconds is not None:
        with progress.task("Reasoning"):
            try:
                problems += [
                    one for name, fault in clashes(graph, axioms, seconds) for one in worded(name, "error", fault)
                ]
                checks = ["consistency"] + ["satisfiability"] * all(one.check != "consistency" for one in problems)
            except OntoloomError as error:
                problems.append(Problem("reasoner", "error", "", f"Consistency was not checked. {error}"))
    with progress.task("Checking for pitfalls and shapes"):
        for name, (severity, find) in PITFALLS.items():
            problems += [one for fault in find(graph, axioms) for one in worded(name, severity, fault)]
        problems += [wording.problem("shapes", "error", fault) for fault in violations(asserted, unasserted)]
    return Report([*checks, *PITFALLS, "shapes"], sorted(problems, key=lambda problem: problem.severity))
