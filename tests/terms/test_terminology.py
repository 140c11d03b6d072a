import pytest
import spacy

from ontoloom.extractors import resources
from ontoloom.extractors.analyser import Depth, corpus_of
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.terms import Terminology
from texts import TURBINES, corpus, document

SEAS = ["Norway", "Iceland", "Chile", "Peru", "Japan", "Canada"]


def terms_of(text, language="en", **options):
    return {term.label: term for term in Terminology(corpus(text, language), **options).terms}


def test_case_number_and_hyphens_make_one_term():
    terms = terms_of(
        "Wind Turbines\n\nA wind turbine has a rotor. Each wind-turbine feeds the grid. Wind turbines pay."
    )
    assert set(terms["wind turbine"].forms) == {"wind turbine", "Wind turbines", "Wind Turbines", "wind-turbine"}
    assert (terms["wind turbine"].frequency, terms["wind turbine"].head) == (4, "turbine")
    assert not {"Wind Turbines", "wind-turbine", "wind turbines"} & set(terms)


@pytest.mark.parametrize(
    "definition", ["left ventricular ejection fraction (LVEF)", "LVEF (left ventricular ejection fraction)"]
)
def test_an_acronym_is_another_label_of_its_long_form(definition):
    terms = terms_of(f"The {definition} falls in heart failure. Doctors measure the LVEF by echocardiography.")
    term = terms["left ventricular ejection fraction"]
    assert (term.alternatives, term.frequency, term.kind) == (("LVEF",), 3, "concept")
    assert "LVEF" not in terms


def test_a_bracket_that_only_shares_letters_defines_no_acronym():
    terms = terms_of("The task was given to the ECB by Regulation (EU) No 1024. The EU supervises credit institutions.")
    assert not any("EU" in term.alternatives for term in terms.values())


def test_acronyms_and_plural_looking_words_are_left_alone():
    terms = terms_of(
        "AIDS weakens the immune system. Patients with AIDS rarely need hearing aids. Hearing aids amplify sound. "
        "Diabetes is common, and diabetes damages the retina. The clinical data cover two bacterial species."
    )
    assert set(terms["AIDS"].forms) == {"AIDS"}
    assert {"hearing aid", "diabetes", "bacterial species"} <= set(terms)
    assert not [label for label in terms if label.endswith(("datum", "specie", "diabete"))]


def test_phrases_that_only_point_or_count_are_no_terms():
    terms = terms_of(
        "Each type of waste has its own bin, as Figure 3 shows. The number of turbines grew (Smith et al. 2020). "
        "On the other hand, this type of waste is burnt. The number of turbines fell. See Figure 3. " + TURBINES
    )
    assert "wind turbine" in terms
    assert not [label for label in terms if {"type", "number", "al", "figure", "other"} & set(label.lower().split())]


def test_a_piece_of_a_longer_term_is_no_term_on_that_evidence():
    terms = terms_of(TURBINES + " The high speed shaft turns. A brake holds the high speed shaft.")
    assert "offshore wind turbine" in terms
    assert not {"offshore wind", "speed shaft"} & set(terms)


def test_names_are_told_from_concepts():
    terms = terms_of(
        "Vestas builds wind turbines in Denmark. The turbines of Vestas obey the Betz limit. No rotor passes the Betz "
        "limit. Investors in Denmark compute the Net Present Value (NPV) of each wind farm."
    )
    kinds = {label: terms[label].kind for label in ("Vestas", "Denmark", "Betz limit", "net present value")}
    assert kinds == {"Vestas": "name", "Denmark": "name", "Betz limit": "concept", "net present value": "concept"}


def test_a_coordination_gives_both_terms():
    terms = terms_of("Engineers compared onshore and offshore wind turbines. " + TURBINES)
    assert terms["onshore wind turbine"].forms == ("onshore and offshore wind turbines",)
    assert terms["offshore wind turbine"].frequency == 3


def test_spelling_and_syntactic_variants_merge():
    terms = terms_of(
        "Blades are made of glass fibre. Glass fiber is light. The wind speed sets the power. An anemometer measures "
        "the speed of the wind. The wind speed rises with height. The fuel tank is empty after a tank of fuel is burnt."
    )
    assert sum(term.frequency for label, term in terms.items() if label.startswith("glass fib")) == 2
    assert not {"glass fibre", "glass fiber"} <= set(terms)
    assert "speed of the wind" in terms["wind speed"].forms
    assert terms["fuel tank"].forms == ("fuel tank",)


def test_italian_terms_grow_from_shorter_ones_and_have_their_head_on_the_left():
    terms = terms_of(
        "I rifiuti pericolosi vanno separati. Ogni rifiuto pericoloso ha un codice. L'incenerimento dei rifiuti "
        "pericolosi richiede un permesso. La legge limita l'incenerimento di rifiuti pericolosi.",
        "it",
    )
    assert (terms["rifiuti pericolosi"].head, terms["rifiuti pericolosi"].frequency) == ("rifiuto", 4)
    grown = terms["incenerimento dei rifiuti pericolosi"]
    assert (grown.head, grown.frequency) == ("incenerimento", 2)


@pytest.mark.parametrize(
    ("language", "text", "label"),
    [
        (
            "fr",
            "Le parc éolien produit de l'électricité. Les parcs éoliens sont reliés au réseau électrique.",
            "parc éolien",
        ),
        (
            "es",
            "El parque eólico produce electricidad. Los parques eólicos se unen a la red eléctrica.",
            "parque eólico",
        ),
        ("pt", "O parque eólico produz eletricidade. Os parques eólicos ligam-se à rede elétrica.", "parque eólico"),
        (
            "de",
            "Die Windkraftanlage erzeugt Strom. Moderne Windkraftanlagen haben drei Rotorblätter.",
            "Windkraftanlage",
        ),
        (
            "nl",
            "De windturbine levert stroom aan het net. Moderne windturbines hebben drie rotorbladen.",
            "windturbine",
        ),
    ],
)
def test_singular_and_plural_merge_in_each_language(language, text, label):
    assert terms_of(text, language)[label].frequency == 2


def test_what_a_reference_corpus_shares_is_dropped():
    terms = terms_of(TURBINES, reference=["The gearbox of a car. A gearbox needs oil. Change the gearbox oil."])
    assert "gearbox" in terms_of(TURBINES)
    assert "gearbox" not in terms
    assert "wind turbine" in terms


def test_a_glossarys_terms_are_trusted():
    glossary = document("cut in\n\nThe speed at which a rotor starts.\n\n\nshadow", is_glossary=True)
    terminology = Terminology(Corpus([glossary, document(TURBINES)], "en"))
    trusted = {term.label for term in terminology.terms if term.method == "glossary"}
    assert trusted == {"cut in", "shadow"}
    assert {term.label: entry.text for term, entry in terminology.glossary.items()} == {
        "cut in": "The speed at which a rotor starts."
    }


def test_the_extractor_works_on_the_callers_own_spacy_documents():
    nlp = spacy.load(resources.require("en_core_web_sm"))
    doc = nlp(TURBINES + " A good rotor has a high tip-speed ratio.")
    length = len(doc)
    labels = {term.label for term in Terminology(corpus_of([doc])).terms}
    assert {"offshore wind turbine", "high tip-speed ratio"} <= labels
    assert len(doc) == length


@pytest.mark.parametrize(
    ("language", "text", "label"),
    [
        ("en", TURBINES, "wind turbine"),
        (
            "it",
            "La raccolta differenziata cresce. Il comune avvia la raccolta differenziata.",
            "raccolta differenziata",
        ),
    ],
)
def test_terms_without_parser_or_encoder(language, text, label):
    assert label in {term.label for term in Terminology(corpus(text, language, Depth.TAGS)).terms}


@pytest.mark.parametrize("text", ["", "...", "Yes.", "1 2 3", "(", "of the"])
def test_a_text_without_terms_gives_none(text):
    assert Terminology(corpus(text)).terms == []


def test_pieces_of_names_dates_and_units_are_no_concepts():
    terms = terms_of(
        "The firm hired Anna Brown and David Brown. The United States Trustee praised Anna Brown. "
        "Tom bought a stick yesterday. The 60 Hz converter feeds the grid. Crohn's disease inflames the gut."
    )
    assert {"Anna Brown", "converter", "Crohn's disease"} <= set(terms)
    assert not {"anna", "brown", "states trustee", "stick yesterday", "hz converter", "Crohn"} & set(terms)


def test_an_acronym_that_wordnet_has_as_a_kind_is_a_concept():
    terms = terms_of("AIDS weakens the immune system. Walking aids help patients. The pipes that NASA bought are PVC.")
    assert [terms[label].kind for label in ("AIDS", "PVC", "NASA")] == ["concept", "concept", "name"]


def test_italian_weekdays_and_references_are_no_terms_and_nouns_are_singular():
    terms = terms_of(
        "Il martedì gli operatori ritirano i ganci e i fiori. Il giovedì ritirano il vetro, ai sensi del n.267/2000. "
        "I fiori e i ganci vanno nel sacco.",
        "it",
    )
    assert "gancio" in terms
    assert not {"martedì", "giovedì", "n.267/2000", "ganci", "fiori"} & set(terms)


def terms_of_documents(*texts):
    terminology = Terminology(Corpus(list(map(document, texts)), "en"))
    return {term.label: term for term in map(terminology.term, range(len(terminology.candidates)))}


def test_an_acronym_does_not_swallow_the_ordinary_word():
    headlines = [f"FISH STOCKS FALL IN {sea.upper()}\n\nTrawlers landed less fish in {sea}." for sea in SEAS]
    terms = terms_of_documents("The lab uses fluorescent in situ hybridisation (FISH). FISH shows genes.", *headlines)
    assert terms["fluorescent in situ hybridisation"].frequency == 3
    assert terms["fish"].frequency == 2 * len(SEAS)


def test_an_everyday_acronym_keeps_to_the_document_that_defines_it():
    news = [f"An MP visited {sea}. The TSR was too high." for sea in SEAS]
    terms = terms_of_documents("The monitoring protocol (MP) sets a tip speed ratio (TSR). The MP is short.", *news)
    assert terms["monitoring protocol"].frequency == 3
    assert terms["tip speed ratio"].frequency == 2 + len(SEAS)


def test_a_name_that_is_mostly_abbreviated_is_still_a_name():
    text = "Rates are set by the European Central Bank (ECB). Lenders trust the European Central Bank. "
    assert terms_of_documents(text + "Lenders watch the ECB. " * 20)["European Central Bank"].kind == "name"
