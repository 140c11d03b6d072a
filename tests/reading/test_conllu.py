"""CoNLL-U: the parse that is given is the one that is used."""

from pathlib import Path

import pytest

import kg
from ontoloom.extractors import analyser, clearnlp
from ontoloom.extractors.analysis import Analysis
from ontoloom.extractors.reading import parsed, read_file, text_of
from texts import conllu

TREEBANKS = Path(__file__).parents[3] / "shared/gold/ud"

DENIAL = """
1 Acme Acme PROPN Number=Sing 4 nsubj
2-3 didn't
2 did do AUX Tense=Past|VerbForm=Fin 4 aux
3 n't not PART _ 4 advmod
4 buy buy VERB VerbForm=Inf 0 root
4.1 buy
5 turbines turbine NOUN Number=Plur 4 obj
6 from from ADP _ 7 case
7 Globex Globex PROPN Number=Sing 4 obl SpaceAfter=No
8 . . PUNCT _ 4 punct
"""
ITALIAN = """
1 Costi costo NOUN Number=Plur 0 root
2-3 dell' _ _ _ _ _ SpaceAfter=No
2 di di ADP _ 4 case
3 l' il DET _ 4 det
4 impianto impianto NOUN Number=Sing 1 nmod
"""


def written(tmp_path, content):
    (tmp_path / "a.conllu").write_text(conllu(content), encoding="utf-8")
    return tmp_path / "a.conllu"


def test_documents_paragraphs_and_multiword_tokens(tmp_path):
    found = read_file(written(tmp_path, f"# newdoc id = d1{DENIAL}{DENIAL}\n# newpar{ITALIAN}\n# newdoc{ITALIAN}"))
    sentence = "Acme didn't buy turbines from Globex."
    assert [(part.name[:1], text_of(part.text)) for part in found.parts] == [
        ("d", f"{sentence}\n{sentence}\n\nCosti dell'impianto"),
        ("~", "Costi dell'impianto"),
    ]
    words = parsed.words_of(parsed.sentences(found.parts[1].text)[0][1])
    assert words[1] == ("dell'", False, "di il", "ADP", "", 2, "case")


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("0 root", "4 dep", "circle"),
        ("1 nmod", "9 nmod", "HEAD"),
        ("4 imp", "7 imp", "numbered"),
        ("Costi", "a\tb", "10"),
    ],
)
def test_a_faulty_sentence_costs_only_itself(tmp_path, old, new, cause):
    found = read_file(written(tmp_path, ITALIAN.replace(old, new) + ITALIAN))
    assert text_of(found.joined()) == "Costi dell'impianto"
    assert ["line 2" in loss and cause in loss for loss in found.losses] == [True]


def test_the_given_lemmas_and_tree_yield_the_event(tmp_path):
    (sentence,) = kg.annotate(written(tmp_path, DENIAL.replace("s turbine", "s windmill")), lang="en")["sentences"]
    assert [token["lemma"] for token in sentence["tokens"]][:5] == ["Acme", "do", "not", "buy", "windmill"]
    (event,) = sentence["frames"]
    assert (event["frame"], event["modality"]) == ("Commerce_buy", "Negated")
    assert {role["role"]: role["text"].split()[-1] for role in event["roles"]} == {
        "Buyer": "Acme",
        "Goods": "turbines",
        "Seller": "Globex",
    }


def test_what_the_file_lacks_is_supplied_for_its_own_tokens(tmp_path):
    path = written(tmp_path, "1 Acme\n2 bought\n3 New_York\n4 .".replace("_", "\xa0"))
    (sentence,) = kg.annotate(path, lang="en")["sentences"]
    assert [(token["lemma"], token["relation"]) for token in sentence["tokens"]][1] == ("buy", "ROOT")
    assert sentence["tokens"][2]["text"] == "New\xa0York"


def test_english_trees_are_redrawn_as_spacy_draws_them():
    given = "Mary/PROPN/4/nsubj Smith/PROPN/0/flat is/AUX/4/cop a/DET/4/det maker/NOUN/4/root of/ADP/6/case "
    given += "hubs/NOUN/4/nmod ,/PUNCT/8/punct gears/NOUN/6/conj and/CCONJ/10/cc blades/NOUN/6/conj"
    cells = [word.split("/") for word in given.split()]
    words = clearnlp.from_universal(
        [parsed.Word(w, True, w, pos, "", int(head), label) for w, pos, head, label in cells]
    )
    assert " ".join(f"{word.relation}>{words[word.head].form}" for word in words) == (
        "compound>Smith nsubj>is root>is det>maker attr>is prep>maker pobj>of punct>gears conj>hubs cc>gears conj>gears"
    )


@pytest.mark.skipif(not TREEBANKS.is_dir(), reason="the treebanks in ../shared are not here")
@pytest.mark.parametrize("name", ["en_ewt-ud-test", "it_isdt-ud-test"])
def test_a_treebank_gives_its_own_sentences_with_offsets_that_match(name):
    path = TREEBANKS / f"{name}.conllu"
    found = read_file(path)
    text = text_of(found.joined())
    stated = [line[9:] for line in path.read_text("utf-8").split("\n") if line.startswith("# text = ")]
    assert ([line.split() for line in text.split("\n") if line], found.losses) == ([one.split() for one in stated], [])
    passages = analyser.passages(found.joined())[:3]
    analysis = Analysis.join([analyser.analyse(passage, name[:2], analyser.Depth.PARSE) for passage in passages])
    assert analysis.sentence_count == sum(map(len, passages))
    assert all(text[word["start"] : word["end"]] == analysis.strings[word["form"]] for word in analysis.words)
