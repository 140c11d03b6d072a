"""The top of the taxonomy: a few dozen classes, each standing for some branches of WordNet's nouns."""

import csv
from collections import defaultdict
from collections.abc import Iterable, Mapping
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


def may_have_a_mind(synset: str) -> bool:
    """A place may, since its name stands for its people."""
    return any(root.name in ("person", "group", "animal", "place") for root in root_above(synset).lineage)


def shared_root(synsets: Iterable[str], probabilities: Iterable[float], least: float = 0.66) -> tuple[Root, float]:
    """The most specific root that holds at least this much of the senses' probability, and how much it holds."""
    votes: defaultdict[Root, float] = defaultdict(float)
    for synset, probability in zip(synsets, probabilities, strict=True):
        if probability > 0.01:
            for root in root_above(synset).lineage:
                votes[root] += probability
    passed = [root for root, share in votes.items() if share >= least and root is not UNCLASSIFIED]
    if passed:
        root = max(passed, key=lambda root: (len(root.lineage), votes[root]))
        return root, min(votes[root], 1.0)
    # "Flow" is an event in one sense and a phenomenon in another, and either is true of it.
    tops = sorted((root for root in votes if not root.parent and root is not UNCLASSIFIED), key=lambda r: -votes[r])
    if tops and sum(votes[root] for root in tops if root.agrees_with(tops[0])) >= least:
        return tops[0], votes[tops[0]]
    return UNCLASSIFIED, 1.0


def root_labelled(label: str, language_code: str) -> Root | None:
    """A term with a root's label is that root. The labels were chosen to have no second meaning."""
    return _BY_LABEL.get((label, language_code))
