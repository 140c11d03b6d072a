"""The links to WordNet, FrameNet and the user's own thesaurus, as an SSSOM mapping set."""

import json
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from ontoloom.ontology.exports.axioms import axioms_of
from ontoloom.ontology.exports.metadata import Metadata
from ontoloom.ontology.exports.prefixes import shortened, with_foreign
from ontoloom.ontology.exports.triples import Triples, literal
from ontoloom.ontology.statements import Statements, decimal, iri, short_hash, text

SSSOM_PREFIXES = {"semapv": "https://w3id.org/semapv/vocab/", "sssom": "https://w3id.org/sssom/"}
_BUILT_IN = {"owl", "rdf", "rdfs", "semapv", "skos", "sssom", "xsd"}
_NO_LICENCE = "https://w3id.org/sssom/license/unspecified"  # SSSOM demands the slot, and has this value for it
_PREDICATES = {iri(f"skos:{kind}Match") for kind in ("exact", "close", "broad", "narrow", "related")}
_JUSTIFICATIONS = {
    "sense": "CompositeMatching",
    "name": "LexicalMatching",
    "label": "LexicalMatching",
    "framenet": "LexicalMatching",
    "curated": "ManualMappingCuration",
}


class Match(NamedTuple):
    """Its fields are SSSOM's slots, in the order of its specification."""

    subject_id: str
    subject_label: str | None
    predicate_id: str
    object_id: str
    object_label: str | None
    mapping_justification: str
    confidence: float | None


def matches_of(graph: Triples, their_thesaurus: Triples, their_ontology: set[str], language: str) -> Iterator[Match]:
    """Those that the project found or its user made, not those that came with an ontology that it extends."""
    for axiom in axioms_of(graph):
        subject, predicate, target = axiom[:3]
        is_match = predicate in _PREDICATES and subject[0] == target[0] == "<"
        if is_match and f"{subject} {predicate} {target} .\n" not in their_ontology:
            methods = axiom.noted("kg:method") or [one for one in graph.values(subject, "kg:method") if "frame" in one]
            justification = _JUSTIFICATIONS.get(literal(methods[0]).text if methods else "", "UnspecifiedMatching")
            yield Match(
                subject,
                graph.label(subject, language),
                predicate,
                target,
                their_thesaurus.label(target, language) or graph.label(target),
                f"<{SSSOM_PREFIXES['semapv']}{justification}>",
                graph.number(axiom.notes[0][0], "kg:confidence", 1) if axiom.noted("kg:confidence") else None,
            )


def as_table(
    matches: list[Match], base: str, prefixes: Mapping[str, str], metadata: Metadata
) -> tuple[str, list[tuple[object, ...]]]:
    """SSSOM/TSV: the metadata block, and the rows under their header."""
    identifiers = ("subject_id", "predicate_id", "object_id", "mapping_justification")
    names = {getattr(match, slot) for match in matches for slot in identifiers}
    known = with_foreign(dict(prefixes) | SSSOM_PREFIXES, names, fewest=1)
    used = {shortened(name, known).partition(":")[0] for name in names}
    rows = [
        tuple(shortened(value, known) if slot in identifiers else value for slot, value in match._asdict().items())
        for match in matches
    ]
    slots = {
        "mapping_set_id": f"{base}mappings",
        "mapping_set_version": metadata.version,
        "mapping_set_title": metadata.title,
        "mapping_set_description": metadata.description,
        "license": metadata.licence_address or _NO_LICENCE,
        "mapping_tool": "Ontoloom",
        "comment": f"Licence: {metadata.licence}" if metadata.licence and not metadata.licence_address else None,
    }
    spaces = [f"#  {prefix}: {_yaml(known[prefix])}\n" for prefix in sorted(used - _BUILT_IN)]
    block = ["#curie_map:\n" if spaces else "#curie_map: {}\n", *spaces]
    block += [f"#{slot}: {_yaml(value)}\n" for slot, value in slots.items() if value]
    return "".join(block), [Match._fields, *rows]


def _yaml(value: str) -> str:
    """JSON's strings are YAML's too, but for the characters that only YAML takes for the end of a line."""
    return re.sub("[\x7f-\x9f\u2028\u2029]", lambda odd: f"\\u{ord(odd[0]):04x}", json.dumps(value, ensure_ascii=False))


def mapping_lines(matches: list[Match], base: str, metadata: Metadata) -> set[str]:
    """SSSOM's serialisation in OWL: each mapping is a triple, with its slots on an `owl:Axiom`."""
    part, sssom = Statements(), SSSOM_PREFIXES["sssom"]
    part.add(f"<{base}mappings>", "rdf:type", iri("owl:Ontology"))
    metadata.describe(part, f"<{base}mappings>")
    for match in matches:
        ends = match.subject_id, match.predicate_id, match.object_id
        axiom = f"_:m{short_hash(*ends)}{short_hash(*reversed(ends))}"
        part.add(*ends)
        part.add(axiom, "rdf:type", iri("owl:Axiom"))
        for link, end in zip(("Source", "Property", "Target"), ends, strict=True):
            part.add(axiom, f"owl:annotated{link}", end)
        part.add(axiom, f"<{sssom}mapping_justification>", match.mapping_justification)
        for slot, label in (("subject_label", match.subject_label), ("object_label", match.object_label)):
            part.add(axiom, f"<{sssom}{slot}>", *([text(label)] if label else ()))
        if match.confidence is not None:
            part.add(axiom, f"<{sssom}confidence>", decimal(match.confidence).replace("#decimal>", "#double>"))
    for link in {line.split()[1] for line in part.lines()}:
        if not link.startswith((iri("rdf:")[:-1], iri("owl:")[:-1])):
            part.add(link, "rdf:type", iri("owl:AnnotationProperty"))
    return part.lines()
