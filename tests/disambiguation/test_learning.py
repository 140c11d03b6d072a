import csv
import json
import shutil

import pytest
from typer.testing import CliRunner

import kg
from disambiguation.sense_texts import FACTORY, FLORA, documents, sentences, tagged, uses
from kg.cli import app
from kg.review_sheet import read_sheet
from ontoloom.extractors.disambiguation.examples import TaggedExample, read_examples
from ontoloom.extractors.disambiguation.yarowsky import DecisionList
from texts import exported, folder

TEXT = "The union closed the plant. \n\nA gardener watered the plants."
ROWS = [
    (label, text) for sense, label in (("factory", "plant.n.01"), ("flora", FLORA)) for text in sentences(sense, 12)
]
LINK = "SELECT ?sense { concept:plant skos:closeMatch ?sense }"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    root = tmp_path_factory.mktemp("plants")
    project = kg.Project(root / "plants")
    (root / "glossary.txt").write_text("plant\n")  # too general to be a term here otherwise; this is one use more
    project.build(
        folder(root / "texts", **documents()),
        glossary=root / "glossary.txt",
        only="taxonomy,senses",
        lang="en",
        workers=1,
    )
    return project


@pytest.fixture
def project(built, tmp_path):
    return kg.Project(shutil.copytree(built.path, tmp_path / "plants", symlinks=True))


def run(*arguments):
    done = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return done.stdout


def tokens(text, senses, lemma="plant"):
    found = kg.annotate(text, lang="en", senses=senses)["sentences"]
    return [token for sentence in found for token in sentence["tokens"] if token["lemma"] == lemma]


def links(project):
    return [str(row["sense"])[-10:] for row in project.query(LINK)]


def test_annotating_by_a_named_method():
    assert [token["synset"] for token in tokens(TEXT, "first")] == [FACTORY, FACTORY]
    assert [token["synset"] for token in tokens(TEXT, "model")] == [FACTORY, FLORA]
    assert kg.annotate("", senses="annealing")["sentences"] == []


def test_a_classifier_tags_its_words_and_leaves_the_rest_to_the_model(tmp_path):
    learnt = kg.train_senses(ROWS, tmp_path / "a.json", word="plant")
    assert {(one.synset, one.uses) for one in learnt} == {(FACTORY, 12), (FLORA, 12)}
    assert [tokens(text, tmp_path / "a.json")[0]["synset"] for text in TEXT.split("\n\n")] == [FACTORY, FLORA]
    assert tokens(TEXT, tmp_path / "a.json", "gardener") == tokens(TEXT, None, "gardener")
    assert tokens("They plant trees.", tmp_path / "a.json")[0]["synset"].endswith("v")
    kg.train_senses(ROWS, tmp_path / "b.json", word="plant")
    assert (tmp_path / "a.json").read_bytes() == (tmp_path / "b.json").read_bytes()


def test_a_file_gathers_words_and_may_have_labels_and_terms_of_the_users_own(tmp_path):
    kg.train_senses(ROWS, file := tmp_path / "senses.json", word="plant")
    (tmp_path / "more.csv").write_text(
        "sense,text\nBig toy,The child has a [yaw drive].\nbig  toy,A child lost two *yaw drives*.\n"
        "gear,The nacelle turns on its <head>yaw drive</head>.\n"
    )
    listed = json.loads(run("train-senses", tmp_path / "more.csv", file, "--lang", "en", "-f", "json"))
    assert [(one["word"], one["sense"], one["uses"]) for one in listed] == [
        ("yaw drive", "Big toy", 2),
        ("yaw drive", "gear", 1),
    ]
    assert list(json.loads(file.read_bytes())["words"]) == ["plant", "yaw drive"]
    (tmp_path / "text.txt").write_text("The child has a yaw drive.")
    assert "\tBig_toy\t" in run("annotate", tmp_path / "text.txt", "--senses", file, "--lang", "en", "-f", "conllu")
    with pytest.raises(kg.UsageError, match="trained on English"):
        kg.annotate("La pianta cresce.", lang="it", senses=file)


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ('sense,text\nflora,"A [plant], café"\n', "utf-8-sig"),
        ("sense,text\r\nflora,A [plant], café\r\n", "cp1252"),
        ("My examples;;\n;;\nID;Sentence;Label\n1;A [plant], café;flora\n;;\n", "utf-8"),
        ("Sense\tText\nflora\tA [plant], café\n", "utf-16"),
    ],
)
def test_examples_are_read_as_people_save_them(tmp_path, content, encoding):
    (tmp_path / "examples.csv").write_bytes(content.encode(encoding))
    assert read_examples(tmp_path / "examples.csv") == [TaggedExample("flora", "A [plant], café")]


def test_a_pasted_table_with_a_stray_full_stop(tmp_path):
    (tmp_path / "examples.txt").write_text("```\nword,sense,text\nｐｌａｎｔ.,flora,A plant\n```\n", encoding="utf-8")
    assert read_examples(tmp_path / "examples.txt") == [TaggedExample("flora", "A plant", "plant")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("flora,A [plant]\n", "header row"),
        ("sense,text\n", "no examples"),
        ("sense,text\nflora,A plant\n", "no marked word"),
        ("sense,text\nflora,A [plant] and a [tree]\n", "several words"),
        ("sense,word,text\nflora,plant,A tree\n", "no 'plant'"),
        ("sense,word,text\nflora,plant,A [tree]\n", "no 'plant'"),
        ("sense,text\n,A [plant]\n", "lacks its sense"),
        ("text,sense\nA [plant], green,flora\n", "too many cells"),
        ('sense,text\nflora,"A [plant]\nfactory,The [plant]\n', "quotation mark"),
        ("sense,text\nplant.n.99,A [plant]\n", "no sense 'plant.n.99'"),
    ],
)
def test_bad_examples_name_the_cause(tmp_path, content, cause):
    (tmp_path / "examples.csv").write_text(content)
    with pytest.raises(kg.OntoloomError, match=cause):
        kg.train_senses(tmp_path / "examples.csv", tmp_path / "senses.json", lang="en")
    assert not (tmp_path / "senses.json").exists()


def test_another_kind_of_file_is_neither_overwritten_nor_used(tmp_path):
    kg.train_senses(ROWS, file := tmp_path / "senses.json", word="plant")
    sound = file.read_text()
    for damaged in ("my notes", "[]", sound[:-9], sound.replace("[0.0, ", "[", 1), sound.replace("[0.0,", "[NaN,")):
        file.write_text(damaged)
        with pytest.raises(kg.UsageError, match="left alone"):
            kg.train_senses(ROWS, file, word="plant")
        with pytest.raises(kg.OntoloomError, match="damaged"):
            kg.annotate(TEXT, senses=file)
        assert file.read_text() == damaged


def test_bootstrapping_reaches_uses_that_have_no_seed():
    text = tagged(*["steel/n worker/n plant/n", "leaf/n root/n plant/n"] * 6, "worker/n plant/n", "root/n plant/n")
    rules = DecisionList.bootstrap(uses(text, "plant"), {"factory": ["steel"], "flora": ["leaf"]})
    assert [sense for sense, _ in rules.label(uses(text, "plant"))] == ["factory", "flora"] * 7


def test_a_document_keeps_to_one_sense():
    rules = DecisionList(["factory", "flora"], [("green _", "flora", 0.9)])
    text = tagged("green plant/n and green plant/n and a plant/n", "a plant/n")
    assert [sense for sense, _ in rules.label(uses(text, "plant"))] == ["flora", "flora", "flora", "factory"]


def test_bootstrapping_from_a_project(built, tmp_path):
    seeds = ("--seed", f"{FACTORY}=Boilers", "--seed", "flora=blossom,pollen")
    listed = json.loads(run("bootstrap-senses", "plants", tmp_path / "s.json", *seeds, "-p", built.path, "-f", "json"))
    assert [(one["sense"], one["uses"]) for one in listed] == [(FACTORY, 31), ("flora", 18)]
    (token,) = tokens("A botanist pruned the plant and its roots.", tmp_path / "s.json")
    assert (token["synset"], token["sense"]) == (None, "flora")
    for seeds, cause in (({"a": "steel"}, "two senses"), ({"a": "steel", "b": "zebra"}, "near a seed of 'b'")):
        with pytest.raises(kg.OntoloomError, match=cause):
            built.bootstrap_senses("plant", seeds, tmp_path / "s.json")


def test_the_method_is_remembered_needs_no_analysis_and_outlives_its_file(project, tmp_path):
    plain, analyses = exported(project), {path: path.stat().st_mtime_ns for path in project.folder.analyses.iterdir()}
    project.build(senses="First")
    assert links(project) == [FACTORY]
    assert not project.build().changed
    file = tmp_path / "senses.json"
    kg.train_senses([(FLORA, text) for _, text in ROWS], file, word="plant")
    project.build(senses=file)
    assert links(project) == [FLORA]
    assert "artifact" not in {edge.parent for edge in project.tree("plant")}
    kg.train_senses([("mine", text) for _, text in ROWS], file, word="plant")
    assert project.build().changed
    assert links(project) == []
    file.unlink()
    assert not project.build().changed
    with pytest.raises(kg.UsageError, match="simplified-lesk"):
        project.build(senses="leks")
    project.build(senses="model")
    assert exported(project) == plain
    assert {path: path.stat().st_mtime_ns for path in project.folder.analyses.iterdir()} == analyses


def test_induced_senses(built):
    factory, flora = built.senses("Plants")
    assert (factory.uses, flora.uses) in ((31, 18), (30, 19))
    assert {example.document[:5] for example in flora.examples} == {"flora"}
    example = flora.examples[0]
    assert documents()[example.document[:-4]][example.start : example.end] == "plant"
    assert not set(factory.keywords) & set(flora.keywords)
    assert len(built.senses("plant", clusters=3)) == 3
    assert example.text in run("senses", "plant", "-p", built.path)
    assert json.loads(run("senses", "plant", "-p", built.path, "-f", "json"))[1]["examples"][0] == vars(example)
    assert sum(sense.uses for sense in built.senses("florist", clusters=9)) == len(built.concordance("florist"))
    with pytest.raises(kg.OntoloomError, match="do not use 'zebra'"):
        built.senses("zebra")


def test_neither_topics_nor_names_are_taken_for_two_concepts(sample):
    assert sample.doubts(kind="ambiguity") == []


@pytest.mark.parametrize("answer", ["accept", "reject"])
def test_a_term_that_hides_two_concepts_is_queued_until_answered(project, answer):
    (doubt,) = project.doubts(kind="ambiguity")
    assert doubt.subject == "plant"
    assert doubt in project.doubts(None)
    project.curate(getattr(doubt, answer))
    assert project.doubts(kind="ambiguity") == []


def test_a_no_on_the_review_sheet_adds_a_class_and_keeps_the_first(project, tmp_path):
    project.review(sheet := tmp_path / "review.csv", kind="ambiguity")
    (row,) = read_sheet(sheet)
    with sheet.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([("id", "answer"), (row["id"], "no")])
    project.import_file(sheet)
    assert len(project.query('SELECT ?c { ?c a owl:Class ; rdfs:label ?l FILTER regex(?l, "^plant( [(]|$)") }')) == 2
    assert project.doubts(kind="ambiguity") == []
