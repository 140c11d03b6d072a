"""The HermiT reasoner that comes with owlready2, run directly: owlready2's own call has no time limit."""

import os
import re
import shutil
import subprocess
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterable, Sequence
from pathlib import Path

import owlready2

from ontoloom.errors import OntoloomError
from ontoloom.ontology.checks.pitfalls import BUILT_IN
from ontoloom.ontology.exports.axioms import Axiom
from ontoloom.ontology.exports.rdf_xml import as_rdf_xml
from ontoloom.ontology.exports.triples import TYPE, Triples, line_of
from ontoloom.ontology.statements import iri

_HOME = Path(owlready2.__file__).parent / "hermit"
_DECLARED = "owl:Class rdfs:Datatype owl:ObjectProperty owl:DatatypeProperty owl:AnnotationProperty owl:NamedIndividual"
_DECLARATIONS = set(map(iri, _DECLARED.split()))
_ANNOTATIONS = (
    "rdfs:label rdfs:comment rdfs:seeAlso rdfs:isDefinedBy owl:deprecated owl:versionInfo owl:versionIRI "
    "owl:priorVersion owl:backwardCompatibleWith owl:incompatibleWith owl:imports"
)
_INCONSISTENT = "InconsistentOntologyException"


class ReasonerError(OntoloomError):
    """HermiT gave no verdict."""


def logical_axioms(graph: Triples, axioms: Iterable[Axiom]) -> list[Axiom]:
    """Those that mean something to a reasoner. Imports are not among them, so HermiT opens nothing."""
    idle = {*map(iri, _ANNOTATIONS.split()), *graph.instances("owl:AnnotationProperty")}
    idle -= {*graph.instances("owl:ObjectProperty"), *graph.instances("owl:DatatypeProperty")}
    headers = {name for name, kind in graph.pairs("rdf:type") if kind == iri("owl:Ontology")}
    return [
        axiom._replace(body=tuple(triple for triple in axiom.body if triple[1] not in idle))
        for axiom in axioms
        if not (axiom.predicate in idle and axiom.subject[0] == "<")
        and axiom.subject not in idle
        and axiom.subject not in headers
        and not (axiom.predicate == TYPE and axiom.value in _DECLARATIONS and axiom.subject[0] == "<")
    ]


class Hermit:
    """All its runs share one time limit."""

    def __init__(self, graph: Triples, seconds: float) -> None:
        self._graph, self._seconds, self._deadline = graph, seconds, time.monotonic() + seconds
        self._numbers: defaultdict[str, int] = defaultdict(lambda: len(self._numbers))
        if not shutil.which(owlready2.JAVA_EXE):
            raise ReasonerError(
                "HermiT needs Java, and there is no `java` on the PATH. Install a Java runtime, "
                "or leave the reasoner out with --no-reasoner."
            )

    def unsatisfiable(self, axioms: Sequence[Axiom]) -> list[str] | None:
        """The classes that can have no member, or None if the axioms are inconsistent."""
        verdicts, output = self._run([axioms], "--unsatisfiable")
        names = list(self._numbers)
        return sorted(names[int(number)] for number in re.findall(r"urn:x:n(\d+)", output)) if verdicts else None

    def first_inconsistent(self, ontologies: Sequence[Sequence[Axiom]]) -> int:
        """Its index, or their number if none is. Starting Java costs more than many small ontologies do."""
        return self._run(ontologies)[0]

    def _run(self, ontologies: Sequence[Sequence[Axiom]], *options: str) -> tuple[int, str]:
        """HermiT takes the files in turn, and stops at the first that is inconsistent."""
        too_slow = ReasonerError(f"HermiT did not finish in {self._seconds:g} s. Raise --timeout.")
        if time.monotonic() > self._deadline:
            raise too_slow
        with tempfile.TemporaryDirectory() as folder:
            paths = [Path(folder, f"{number}.owl") for number in range(len(ontologies))]
            for path, axioms in zip(paths, ontologies, strict=True):
                with path.open("w", encoding="utf-8") as file:
                    file.writelines(self._document(axioms))
            command = [
                *(owlready2.JAVA_EXE, f"-Xmx{owlready2.reasoning.JAVA_MEMORY}M", "-XX:+UseSerialGC"),
                *(
                    "-cp",
                    os.pathsep.join(map(str, (_HOME, _HOME / "HermiT.jar"))),
                    "org.semanticweb.HermiT.cli.CommandLine",
                ),
                *("--no-prefixes", "--ignoreUnsupportedDatatypes", "--consistency", *options),
                *(path.as_uri() for path in paths),
            ]
            try:
                left = max(self._deadline - time.monotonic(), 0)
                done = subprocess.run(
                    command, capture_output=True, text=True, errors="replace", timeout=left, check=False
                )
            except subprocess.TimeoutExpired:
                raise too_slow from None
        consistent = done.stdout.count(" is satisfiable.")
        if _INCONSISTENT not in done.stderr and (done.returncode or consistent < len(ontologies)):
            names, lines = list(self._numbers), done.stderr.strip().splitlines() or ["no message"]
            cause = next((line for line in lines if "Exception" in line or "Error" in line), lines[0])
            cause = re.sub(r"<?urn:x:n(\d+)>?", lambda name: names[int(name[1])], cause.split(": ", 1)[-1])
            raise ReasonerError(f"HermiT failed: {cause.strip().rstrip('.')[:400]}.")
        return consistent, done.stdout

    def _document(self, axioms: Sequence[Axiom]) -> list[str]:
        """With numbers for names, which no console's encoding can mangle."""
        triples = {triple for axiom in axioms for triple in axiom.body}
        names = {term for triple in triples for term in triple if term[0] == "<" and not term.startswith(BUILT_IN, 1)}
        for name in names:
            triples.update(
                (name, TYPE, kind) for kind in _DECLARATIONS.intersection(self._graph.values(name, "rdf:type"))
            )
        alias = {name: f"<urn:x:n{self._numbers[name]}>" for name in sorted(names)}
        triples.add(("<urn:x:ontology>", TYPE, iri("owl:Ontology")))
        renamed = (
            (alias.get(one, one), alias.get(link, link), alias.get(other, other)) for one, link, other in triples
        )
        return as_rdf_xml(Triples(map(line_of, renamed)), {})
