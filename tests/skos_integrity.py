"""The integrity conditions of the SKOS Reference, by their numbers there, and what thesaurus tools also expect."""

_CONCEPT = (
    "{ ?x a skos:Concept } UNION { ?x skos:broader|skos:narrower|skos:related|skos:topConceptOf|skos:exactMatch"
    "|skos:closeMatch|^skos:broader|^skos:narrower|^skos:related|^skos:exactMatch|^skos:closeMatch [] }"
)
_ABOVE = (
    "(skos:broader|skos:broaderTransitive|skos:broadMatch|^skos:narrower|^skos:narrowerTransitive|^skos:narrowMatch)"
)
_BREACHES = {
    "S9": f"?x a skos:ConceptScheme . {_CONCEPT}",
    "S12": "?x skos:prefLabel|skos:altLabel|skos:hiddenLabel ?label FILTER(!isLiteral(?label))",
    "S13": "{ ?x skos:prefLabel ?l ; skos:altLabel|skos:hiddenLabel ?l } "
    "UNION { ?x skos:altLabel ?l ; skos:hiddenLabel ?l }",
    "S14": "?x skos:prefLabel ?one, ?other FILTER(LANG(?one) = LANG(?other) && !sameTerm(?one, ?other))",
    "S27": f"?x skos:related|^skos:related|skos:relatedMatch|^skos:relatedMatch ?y . ?x {_ABOVE}+ ?y",
    "S37": f"?x a skos:Collection . {{ {_CONCEPT} }} UNION {{ ?x a skos:ConceptScheme }}",
    "S46": "?x skos:broadMatch|skos:narrowMatch|skos:relatedMatch ?y . ?x (skos:exactMatch|^skos:exactMatch)+ ?y",
    "cycle": f"?x {_ABOVE}+ ?x",
    "top concept with a broader one": "?x skos:topConceptOf [] ; skos:broader []",
    "broader without narrower": "?x skos:broader ?y FILTER NOT EXISTS { ?y skos:narrower ?x }",
    "related one way only": "?x skos:related ?y FILTER NOT EXISTS { ?y skos:related ?x }",
    "link to no concept": "[] skos:broader|skos:narrower|skos:related ?x FILTER NOT EXISTS { ?x a skos:Concept }",
    "concept under no top concept": "?x a skos:Concept FILTER NOT EXISTS { ?x skos:broader*/skos:topConceptOf [] } "
    "FILTER NOT EXISTS { ?x owl:deprecated true }",
}
_PREFIXES = {"skos": "http://www.w3.org/2004/02/skos/core#", "owl": "http://www.w3.org/2002/07/owl#"}


def breaches(store):
    """The names of the conditions that the thesaurus in this pyoxigraph store breaks."""
    return [name for name, pattern in _BREACHES.items() if store.query(f"ASK {{ {pattern} }}", prefixes=_PREFIXES)]
