"""What cannot be extended, with the reason."""

import re
from collections.abc import Iterator

from ontoloom.errors import OntoloomError
from ontoloom.ontology.exports.triples import TYPE
from ontoloom.ontology.extension.concepts import Theirs
from ontoloom.ontology.extension.source import Source
from ontoloom.ontology.statements import iri

_OURS = (iri("kg:")[:-1], iri("frame:")[:-1])


def check_extensible(theirs: Theirs, base: str, name: str) -> None:
    if not theirs.concepts:
        raise OntoloomError(f"{name} has no OWL classes, individuals or SKOS concepts, so there is nothing to extend.")
    minted = tuple(f"<{base}{kind}/" for kind in ("concept", "entity", "relation", "verb", "thing", "event"))
    if own := next((one for one in theirs.source.about if one.startswith(minted)), None):
        raise OntoloomError(
            f"{name} has {own}, a name that this project gives out itself. If it is an export of this project, "
            "use `kg import`; otherwise choose another --base."
        )
    if not theirs.is_thesaurus and (term := next(_our_terms_in_axioms(theirs.source), None)):
        raise OntoloomError(
            f"{name} has axioms of its own about {term}, which is Ontoloom's, and the documents could contradict "
            "them. Extend a copy without those axioms."
        )


def _our_terms_in_axioms(source: Source) -> Iterator[str]:
    """Other than those that our own exports have."""
    harmless = {TYPE, *map(iri, ("owl:annotatedSource", "owl:annotatedProperty", "owl:annotatedTarget"))}
    harmless |= {*source.typed("owl:AnnotationProperty"), *map(iri, ("rdfs:label", "rdfs:comment"))}
    ladders = set(map(iri, ("rdfs:subClassOf", "rdfs:subPropertyOf", "rdfs:domain")))
    parents = {parent for _, parent in source.pairs("rdfs:subClassOf")}
    for subject, link, value in source.rows:
        if (
            link == TYPE
            and subject.startswith(_OURS)
            and re.search("#(?!Object|Datatype|Annotation).+Property>", value)
        ):
            yield subject
        elif link in harmless or (link in ladders and value.startswith(_OURS)):
            continue
        elif subject.startswith(_OURS):
            yield subject
        elif value.startswith(_OURS) and not (subject in parents and source.value(subject, "owl:someValuesFrom")):
            yield value
