"""The exports that are made from one snapshot's graph and listings, and so show every curation decision."""

import io
import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from kg import folder as layout
from kg.lookup import resolve
from kg.records import TermRecord
from kg.tables import write_delimited
from kg.term_bank import as_delimited, as_tbx
from ontoloom.collector import without_collection
from ontoloom.errors import OntoloomError
from ontoloom.ontology import parts
from ontoloom.ontology.exports import PARTS, RDF_FORMATS, Metadata, Selection, mappings, write_rdf
from ontoloom.ontology.exports.hierarchy import domain_classes
from ontoloom.ontology.exports.lexicon import lexicon_lines, lexicon_prefixes
from ontoloom.ontology.exports.metadata import header_of
from ontoloom.ontology.exports.owl import count_events, graphs, named_lines
from ontoloom.ontology.exports.prefixes import shortened
from ontoloom.ontology.exports.property_graph import PropertyGraph
from ontoloom.ontology.exports.rdf import serialised
from ontoloom.ontology.exports.thesaurus import thesaurus_lines, thesaurus_prefixes
from ontoloom.ontology.exports.triples import Triples, read_lines
from ontoloom.sparql.snapshots import read_prefixes


class GraphExport:
    def __init__(self, snapshot: Path, selection: Selection, subtree: str | None, metadata: Metadata) -> None:
        self._snapshot, self._given, self._prefixes = snapshot, metadata, read_prefixes(snapshot)
        self._selection = selection if subtree is None else replace(selection, subtree=(self._class(subtree),))

    @without_collection()
    def files(self, part: str, suffix: str) -> tuple[list[bytes], int]:
        """The content of each file, and how many unasserted events the format has no place for."""
        if part in PARTS and suffix in RDF_FORMATS:
            output = io.BytesIO()
            left_out = write_rdf(self._snapshot, part, suffix, self._prefixes, output, self._selection, self._given)
            return [output.getvalue()], left_out
        if part in PARTS:
            asserted, unasserted = graphs(self._snapshot, part, self._selection)
            return self._property_graph(asserted, suffix), count_events(unasserted)
        writers = {
            "thesaurus": self._thesaurus,
            "lexicon": self._lexicon,
            "mappings": self._mappings,
            "terms": self._term_bank,
        }
        return [writers[part](suffix)], 0

    def _property_graph(self, lines: list[str], suffix: str) -> list[bytes]:
        graph = PropertyGraph.of(lines, self._prefixes, self._language)
        if suffix == ".neo4j":  # a space keeps a cell from being a formula, and does least harm in the database
            return [_delimited(rows, ",", guard=" ") for rows in (graph.neo4j_nodes(), graph.neo4j_relationships())]
        graph.write_graphml(output := io.BytesIO())
        return [output.getvalue()]

    def _thesaurus(self, suffix: str) -> bytes:
        lines, theirs = graphs(self._snapshot, "ontology", self._selection)[0], self._read(parts.THEIR_THESAURUS)
        ontology = Triples(lines)
        thesaurus = thesaurus_lines(ontology, theirs, self._metadata(lines, theirs))
        return serialised(thesaurus, suffix, self._prefixes | thesaurus_prefixes(ontology.ontology[1:-1]))

    def _lexicon(self, suffix: str) -> bytes:
        lines = lexicon_lines(self._graph, self._terms, self._metadata(self._lines))
        prefixes = lexicon_prefixes(self._graph.ontology[1:-1], {term.language for term in self._terms})
        return serialised(lines, suffix, self._prefixes | prefixes)

    def _mappings(self, suffix: str) -> bytes:
        theirs = Triples(self._read(parts.THEIR_THESAURUS)), set(self._read(parts.THEIR_ONTOLOGY))
        matches = list(mappings.matches_of(self._graph, *theirs, self._language))
        base, metadata = self._graph.ontology[1:-1], self._metadata(self._lines)
        if suffix in RDF_FORMATS:
            lines = mappings.mapping_lines(matches, base, metadata)
            return serialised(lines, suffix, self._prefixes | mappings.SSSOM_PREFIXES)
        block, rows = mappings.as_table(matches, base, self._prefixes, metadata)
        return block.encode() + _delimited(rows, "\t")

    def _term_bank(self, suffix: str) -> bytes:
        terms = self._terms
        if self._selection != Selection():
            terms = [term for term in terms if f"<{term.iri}>" in self._graph.about]
        if suffix == ".tbx":
            return as_tbx(terms, self._graph, self._metadata(self._lines))
        return as_delimited(terms, "," if suffix == ".csv" else "\t")

    def _class(self, typed: str) -> str:
        """The class that has this IRI, prefixed name or label, in any of its spellings."""
        ontology = Triples(self._read(parts.ONTOLOGY, parts.THEIR_ONTOLOGY))
        by_label = defaultdict(set)
        for name in domain_classes(ontology):
            if typed in (name, name[1:-1], shortened(name, self._prefixes)):
                return name
            for label in ontology.texts(name, "rdfs:label") if not ontology.is_deprecated(name) else ():
                by_label[label.text].add(name)
        if typed not in by_label and any(t.kind == "name" and t.term.lower() == typed.lower() for t in self._terms):
            raise OntoloomError(f"{typed!r} is a name, so it is an individual and has no subtree.")
        names = sorted(by_label[resolve(typed, by_label, self._terms)])
        if len(names) > 1:
            options = " or ".join(shortened(name, self._prefixes) for name in names)
            raise OntoloomError(f"Several classes are called {typed!r}. Give --subtree {options}.")
        return names[0]

    def _metadata(self, lines: list[str], more: Iterable[str] = ()) -> Metadata:
        return self._given.completed(header_of(lines), [*lines, *more])

    def _read(self, *names: str) -> list[str]:
        return read_lines(self._snapshot, *names)

    @cached_property
    def _lines(self) -> list[str]:
        return named_lines(self._snapshot, self._selection)

    @cached_property
    def _graph(self) -> Triples:
        return Triples(self._lines)

    @cached_property
    def _terms(self) -> list[TermRecord]:
        return [TermRecord(**record) for record in json.loads((self._snapshot / layout.TERMS).read_bytes())]

    @cached_property
    def _language(self) -> str:
        """That of most of the terms."""
        counts = Counter(term.language for term in self._terms)
        return max(sorted(counts), key=counts.__getitem__, default="en")


def _delimited(rows: Iterable[Sequence[object]], delimiter: str, guard: str = "'") -> bytes:
    write_delimited(table := io.StringIO(), rows, delimiter, guard)
    return table.getvalue().encode()
