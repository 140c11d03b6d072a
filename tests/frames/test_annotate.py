import pytest

from kg.annotation import annotate
from kg.annotation_formats import as_conllu, as_html
from ontoloom.extractors.wordnet import wordnet


def _synset(text, word):
    tokens = annotate(text, lang="en")["sentences"][0]["tokens"]
    return next(token["synset"] for token in tokens if token["text"] == word)


@pytest.mark.parametrize(
    ("text", "word", "synonym"),
    [
        ("The pine cone fell from the tree.", "cone", "strobilus"),
        ("The city built a power plant.", "plant", "industrial plant"),
        ("The rose is a flowering plant.", "plant", "flora"),
    ],
)
def test_a_word_gets_the_fitting_sense(text, word, synonym):
    assert synonym in wordnet().synset(_synset(text, word)).lemmas


def test_an_unknown_word_gets_no_sense():
    assert _synset("The engineers replaced the zorblat.", "zorblat") is None


def test_conllu_holds_both_views():
    header, _, _, *rows = as_conllu(annotate("The company did not buy the farm.", lang="en")).strip().splitlines()
    words = [dict(zip(header.split()[3:], row.split("\t"), strict=True)) for row in rows]
    assert (words[4]["KG:FRAME"], words[4]["KG:PREDICATE"]) == ("Commerce_buy:Negated", "buy:Negated")
    assert (words[1]["KG:ROLES"], words[1]["KG:ARGUMENTS"]) == ("5:Buyer", "5:ARG0")
    assert words[3]["KG:ARGUMENTS"] == "5:ARGM-NEG"


def test_html_shows_a_verb_that_has_no_frame():
    assert "<b>express</b>" in as_html(annotate("The cell expresses a receptor.", lang="en"))


def test_all_frames_adds_those_of_things():
    def frames(**options):
        sentence = annotate("The old man bought a car.", lang="en", **options)["sentences"][0]
        return {frame["target"]["text"]: frame["frame"] for frame in sentence["frames"]}

    assert frames() == {"bought": "Commerce_buy"}
    assert frames(all_frames=True).items() >= {"man": "People", "bought": "Commerce_buy", "car": "Vehicle"}.items()


@pytest.mark.parametrize("text", ["?", "( ) ,", "Yes.", "of of of and or", "run " * 300])
def test_odd_text_is_annotated(text):
    sentences = annotate(text, lang="en", all_frames=True)["sentences"]
    assert "".join(token["text"] for sentence in sentences for token in sentence["tokens"]) == text.replace(" ", "")
