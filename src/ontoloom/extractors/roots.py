"""The top of the taxonomy: a few dozen classes, each standing for some branches of WordNet's nouns."""

import csv
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from ontoloom.extractors.wordnet import wordnet


@dataclass(frozen=True, eq=False)
class Root:
    name: str
    parent: str | None
    labels: Mapping[str, str]
    synsets: tuple[str, ...]

    @cached_property
    def lineage(self) -> tuple["Root", ...]:
        """Itself and the roots above it, nearest first."""
        return (self, *ROOTS[self.parent].lineage) if self.parent else (self,)

    def agrees_with(self, other: "Root") -> bool:
        """Whether one thing may be both. WordNet files some neighbouring notions far apart, so the test is lax."""
        tops = {self.lineage[-1].name, other.lineage[-1].name}
        if {"artifact", "living thing"} <= {root.name for root in (*self.lineage, *other.lineage)}:
            return False
        return len(tops) == 1 or UNCLASSIFIED in (self, other) or any(tops <= kin for kin in _KINDRED)


def _read() -> dict[str, Root]:
    with (Path(__file__).parent / "languages" / "roots.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t"))
    roots = {}
    for row in rows:
        synsets = tuple(f"{offset}-n" for offset in row.pop("synsets").split())
        roots[row["en"]] = Root(row["en"], row.pop("parent") or None, row, synsets)
    return roots


ROOTS = _read()
UNCLASSIFIED = ROOTS["unclassified concept"]
"""For what the evidence cannot place. A guess would be a false edge, and no parent would clutter the top."""

_KINDRED = (
    {"physical object", "substance"},
    {"place", "spatial region", "shape"},
    {"event or process", "phenomenon", "state of affairs"},
    {"event or process", "method", "field of study"},
    {"attribute", "quantity", "relation", "phenomenon"},
    {"attribute", "state of affairs", "right or duty"},
    {"quantity", "asset or cost"},
    {"communication", "information", "idea", "rule or law", "method", "software"},
)
_BY_SYNSET = {synset: root for root in ROOTS.values() for synset in root.synsets}
_BY_LABEL = {(label, code): root for root in ROOTS.values() for code, label in root.labels.items()}


@cache
def root_above(synset: str) -> Root:
    return next((_BY_SYNSET[above] for above in wordnet().ancestors(synset) if above in _BY_SYNSET), UNCLASSIFIED)


def root_labelled(label: str, language_code: str) -> Root | None:
    """A term with a root's label is that root. The labels were chosen to have no second meaning."""
    return _BY_LABEL.get((label, language_code))
