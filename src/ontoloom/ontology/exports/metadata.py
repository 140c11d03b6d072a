"""What an export says of itself: its title, description, licence and version."""

import hashlib
import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from urllib.parse import quote

from ontoloom.ontology.exports.triples import Triples, literal, merged, split
from ontoloom.ontology.statements import Statements, iri, text

_PROPERTIES = {
    "title": "dcterms:title",
    "description": "dcterms:description",
    "licence": "dcterms:license",
    "version": "owl:versionInfo",
}
_DESCRIPTION = "Learnt from documents by Ontoloom."
_CONTENT_VERSION = re.compile(r"content-[0-9a-f]{12}")
_ADDRESS = re.compile(r'https?://[^\s<>"{}|\\^`]+')


@dataclass(frozen=True)
class Metadata:
    title: str | None = None
    description: str | None = None
    licence: str | None = None
    """Its address, or any words."""
    version: str | None = None

    @property
    def licence_address(self) -> str | None:
        return self.licence if _ADDRESS.fullmatch(self.licence or "") else None

    def completed(self, header: Triples, content: Iterable[str]) -> "Metadata":
        """What is not given comes from the ontology's header; failing that, the version is a hash of the content."""
        stated = {name: header.value(header.ontology, link) for name, link in _PROPERTIES.items()}
        known = {name: literal(term).text if term[0] == '"' else term[1:-1] for name, term in stated.items() if term}
        whole = Metadata(**{"description": _DESCRIPTION} | known | {k: v for k, v in vars(self).items() if v})
        if whole.version and not _CONTENT_VERSION.fullmatch(whole.version):  # else it came back from an older export
            return whole
        hashed = hashlib.blake2b(digest_size=6)
        for line in sorted(content):
            hashed.update(line.encode())
        return replace(whole, version=f"content-{hashed.hexdigest()}")

    def describe(self, part: Statements, subject: str, names: Iterable[str] = _PROPERTIES) -> None:
        for name in names:
            if value := getattr(self, name):
                is_address = name == "licence" and self.licence_address
                part.add(subject, _PROPERTIES[name], f"<{value}>" if is_address else text(value))


def header_of(lines: Sequence[str]) -> Triples:
    """The triples about the ontology itself, among these sorted lines."""
    declaration = f" {iri('rdf:type')} {iri('owl:Ontology')} .\n"
    ontology = next(split(line)[0] for line in lines if line.endswith(declaration))
    return Triples(lines[bisect_left(lines, f"{ontology} ") : bisect_left(lines, f"{ontology}!")])


def with_header(lines: Sequence[str], given: Metadata) -> list[str]:
    """The sorted lines of an ontology, with a complete header. What it already says rightly is left as it is."""
    header = header_of(lines)
    ontology, stated, whole = header.ontology, Metadata().completed(header, ()), given.completed(header, lines)
    new = [
        name
        for name, link in _PROPERTIES.items()
        if getattr(whole, name) and (getattr(whole, name) != getattr(stated, name) or not header.value(ontology, link))
    ]
    links, added, versions = [_PROPERTIES[name] for name in new], Statements(), f"{ontology[:-1]}version/"
    whole.describe(added, ontology, new)
    if "version" in new and (
        given.version or (header.value(ontology, "owl:versionIRI") or versions).startswith(versions)
    ):
        links.append("owl:versionIRI")
        added.add(ontology, "owl:versionIRI", f"{versions}{quote(whole.version or '', safe='')}>")
    for link in links:
        if link.startswith("dcterms:"):
            added.add(iri(link), "rdf:type", iri("owl:AnnotationProperty"))
    outdated = {f"{ontology} {iri(link)} {value} .\n" for link in links for value in header.values(ontology, link)}
    return merged((line for line in lines if line not in outdated), added.lines())
