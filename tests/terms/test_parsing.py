import weakref

import pytest
import spacy

from ontoloom.extractors import parsing, parsing_pipeline, resources
from ontoloom.extractors.languages import language
from ontoloom.extractors.parsing import parse
from texts import EXAMPLES

COLLOQUIAL = "There's a catch: I ain't gonna sell it to you, y'all.  Let's see what he's done; he has but one left."
FRENCH = "Les éoliennes produisaient de l'électricité, qu'elles vendent aujourd'hui aux réseaux nationaux."


def test_a_long_run_of_marks_is_one_token():
    rule = "(" * 4000
    ((doc, starts),) = parse([f"Rotors (big ones) turn.  {rule}"], "en")
    assert [token.text for token in doc] == ["Rotors", "(", "big", "ones", ")", "turn", ".", rule]
    assert starts[-1] == 25


@pytest.mark.parametrize("code", ["en", "fr"])
def test_our_loading_changes_no_annotation(code):
    folder = resources.locate(language(code).spacy_model)
    if folder is None:
        pytest.skip("the model has not been fetched")
    texts = [COLLOQUIAL, FRENCH, min((EXAMPLES / "wind-energy").iterdir()).read_text(encoding="utf-8")[:3000]] * 2
    ours, theirs = ([doc.to_json() for doc in load(folder).pipe(texts)] for load in (parsing_pipeline.load, spacy.load))
    assert ours == theirs


def test_a_name_far_into_a_sentence_is_found_in_its_place():
    filler = "that the price of new blades for the largest of the older machines would rise again before long"
    ((doc, _),) = parse([f"Mary Smith said {filler}, and that the order had gone to Siemens AG in Germany."], "en")
    assert [entity.text for entity in doc.ents] == ["Mary Smith", "Siemens AG", "Germany"]


def test_spellings_do_not_pile_up(monkeypatch):
    monkeypatch.setattr(parsing, "_pipelines", {})
    first = weakref.ref(parsing.pipeline("en"))
    monkeypatch.setattr(parsing, "_MOST_SPELLINGS", len(first().vocab) + 50)
    parse(["Rotors turn."], "en")
    assert parsing.pipeline("en") is first()
    parse([" ".join(f"part{number}" for number in range(60))], "en")
    assert "part7" not in parsing.pipeline("en").vocab.strings
    assert first() is None
