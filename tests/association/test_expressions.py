import itertools

import pytest

from ontoloom.extractors.association.expressions import expressions
from ontoloom.extractors.corpus import Corpus

MINUTES = (
    "The board took a decision. The council takes a decision every year. No decision was taken. They made a table."
    " The crew carried out the repairs. We carry the tests out in May. The meeting took place in Rome. She took the"
    " bus. They will take the costs into account."
)


def listed(found):
    return {(one.kind, one.expression): one.frequency for one in found}


def test_each_kind_is_found_in_its_usual_wording_and_literal_uses_are_not(corpus):
    assert listed(expressions(corpus(MINUTES))) == {
        ("support verb", "take a decision"): 3,
        ("phrasal verb", "carry out"): 2,
        ("idiom", "take place"): 1,
        ("idiom", "take into account"): 1,
    }


@pytest.mark.parametrize(
    ("phrase", "expected"),
    [
        ("decisions", {"take a decision"}),
        ("took", {"take a decision", "take place", "take into account"}),
        ("carry out", {"carry out"}),
        ("into account", {"take into account"}),
        ("board", set()),
        ("zeppelin", set()),
    ],
)
def test_a_phrase_selects_the_expressions_that_hold_it(corpus, phrase, expected):
    assert {one.expression for one in expressions(corpus(MINUTES), phrase)} == expected


def test_the_limit_applies_to_each_kind(corpus):
    assert [one.kind for one in expressions(corpus(MINUTES), limit=1)] == ["support verb", "phrasal verb", "idiom"]


@pytest.mark.parametrize(
    ("lang", "text", "kind", "wording"),
    [
        (
            "it",
            "Il consiglio ha preso una decisione. Domani prenderemo una decisione.",
            "support verb",
            "prendere una decisione",
        ),
        (
            "de",
            "Der Rat hat eine Entscheidung getroffen. Wir treffen eine Entscheidung.",
            "support verb",
            "eine Entscheidung treffen",
        ),
        ("de", "Der Betreiber schaltet die Anlagen ab. Er will die Anlage abschalten.", "phrasal verb", "abschalten"),
        (
            "nl",
            "De beheerder schakelt de turbines uit. Hij wil de turbine uitschakelen.",
            "phrasal verb",
            "uitschakelen",
        ),
    ],
)
def test_other_languages_have_their_own_word_order_and_separable_verbs(corpus, lang, text, kind, wording):
    assert listed(expressions(corpus(text, lang=lang))) == {(kind, wording): 2}


def test_an_idiom_that_no_dictionary_has_is_known_by_its_fixedness(corpus):
    people = ["The manager", "Our neighbour", "The lawyer", "His sister", "The mayor", "My uncle"]
    free = itertools.product(["sold", "painted", "washed", "dropped"], ["a box", "the chairs", "two cars", "the door"])
    sentences = [f"{person} dropped the kettle." for person in people]
    sentences += [f"{person} {verb} {thing}." for person, (verb, thing) in zip(people * 3, free, strict=False)]
    sentences += [f"They cleaned {thing}." for thing in ["a window", "the windows", "two windows"] * 2]
    sentences += ["Please print the form."] * 6
    assert listed(expressions(corpus(" ".join(sentences)))) == {("idiom", "drop the kettle"): 6}


def test_a_corpus_without_verbs_has_no_expressions(corpus):
    assert expressions(corpus("Wind")) == []
    assert expressions(Corpus([], "en")) == []
