import datetime
from decimal import Decimal

import pytest

from ontoloom.extractors.languages import SUPPORTED
from ontoloom.extractors.values import Amount, Date, load_notation
from ontoloom.extractors.values.numerals import decimal_sign_in


def amounts(text, language="en", document=""):
    return [amount for _, _, amount in load_notation(language)[0].find(text, decimal_sign_in(document))]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "$1000", Amount(1000, currency="USD")),
        ("en", "£5m", Amount(5_000_000, currency="GBP")),
        ("en", "5m", Amount(5, unit="meter")),
        ("en", "14 MW", Amount(14, unit="megawatt")),
        ("en", "14 mW", Amount(14, unit="milliwatt")),
        ("en", "2,520 gigawatt-hours", Amount(2520, unit="gigawatt-hour")),
        ("en", "-20 °C", Amount(-20, unit="celsius")),
        ("en", "about 30 per cent", Amount(30, unit="percent", approximate=True)),
        ("en", "between 3 and 5 m/s", Amount(least=3, most=5, unit="meter-per-second")),
        ("en", "2-3 million euros", Amount(least=2_000_000, most=3_000_000, currency="EUR")),
        ("en", "up to 90 metres", Amount(most=90, unit="meter")),
        ("en", "18 dollars a barrel", Amount(18, unit="per-barrel", currency="USD")),
        ("en", "3 Swiss francs", Amount(3, currency="CHF")),
        ("en", "10 pounds", Amount(10, ambiguous=True)),
        ("en", "2 or 3", Amount(least=2, most=3)),
        ("en", "5 MW or more", Amount(least=5, unit="megawatt")),
        ("en", "5 in total", Amount(5)),
        ("it", "32,2 miliardi", Amount(32_200_000_000)),
        ("it", "1.234.567 tonnellate", Amount(1_234_567, unit="tonne")),
        ("de", "3,5 Mio. Euro", Amount(3_500_000, currency="EUR")),
        ("de", "2 Billionen", Amount(2 * 10**12)),
        ("fr", "1 234,5 €", Amount(Decimal("1234.5"), currency="EUR")),
        ("es", "2 mil millones de euros", Amount(2 * 10**9, currency="EUR")),
        ("nl", "7 procent", Amount(7, unit="percent")),
        ("pt", "12 km", Amount(12, unit="kilometer")),
    ],
)
def test_an_amount_is_read_in_the_notation_of_its_language(language, text, expected):
    assert amounts(text, language) == [expected]


@pytest.mark.parametrize("text", ["4.12.3", "a 3-D view", "10:30", "CO2", "1/2", "9" * 5000])
def test_what_is_no_amount_gets_no_value(text):
    assert amounts(text) == []


@pytest.mark.parametrize(
    ("language", "document", "expected"),
    [
        ("en", "a rise of 2.5 and then 3.75", Amount(Decimal("1.234"))),
        ("en", "", Amount(Decimal("1.234"), ambiguous=True)),
        ("en", "a rise of 2,5 and then 3,75", Amount(ambiguous=True)),
        ("it", "un aumento di 2,5", Amount(1234)),
        ("it", "", Amount(1234, ambiguous=True)),
    ],
)
def test_a_number_with_two_readings_is_settled_by_its_document_or_marked(language, document, expected):
    assert amounts("1.234", language, document) == [expected]


@pytest.mark.parametrize(
    ("language", "text", "expected"),
    [
        ("en", "the 14th of March 2017", Date(datetime.date(2017, 3, 14), "day")),
        ("en", "Sept. 3, 2020", Date(datetime.date(2020, 9, 3), "day")),
        ("en", "June 2018", Date(datetime.date(2018, 6, 1), "month")),
        ("en", "2020-04-03", Date(datetime.date(2020, 4, 3), "day")),
        ("en", "04/23/2020", Date(datetime.date(2020, 4, 23), "day")),
        ("en", "03/04/2020", Date(datetime.date(2020, 1, 1), "year", ambiguous=True)),
        ("en", "March 3", Date(None, "day")),
        ("en", "31 February 2020", Date(None, "day")),
        ("it", "03/04/2020", Date(datetime.date(2020, 4, 3), "day")),
        ("de", "3. März 2020", Date(datetime.date(2020, 3, 3), "day")),
        ("es", "3 de marzo de 2020", Date(datetime.date(2020, 3, 3), "day")),
    ],
)
def test_a_date_is_as_precise_as_its_text(language, text, expected):
    assert next(load_notation(language)[1].find(text))[2] == expected


@pytest.mark.parametrize("language", SUPPORTED)
def test_every_language_knows_the_symbols_of_units(language):
    assert amounts("14 kWh", language) == [Amount(14, unit="kilowatt-hour")]


@pytest.fixture(scope="module")
def project(build):
    return build(
        "John bought a computer from Janice for $1000.",
        "The plant produces 14 MW.",
        "Acme bought twelve turbines on 3 April 2022.",
        "Figure 4.12 shows the rotor.",
        "The price rose from 5 euros to 8 euros.",
        "Globex sold a mill on 03/04/2020.",
    )


@pytest.mark.parametrize(
    "pattern",
    [
        """[] frame:Commerce_buy.Buyer entity:john ; frame:Commerce_buy.Seller entity:janice ;
              frame:Commerce_buy.Goods [ rdfs:label "a computer"@en ] ;
              frame:Commerce_buy.Money [ kg:value ?value ; kg:currency "USD" ] FILTER(?value = 1000)""",
        '[] kg:unit "megawatt" ; kg:value ?value FILTER(?value = 14)',
        '[] rdfs:label "twelve turbines"@en ; kg:count ?count FILTER(?count = 12)',
        '[] kg:date "2022-04-03T00:00:00"^^xsd:dateTime ; kg:precision "day"',
        '[] kg:date "2020-01-01T00:00:00"^^xsd:dateTime ; kg:precision "year" ; kg:ambiguous true',
    ],
)
def test_a_value_is_a_node_of_the_graph(project, pattern):
    assert project.query(f"ASK {{ {pattern} }}")


def test_from_and_to_give_two_values_and_no_range(project):
    rows = project.query(
        'SELECT ?value { [] kg:value ?value ; kg:evidence/kg:text "The price rose from 5 euros to 8 euros."@en }'
    )
    assert sorted(row["value"] for row in rows) == [5, 8]


def test_an_italian_amount_fills_its_role(build):
    project = build("I costi di gestione sono saliti a 32,2 miliardi.", lang="it")
    rows = project.query("SELECT ?value { [] frame:Change_position_on_a_scale.Final_value/kg:value ?value }")
    assert rows == [{"value": 32_200_000_000}]


def test_a_reference_to_a_figure_is_no_quantity(project):
    figure = '?thing kg:evidence/kg:text "Figure 4.12 shows the rotor."@en'
    assert project.query(f"ASK {{ {figure} }}")
    assert not project.query(f"ASK {{ {figure} . {{ ?thing a concept:quantity }} UNION {{ ?thing kg:value [] }} }}")
