"""The lexicon, and every export's use of other people's vocabularies."""

from pathlib import Path

import pytest
import rdflib
from rdflib import OWL, RDF, RDFS, SKOS, Literal, URIRef

from graphs import Exported

VOCABULARIES = Path(__file__).parents[3] / "shared" / "gold" / "vocabularies"
NAMESPACES = (
    *(f"http://www.w3.org/ns/{name}" for name in ("lemon/", "prov#", "oa#", "sparql-service-description#")),
    str(SKOS),
    str(rdflib.VOID),
)


@pytest.fixture(scope="module")
def vocabularies():
    if not VOCABULARIES.is_dir():
        pytest.skip("needs the vocabularies in ../shared/gold/vocabularies")
    graph = rdflib.Graph()
    for path in VOCABULARIES.glob("*.ttl"):
        graph.parse(path)
    return graph


def misuses(graph, vocabularies):
    """In OWL exports SKOS's properties are declared as annotations, and their domains then do not apply."""

    def fits(node, kind):
        if union := vocabularies.value(kind, OWL.unionOf):
            return any(fits(node, member) for member in vocabularies.items(union))
        if isinstance(node, Literal):
            return kind in (RDFS.Literal, node.datatype or (RDF.langString if node.language else rdflib.XSD.string))
        stated = list(graph.objects(node, RDF.type))
        is_elsewhere = (node, None, None) not in graph  # as a synset is: its own data set gives its type
        above = (one for own in stated for one in vocabularies.transitive_objects(own, RDFS.subClassOf))
        return kind in (RDFS.Resource, OWL.Thing) or is_elsewhere or kind in above

    theirs = {
        term for triple in graph for term in triple if isinstance(term, URIRef) and str(term).startswith(NAMESPACES)
    }
    found = {term for term in theirs if (term, RDF.type, None) not in vocabularies}
    for link in theirs - set(graph.subjects(RDF.type, OWL.AnnotationProperty)):
        kinds, above = (
            set(vocabularies.objects(link, RDF.type)),
            list(vocabularies.transitive_objects(link, RDFS.subPropertyOf)),
        )
        for subject, value in graph.subject_objects(link):
            wrong_kind = (OWL.ObjectProperty if isinstance(value, Literal) else OWL.DatatypeProperty) in kinds
            not_functional = OWL.FunctionalProperty in kinds and len(list(graph.objects(subject, link))) > 1
            ends = [
                (node, kind)
                for one in above
                for node, side in ((subject, RDFS.domain), (value, RDFS.range))
                for kind in vocabularies.objects(one, side)
            ]
            if wrong_kind or not_functional or not all(fits(*end) for end in ends):
                found.add(link)
    return found


@pytest.mark.parametrize("part", ["all", "thesaurus", "lexicon", "mappings"])
def test_every_borrowed_term_exists_and_fits(sample, tmp_path, vocabularies, part):
    sample.export(tmp_path / "wind.nt", part=part)
    assert misuses(rdflib.Graph().parse(tmp_path / "wind.nt"), vocabularies) == set()


def test_a_misuse_is_noticed(vocabularies):
    graph = rdflib.Graph().parse(
        data=f"""@prefix s: <{SKOS}> . @prefix o: <http://www.w3.org/ns/lemon/ontolex#> .
        <x:a> a s:Concept ; s:wider <x:b> ; o:sense <x:b> ; s:broader "text" ; s:narrower <x:b> ."""
    )
    assert {name.fragment for name in misuses(graph, vocabularies)} == {"wider", "sense", "broader"}


def test_the_lexicon_has_forms_senses_and_parts(sample, tmp_path):
    lexicon = Exported(sample, tmp_path / "wind.ttl", part="lexicon")
    entry = '?entry ontolex:canonicalForm/ontolex:writtenRep "{}"@en . ?entry'.format
    assert "wind turbines" in lexicon.values(f"{entry('wind turbine')} ontolex:otherForm/ontolex:writtenRep ?x")
    assert lexicon.values(f"{entry('HAWT')} ontolex:sense/ontolex:reference ?x") == {"horizontal-axis-wind-turbine"}
    assert "wind turbine" in lexicon.values(f"{entry('offshore wind turbine')} decomp:subterm/rdfs:label ?x")
    assert lexicon.values("?e a ontolex:LexicalEntry ; ?p ?x FILTER(STRENDS(STR(?p), 'partOfSpeech'))") == {
        "lexinfo#noun",
        "lexinfo#properNoun",
        "lexinfo#verb",
    }
    entries = lexicon.values("?x a ontolex:LexicalEntry")
    assert entries == lexicon.values("[] lime:entry ?x . ?x ontolex:canonicalForm/ontolex:writtenRep []")
    assert lexicon.values("[] lime:lexicalEntries ?x") == {str(len(entries))}
    assert not lexicon.holds("[] ontolex:denotes concept:unclassified-concept")
