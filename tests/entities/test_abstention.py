import pytest

TEXT = """\
The firm denied the purchase.

Firefox uses the layout engine to render web pages, which implements web standards.

The price of tin collapsed on the world markets. The output depends on the wind.

Hamilton Corp said reserves were 60 barrels of oil and 900 tonnes of coal.
"""


@pytest.fixture(scope="module")
def fillers(build):
    rows = build(TEXT).query(
        "SELECT ?verb ?filler { ?role rdfs:subPropertyOf kg:role . [] rdfs:label ?verb ; ?role [ rdfs:label ?filler ] }"
    )
    return lambda verb: {row["filler"] for row in rows if row["verb"] == verb}


def test_a_denied_occasion_is_not_among_the_facts(fillers):
    assert fillers("denied") == {"The firm"}


def test_a_subject_that_disagrees_with_its_verb_is_left_out(fillers):
    assert fillers("implements") == {"web standards"}


def test_a_place_is_not_taken_for_a_complement(fillers):
    assert fillers("collapsed") == {"The price of tin"}
    assert "the wind" in fillers("depends")


def test_a_conjunct_inside_a_reported_clause_is_not_the_message(fillers):
    assert fillers("said") == {"Hamilton Corp"}
