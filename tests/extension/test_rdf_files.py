from pathlib import Path

import pytest
from pyoxigraph import CanonicalizationAlgorithm, Dataset, Quad, RdfFormat, serialize

from ontoloom.errors import OntoloomError
from ontoloom.ontology import rdf_files
from ontoloom.ontology.rdf_files import read_rdf
from owl_tools import run_owl_api

RDF = '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#"\n xmlns:e="https://example.org/">{}</rdf:RDF>'
OWL = '<Ontology xmlns="http://www.w3.org/2002/07/owl#" xml:base="https://example.org/o">\n{}</Ontology>'
CAFE = RDF.format('<rdf:Description rdf:about="https://example.org/a"><e:p>café’s</e:p></rdf:Description>')


def canonical(triples):
    dataset = Dataset(Quad(*triple) for triple in triples)
    dataset.canonicalize(CanonicalizationAlgorithm.UNSTABLE)
    return sorted(map(str, dataset))


@pytest.fixture
def read(tmp_path):
    def read(content):
        (tmp_path / "saved.owl").write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_rdf(tmp_path / "saved.owl")

    return read


@pytest.fixture(scope="module")
def saved(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")
    unused_axiom_types = run_owl_api("SaveAs", Path(__file__).with_name("every_construct.ofn"), folder)
    assert unused_axiom_types == ""
    return folder


@pytest.mark.parametrize("syntax", ["OWLXML", "Turtle"])
def test_the_owl_apis_syntaxes_give_one_graph(saved, syntax):
    def graph(name):  # the mapping leaves a writer free to type its lists or not
        return canonical(triple for triple in read_rdf(saved / name) if not str(triple.object).endswith("#List>"))

    assert graph(f"{syntax}.owl") == graph("RDFXML.owl")


def test_an_annotated_list_is_written_once(read):
    """Not in the comparison above, since the OWL API writes it twice in RDF/XML and once in Turtle."""
    note = '<Annotation><AnnotationProperty IRI="#note"/><Literal>why</Literal></Annotation>'
    classes = "".join(f'<Class IRI="#{name}"/>' for name in "ABC")
    expected = """@prefix : <https://example.org/o#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
        @prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . [] a owl:Ontology .
        :A owl:disjointUnionOf _:list . _:list rdf:first :B ; rdf:rest (:C) .
        [] a owl:Axiom ; owl:annotatedSource :A ; owl:annotatedProperty owl:disjointUnionOf ;
           owl:annotatedTarget _:list ; :note "why" ."""
    assert canonical(read(OWL.format(f"<DisjointUnion>{note}{classes}</DisjointUnion>"))) == canonical(read(expected))


@pytest.mark.parametrize("syntax", ["Manchester", "Functional"])
def test_other_syntaxes_are_refused_with_the_remedy(saved, syntax):
    with pytest.raises(OntoloomError, match=f"(?i){syntax} syntax.*Save as"):
        read_rdf(saved / f"{syntax}Syntax.owl")


@pytest.mark.parametrize("syntax", ["N_TRIPLES", "N_QUADS", "TURTLE", "TRIG", "JSON_LD", "RDF_XML"])
def test_content_tells_the_syntax_and_literals_stay_as_written(read, syntax):
    triples = read('@prefix : <urn:e:> . :a :p [ :q "01"^^<http://www.w3.org/2001/XMLSchema#int>, " a\\n b "@en ] .')
    syntax = getattr(RdfFormat, syntax)
    quads = [Quad(*triple, triples[0].predicate if syntax.supports_datasets else None) for triple in triples]
    again = read(serialize(quads, format=syntax))
    assert canonical(again) == canonical(triples)
    assert {triple.object.value for triple in again} == {"b0", "01", " a\n b "}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("content", ['\r\n<?xml version="1.0" encoding="UTF-8"?>' + CAFE, '<a:a> <a:p> "café’s".'])
def test_encodings(read, content, encoding):
    assert read(content.encode(encoding))[0].object.value == "café’s"


def test_a_declared_code_page(read):
    content = '<?xml version="1.0" encoding="windows-1251"?>' + CAFE.replace("café’s", "ветер")
    assert read(content.encode("cp1251"))[0].object.value == "ветер"


def test_the_files_own_entities_are_expanded(read):
    entities = "<!DOCTYPE rdf:RDF [<!ENTITY site 'https://example.org/'> <!ENTITY e \"&site;\">]>"
    assert read(entities + CAFE.replace('about="https://example.org/', 'about="&e;')) == read(CAFE)


def test_no_other_file_is_opened(read, tmp_path):
    (tmp_path / "private.txt").write_text("private")
    (tmp_path / "types.dtd").write_text('<!ENTITY x "private">')
    using = CAFE.replace("café’s", "&x;")
    with pytest.raises(OntoloomError, match="never opened"):
        read(f'<!DOCTYPE r [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>{using}')
    with pytest.raises(OntoloomError, match="'x' not defined"):
        read(f'<!DOCTYPE r SYSTEM "{(tmp_path / "types.dtd").as_uri()}">{using}')
    with pytest.raises(OntoloomError, match="never opened"):
        read(f'{{"@context": "{(tmp_path / "private.txt").as_uri()}", "@id": "urn:a"}}')


LAUGHS = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
REFUSALS = {
    "it is empty": " \n",
    "line 2 .*not a valid RDF object": "<a:a> <a:b> 1 .\n<a:a> <a:b> .",
    "line 3 .*Invalid IRI": RDF.format('\n<rdf:Description rdf:about="a b"/>\n<rdf:Description/>'),
    "line 2 .*Premature end": CAFE.removesuffix("</rdf:RDF>"),
    "line 2 .*SubClassOf lacks a part": OWL.format('<SubClassOf><Class IRI="#A"/></SubClassOf>'),
    "line 2 .*Subclass is no axiom": OWL.format("<Subclass/>"),
    "prefix 'x' is not declared": OWL.format('<Declaration><Class abbreviatedIRI="x:A"/></Declaration>'),
    "line 2 .*two encodings": '<a:a> <a:p> "é".\n'.encode() + '<a:a> <a:p> "è".'.encode("cp1252"),
    "neither RDF/XML nor OWL/XML": '<?xml version="1.0"?><catalog/>',
    "web page": "<!DOCTYPE html><html></html>",
    "entities expand": f'<!DOCTYPE r [<!ENTITY e0 "ha">{LAUGHS}]>' + CAFE.replace("café’s", "&e9;"),
    "nested more than 2,000": RDF.format("<e:p>" * 50_000 + "</e:p>" * 50_000),
    "nested more than 200 ": OWL.format("<ObjectComplementOf>" * 500 + "</ObjectComplementOf>" * 500),
    "brackets are nested": '{"urn:p":' * 50_000 + "1" + "}" * 50_000,
    "its brackets": "<a:a> <a:p> " + "<<( <a:a> <a:p> " * 50_000,
    "quotes triples": "<a:a> <a:p> <<( <a:a> <a:p> 1 )>> .",
}


@pytest.mark.parametrize("cause", REFUSALS)
def test_a_refusal_names_the_cause(read, cause):
    with pytest.raises(OntoloomError, match=cause):
        read(REFUSALS[cause])


def test_brackets_in_text_are_not_nesting(read):
    assert len(read(f'# {"(" * 300}\n<a:a> <a:p> "{"[" * 300}", """a "{"{" * 300}\n""" .')) == 2


def test_a_file_past_the_limit_is_refused(read, monkeypatch):
    monkeypatch.setattr(rdf_files, "MAX_BYTES", 100)
    with pytest.raises(OntoloomError, match="larger than"):
        read(CAFE)
