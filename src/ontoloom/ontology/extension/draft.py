"""One of our parts, opened for change."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from ontoloom.ontology.exports.triples import Triple, split
from ontoloom.ontology.statements import Statements, iri

_ENDS = tuple(iri(f"owl:annotated{end}") for end in ("Source", "Property", "Target"))


class Draft:
    """Takes over the part's lines, with these IRIs replaced. `close` hands them back, beside those added meanwhile."""

    def __init__(self, part: Statements, renamed: Mapping[str, str]) -> None:
        self.part = part
        self.about: defaultdict[str, defaultdict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for subject, predicate, value in map(split, part.lines()):
            self.about[renamed.get(subject, subject)][predicate].add(renamed.get(value, value))
        part.about.clear()
        self._axioms: dict[Triple, str] = {}
        nodes = [node for node, said in self.about.items() if _ENDS[0] in said]
        for node in sorted(nodes, key=lambda node: (-self._confidence(node), node)):
            source, link, target = (min(self.about[node][end]) for end in _ENDS)
            if self._axioms.setdefault((source, link, target), node) != node:  # two of ours became one of theirs
                del self.about[node]

    def values(self, subject: str, predicate: str) -> list[str]:
        return sorted(self.about[subject].get(iri(predicate), ())) if subject in self.about else []

    def triples(self, predicate: str | None = None) -> Iterator[Triple]:
        wanted = iri(predicate) if predicate else None
        for subject, said in list(self.about.items()):
            for link in [wanted] if wanted else list(said):
                yield from ((subject, link, value) for value in list(said.get(link, ())))

    def grounds(self, triple: Triple) -> tuple[str, float, list[str]]:
        """Its method, confidence and evidence."""
        node = self._axioms.get(triple, "")
        method = "".join(self.values(node, "kg:method")[:1]).strip('"')
        return method, self._confidence(node), self.values(node, "kg:evidence")

    def remove(self, triple: Triple) -> None:
        """With its annotations, and the restriction that it may lead to."""
        subject, predicate, value = triple
        self.about[subject][predicate].discard(value)
        self.about.pop(self._axioms.pop(triple, ""), None)
        if value[0] == "_":
            self.about.pop(value, None)

    def remove_all(self, subject: str) -> None:
        for predicate, values in list(self.about.get(subject, {}).items()):
            for value in list(values):
                self.remove((subject, predicate, value))

    def close(self) -> None:
        self.part.add_triples(self.triples())

    def _confidence(self, node: str) -> float:
        return max((float(value.split('"')[1]) for value in self.values(node, "kg:confidence")), default=1)
