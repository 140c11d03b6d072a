"""An export's list of what it holds, so that an import can tell the user's edits from what a later build found.

The list is hashes, in buckets, as annotations on an IRI that names no entity: Protégé keeps them without showing
them, and a change to the graph alters few lines.
"""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from ontoloom.collector import without_collection
from ontoloom.errors import OntoloomError
from ontoloom.ontology import vocabulary
from ontoloom.ontology.curation import nodes
from ontoloom.ontology.curation.folding import fold
from ontoloom.ontology.curation.nodes import MANIFEST, Statement
from ontoloom.ontology.curation.units import key_of, units_of
from ontoloom.ontology.statements import Statements, short_hash, text

_FORMAT = 1
_NAME = "manifest"
_HEADING = re.compile(r"format (\d+): (\d+) statements")


@dataclass(frozen=True)
class Manifest:
    base: str
    keys: frozenset[str]

    @property
    def identity(self) -> str:
        return short_hash(*sorted(self.keys))


@without_collection()
def manifest_lines(lines: Collection[str], base: str) -> set[str]:
    """What to add to these lines of N-Triples."""
    added = Statements()
    added.declare(vocabulary.OF_MANIFESTS)
    keys = set(_keys([*lines, *added.lines()], base))
    buckets = defaultdict(list)
    for key in sorted(keys):
        buckets[key[:2]].append(key[2:])
    added.add(f"<{base}{_NAME}>", MANIFEST, text(f"format {_FORMAT}: {len(keys)} statements"))
    added.add(f"<{base}{_NAME}>", MANIFEST, *(text(" ".join([start, *rest])) for start, rest in buckets.items()))
    return added.lines()


def _keys(lines: Collection[str], base: str) -> Iterator[str]:
    """Those of their units. Most lines are a unit by themselves, and need not be held as triples."""
    folded = fold(nodes.statements_of(line for line in lines if "_:" in line))
    for statement in nodes.statements_of(line for line in lines if "_:" not in line):
        if statement in folded.notes:
            folded.statements.append(statement)
        elif statement[1] not in nodes.BOOKKEEPING:
            yield key_of(statement, base)
    yield from (unit.key(base) for unit in units_of(folded))


def read_manifest(statements: Iterable[Statement]) -> Manifest | None:
    said = [
        (subject, nodes.wording(value)) for subject, link, value in statements if link == MANIFEST and value[0] == '"'
    ]
    if not said:
        return None
    headings = [heading for _, words in said if (heading := _HEADING.match(words.strip()))]
    if any(int(heading[1]) > _FORMAT for heading in headings):
        raise OntoloomError("It was exported by a newer Ontoloom. Upgrade Ontoloom.")
    buckets = [words.split() for _, words in said if words.strip() and not _HEADING.match(words.strip())]
    keys = frozenset(start + end for start, *rest in buckets for end in rest)
    if [int(heading[2]) for heading in headings] != [len(keys)] or len({subject for subject, _ in said}) > 1:
        raise OntoloomError(
            "Its kg:manifest annotations are incomplete, or come from two exports, so its edits cannot be told. "
            "Copy them back from the export that you started with."
        )
    return Manifest(said[0][0][1:-1].removesuffix(_NAME), keys)
