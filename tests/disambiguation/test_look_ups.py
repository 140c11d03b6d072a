import json
import math

import pytest
from typer.testing import CliRunner

import kg
from kg import framenet, wordnet
from kg.cli import app

DOG = "02084071-n"


@pytest.mark.parametrize("typed", ["dog", " Dogs ", DOG, "dog.n.01", "dog#n#1", "dog%1:05:00::", "2084071-n"])
def test_a_word_or_a_sense_however_written(typed):
    first = wordnet.senses(typed)[0]
    assert (first.synset, first.name, first.lexicographer_file, first.count) == (DOG, "dog.n.01", "noun.animal", 42)
    assert first.examples == ["the dog barked all night"]


def test_inflections_and_other_languages():
    assert wordnet.senses("geese")[0].name == "goose.n.01"
    assert wordnet.senses("bought", pos="verb")[0].name == "buy.v.01"
    assert wordnet.senses("wind-turbines")[0].name == "wind_turbine.n.01"
    assert wordnet.senses("cani", lang="it")[0].synset == DOG


def test_coarse_senses_share_out_the_fine_ones():
    coarse = wordnet.coarse_senses("dog", pos="n")
    assert [one.lexicographer_file for one in coarse] == ["noun.animal", "noun.person", "noun.food", "noun.artifact"]
    assert sorted(s for one in coarse for s in one.synsets) == sorted(
        one.synset for one in wordnet.senses("dog", pos="n")
    )


def test_relations_and_paths():
    related = {(one.relation, one.target_name) for one in wordnet.relations(DOG)}
    assert {("hypernym", "canine.n.02"), ("hyponym", "puppy.n.01"), ("member holonym", "pack.n.06")} <= related
    assert [(path.length, path.names[-1]) for path in wordnet.paths(DOG)] == [(13, "entity.n.01"), (8, "entity.n.01")]
    (path,) = wordnet.paths(DOG, "cat.n.01")
    assert path.names == ["dog.n.01", "canine.n.02", "carnivore.n.01", "feline.n.01", "cat.n.01"]
    assert wordnet.paths(DOG, "entity")[0].length == 8


def scores(word, other):
    return {one.measure: one.score for one in wordnet.similarity(word, other)}


def test_similarity():
    near, far = scores(DOG, "cat.n.01"), scores(DOG, "wind turbine")
    assert near["leacock-chodorow"] == pytest.approx(-math.log(5 / 38), abs=1e-4)
    assert near["wu-palmer"] == pytest.approx(24 / 28, abs=1e-4)
    assert near["resnik"] == scores("carnivore.n.01", "carnivore.n.01")["resnik"]
    assert all(near[measure] > far[measure] > 0 for measure in near)
    assert scores("hit.v.01", "slap.v.01")["leacock-chodorow"] == pytest.approx(-math.log(7 / 26), abs=1e-4)
    assert scores("entity", "entity")["lin"] == 1


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: wordnet.senses("zyxwell"), "no English word"),
        (lambda: wordnet.senses("02084072-n"), "no sense"),
        (lambda: wordnet.senses("dog.n.00"), "no sense"),
        (lambda: wordnet.senses("dog", pos="x"), "no part of speech"),
        (lambda: wordnet.similarity("happy", "dog"), "not both nouns"),
        (lambda: wordnet.similarity("cat", "dog", measure="x"), "no measure"),
        (lambda: framenet.frames("Comerce_buy"), "Did you mean 'Commerce_buy'"),
    ],
)
def test_bad_look_ups_name_the_cause(call, cause):
    with pytest.raises(kg.OntoloomError, match=cause):
        call()


def test_framenet():
    assert framenet.frames("buy.v") == framenet.frames("commerce buy") == framenet.frames("Commerce_buy")
    assert [one.role for one in framenet.roles("buy") if one.core] == ["Buyer", "Goods"]
    assert "Cause" in next(one for one in framenet.roles("Killing") if one.role == "Killer").excludes
    assert "purchase.n" in [one.unit for one in framenet.units("Commerce_buy")]
    related = {(one.relation, one.other): one.roles for one in framenet.relations("Killing")}
    assert "Victim=Protagonist" in related["is the causative of", "Death"]
    assert "Killer=Agent" in related["inherits from", "Transitive_action"]


@pytest.mark.parametrize(
    "command",
    [
        *(f"wordnet dog {more}" for more in ("", "--coarse", "--relations", "--paths", "cat --measure lin")),
        *(f"framenet buy {more}" for more in ("", "--roles", "--units", "--relations")),
    ],
)
def test_every_format_has_the_same_rows(command):
    table, rows, listed = (CliRunner().invoke(app, f"{command} -f {name}").stdout for name in ("table", "csv", "json"))
    assert len(table.splitlines()) == len(rows.splitlines()) == len(json.loads(listed)) + 1 > 1
