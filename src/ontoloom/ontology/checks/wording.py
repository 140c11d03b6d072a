"""Faults put into words: each axiom with where it came from, and the sentences behind them."""

from collections.abc import Iterable, Mapping

from ontoloom.ontology.checks.problems import Fault, Problem, Severity
from ontoloom.ontology.exports.axioms import Axiom
from ontoloom.ontology.exports.prefixes import shortened, with_foreign
from ontoloom.ontology.exports.triples import Triples, joined, literal
from ontoloom.ontology.exports.turtle import as_one_line


class Wording:
    def __init__(self, graph: Triples, axioms: Iterable[Axiom], theirs: set[str], prefixes: Mapping[str, str]) -> None:
        self._graph, self._theirs, self._prefixes = graph, theirs, with_foreign(prefixes, graph.about)
        self._annotated = {axiom[:3]: axiom for axiom in axioms if axiom.notes}

    def problem(self, check: str, severity: Severity, fault: Fault) -> Problem:
        axioms = [self._annotated.get(axiom[:3], axiom) for axiom in fault.axioms]
        written = [as_one_line(joined(axiom.body), self._prefixes) + self._origin(axiom) for axiom in axioms]
        sentences = dict.fromkeys(sentence for axiom in axioms for sentence in self._evidence(axiom))
        quoted = [quotation for sentence in sentences if (quotation := self._quotation(sentence))]
        return Problem(check, severity, shortened(fault.subject, self._prefixes), fault.message, written, quoted)

    def _origin(self, axiom: Axiom) -> str:
        if joined(axiom.body) <= self._theirs:
            return "  # in the ontology that the project extends"
        grounds = [literal(one).text for link in ("kg:method", "kg:confidence") for one in axiom.noted(link)]
        return f"  # {', '.join(grounds)}" if grounds else ""

    def _evidence(self, axiom: Axiom) -> list[str]:
        """What is said of an event or a thing rests on the sentence that it is in."""
        is_mention = axiom.subject.startswith(
            tuple(f"{self._graph.ontology[:-1]}{kind}/" for kind in ("event", "thing"))
        )
        return axiom.noted("kg:evidence") or (self._graph.values(axiom.subject, "kg:evidence") if is_mention else [])

    def _quotation(self, sentence: str) -> str | None:
        texts, document = self._graph.texts(sentence, "kg:text"), self._graph.value(sentence, "kg:document")
        return f"{self._graph.label(document or '')}: {texts[0].text}" if texts else None
