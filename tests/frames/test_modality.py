import pytest

CASES = {
    None: [
        "Acme acquired Globex.",
        "Acme not only acquired Globex but also sold Initech.",
        "Acme managed to acquire Globex.",
        "The company grew by acquiring Globex.",
        "The company will not sell the firm that it acquired.",
        "The company acquired almost 90% of Globex.",
        "The company acquired 400 shares, or 6 percent of Globex.",
        "Analysts said that the company acquired Globex.",
    ],
    "Negated": [
        "Acme did not acquire Globex.",
        "Acme never acquired Globex.",
        "Acme failed to acquire Globex.",
        "Acme denied that it acquired Globex.",
        "No company acquired Globex.",
        "The company acquired nothing.",
        "The company grew without acquiring Globex.",
        "The company no longer acquires farms.",
        "The court prevented the company from acquiring Globex.",
        "The company did not sell Initech or acquire Globex.",
        "The company sold Initech instead of acquiring Globex.",
        "The company could not acquire Globex.",
    ],
    "Possible": [
        "Acme may acquire Globex.",
        "The company probably acquired Globex.",
        "Analysts believe that the company acquired Globex.",
        "The loan is considered as a means of acquiring Globex.",
        "The company acquired Globex or Initech.",
        "The bank told the company to acquire Globex.",
    ],
    "Required": [
        "Acme must acquire Globex.",
        "Acme has to acquire Globex.",
        "The court ordered the company to acquire Globex.",
        "Please acquire a licence.",
    ],
    "Permitted": ["Acme is allowed to acquire Globex."],
    "Forbidden": [
        "Acme must not acquire Globex.",
        "Acme is not allowed to acquire Globex.",
        "The law prohibits banks from acquiring insurers.",
    ],
    "Planned": [
        "Acme will acquire Globex.",
        "The company plans to acquire Globex.",
        "The farm will be valued by the bank and acquired next year.",
        "The company said it would acquire Globex.",
        "The company borrowed money in order to acquire Globex.",
    ],
    "Conditional": [
        "If Acme acquires Globex, prices will rise.",
        "The company acquires Globex if the court agrees.",
        "Any person who acquires a weapon commits an offence.",
        "Prices would have risen had the company acquired Globex.",
    ],
    "Questioned": ["Did Acme acquire Globex?", "Analysts asked whether the company acquired Globex."],
}

MODALITIES = (None, "Negated", "Possible", "Required", "Planned", "Conditional")
TRANSLATIONS = {
    "it": """La società ha comprato la fabbrica. La società non ha comprato la fabbrica.
        La società può comprare la fabbrica. La società deve comprare la fabbrica. La società comprerà la fabbrica.
        Se la società compra la fabbrica, il sindaco è contento.""",
    "fr": """La société a acheté l'usine. La société n'a pas acheté l'usine. La société peut acheter l'usine.
        La société doit acheter l'usine. La société achètera l'usine.
        Si la société achète l'usine, le maire est content.""",
    "es": """La empresa ha comprado la fábrica. La empresa no ha comprado la fábrica.
        La empresa puede comprar la fábrica. La empresa debe comprar la fábrica. La empresa comprará la fábrica.
        Si la empresa compra la fábrica, el alcalde está contento.""",
    "pt": """A empresa comprou a fábrica. A empresa não comprou a fábrica. A empresa pode comprar a fábrica.
        A empresa deve comprar a fábrica. A empresa comprará a fábrica.
        Se a empresa comprar a fábrica, o prefeito é feliz.""",
    "nl": """Het bedrijf heeft de fabriek gekocht. Het bedrijf heeft de fabriek niet gekocht.
        Het bedrijf kan de fabriek kopen. Het bedrijf moet de fabriek kopen. Het bedrijf zal de fabriek kopen.
        Als het bedrijf de fabriek koopt, is de burgemeester blij.""",
    "de": """Die Firma hat die Fabrik gekauft. Die Firma hat die Fabrik nicht gekauft. Die Firma kann die Fabrik kaufen.
        Die Firma muss die Fabrik kaufen. Die Firma wird die Fabrik kaufen.
        Wenn die Firma die Fabrik kauft, ist der Minister froh.""",
}
DENIALS = {
    "it": ["Nessuna società ha comprato la fabbrica.", "La società ha rifiutato di comprare la fabbrica."],
    "fr": ["Aucune société n'a acheté l'usine.", "La société a refusé d'acheter l'usine."],
    "es": ["Ninguna empresa compró la fábrica.", "La empresa nunca compró la fábrica."],
    "pt": ["Nenhuma empresa comprou a fábrica.", "A empresa nunca comprou a fábrica."],
    "nl": ["Het bedrijf kocht geen fabriek.", "Het bedrijf weigerde de fabriek te kopen."],
    "de": ["Die Firma kaufte keine Fabrik.", "Die Firma hat die Fabrik nie gekauft."],
}


def _acquiring(read, text):
    return next(event for event in read(text, view="predicates").values() if event["predicate"] == "acquire")


def _buying(read, text, lang):
    return next(event for event in read(text, lang).values() if event["frame"] == "Commerce_buy")


@pytest.mark.parametrize(("text", "modality"), [(text, kind) for kind, texts in CASES.items() for text in texts])
def test_english(read, text, modality):
    assert _acquiring(read, text)["modality"] == modality


@pytest.mark.parametrize("lang", TRANSLATIONS)
def test_other_languages(read, lang):
    purchases = [_buying(read, text.strip() + ".", lang) for text in TRANSLATIONS[lang].split(".")[:-1]]
    assert tuple(purchase["modality"] for purchase in purchases) == MODALITIES
    assert list(purchases[0]["roles"]) == ["Buyer", "Goods"]
    assert [_buying(read, text, lang)["modality"] for text in DENIALS[lang]] == ["Negated", "Negated"]


def test_a_command_in_brackets_is_not_asserted(read):
    assert read("The blades are long (see the drawing).", view="predicates")["see"]["modality"] == "Required"


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("The minister said that the company acquired Globex.", "The minister"),
        ("The company acquired Globex, analysts said.", "analysts"),
        ("According to the newspaper, the company acquired Globex.", "the newspaper"),
        ("The company acquired Globex.", None),
    ],
)
def test_reported_speech_has_a_source(read, text, source):
    assert (_acquiring(read, text)["source"] or {}).get("text") == source


@pytest.mark.parametrize(
    ("text", "generic"),
    [("Large banks acquire small ones.", True), ("The bank has acquired a farm.", False), ("We acquire farms.", False)],
)
def test_the_simple_present_speaks_of_kinds(read, text, generic):
    assert _acquiring(read, text)["generic"] is generic


def test_a_noun_for_a_kind_of_event_is_neither_asserted_nor_generic(read):
    purchase = read("The purchase of turbines takes time.")["purchase"]
    assert (purchase["modality"], purchase["generic"]) == ("Possible", False)


@pytest.mark.parametrize(
    ("text", "lang", "verb"),
    [
        ("Segnala un comportamento scorretto.", "it", "Segnala"),
        ("Separa la carta dal vetro.", "it", "Separa"),
        ("Have your instructor stand next to you in your saddle.", "en", "stand"),
    ],
)
def test_a_command_that_parses_as_a_statement_is_not_asserted(read, text, lang, verb):
    assert read(text, lang, view="predicates")[verb]["modality"]
