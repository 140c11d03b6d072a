"""A snapshot's graph, as statements that can be looked up from either end, changed and written back.

A decision touches little of a large graph, so a node's statements are parsed when they are first asked for.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from pathlib import Path

from ontoloom.ontology import parts
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.folding import fold, unfold
from ontoloom.ontology.curation.nodes import TYPE, Pair, Statement
from ontoloom.ontology.sorted_lines import SortedLines

OUR_PARTS = (parts.ONTOLOGY, parts.INDIVIDUALS, parts.UNASSERTED, parts.DECLARATIONS)
_BLANK = "_:"


class _File:
    """One part as it was written. Only what blank nodes say is parsed at once."""

    def __init__(self, path: Path) -> None:
        self.lines = SortedLines(path)
        anchors = [one for one in nodes.statements_of(self.lines.containing(f"> {_BLANK}")) if one[2][0] == "_"]
        anchors = [one for one in anchors if one[0][0] != "_"]
        self.anchored = {one[0] for one in anchors}
        self.folded = fold(chain(anchors, nodes.statements_of(self.lines.starting(_BLANK))))
        self._restrictions: defaultdict[tuple[int, str], list[Statement]] = defaultdict(list)
        for statement in self.folded.statements:
            self._restrictions[0, statement[0]].append(statement)
            self._restrictions[2, statement[2]].append(statement)

    def about(self, subject: str) -> list[Statement]:
        return [*_plain(self.lines.starting(f"{subject} ")), *self._restrictions.get((0, subject), ())]

    def pointing_at(self, value: str) -> list[Statement]:
        return [*_plain(self.lines.with_value(value)), *self._restrictions.get((2, value), ())]

    def containing(self, text: str) -> Iterator[Statement]:
        restrictions = (one for one in self.folded.statements if text in " ".join(one))
        return chain(_plain(self.lines.containing(text)), restrictions)


def _plain(lines: Iterable[str]) -> Iterator[Statement]:
    return (one for one in nodes.statements_of(lines) if one[0][0] != "_" and one[2][0] != "_")


class EditableGraph:
    """The ontology that the project extends can be read here too, but no change touches it."""

    def __init__(self, files: Mapping[str, Path]) -> None:
        self._files = {name: _File(path) for name, path in files.items()}
        ours = [file.folded for name, file in self._files.items() if name in OUR_PARTS]
        self.notes: dict[Statement, list[Pair]] = {one: list(its) for part in ours for one, its in part.notes.items()}
        self.others = {name: list(file.folded.others) for name, file in self._files.items()}
        """By part: the triples of constructs that are not statements."""
        self.added: dict[Statement, None] = {}
        self._removed: set[Statement] = set()
        self._labels = {key: label for part in ours for key, label in part.labels.items()}
        self._out: dict[str, dict[Statement, str]] = {}
        """For each subject that has been asked for: its statements, each with its part."""
        self._in: dict[str, dict[Statement, None]] = {}

    @classmethod
    def load(cls, snapshot: Path, ours: Path | None = None, names: Sequence[str] = OUR_PARTS) -> "EditableGraph":
        """Our own parts may lie in another folder."""
        files = {name: (ours or snapshot) / name for name in names}
        theirs = snapshot / parts.THEIR_ONTOLOGY
        return cls(files | ({parts.THEIR_ONTOLOGY: theirs} if theirs.exists() else {}))

    def __contains__(self, statement: Statement) -> bool:
        return statement in self._from(statement[0])

    def part_of(self, statement: Statement) -> str | None:
        return self._from(statement[0]).get(statement)

    def statements(self, containing: str = "", *, but_for: Collection[str] = ()) -> Iterator[Statement]:
        """Those with this text in them. The parts named in `but_for` are not searched, other than for additions."""
        stored = (
            one for name, file in self._files.items() if name not in but_for for one in file.containing(containing)
        )
        added = [one for one in self.added if containing in " ".join(one)]
        return chain((one for one in stored if one not in self._removed), added)

    def about(self, subject: str, predicate: str | None = None) -> list[Statement]:
        return [one for one in self._from(subject) if predicate in (None, one[1])]

    def pointing_at(self, value: str, predicate: str | None = None) -> list[Statement]:
        return [one for one in self._to(value) if predicate in (None, one[1])]

    def values(self, subject: str, predicate: str) -> list[str]:
        return [one[2] for one in self.about(subject, predicate)]

    def mentioning(self, node: str) -> list[Statement]:
        is_property = self.kind(node) in nodes.PROPERTIES
        uses = [one for one in self.statements(node) if nodes.property_of(one) == node] if is_property else []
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
        return any(self.part_of(one) == parts.THEIR_ONTOLOGY for one in self.about(node, TYPE))

    def part_for(self, mentioned: Iterable[str]) -> str:
        """What speaks of an individual goes where the individual is, so that each export declares all that it uses."""
        homes = {self.part_of(one) for node in mentioned for one in self.about(node, TYPE)}
        if parts.UNASSERTED in homes:
            return parts.UNASSERTED
        return parts.INDIVIDUALS if homes & {parts.INDIVIDUALS, parts.DECLARATIONS} else parts.ONTOLOGY

    def once_cited(self) -> set[str]:
        """The values of the statements that were removed, and of the notes and constructs as they were read."""
        ours = [file.folded for file in self._files.values()]
        noted = {value for part in ours for notes in part.notes.values() for _, value in notes}
        return noted | {one[2] for one in chain(self._removed, *(part.others for part in ours))}

    def add(self, statement: Statement, notes: Sequence[Pair] = (), part: str | None = None) -> None:
        """A statement that is already there keeps its own notes."""
        if statement not in self:
            self.place(statement, part or self.part_for(nodes.nodes_of(statement)))
            if notes:
                self.notes[statement] = list(notes)

    def place(self, statement: Statement, part: str) -> None:
        """Add it to this part, or move it there."""
        if statement in self:
            self._removed.add(statement)
        self._from(statement[0])[statement] = part
        self._to(statement[2])[statement] = self.added[statement] = None

    def remove(self, *statements: Statement) -> None:
        for statement in statements:
            if self.part_of(statement) in OUR_PARTS:
                del self._from(statement[0])[statement]
                self._to(statement[2]).pop(statement, None)
                self._removed.add(statement)
                self.added.pop(statement, None)
                self.notes.pop(statement, None)

    def put(self, subject: str, predicate: str, value: str) -> None:
        """Make this the only value."""
        self.remove(*self.about(subject, predicate))
        self.add((subject, predicate, value))

    def restate(self, statement: Statement, as_new: Statement) -> None:
        if (part := self.part_of(statement)) in OUR_PARTS:
            notes = self.notes.get(statement, ())
            self.remove(statement)
            if as_new[0] != as_new[2] or statement[0] == statement[2]:
                self.add(as_new, notes, part)

    def substitute(self, old: str, new: str) -> None:
        for one in self.mentioning(old):
            self.restate(one, nodes.replaced(one, (new if node == old else node for node in nodes.nodes_of(one))))

    def write(self, folder: Path) -> int:
        """Our own parts. Returns how many triples the store will hold."""
        changed = {one[0] for one in chain(self.added, self._removed, *self.others.values()) if one[0][0] != "_"}
        changed.update(*(file.anchored for file in self._files.values()))
        noted_before = {one for file in self._files.values() for one in file.folded.notes}
        changed |= {one[0] for one in self.notes.keys() - noted_before}
        if theirs := self._files.get(parts.THEIR_ONTOLOGY):  # what it says too is not written twice
            changed |= {one[0] for one in theirs.containing("")}
        homes = {one: name for name in OUR_PARTS for one in self._files[name].folded.notes if one[0] not in changed}
        homes |= {one: part for subject in changed for one, part in self._from(subject).items()}
        triples = {name: list(self.others[name]) for name in OUR_PARTS}
        for statement, part in homes.items():
            if part in triples:
                triples[part] += unfold(statement, self.notes.get(statement, ()), self._labels)
        counts = {}
        for name in OUR_PARTS:
            lines: dict[str, list[str]] = {prefix: [] for prefix in (_BLANK, *(f"{node} " for node in changed))}
            for subject, predicate, value in triples[name]:
                if subject[0] == "_" or subject in changed:
                    lines[_BLANK if subject[0] == "_" else f"{subject} "].append(f"{subject} {predicate} {value} .\n")
            counts[name] = self._files[name].lines.write(folder / name, lines)
        return sum(count for name, count in counts.items() if name in parts.IN_THE_STORE)

    def count(self, predicate: str, part: str) -> int:
        """How many statements of one of our parts have this property."""
        stored = self._files[part].lines.containing(f"> {predicate} ")
        kept = sum(one[1] == predicate and one not in self._removed for one in _plain(stored))
        return kept + sum(one[1] == predicate and self.part_of(one) == part for one in self.added)

    def _from(self, subject: str) -> dict[Statement, str]:
        if (found := self._out.get(subject)) is None:
            found = self._out[subject] = {}
            for name, file in self._files.items():
                for statement in file.about(subject):
                    if statement not in found or name == parts.THEIR_ONTOLOGY:
                        found[statement] = name
        return found

    def _to(self, value: str) -> dict[Statement, None]:
        if not value.startswith("<"):
            return {}
        if (found := self._in.get(value)) is None:
            found = self._in[value] = {one: None for file in self._files.values() for one in file.pointing_at(value)}
        return found
