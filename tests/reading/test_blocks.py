import textwrap
import time
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ontoloom.extractors.reading import furniture, paragraphs

PROSE = (
    "Offshore wind turbines stand on steel foundations in the shallow parts of the North Sea. Acme built most of them "
    "in 2020. The European Commission paid for the cables - and for the substations. Each rotor has three blades. "
    "Technicians from Esbjerg inspect the gearbox twice a year, and they replace the oil when it is worn."
)
TITLES = [
    "Wind power",
    "Offshore Wind Turbine Maintenance in the North Sea and the Baltic Sea",
    "MAINTENANCE OF OFFSHORE WIND TURBINES IN NORTHERN EUROPEAN WATERS",
]


def blocks(text):
    return [text[start:end].replace("\n", " ") for start, end in paragraphs(text)]


def dropped(parts):
    text = "\n\n".join(parts)
    spans = paragraphs(text)
    return [text[slice(*spans[index])] for index in sorted(furniture(text, spans))]


@pytest.mark.parametrize("width", range(44, 101, 4))
def test_wrapped_prose_is_one_block(width):
    assert blocks(textwrap.fill(PROSE, width)) == [PROSE]


@pytest.mark.parametrize("body", [PROSE, textwrap.fill(PROSE, 72)], ids=["one line", "wrapped"])
@pytest.mark.parametrize("title", TITLES)
def test_a_title_is_a_block_of_its_own(title, body):
    assert blocks(f"{title}\n{body}") == [title, PROSE]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("", []),
        ("Wind\n====\nIt blows.", ["Wind", "It blows."]),
        ("# Wind\nIt blows.", ["Wind", "It blows."]),
        ("Parts:\n- rotor\n* hub\n•blade\n1. mast\n(b) nose", ["Parts:", "rotor", "hub", "blade", "mast", "nose"]),
        ("- a rotor from\n  Denmark\n- a hub", ["a rotor from   Denmark", "a hub"]),
        ("wind turbine\nrotor blade\nhub", ["wind turbine", "rotor blade", "hub"]),
        ("The turbine\nconverts wind into power.", ["The turbine converts wind into power."]),
        ("1.5 MW is enough.\n-5 degrees is cold.", ["1.5 MW is enough.", "-5 degrees is cold."]),
        (f"{PROSE}\n{PROSE}", [PROSE, PROSE]),
        (f"{textwrap.fill(PROSE, 72)}\nBlades\n{textwrap.fill(PROSE, 72)}", [PROSE, "Blades", PROSE]),
    ],
    ids=range(10),
)
def test_blocks(text, expected):
    assert blocks(text) == expected


def test_a_long_block_is_cut_at_a_sentence_end():
    assert set(blocks("Dr. Smith turns the rotor. " * 1000)[0].split(" the rotor.")) == {
        "Dr. Smith turns",
        " Dr. Smith turns",
        "",
    }


@pytest.mark.parametrize("unit", ["The wind turns it. ", "so we went on and ", "a", ". ", "wind " * 14 + "sea\n"])
def test_huge_texts_take_linear_time_and_lose_nothing(unit):
    text = unit * (1_000_000 // len(unit))
    started = time.process_time()
    spans = paragraphs(text)
    assert furniture(text, spans) == set()
    assert time.process_time() - started < 5
    assert max(end - start for start, end in spans) <= 5000
    assert "".join("".join(text[start:end].split()) for start, end in spans) == "".join(text.split())


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.sampled_from(["\n", "\n\n", " ", "\t", "- ", "1. ", "•", "#", ".", "Wind", PROSE, "w" * 4999])))
def test_blocks_are_ordered_stripped_bounded_and_hold_every_word(parts):
    text = "".join(parts)
    spans = paragraphs(text)
    assert all(0 < end - start <= 5000 and text[start:end] == text[start:end].strip() for start, end in spans)
    assert all(first[1] <= second[0] for first, second in pairwise(spans))
    assert sum(map(str.isalpha, "".join(blocks(text)))) == sum(map(str.isalpha, text))
    assert furniture(text, spans) <= set(range(len(spans)))


def pages(*tails):
    return [part.format(page) for page in range(1, 5) for part in (f"{PROSE} It is case {page}.", *tails)]


def test_page_numbers_and_the_heads_beside_them_are_furniture_but_for_the_first():
    assert dropped(pages("{}", "Acme report")) == ["1", "2", "Acme report", "3", "Acme report", "4", "Acme report"]


def test_a_head_that_interrupts_sentences_is_furniture():
    assert dropped([f"and so on. {PROSE} It was the", "Acme report"] * 4 + ["end of it."]) == ["Acme report"] * 3


def test_contents_entries_are_furniture():
    entries = ["1 Rotors ........ 3", "Preface . . . . . . iv"]
    assert dropped(["Contents", *entries, "It was... 3", PROSE]) == entries


def test_repeated_headings_sentences_and_table_cells_are_content():
    assert dropped([*pages("Symptoms", "Article {}", "See a doctor."), "1", "2", "3", "4"]) == []


@pytest.mark.parametrize("opening", ["A shortage of heating oil in", "A shortage of heating oil in the U.S."])
def test_a_short_first_line_under_an_outdented_heading_runs_on(opening):
    rest = "Northeast" if opening.endswith("in") else "market"
    body = [opening, f"{rest} lifted the price of the April contract by two cents", "a gallon, traders said."]
    assert blocks("\n  ".join(["OIL PRICES RISE", *body])) == ["OIL PRICES RISE", "   ".join(body)]
