"""What is said in RDF of one IRI, of our vocabulary, of the data set and of the endpoint."""

from collections.abc import Iterable, Mapping
from typing import cast

import pyoxigraph as ox

from ontoloom.ontology import event_vocabulary, vocabulary
from ontoloom.ontology.statements import Statements
from ontoloom.ontology.vocabulary import PREFIXES, UNASSERTED_GRAPH
from ontoloom.sparql.dumps import Dumps
from ontoloom.sparql.formats import FORMATS
from ontoloom.sparql.linked_data.reader import ASSERTED, UNASSERTED, Reader

_MOST_INCOMING = 200
_CLAIMING_NOTHING = ("rdfs:label", "kg:modality", "kg:predicate", "kg:evidence")
_ABOUT_DATA = PREFIXES | {
    "formats": "http://www.w3.org/ns/formats/",
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "void": "http://rdfs.org/ns/void#",
}
_RESULT_FORMATS = {"turtle": "Turtle", "ntriples": "N-Triples", "rdfxml": "RDF_XML", "jsonld": "JSON-LD"}
_OF_THE_VOCABULARY = f"""
<{PREFIXES["kg"]}> a owl:Ontology ; rdfs:label "The Ontoloom vocabulary"@en .
kg:unasserted a owl:NamedIndividual ; rdfs:label "unasserted"@en ; rdfs:comment
    "The named graph of the events that the text denies, asks about, or gives as possible, planned or required."@en .
"""


def description(graph: Reader, node: ox.NamedNode, *, named_graphs: bool) -> list[ox.Quad]:
    """Its statements with their axioms and blank nodes, and the first statements that point to it.

    Without named graphs, an unasserted event keeps only what does not claim that it happened.
    """
    quads = graph.about(node)
    axioms = graph.pointing(node, graph.node("owl:annotatedSource"), None, False)
    waiting, seen = [quad.subject for quad in axioms] + [quad.object for quad in quads], set()
    while waiting:
        if isinstance(blank := waiting.pop(), ox.BlankNode) and blank not in seen:
            seen.add(blank)
            quads += (more := graph.about(blank))
            waiting += [quad.object for quad in more]
    for unasserted in (False, True):
        incoming = graph.pointing(node, None, _MOST_INCOMING, unasserted)
        quads += [quad for quad in incoming if isinstance(quad.subject, ox.NamedNode)]
    if named_graphs:
        return quads
    harmless = set(map(graph.node, _CLAIMING_NOTHING))
    hidden = [quad for quad in quads if quad.graph_name != ASSERTED and quad.subject == node]
    kept = [ox.Quad(node, quad.predicate, quad.object) for quad in hidden if quad.predicate in harmless]
    if kept:
        kept.append(ox.Quad(node, graph.node("dcterms:isPartOf"), UNASSERTED))
    return kept + [quad for quad in quads if quad.graph_name == ASSERTED]


def of_vocabulary(graph: Reader) -> list[ox.Quad]:
    """All of `kg:`, whether or not this graph uses it."""
    declared = Statements()
    groups = (group for name, group in (vars(vocabulary) | vars(event_vocabulary)).items() if name.startswith("OF_"))
    declared.declare(term for group in groups for term in group if term[0].startswith("kg:"))
    in_use = [quad for node in graph.listing(PREFIXES["kg"]) for quad in graph.about(node)]
    return parsed(_declaring(PREFIXES, _OF_THE_VOCABULARY + "".join(declared.lines()))) + in_use


def of_data_set(graph: Reader, dumps: Dumps, *, has_endpoint: bool) -> str:
    """VoID, as Turtle whose IRIs are relative to `.well-known/void`."""
    vocabularies = ", ".join(f"{name}:" for name in ("kg", "frame", "owl", "rdfs", "skos"))
    return _declaring(
        _ABOUT_DATA,
        f"""
<> a void:DatasetDescription ; <http://xmlns.com/foaf/0.1/primaryTopic> <#dataset> .
<#dataset> a void:Dataset ;
    dcterms:title {ox.Literal(graph.title)} ;
    {"void:sparqlEndpoint <../sparql> ;" if has_endpoint else ""}
    void:uriSpace {ox.Literal(graph.base)} ;
    void:rootResource <{graph.base}> ;
    void:triples {graph.size} ;
    void:vocabulary {vocabularies} ;
    void:dataDump {", ".join(f"<../{name}>" for name in dumps.names if name.startswith("graph."))} .
""",
    )


def of_service() -> str:
    """The SPARQL 1.1 Service Description, as Turtle whose IRIs are relative to the endpoint."""
    formats = (_RESULT_FORMATS.get(format.name, f"SPARQL_Results_{format.name.upper()}") for format in FORMATS)
    return _declaring(
        _ABOUT_DATA,
        f"""
<#service> a sd:Service ; sd:endpoint <> ; sd:supportedLanguage sd:SPARQL11Query ;
    sd:resultFormat {", ".join(f"formats:{name}" for name in formats)} ;
    sd:defaultDataset <.well-known/void#dataset> .
<.well-known/void#dataset> a sd:Dataset ; sd:defaultGraph <#asserted> ; sd:namedGraph <#unasserted> .
<#asserted> a sd:Graph .
<#unasserted> a sd:NamedGraph ; sd:name <{UNASSERTED_GRAPH}> .
""",
    )


def parsed(turtle: str, base: str | None = None) -> list[ox.Quad]:
    return list(ox.parse(turtle, ox.RdfFormat.TURTLE, base_iri=base))


def serialised(quads: Iterable[ox.Quad], format: ox.RdfFormat, prefixes: Mapping[str, str]) -> bytes:
    """The same bytes for the same statements, though the store names blank nodes at random."""
    dataset = ox.Dataset(quads)
    dataset.canonicalize(ox.CanonicalizationAlgorithm.UNSTABLE)
    ordered = sorted((str(quad.graph_name), str(quad), quad) for quad in dataset)
    text = " ".join(line for _, line, _ in ordered)
    used = {
        prefix: namespace for prefix, namespace in (_ABOUT_DATA | dict(prefixes)).items() if f"<{namespace}" in text
    }
    return cast(bytes, ox.serialize((quad for *_, quad in ordered), format=format, prefixes=used))


def _declaring(prefixes: Mapping[str, str], turtle: str) -> str:
    return "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in prefixes.items() if f"{name}:" in turtle) + turtle
