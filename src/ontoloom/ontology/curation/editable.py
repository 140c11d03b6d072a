"""A snapshot's graph in memory, as statements that can be looked up from either end, changed and written back."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.folding import fold, unfold
from ontoloom.ontology.curation.nodes import TYPE, Pair, Statement
from ontoloom.ontology.statements import Statements

OUR_PARTS = (parts.ONTOLOGY, parts.INDIVIDUALS, parts.UNASSERTED, parts.DECLARATIONS)


class EditableGraph:
    """The ontology that the project extends can be read here too, but no change touches it."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        self.part: dict[Statement, str] = {}
        self.notes: dict[Statement, list[Pair]] = {}
        self.others: dict[str, list[Statement]] = {}
        """By part: the triples of constructs that are not statements."""
        self._labels: dict[tuple[str, Statement], str] = {}
        self._out: defaultdict[str, dict[Statement, None]] = defaultdict(dict)
        self._in: defaultdict[str, dict[Statement, None]] = defaultdict(dict)
        for name, path in files.items():
            with path.open(encoding="utf-8", newline="\n") as file:
                folded = fold(nodes.statements_of(file))
            for statement in folded.statements:
                self.add(statement, part=name)
            self.others[name] = folded.others
            if name in OUR_PARTS:
                self.notes |= folded.notes
                self._labels |= folded.labels

    @classmethod
    def load(cls, snapshot: Path, ours: Path | None = None, names: Sequence[str] = OUR_PARTS) -> "EditableGraph":
        """Our own parts may lie in another folder."""
        files = {name: (ours or snapshot) / name for name in names}
        theirs = snapshot / parts.THEIR_ONTOLOGY
        return cls(files | ({parts.THEIR_ONTOLOGY: theirs} if theirs.exists() else {}))

    def __contains__(self, statement: Statement) -> bool:
        return statement in self.part

    def about(self, subject: str, predicate: str | None = None) -> list[Statement]:
        return [one for one in self._out.get(subject, ()) if predicate in (None, one[1])]

    def pointing_at(self, value: str, predicate: str | None = None) -> list[Statement]:
        return [one for one in self._in.get(value, ()) if predicate in (None, one[1])]

    def values(self, subject: str, predicate: str) -> list[str]:
        return [one[2] for one in self.about(subject, predicate)]

    def mentioning(self, node: str) -> list[Statement]:
        is_property = self.kind(node) in nodes.PROPERTIES
        uses = [one for one in self.part if nodes.property_of(one) == node] if is_property else []
        return list(dict.fromkeys(self.about(node) + self.pointing_at(node) + uses))

    def noted(self, statement: Statement, predicate: str) -> list[str]:
        return [value for its_predicate, value in self.notes.get(statement, ()) if its_predicate == predicate]

    def kind(self, node: str) -> str | None:
        """One of `nodes.KINDS`, or None for what is not in the graph."""
        types = self.values(node, TYPE)
        return next((kind for kind in nodes.KINDS if kind in types), nodes.INDIVIDUAL if types else None)

    def label(self, node: str, language: str = "") -> str:
        labels = sorted(self.values(node, nodes.LABEL), key=lambda label: nodes.suffix_of(label) != f"@{language}")
        return nodes.wording(labels[0]) if labels and labels[0][0] == '"' else nodes.local_name(node)

    def is_theirs(self, node: str) -> bool:
        return any(self.part[one] == parts.THEIR_ONTOLOGY for one in self.about(node, TYPE))

    def part_for(self, mentioned: Iterable[str]) -> str:
        """What speaks of an individual goes where the individual is, so that each export declares all that it uses."""
        homes = {self.part[one] for node in mentioned for one in self.about(node, TYPE)}
        if parts.UNASSERTED in homes:
            return parts.UNASSERTED
        return parts.INDIVIDUALS if homes & {parts.INDIVIDUALS, parts.DECLARATIONS} else parts.ONTOLOGY

    def add(self, statement: Statement, notes: Sequence[Pair] = (), part: str | None = None) -> None:
        """A statement that is already there keeps its own notes."""
        if statement in self.part:
            if part == parts.THEIR_ONTOLOGY:
                self.part[statement] = part
            return
        self.part[statement] = part or self.part_for(nodes.nodes_of(statement))
        self._out[statement[0]][statement] = None
        if statement[2][0] == "<":
            self._in[statement[2]][statement] = None
        if notes:
            self.notes[statement] = list(notes)

    def remove(self, *statements: Statement) -> None:
        for statement in statements:
            if self.part.get(statement) in OUR_PARTS:
                del self.part[statement], self._out[statement[0]][statement]
                self._in.get(statement[2], {}).pop(statement, None)
                self.notes.pop(statement, None)

    def put(self, subject: str, predicate: str, value: str) -> None:
        """Make this the only value."""
        self.remove(*self.about(subject, predicate))
        self.add((subject, predicate, value))

    def restate(self, statement: Statement, as_new: Statement) -> None:
        if (part := self.part.get(statement)) in OUR_PARTS:
            notes = self.notes.get(statement, ())
            self.remove(statement)
            if as_new[0] != as_new[2] or statement[0] == statement[2]:
                self.add(as_new, notes, part)

    def substitute(self, old: str, new: str) -> None:
        for one in self.mentioning(old):
            self.restate(one, nodes.replaced(one, (new if node == old else node for node in nodes.nodes_of(one))))

    def write(self, folder: Path) -> int:
        """Our own parts. Returns how many triples the store will hold."""
        written = {name: Statements() for name in OUR_PARTS}
        for statement, part in self.part.items():
            if part in written:
                triples = unfold(statement, self.notes.get(statement, ()), self._labels)
                written[part].lines.update(f"{s} {p} {o} .\n" for s, p, o in triples)
        for name, statements in written.items():
            statements.lines.update(f"{s} {p} {o} .\n" for s, p, o in self.others[name])
            statements.write(folder / name)
        return sum(len(statements) for name, statements in written.items() if name in parts.IN_THE_STORE)
