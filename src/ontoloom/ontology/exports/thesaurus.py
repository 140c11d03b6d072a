"""The classes as a SKOS thesaurus. Its concepts have IRIs of their own, so that no class is also an individual."""

from collections.abc import Collection, Iterator

from ontoloom.ontology.exports import hierarchy
from ontoloom.ontology.exports.axioms import axioms_of, existential
from ontoloom.ontology.exports.metadata import Metadata
from ontoloom.ontology.exports.triples import Triples, literal, local_name
from ontoloom.ontology.statements import TRUE, Statements, iri, short_hash

FOAF = "http://xmlns.com/foaf/0.1/"
_MATCHES = ("skos:exactMatch", "skos:closeMatch", "skos:broadMatch", "skos:narrowMatch", "skos:relatedMatch")
_SUCCESSORS = (iri("dcterms:isReplacedBy"), "<http://purl.obolibrary.org/obo/IAO_0100001>")


def thesaurus_prefixes(base: str) -> dict[str, str]:
    return {"foaf": FOAF, "thesaurus": f"{base}thesaurus/"}


def thesaurus_lines(ontology: Triples, theirs: Collection[str], metadata: Metadata) -> set[str]:
    """`theirs` is a thesaurus that the project extends. It stays whole, and gains only links to our new concepts."""
    return _Thesaurus(ontology, Triples(theirs)).lines(metadata) | set(theirs)


class _Thesaurus:
    def __init__(self, ontology: Triples, theirs: Triples) -> None:
        self._ontology, self._part = ontology, Statements()
        self._scheme = f"{ontology.ontology[:-1]}thesaurus>"
        classes = hierarchy.domain_classes(ontology)
        reused = {name: match for name, match in ontology.pairs("skos:exactMatch") if match in theirs.about}
        is_a = hierarchy.links_of(pair for pair in ontology.pairs("rdfs:subClassOf") if pair[0] not in reused)
        named = (name for name in classes if not hierarchy.is_scaffolding(ontology, name))
        needed = hierarchy.reached(named, is_a).intersection(classes)
        self._concepts = {name: reused.get(name) or self._mint(name) for name in needed}
        self._own = {name: concept for name, concept in self._concepts.items() if name not in reused}
        links = [(name, parent) for name in self._own for parent in is_a[name] if parent in needed and parent != name]
        self._broader = hierarchy.links_of(
            [
                *((self._concepts[name], self._concepts[parent]) for name, parent in links),
                *theirs.pairs("skos:broader"),
                *theirs.pairs("skos:broaderTransitive"),
                *((below, above) for above, below in theirs.pairs("skos:narrower")),
            ]
        )

    def lines(self, metadata: Metadata) -> set[str]:
        part = self._part
        part.add(self._scheme, "rdf:type", iri("skos:ConceptScheme"))
        metadata.describe(part, self._scheme)
        for name, concept in self._own.items():
            self._describe(name, concept)
            if self._ontology.is_deprecated(name):
                self._retire(name, concept)
            else:
                self._place(concept)
        own = set(self._own.values())
        for pair in self._associations():
            one, other = (self._concepts.get(name) for name in pair)
            if one and other and {one, other} & own and not self._are_in_one_line(one, other):
                part.add(one, "skos:related", other)
                part.add(other, "skos:related", one)
        return part.lines()

    def _mint(self, name: str) -> str:
        own = f"{self._ontology.ontology[:-1]}concept/"
        local = name[len(own) : -1] if name.startswith(own) else f"{local_name(name)}_{short_hash(name)}"
        return f"{self._scheme[:-1]}/{local}>"

    def _describe(self, name: str, concept: str) -> None:
        part, values = self._part, self._ontology.values
        part.add(concept, "rdf:type", iri("skos:Concept"))
        part.add(concept, "skos:inScheme", self._scheme)
        part.add(concept, f"<{FOAF}focus>", name)
        labels = [one for link in ("skos:prefLabel", "rdfs:label") for one in values(name, link) if one[0] == '"']
        preferred = {literal(label).language: label for label in reversed(labels)}.values()  # one for each language
        part.add(concept, "skos:prefLabel", *preferred)
        part.add(concept, "skos:altLabel", *({*labels, *values(name, "skos:altLabel")} - set(preferred)))
        part.add(concept, "skos:definition", *values(name, "skos:definition"))
        part.add(concept, "skos:note", *values(name, "rdfs:comment"))
        matched = set(self._concepts)
        for link in _MATCHES:  # SKOS forbids some pairs of them, so the closest one stands
            targets = {target for target in values(name, link) if target[0] == "<" and target not in matched}
            part.add(concept, link, *targets)
            matched |= targets

    def _place(self, concept: str) -> None:
        parents = hierarchy.nearest(self._broader[concept], self._broader)
        for parent in parents:
            self._part.add(concept, "skos:broader", parent)
            self._part.add(parent, "skos:narrower", concept)
        if not parents:
            self._part.add(concept, "skos:topConceptOf", self._scheme)
            self._part.add(self._scheme, "skos:hasTopConcept", concept)

    def _retire(self, name: str, concept: str) -> None:
        self._part.add(concept, "owl:deprecated", TRUE)
        successors = (one for link in _SUCCESSORS for one in self._ontology.about[name].get(link, ()))
        self._part.add(concept, "dcterms:isReplacedBy", *filter(None, map(self._concepts.get, successors)))

    def _associations(self) -> Iterator[tuple[str, str]]:
        for link in ("skos:related", "kg:synonym", "kg:antonym"):
            yield from self._ontology.pairs(link)
        for axiom in axioms_of(self._ontology):
            if restriction := existential(axiom):
                yield axiom.subject, restriction[1]

    def _are_in_one_line(self, one: str, other: str) -> bool:
        """`skos:related` is disjoint with `skos:broaderTransitive`."""
        return one in hierarchy.reached([other], self._broader) or other in hierarchy.reached([one], self._broader)
