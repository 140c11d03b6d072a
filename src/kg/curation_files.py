"""`curation.txt` and `axioms.ttl`: the user's own files. Every line that a command does not mean to change stays."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from kg import fingerprints
from kg.files import write_lasting
from kg.folder import read_curation
from kg.records import DecisionRecord
from kg.settings import path_as_text
from kg.user_files import read_text
from ontoloom.errors import OntoloomError, UsageError
from ontoloom.extractors.reading import decode_text
from ontoloom.ontology.curation import axiom_file
from ontoloom.ontology.curation.decisions import Decision, parse_line
from ontoloom.ontology.curation.names import Names
from ontoloom.ontology.curation.units import Unit

DECISIONS, AXIOMS = "curation.txt", "axioms.ttl"
_HEADER = (
    "# Decisions about this project's graph, one a line, in the words of `kg curate`. A later one wins.",
    "# After editing this file, run `kg build`.",
)
_TAG = re.compile(r"from (.+?), (?:export|sheet) [0-9a-f]{8}\b")


class Line(NamedTuple):
    number: int
    decision: Decision | None
    comment: str

    @property
    def tag(self) -> str | None:
        """Of the import that wrote it."""
        match = _TAG.match(self.comment)
        return match and match[0]


def import_tag(file_name: str, kind: str, identity: str) -> str:
    """The file's name is part of it, so that two people's edits of one export do not replace each other."""
    return f"from {' '.join(decode_text(path_as_text(file_name).encode()).split())}, {kind} {identity[:8]}"


def file_of(tag: str) -> str:
    return _TAG.sub(r"\1", tag)


@dataclass(frozen=True)
class CurationFiles:
    folder: Path
    names: Names
    text: tuple[str, ...] = ()
    turtle: str = ""

    @classmethod
    def load(cls, folder: Path, base: str) -> "CurationFiles":
        """Refuses a damaged file."""
        files = cls(folder, Names(base), tuple(_read(folder / DECISIONS).splitlines()), _read(folder / AXIOMS))
        files.lines, files.axioms  # noqa: B018
        return files

    @cached_property
    def lines(self) -> list[Line]:
        lines = []
        for number, line in enumerate(self.text, 1):
            try:
                lines.append(Line(number, *parse_line(line, self.names)))
            except UsageError as error:
                where = f"{self.folder / DECISIONS}, line {number}"
                raise OntoloomError(f"{where}: {error}. Mend or delete that line:\n  {line[:200]}") from None
        return lines

    @cached_property
    def axioms(self) -> list[Unit]:
        try:
            return axiom_file.read_axioms(self.turtle, self.names.base)
        except UsageError as error:
            raise OntoloomError(f"{self.folder / AXIOMS} cannot be read: {error}. Mend that file.") from None

    @property
    def decisions(self) -> list[Decision]:
        return [line.decision for line in self.lines if line.decision]

    @property
    def fingerprint(self) -> str:
        """Empty if they change nothing."""
        if not self.decisions and not self.axioms:
            return ""
        code = fingerprints.of_code("ontology/curation/*.py")
        return fingerprints.digest(repr(self.decisions), repr(self.axioms), code)

    def records(self, snapshot: Path) -> list[DecisionRecord]:
        """The decisions, then the kept axioms, each with what the snapshot made of it."""
        applied, outcomes = read_curation(snapshot), defaultdict(list)
        for written, *outcome in applied["outcomes"]:
            outcomes[written].append(outcome)
        records = []
        for number, decision, comment in self.lines:
            if decision:
                known = outcomes[written := decision.written(self.names)]
                state, note = known.pop(0) if known else ("pending", "`kg build` will apply it")
                records.append(DecisionRecord(number, written, state, note, comment))
        return records + [DecisionRecord(**record) for record in applied["axioms"]]

    def tagged(self, tag: str) -> list[int]:
        return [line.number for line in self.lines if line.tag == tag]

    def before(self, number: int) -> "CurationFiles":
        return replace(self, text=self.text[: number - 1])

    def without(self, numbers: Collection[int], tags: Collection[str] = ()) -> "CurationFiles":
        turtle = self.turtle
        for tag in tags:
            turtle = axiom_file.without_section(turtle, tag)
        kept = (
            line
            for line, read in zip(self.text, self.lines, strict=True)
            if read.tag not in tags and read.number not in numbers
        )
        return replace(self, text=tuple(kept), turtle=turtle)

    def with_lines(self, added: Sequence[tuple[Decision | None, str]], at: int | None = None) -> "CurationFiles":
        """Each decision with its comment, as line `at` or at the end."""
        written = [
            "  # ".join([one.written(self.names) if one else "", *filter(None, [" ".join(comment.split())])]).strip()
            for one, comment in added
        ]
        text = self.text or (_HEADER if added else ())
        cut = at - 1 if at and self.text else len(text)
        return replace(self, text=(*text[:cut], *written, *text[cut:]))

    def with_axioms(self, axioms: Sequence[Unit], tag: str) -> "CurationFiles":
        return replace(self, turtle=axiom_file.with_section(self.turtle, tag, axioms, self.names))

    def save(self, loaded: "CurationFiles") -> None:
        """Write what differs from the files as they were `loaded`."""
        now = self.load(self.folder, self.names.base)
        if (now.text, now.turtle) != (loaded.text, loaded.turtle):
            raise OntoloomError(f"{DECISIONS} or {AXIOMS} was edited meanwhile, so nothing was changed. Try again.")
        for name, old, new in (
            (AXIOMS, loaded.turtle, self.turtle),
            (DECISIONS, *("".join(f"{line}\n" for line in files.text) for files in (loaded, self))),
        ):
            if new != old:
                write_lasting(self.folder / name, new.encode())


def _read(path: Path) -> str:
    return read_text(path) if path.exists() else ""
