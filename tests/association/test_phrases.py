import pytest

from ontoloom.extractors.association.phrases import find_phrase
from ontoloom.extractors.corpus import Corpus

TEXTS = {
    "en": "The US firm bought a wind turbine from us. Others buy Wind-Turbines. They don't like the wind. Turbine"
    " blades break.\n\nWIND POWER\n\nWe sell the company's pumps and shut them down. AIDS is a disease, and they need"
    " hearing aids. The engine will stop.",
    "it": "Le turbine eoliche producono energia. Una turbina eolica costa molto. Parliamo del costo dell’energia.",
    "fr": "Les chevaux sauvages mangent. Le cheval sauvage a mangé près de l'écurie.",
    "es": "El consejo compró dos turbinas eólicas. Queremos comprar una turbina eólica.",
    "pt": "O conselho tomou duas decisões. Vamos tomar uma decisão.",
    "nl": "De beheerder schakelt de turbines uit. Hij wil de turbine uitschakelen.",
    "de": "Der Betreiber schaltet die Anlagen ab. Er will die Anlage abschalten.",
}


@pytest.mark.parametrize(
    ("lang", "phrase", "matches"),
    [
        ("en", "wind turbine", ["wind turbine", "Wind-Turbines"]),
        ("en", " Wind-turbines ", ["wind turbine", "Wind-Turbines"]),
        ("en", "turbines", ["turbine", "Wind-Turbines", "Turbine"]),
        ("en", "WIND", ["wind", "Wind-Turbines", "wind", "WIND"]),
        ("en", "buy", ["bought", "buy"]),
        ("en", "bought", ["bought", "buy"]),
        ("en", "sold", ["sell"]),
        ("en", "stopping", ["stop"]),
        ("en", "engines", ["engine"]),
        ("en", "US", ["US"]),
        ("en", "AIDS", ["AIDS"]),
        ("en", "don’t", ["don't"]),
        ("en", "company's pump", ["company's pumps"]),
        ("en", "shut down", ["shut"]),
        ("en", "turbine wind", []),
        ("en", "break wind", []),
        ("en", "turb", []),
        ("en", "zeppelin", []),
        ("en", " - ", []),
        ("it", "turbina eolica", ["turbine eoliche", "turbina eolica"]),
        ("it", "costi dell'energia", ["costo dell’energia"]),
        ("it", "parlano", ["Parliamo"]),
        ("fr", "cheval sauvage", ["chevaux sauvages", "cheval sauvage"]),
        ("fr", "écuries", ["écurie"]),
        ("es", "turbinas eólicas", ["turbinas eólicas", "turbina eólica"]),
        ("es", "compraron", ["compró", "comprar"]),
        ("pt", "decisão", ["decisões", "decisão"]),
        ("nl", "uitschakelen", ["schakelt", "uitschakelen"]),
        ("de", "abschalten", ["schaltet", "abschalten"]),
        ("de", "anlagen", ["Anlagen", "Anlage"]),
    ],
)
def test_a_phrase_is_found_as_a_reader_would_find_it(corpus, lang, phrase, matches):
    parsed = corpus(TEXTS[lang], lang=lang)
    assert [parsed.text(found.start, found.end) for found in find_phrase(parsed, phrase)] == matches


def test_forms_that_the_lemmatiser_parts_are_found_together(corpus):
    assert len(find_phrase(corpus("They installed a pump. We will install another."), "install")) == 2
    assert len(find_phrase(corpus("They installed a pump."), "install")) == 1


def test_an_acronym_that_is_absent_does_not_find_the_word(corpus):
    assert find_phrase(corpus("They told us."), "US") == []


def test_a_phrase_does_not_run_from_one_document_into_the_next(corpus):
    assert find_phrase(corpus("We like the wind", "Turbines are tall"), "wind turbine") == []


def test_an_empty_corpus_holds_nothing():
    assert find_phrase(Corpus([], "en"), "wind") == []
