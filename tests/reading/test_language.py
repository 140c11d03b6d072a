import pytest

from ontoloom.extractors.reading import detect_language, language_name

SENTENCES = {
    "en": "The turbine produces electricity for the whole town.",
    "it": "I costi di gestione sono saliti a 32,2 miliardi.",
    "fr": "L'éolienne produit de l'électricité pour toute la ville.",
    "es": "El aerogenerador produce electricidad para toda la ciudad y sus alrededores.",
    "de": "Die Windturbine erzeugt Strom für die ganze Stadt.",
    "nl": "De windturbine wekt elektriciteit op voor de hele stad.",
    "pt": "A produção de eletricidade não é suficiente para as populações em crescimento.",
    "ru": "Ветряная турбина вырабатывает электричество.",
    "sv": "Vindkraftverket producerar el till hela staden.",
    "zh": "风力涡轮机为整个城市发电。",
}


@pytest.mark.parametrize(("code", "text"), SENTENCES.items())
def test_a_sentence_is_enough(code, text):
    assert detect_language(text) == code


@pytest.mark.parametrize(
    "text", ["", "Acme bought Globex.", "Mario compra una casa.", "12 34.5 " * 99, "x = f(y) + 3; " * 50], ids=range(5)
)
def test_too_little_prose_has_no_language(text):
    assert detect_language(text) is None


def test_the_sample_is_spread_over_the_text():
    assert detect_language(f"{SENTENCES['en']} " * 80 + f"{SENTENCES['it']} " * 2000) == "it"


@pytest.mark.parametrize(("code", "name"), [("it", "Italian"), ("sw", "Swahili"), ("qq", "qq")])
def test_names(code, name):
    assert language_name(code) == name
