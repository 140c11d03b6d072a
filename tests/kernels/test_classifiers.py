import copy
import json
import re
import sys

import numpy as np
import pytest

import kg
from kg.cli import main
from kg.kernels.question_files import labelled_questions, plain_questions
from ontoloom.extractors.kernels.arguments import Argument, features
from ontoloom.extractors.kernels.sentences import Token

NOUNS = {
    "HUM:ind": ["actor", "painter", "senator", "king"],
    "LOC:city": ["city", "town", "capital"],
    "LOC:water": ["river", "lake", "sea"],
    "ENTY:animal": ["dog", "bird", "horse", "fish"],
}
QUESTIONS = [
    (label, form.format(noun))
    for label, nouns in NOUNS.items()
    for noun in nouns
    for form in ("What {} is the oldest?", "Which {} did they like best?")
]
SALES = "Acme bought a turbine. Mary bought the farm. The house was bought by John. A ship was bought by the navy."


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["kg", *map(str, arguments)])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def labelled(tmp_path):
    path = tmp_path / "questions.label"
    path.write_text("".join(f"{label} {question}\n" for label, question in QUESTIONS))
    return path


@pytest.fixture(scope="module")
def annotated():
    return kg.annotate(SALES, lang="en")


@pytest.fixture
def corrected(annotated):
    """With the user's own names for the roles."""
    annotation = copy.deepcopy(annotated)
    for role in roles_in(annotation):
        role["role"] = {"Buyer": "Customer", "Goods": "Asset"}[role["role"]]
    return annotation


def roles_in(annotation):
    return [role for one in annotation["sentences"] for frame in one["frames"] for role in frame["roles"]]


def test_questions_are_learnt_and_new_words_go_by_their_likeness(run, labelled, tmp_path):
    model = tmp_path / "model.npz"
    assert run("questions", "train", labelled, "-m", model)[0] == 0
    asked = tmp_path / "asked.txt"
    asked.write_text("What poet is the oldest?\n\nWhich mammal did they like best?\nWhat village is the oldest?\n")
    _, output, _ = run("questions", "classify", "-m", model, "--file", asked, "-f", "json")
    assert [row["label"] for row in json.loads(output)] == ["HUM:ind", "ENTY:animal", "LOC:city"]

    asked.write_text("hum:IND\tWhat king is the oldest?\nLOC:city\tWhat river is the oldest?\nNUM:date\tWhen?\n")
    _, output, notes = run("questions", "score", asked, "-m", model, "-f", "csv")
    assert output.splitlines()[1:3] == ["(all),1,3,0.3333", '"(all, coarse)",2,3,0.6667']
    assert "count as wrong: NUM:date" in notes


@pytest.mark.parametrize(
    "choices",
    [{"kernel": "subset", "shapes": ("grct", "lpst")}, {"kernel": "partial", "features": False}, {"trees": False}, {}],
    ids=str,
)
def test_a_saved_model_is_the_same_model(choices, sample, tmp_path):
    first, second = tmp_path / "first", tmp_path / "second"
    for path in (first, second):
        (model := kg.QuestionModel.train(QUESTIONS, space=sample, **choices)).save(path)
    assert first.read_bytes() == second.read_bytes()
    asked = ["Which turbine is the oldest?", "?", *(question for _, question in QUESTIONS)]
    assert kg.QuestionModel.load(first).classify(asked) == model.classify(asked)
    assert model.score(QUESTIONS)[0].accuracy == 1
    with np.load(first, allow_pickle=False) as arrays:
        assert ("vectors" in dict(arrays)) == (not choices)


@pytest.mark.parametrize(
    "text",
    [
        'LOC Where, "exactly", is it?\nHUM Who is she?\n',
        '__label__LOC Where, "exactly", is it?\n\n__label__HUM   Who is she?',
        'LOC\tWhere, "exactly", is it?\nHUM\tWho is she?\n',
        'Where, "exactly", is it?\tLOC\nWho is she?\tHUM\n',
        'LOC,"Where, ""exactly"", is it?"\nHUM,Who is she?\n,\n',
        'My questions;;\n;;\nID;Question;Label\n1;"Where, ""exactly"",\nis it?";LOC\n2; Who is she? ; HUM\n',
        'Questions\n\ntext,expects\n"Where, ""exactly"", is it?",LOC\nWho is she?,HUM\n',
    ],
)
def test_labelled_files_as_people_save_them(text):
    assert [one[1:] for one in labelled_questions(text)] == [
        ("LOC", 'Where, "exactly", is it?'),
        ("HUM", "Who is she?"),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "Well, who?\nWhy?",
        "Question\nWell, who?\nWhy?\n",
        'question\n"Well, who?"\nWhy?',
        "id;text\n1;Well, who?\n2;Why?",
    ],
)
def test_unlabelled_files(text):
    assert plain_questions(text) == ["Well, who?", "Why?"]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("\n", "no questions"),
        ("label,question\n", "no questions"),
        ("LOC Where is it?\nWho is she?\n", "Line 2 seems to have no label"),
        ("LOC Where is it?\nHUM\n", "Line 2 has no question"),
        ("label,question\nLOC,Where?\n,Who?\n", "Line 3 has no label"),
        ("label,question\nLOC,Where, then?\n", "Line 2 has more cells"),
        ("LOC\tWhere?\nHUM\tWho?\nWhy?\n", "Line 3 is not a label"),
        ("LOC Where is it?\nLOC Where else?\n", "two different labels"),
        (f"LOC Where is it?\nHUM Who{' so' * 300}?\n", "over 300 words"),
    ],
)
def test_bad_labelled_files(text, cause, labelled):
    labelled.write_text(text)
    with pytest.raises(kg.OntoloomError, match=cause):
        kg.QuestionModel.train(labelled, lang="en", trees=False)


def test_only_a_model_is_overwritten_or_loaded(run, labelled, tmp_path):
    before, model = labelled.read_bytes(), tmp_path / "model"
    status, _, message = run("questions", "train", labelled, "-m", labelled)
    assert (status, labelled.read_bytes()) == (1, before)
    assert "is no trained model" in message
    assert [run("questions", "train", labelled, "-m", model, "--baseline")[0] for _ in range(2)] == [0, 0]
    with pytest.raises(kg.OntoloomError, match="classifies questions, not roles"):
        kg.RoleModel.load(model)
    np.savez(tmp_path / "pickled.npz", header=np.array([{}], object))
    model.write_bytes(model.read_bytes()[:500])
    for path in (labelled, model, tmp_path / "pickled.npz"):
        with pytest.raises(kg.OntoloomError, match="is damaged, or is no classifier"):
            kg.QuestionModel.load(path)


def test_gildea_and_jurafskys_features():
    rows = [
        ("It", "PRON", "nsubj:pass", 1),
        ("sold", "VERB", "ROOT", None),
        ("to", "ADP", "case", 3),
        ("Bo", "PROPN", "obl", 1),
    ]
    sentence = [Token(word, word, *rest) for word, *rest in rows]
    values = [feature.partition("=")[2] for feature in features(Argument(sentence, [1], 2, 4))]
    assert values == ["ADP", "obl", "↓obl", "after", "passive", "to", "sold"]


@pytest.mark.parametrize("options", [(), ("--baseline",), ("--trees-only", "--trees", "lct,grct")], ids=str)
def test_roles_are_learnt_from_four_corrected_sentences(options, run, corrected, tmp_path):
    examples, new, model = tmp_path / "examples.json", tmp_path / "new.json", tmp_path / "model"
    examples.write_text(json.dumps(corrected, indent=2), encoding="utf-16")
    status, _, notes = run("roles", "train", examples, "-m", model, *options)
    assert status == 0
    assert "Commerce_buy.Asset" in notes

    text = "The mill was purchased by a bank. Globex bought two cranes. Police arrested him."
    new.write_text(json.dumps(kg.annotate(text, lang="en")))
    _, output, notes = run("roles", "classify", new, "-m", model)
    found = [role["role"] for role in roles_in(json.loads(output))]
    assert found == ["Asset", "Customer", "Customer", "Asset", "Authorities", "Suspect"]
    assert "keep their roles: Arrest" in notes

    new.write_text(output)
    assert run("roles", "score", new, "-m", model, "-f", "csv")[1].splitlines()[1] == "(all),4,6,0.6667"


def test_a_span_needs_only_its_text_or_its_offsets(corrected, tmp_path):
    kg.RoleModel.train(corrected, trees=False).save(tmp_path / "whole")
    for at, role in enumerate(roles_in(corrected)):
        for field in ("start", "end") if at % 2 else ("text",):
            del role[field]
    roles_in(corrected)[-1]["role"] = " customer"
    kg.RoleModel.train(corrected, trees=False).save(tmp_path / "edited")
    assert (tmp_path / "whole").read_bytes() == (tmp_path / "edited").read_bytes()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"Asset", "text": "a turbine"', '"Asset", "text": "turbine"', "Sentence 1: the text 'turbine' is not what"),
        ('"text": "a turbine", "start": 12', '"text": "a mill", "start": null', "'a mill' is no run of its words"),
        ('"a turbine", "start": 12', '"a turbine", "start": 90', "mark no words"),
        ('"a turbine", "start": 12', '"a turbine", "start": "12"', "wrong type"),
        ('"role": "Asset"', '"role": ""', 'has no "role"'),
        ('"role": "Asset"', '"role": "Asset", "role": "Goods"', '"role" twice'),
        ('"role": "Asset",', '"role": "Asset"', "Line 1, column"),
        ('"head": null', '"head": 0', "lead to no root"),
        ('"tokens"', '"words"', 'Sentence 1 lacks a field "tokens"'),
    ],
)
def test_slips_in_corrected_annotation(old, new, cause, corrected, tmp_path):
    (path := tmp_path / "examples.json").write_text(json.dumps(corrected).replace(old, new, 1))
    with pytest.raises(kg.DocumentError, match=f"examples.json: .*{re.escape(cause)}"):
        kg.RoleModel.train(path, trees=False)


def test_the_gram_command(run, tmp_path):
    (path := tmp_path / "trees.mrg").write_text("(NP (D a) (N cat))\n(NP (D a)\n    (N dog))\n")
    assert run("gram", path, "--kernel", "subset", "--lambda", "1", "--raw")[:2] == (0, "6\t3\n3\t6\n")
    assert run("gram", path, "--kernel", "subset", "--lambda", "1")[1] == "1\t0.5\n0.5\t1\n"
    assert run("gram", path, "--kernel", "tree")[0] == 2
