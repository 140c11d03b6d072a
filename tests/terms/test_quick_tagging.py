from hypothesis import given, settings
from hypothesis import strategies as st

from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.analysis import Pos
from texts import PUMPS, TURBINES, corpus


def tagged(text, depth):
    found = corpus(text, depth=depth)
    return [(found.text(at, at + 1), Pos(found.pos[at]), found.strings[found.lemma[at]]) for at in range(len(found))]


def test_it_mostly_agrees_with_spacy():
    pairs = list(zip(*(tagged(TURBINES + " " + PUMPS, depth) for depth in (Depth.TAGS, Depth.PARSE)), strict=True))
    assert sum(quick == full for quick, full in pairs) > 0.85 * len(pairs)


def test_sentences_end_at_full_stops_but_not_at_abbreviations():
    found = corpus("Dr. Betz's rotor didn't turn at 3.5 m/s. It stalled.", depth=Depth.TAGS)
    sentences = [found.sentence_at(at).text for at in range(len(found.sentence_document))]
    assert sentences == ["Dr. Betz's rotor didn't turn at 3.5 m/s.", "It stalled."]


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.text())
def test_offsets_point_at_the_words(text):
    found = corpus(text, depth=Depth.TAGS)
    spans = zip(found.start, found.end, found.form, strict=True)
    assert all(found.texts[0][start:end] == found.strings[form] for start, end, form in spans)
