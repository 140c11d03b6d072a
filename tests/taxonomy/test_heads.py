import pytest

from ontoloom.extractors.languages import language
from ontoloom.extractors.meanings.compounds import Compounds
from ontoloom.extractors.taxonomy.shortening import shortenings


def test_a_term_goes_under_what_is_left_without_its_modifiers(tree_of):
    tree = tree_of(
        "An offshore wind turbine stands in the sea. Each wind turbine has three blades. "
        "A wind turbine blade is made of fibreglass. Offshore wind turbines need long wind turbine blades."
    )
    assert tree.parents("offshore wind turbine") == {"wind turbine"}
    assert tree.parents("wind turbine blade") <= {"turbine blade", "blade"}
    assert "wind turbine" not in tree.above("wind turbine blade")
    assert ("wind turbine blade", "related", "wind turbine") in tree.relations


@pytest.mark.parametrize(
    ("text", "term", "relation", "noun"),
    [
        (
            "Hazardous waste is burnt. Non-hazardous waste is recycled.",
            "non-hazardous waste",
            "antonym",
            "hazardous waste",
        ),
        ("The heart pumps blood. Surgeons implanted an artificial heart.", "artificial heart", "related", "heart"),
        ("The president met the former president.", "former president", "related", "president"),
    ],
)
def test_a_modifier_may_deny_its_noun(tree_of, text, term, relation, noun):
    tree = tree_of(text, glossary=f"{term}\n{noun}\n")
    assert noun not in tree.above(term)
    assert (term, relation, noun) in tree.relations


def test_italian_chains_shed_words_from_the_right(tree_of):
    tree = tree_of(
        "Il piano prevede la riduzione dell'inquinamento acustico e la tutela della salute pubblica. "
        "L'incenerimento dei rifiuti pericolosi richiede un permesso. I rifiuti pericolosi sono raccolti a parte.",
        "it",
    )
    assert tree.parents("riduzione dell'inquinamento acustico") == {"riduzione dell'inquinamento"}
    assert tree.parents("riduzione dell'inquinamento") == {"riduzione"}
    assert tree.parents("tutela della salute pubblica") == {"tutela della salute"}
    assert tree.parents("tutela della salute") == {"tutela"}
    assert ("incenerimento dei rifiuti pericolosi", "related", "rifiuti pericolosi") in tree.relations


@pytest.mark.parametrize(
    ("code", "phrase", "head", "expected"),
    [
        ("en", "wind and solar power", 3, ["power"]),
        ("en", "convention on corruption", 2, []),
        ("it", "rifiuti non pericolosi", 0, ["rifiuti"]),
        ("it", "fiori artificiali", 0, []),
    ],
)
def test_shortenings_stop_where_the_kind_would_change(code, phrase, head, expected):
    words = phrase.split()
    spans = shortenings(words, head, language(code))
    assert [" ".join(words[start:end]) for start, end in spans] == expected


@pytest.mark.parametrize(
    ("code", "word", "head"),
    [
        ("de", "Windkraftanlage", "anlage"),
        ("nl", "rotorblad", "blad"),
        ("nl", "trillingsanalyse", "analyse"),
        ("en", "chord-length", "length"),
        ("de", "Wirtschaft", None),
        ("de", "Scheinfirma", None),
        ("en", "friendship", None),
        ("en", "drag-to-lift", None),
    ],
)
def test_closed_compounds(code, word, head):
    assert Compounds(language(code), lambda _: False).heads(word)[-1:] == ([head] if head else [])


def test_german_compounds_share_a_head_that_the_text_never_has_alone(tree_of):
    tree = tree_of("Die Windkraftanlage erzeugt Strom. Eine Biogasanlage liefert Wärme.", "de")
    assert "Anlage" in tree.above("Windkraftanlage") & tree.above("Biogasanlage")


def test_a_dutch_compound_goes_under_its_head(tree_of):
    tree = tree_of("Het rotorblad draait in de wind. Elk blad is van glasvezel gemaakt.", "nl")
    assert tree.methods["rotorblad", "blad"] == "compound"


def test_a_compound_does_not_hang_under_another_sense_of_its_head(sample):
    assert "farm" not in sample.above("wind farm")
    assert "wind farm" in sample.parents("offshore wind farm")
