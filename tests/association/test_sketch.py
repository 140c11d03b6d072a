import pytest

from ontoloom.errors import UsageError
from ontoloom.extractors.association.measures import MEASURES
from ontoloom.extractors.association.sketch import word_sketch
from ontoloom.extractors.corpus import Corpus

WIND = (
    "The company erected a large wind turbine. Two wind turbines were erected by the crew. They repaired the pumps"
    " and wind turbines. The wind turbine generates electricity. We replaced the blades of the wind turbine. The wind"
    " turbines are noisy. They sold the wind turbine that failed. The wind turbines inspected by the engineers"
    " stopped. The crew shut down the wind turbine."
)


def rows(sketch):
    return {(row.relation, row.collocate): row.frequency for row in sketch}


def test_a_term_is_sketched_as_one_word_with_passives_and_coordination_undone(corpus):
    assert rows(word_sketch(corpus(WIND), "wind turbine")) == {
        ("modifiers", "large"): 1,
        ("object of", "erect"): 2,
        ("object of", "repair"): 1,
        ("object of", "sell"): 1,
        ("object of", "inspect"): 1,
        ("object of", "shut down"): 1,
        ("subject of", "generate"): 1,
        ("subject of", "fail"): 1,
        ("subject of", "stop"): 1,
        ("described as", "noisy"): 1,
        ("and/or", "pump"): 1,
        ("… of wind turbine", "blade"): 1,
    }


def test_a_verb_has_subjects_objects_and_particles(corpus):
    assert rows(word_sketch(corpus(WIND), "erected")) == {
        ("objects", "turbine"): 2,
        ("subjects", "company"): 1,
        ("subjects", "crew"): 1,
    }
    assert ("particles", "down") in rows(word_sketch(corpus(WIND), "shut"))
    assert set(rows(word_sketch(corpus(WIND), "shut down"))) == {("objects", "turbine"), ("subjects", "crew")}


@pytest.mark.parametrize(
    ("lang", "text", "verb", "subject", "noun"),
    [
        (
            "it",
            "Il consiglio ha preso una decisione. La decisione è stata presa dal consiglio.",
            "prendere",
            "consiglio",
            "decisione",
        ),
        (
            "fr",
            "Le conseil a pris des décisions. La décision a été prise par le conseil.",
            "prendre",
            "conseil",
            "décision",
        ),
        ("es", "El consejo tomó una decisión. La decisión fue tomada por el consejo.", "tomar", "consejo", "decisión"),
        ("pt", "O conselho tomou uma decisão. A decisão foi tomada pelo conselho.", "tomar", "conselho", "decisão"),
        ("nl", "De raad heeft een besluit genomen. Het besluit werd door de raad genomen.", "nemen", "raad", "besluit"),
        (
            "de",
            "Der Rat hat eine Entscheidung getroffen. Die Entscheidung wurde von dem Rat getroffen.",
            "treffen",
            "Rat",
            "Entscheidung",
        ),
    ],
)
def test_active_and_passive_count_together_in_every_language(corpus, lang, text, verb, subject, noun):
    assert rows(word_sketch(corpus(text, lang=lang), verb)) == {("objects", noun): 2, ("subjects", subject): 2}


def test_german_prepositions_genitives_and_conjunctions_are_looked_through(corpus):
    text = "Der Rat kauft die Turbinen und die Pumpen. Die Pumpe des Betreibers steht in der Halle."
    found = rows(word_sketch(corpus(text, lang="de"), "Pumpe"))
    assert {("object of", "kaufen"), ("and/or", "Turbine"), ("possessors", "Betreiber")} <= set(found)
    assert ("stehen in …", "Halle") in rows(word_sketch(corpus(text, lang="de"), "stehen"))


def test_log_dice_compares_the_relation_with_all_of_the_collocates_links(corpus):
    sketch = word_sketch(corpus("The crew repaired the pumps. They sell pumps."), "pump")
    assert [(row.pos, row.collocate, row.score, row.example) for row in sketch] == [
        ("noun", "sell", 13.415, "They sell pumps"),  # 14 + log2(2 * 1 / (2 + 1))
        ("noun", "repair", 13, "The crew repaired the pumps"),  # "repair" has a subject too
    ]


@pytest.mark.parametrize("measure", MEASURES)
def test_the_limit_keeps_the_best_of_each_relation(corpus, measure):
    whole = word_sketch(corpus(WIND), "turbine", measure=measure, limit=None)
    best = word_sketch(corpus(WIND), "turbine", measure=measure, limit=1)
    assert [row.relation for row in best] == list(dict.fromkeys(row.relation for row in whole))
    assert all(row.score == max(other.score for other in whole if other.relation == row.relation) for row in best)


def test_what_is_absent_or_alone_has_no_sketch(corpus):
    assert word_sketch(corpus(WIND), "zeppelin") == []
    assert word_sketch(corpus("Wind"), "wind") == []
    assert word_sketch(Corpus([], "en"), "wind") == []


def test_an_unknown_measure_is_refused_with_the_choices(corpus):
    with pytest.raises(UsageError, match="log_dice"):
        word_sketch(corpus(WIND), "wind", measure="cosine")
