import pytest

WORDNET = "http://wordnet-rdf.princeton.edu/pwn30/"


@pytest.fixture(scope="module")
def project(build):
    return build(
        "Acme Corp. bought a factory.",
        "ACME Corporation sold a warehouse. Mary Smith hired John Smith. Mr Smith opened an office.",
        "Acme's engineers built a bridge. The engineers thanked Acme.",
        "Peter Quill founded Vandelay Industries Inc in Italy. Mr Quill said that Vandelay sold a mill.",
        "Mr Okafor bought a house. Mrs Okafor met Daniel Okafor.",
        "The United States signed the treaty. In 1990, the U.S. bought wheat from Canada.",
        "The National Turbine Testing Laboratory (NTTL) tested the blade. Later, NTTL published a report.",
        "Zentara, a company in Leeds, bought a crane. The furnace emits CO2. Figure 3 shows the furnace.",
        "Nevada Inc bought a mine in Nevada.",
    )


def named(project, label):
    rows = project.query(f'SELECT ?e {{ ?e a kg:Entity ; rdfs:label|skos:altLabel "{label}"@en }}')
    return {row["e"] for row in rows}


def types(project, label):
    (entity,) = named(project, label)
    rows = project.query(f"SELECT ?label {{ <{entity}> a ?type . ?type rdfs:label ?label FILTER(?type != kg:Entity) }}")
    return {row["label"] for row in rows}


@pytest.mark.parametrize(
    "names",
    [
        ("Acme Corp.", "ACME Corporation", "Acme"),
        ("Peter Quill", "Quill"),
        ("Vandelay Industries Inc", "Vandelay"),
        ("United States", "U.S."),
        ("National Turbine Testing Laboratory", "NTTL"),
    ],
)
def test_variants_of_a_name_are_one_entity(project, names):
    first, *others = (named(project, name) for name in names)
    assert len(first) == 1
    assert all(other == first for other in others)


@pytest.mark.parametrize(
    "names",
    [("Mary Smith", "John Smith", "Smith"), ("Okafor", "Daniel Okafor"), ("Nevada Inc", "Nevada")],
)
def test_names_that_may_have_different_bearers_stay_apart(project, names):
    assert len(set().union(*(named(project, name) for name in names))) == len(names)


def test_one_entity_takes_part_in_the_events_of_several_documents(project):
    assert project.query("ASK { entity:acme ^frame:Commerce_buy.Buyer [] ; ^frame:Commerce_sell.Seller [] }")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Acme Corp.", "organization"),
        ("Peter Quill", "person"),
        ("Mary Smith", "person"),
        ("Italy", "place"),
        ("Zentara", "organization"),
    ],
)
def test_an_entity_has_its_type(project, name, kind):
    assert kind in types(project, name)


def test_a_laboratory_is_no_person(project):
    assert "person" not in types(project, "NTTL")


def test_a_type_says_how_it_was_found(project):
    assert project.query("""ASK {
        [] owl:annotatedSource entity:acme ; owl:annotatedTarget concept:organization ;
           kg:method "legal form" ; kg:evidence/kg:text [] }""")


def test_a_country_is_linked_to_wordnet_but_a_namesake_of_an_explorer_is_not(project):
    assert project.query(f"ASK {{ entity:italy skos:closeMatch <{WORDNET}08801678-n> }}")
    assert not project.query("ASK { entity:john-smith skos:closeMatch [] }")


def test_a_reference_is_no_entity(project):
    assert not named(project, "Figure") | named(project, "Figure 3")


def test_every_listed_name_has_the_iri_of_an_entity(project, sample):
    for built in (project, sample):
        names = {term.iri for term in built.terms() if term.kind == "name"}
        assert names
        assert names <= {row["e"] for row in built.query("SELECT ?e { ?e a kg:Entity }")}


def test_one_short_sentence_gives_entities_and_their_edge(build):
    assert build("Acme acquired Globex.").query("ASK { entity:acme relation:acquire entity:globex }")
