import pytest

DOUBTS = [
    "Acme did not acquire Globex.",
    "Acme failed to acquire Globex.",
    "Acme may acquire Globex.",
    "Acme must acquire Globex.",
    "If Acme acquires Globex, the price will rise.",
    "Did Acme acquire Globex?",
]


@pytest.fixture(scope="module")
def project(build):
    return build(
        *DOUBTS,
        "Initech not only acquired Hooli but also sold a mill.",
        "A kinase phosphorylates a receptor.",
        "Umbrix was bought by Telvane.",
        "Corvex bought a crane from Dunmore.",
        "A newspaper said that Zentara bought Quorra.",
    )


def test_nothing_in_the_default_graph_joins_the_parties_to_an_unasserted_event(project):
    assert not project.query("ASK { { entity:acme ?link entity:globex } UNION { [] ?one entity:acme, entity:globex } }")
    assert not project.query("ASK { ?event kg:predicate 'acquire' ; ?role entity:globex }")
    rows = project.query("SELECT ?e { GRAPH kg:unasserted { ?e kg:predicate 'acquire' ; kg:modality [] } }")
    assert len(rows) == len(DOUBTS)


def test_no_statement_of_the_default_graph_mentions_an_unasserted_event(project, sample):
    for built in (project, sample):
        assert not built.query("""ASK {
            GRAPH kg:unasserted { ?event kg:modality [] } { ?event ?p ?o } UNION { ?s ?p ?event } }""")


@pytest.mark.parametrize(
    "edge",
    [
        "entity:initech relation:acquire entity:hooli",
        "entity:telvane relation:buy entity:umbrix",
        "entity:corvex relation:buy-from entity:dunmore",
    ],
)
def test_an_asserted_event_gives_a_direct_edge_with_evidence(project, edge):
    subject, link, value = edge.split()
    assert project.query(f"""ASK {{ {edge} .
        [] owl:annotatedSource {subject} ; owl:annotatedProperty {link} ; owl:annotatedTarget {value} ;
           kg:confidence [] ; kg:evidence/kg:text [] }}""")


def test_an_event_that_no_frame_fits_is_kept_under_its_verb(project):
    assert project.query("""ASK {
        verb:phosphorylate rdfs:subClassOf+ kg:Event .
        [] a verb:phosphorylate ; kg:generic true ;
           kg:ARG0 [ rdfs:label "A kinase"@en ; kg:generic true ] ;
           kg:ARG1 [ rdfs:label "a receptor"@en ; kg:generic true ] }""")


def test_a_third_partys_report_has_its_source_and_gives_no_direct_edge(project):
    assert project.query("""ASK {
        [] frame:Commerce_buy.Buyer entity:zentara ; kg:source [ rdfs:label "A newspaper"@en ] }""")
    assert not project.query("ASK { entity:zentara ?link entity:quorra }")


def test_a_text_with_nothing_to_say_gives_no_events(build):
    assert not build("Hello.").query("ASK { [] kg:predicate [] }")
