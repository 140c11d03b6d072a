import pytest

from ontoloom.extractors.analyser import Depth, analyse
from ontoloom.extractors.frames.framenet import NO_FRAME


def _rows(text):
    """Each filler as (predicate, role or else argument, head, phrase)."""
    analysis = analyse([(0, text)], "en", Depth.FRAMES)
    strings, words = analysis.strings, analysis.words
    return [
        (
            strings[analysis.events[row["event"]]["predicate"]],
            strings[row["role"]] or strings[row["argument"]],
            strings[words[row["head"]]["form"]],
            text[words[row["start"]]["start"] : words[row["end"] - 1]["end"]],
        )
        for row in analysis.fillers
    ]


def test_each_conjunct_and_each_pronoun_is_a_filler():
    assert [row[:3] for row in _rows("Acme bought Globex and Initech. It sold them in 2020.")] == [
        ("buy", "Buyer", "Acme"),
        ("buy", "Goods", "Globex"),
        ("buy", "Goods", "Initech"),
        ("sell", "Seller", "It"),
        ("sell", "Goods", "them"),
        ("sell", "Time", "2020"),
    ]


@pytest.mark.parametrize(
    ("phrase", "head"),
    [
        ("a number of turbines", "turbines"),
        ("two types of foundation", "foundation"),
        ("one of the blades", "blades"),
        ("the design of the blades", "design"),
    ],
)
def test_the_head_moves_through_words_that_only_count(phrase, head):
    assert ("buy", "Goods", head, phrase) in _rows(f"The company bought {phrase}.")


def test_dates_and_amounts_are_whole():
    phrases = {role: phrase for _, role, _, phrase in _rows("The company paid $2.5 million on March 3, 1987.")}
    assert (phrases["Money"], phrases["Time"]) == ("$2.5 million", "March 3, 1987")


@pytest.mark.parametrize(
    ("text", "left_out"),
    [
        ("The company bought the farm but not the mill.", "mill"),
        ("The company bought the farm without a loan.", "loan"),
        ("The power curve is shown in Figure 4.12.", "4.12"),
        ("The engineers derived the thrust from equation 3.2.21.", "3.2.21"),
    ],
)
def test_what_takes_no_part_is_no_filler(text, left_out):
    rows = _rows(text)
    assert rows
    assert not any(left_out in phrase for *_, phrase in rows)


def test_a_formula_states_nothing():
    assert _rows("Then P = 0.5 ρ A U^3 gives C = 4 a (1 - a).") == []


def test_an_event_without_a_frame_keeps_its_source():
    analysis = analyse([(0, "Biologists reported that the enzyme phosphorylated the protein.")], "en", Depth.FRAMES)
    event = analysis.events[-1]
    assert (event["frame"], event["word"] + event["source"]) == (NO_FRAME, 0)
