import pytest

CASES = [
    ("Mr Haas joined Umbrix Ltd. He sold a boat.", "sell", {"Haas", "a boat"}),
    ("Telvane Inc said it bought a quarry.", "buy", {"Telvane Inc", "a quarry"}),
    ("Brightwell Ltd built a dam. The company hired a geologist.", "hire", {"Brightwell Ltd", "a geologist"}),
    ("The government approved the dam. It paid the builders.", "pay", {"The government", "the builders"}),
    ("The pumps are old, but they move the water.", "move", {"The pumps", "the water"}),
    ("Corvex Ltd sued Dunmore Ltd. The company lost a contract.", "lose", {"The company", "a contract"}),
    ("The crane lifted the generator. It broke a cable.", "break", {"a cable"}),
    ("It damaged the roof.", "damage", {"the roof"}),
]


@pytest.fixture(scope="module")
def project(build):
    return build(*(text for text, _, _ in CASES))


@pytest.mark.parametrize(("verb", "fillers"), [case[1:] for case in CASES], ids=[case[0] for case in CASES])
def test_a_reference_is_resolved_only_where_it_is_safe(project, verb, fillers):
    rows = project.query(f"""SELECT ?label {{
        [] kg:predicate "{verb}" ; ?role [ rdfs:label ?label ] . ?role rdfs:subPropertyOf kg:role }}""")
    assert {row["label"] for row in rows} == fillers


def test_pronouns_stand_for_a_subject_and_for_coordinated_objects(build):
    project = build("Acme bought Globex and Initech. It sold them in 2020.")
    assert project.query("""ASK {
        [] frame:Commerce_buy.Goods entity:globex, entity:initech .
        [] frame:Commerce_sell.Seller entity:acme ; frame:Commerce_sell.Goods entity:globex, entity:initech ;
           frame:Commerce_sell.Time [ kg:date "2020-01-01T00:00:00"^^xsd:dateTime ; kg:precision "year" ] ;
           kg:context/kg:text "Acme bought Globex and Initech."@en .
        entity:acme relation:sell entity:globex, entity:initech }""")
