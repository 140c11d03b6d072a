"""The namespaces that the graph uses, and the declarations that OWL 2 DL wants for the terms taken from them."""

PREFIXES = {
    "dcterms": "http://purl.org/dc/terms/",
    "frame": "https://w3id.org/ontoloom/frame/",
    "gwn": "https://globalwordnet.github.io/schemas/wn#",
    "kg": "https://w3id.org/ontoloom#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "premon": "http://premon.fbk.eu/resource/",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "https://schema.org/",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "wn": "http://wordnet-rdf.princeton.edu/pwn30/",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}

UNASSERTED_GRAPH = PREFIXES["kg"] + "unasserted"

Declaration = tuple[str, str, str, str]
"""Name, type, label and comment. Other people's terms get no comment of ours."""

_ANNOTATION = "owl:AnnotationProperty"

OF_CLASSES: tuple[Declaration, ...] = (
    ("dcterms:title", _ANNOTATION, "title", ""),
    ("skos:altLabel", _ANNOTATION, "alternative label", ""),
    ("skos:closeMatch", _ANNOTATION, "has close match", ""),
    ("skos:definition", _ANNOTATION, "definition", ""),
    ("skos:related", _ANNOTATION, "has related", ""),
    ("skos:exactMatch", _ANNOTATION, "has exact match", ""),
    ("kg:hasPart", "owl:ObjectProperty", "has part", "Links a whole to one of its parts."),
    ("kg:partOf", "owl:ObjectProperty", "part of", "Links a part to a whole that it belongs to."),
    ("kg:antonym", _ANNOTATION, "antonym", "A class with the opposite meaning."),
    ("kg:synonym", _ANNOTATION, "synonym", "A class whose label has the same meaning in the documents."),
    ("kg:confidence", _ANNOTATION, "confidence", "How sure the extractor is, from 0 to 1."),
    ("kg:evidence", _ANNOTATION, "evidence", "A sentence that the statement rests on."),
    ("kg:frequency", _ANNOTATION, "frequency", "How often the documents mention it, in any spelling."),
    ("kg:method", _ANNOTATION, "method", "How the statement was found."),
    ("kg:similarTo", _ANNOTATION, "similar to", "A class that the documents speak of in much the same way."),
)

OF_INDIVIDUALS: tuple[Declaration, ...] = (
    ("kg:Document", "owl:Class", "source document", "A document that the graph was built from."),
    ("kg:Entity", "owl:Class", "named entity", "Something that the documents call by a name."),
    ("kg:Sentence", "owl:Class", "source sentence", "A sentence that is evidence for a statement."),
    ("kg:document", "owl:ObjectProperty", "in document", "The document that holds a sentence."),
    ("kg:end", _ANNOTATION, "end", "Where a sentence ends in its document's text, in code points (exclusive)."),
    ("kg:generic", _ANNOTATION, "generic", "The sentence speaks of kinds, not of one occasion."),
    ("kg:modality", _ANNOTATION, "modality", "Why the text does not assert an event."),
    ("kg:start", _ANNOTATION, "start", "Where a sentence starts in its document's text, in code points."),
    ("kg:text", _ANNOTATION, "text", "The words of a sentence, on one line."),
    ("kg:Conditional", "owl:NamedIndividual", "conditional", "The event is a condition, or depends on one."),
    ("kg:Forbidden", "owl:NamedIndividual", "forbidden", "The event must not happen."),
    ("kg:Negated", "owl:NamedIndividual", "negated", "The event is said not to happen."),
    ("kg:Permitted", "owl:NamedIndividual", "permitted", "The event is allowed to happen."),
    ("kg:Planned", "owl:NamedIndividual", "planned", "The event is intended or expected."),
    ("kg:Possible", "owl:NamedIndividual", "possible", "The event may happen, or may have happened."),
    ("kg:Questioned", "owl:NamedIndividual", "questioned", "The text asks whether the event happens."),
    ("kg:Required", "owl:NamedIndividual", "required", "The event must or should happen."),
)

OF_CURATION: tuple[Declaration, ...] = (
    ("dcterms:isReplacedBy", _ANNOTATION, "is replaced by", ""),
    ("kg:accepted", _ANNOTATION, "accepted", "A person has confirmed or made this statement."),
)

OF_EXTENSIONS: tuple[Declaration, ...] = (
    ("kg:describedAs", _ANNOTATION, "described as", "The text's class for it, which the extended ontology may forbid."),
    ("dcterms:source", _ANNOTATION, "source", ""),
    ("dcterms:requires", _ANNOTATION, "requires", ""),
)

OF_MANIFESTS: tuple[Declaration, ...] = (
    ("kg:manifest", _ANNOTATION, "manifest", "Hashes of what an export held, by which `kg import` tells your edits."),
)
