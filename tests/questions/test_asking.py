import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import kg


def run(project, *arguments):
    command = [sys.executable, "-m", "kg", *arguments, "-p", str(project.path)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True)


def test_the_command_prints_a_query_that_kg_query_runs(project):
    [reply] = json.loads(run(project, "ask", "What did John buy from Janice?", "--format", "json").stdout)
    assert reply["evidence"] == "John bought a computer from Janice for $1000."
    [row] = json.loads(run(project, "query", reply["sparql"], "--format", "json").stdout)["results"]["bindings"]
    assert row["answer"]["value"] == reply["answer"] == "a computer"


def test_the_command_says_why_on_standard_error(project):
    result = run(project, "ask", "Why did John buy a computer?", "--format", "json")
    assert json.loads(result.stdout) == []
    assert "Ask who" in result.stderr


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Did John buy a computer?", "question word"),
        ("How did Kristina hit Scott?", "not answered"),
        ("Perché Giovanni ha comprato un computer?", "not answered"),
        ("Who didn't buy a computer?", "did not happen"),
        ("Who never hit Scott?", "did not happen"),
        ("Chi non ha comprato un computer?", "did not happen"),
        ("Whom will Umbrella hire?", "Only what the documents assert"),
        ("Chi comprerà un terreno?", "Only what the documents assert"),
        ("Who bought a computer or a piano?", "choice"),
        ("Who bought it?", "something to ask about"),
        ("Who?", "needs a verb"),
        ("", "question word"),
        ("Who hit " + "Scott " * 100, "300 characters"),
    ],
)
def test_a_question_of_another_kind_gets_a_reason(project, question, reason):
    replies = project.ask(question)
    assert replies == []
    assert reason in replies.reason


def test_the_language_can_be_named(project):
    assert "question word in Italian" in project.ask("Who hit Scott?", lang="it").reason
    assert "English or Italian" in project.ask("Qui a frappé Scott ?", lang="fr").reason


def test_the_words_of_a_question_do_not_reach_its_query(project):
    [reply] = project.ask('Who hit "Scott" } # \\ <>?')
    assert reply == project.ask("Who hit Scott?")[0]


WORDS = "who what chi dove how much did is was by to of the 's ' John buy hit Scott 5 % $ . , - è ha \x00 \ud800"


@settings(max_examples=150, deadline=None, derandomize=True)
@given(
    st.sampled_from(["Who", "What", "How many", "Che cosa", "When", ""]), st.lists(st.sampled_from(WORDS.split(" ")))
)
def test_any_string_gets_answers_or_a_reason(project, opener, words):
    replies = project.ask(" ".join([opener, *words]))
    assert bool(replies) != bool(replies.reason)


def test_threads_get_their_own_answers(project):
    questions = ["Who hit Scott?", "Where is the Taj Mahal?", "Chi ha costruito la fabbrica?"] * 8
    with ThreadPoolExecutor(8) as pool:
        answers = [replies[0].answer for replies in pool.map(project.ask, questions)]
    assert answers == ["Kristina", "Agra", "Bianchi"] * 8


def test_answers_follow_a_rebuild(tmp_path):
    project, text = kg.Project(tmp_path / "project"), tmp_path / "news.txt"
    for name in ("Kristina", "Melissa"):
        text.write_text(f"{name} hit Scott with a baseball yesterday.", encoding="utf-8")
        project.build(text, lang="en", workers=1)
        assert [reply.answer for reply in project.ask("Who hit Scott?")] == [name]


def test_a_project_without_events_says_how_to_get_them(tmp_path):
    project, text = kg.Project(tmp_path / "project"), tmp_path / "news.txt"
    text.write_text("Kristina hit Scott with a baseball yesterday.", encoding="utf-8")
    project.build(text, lang="en", workers=1, only="terms")
    assert "--only all" in project.ask("Who painted the bridge?").reason
