from collections import Counter
from itertools import product

import pytest

from disambiguation.sense_texts import FACTORY, tagged, uses
from kg.sense_methods import NAMES
from ontoloom.extractors.disambiguation import extended_lesk
from ontoloom.extractors.disambiguation.annealing import anneal
from ontoloom.extractors.disambiguation.glosses import signature
from ontoloom.extractors.disambiguation.methods import METHODS
from ontoloom.extractors.disambiguation.simplified_lesk import SimplifiedLesk
from ontoloom.extractors.wordnet import wordnet

BY_CONTEXT = [name for name in METHODS if name != "first"]
RIVER_BANK, MONEY_BANK = "09213565-n", "08420278-n"


def chosen(name, sentence, lemma, language="en"):
    (choice,) = METHODS[name].choose(uses(tagged(sentence, language=language), lemma))
    return choice


def test_the_command_line_knows_every_method():
    assert tuple(METHODS) == NAMES


@pytest.mark.parametrize("name", BY_CONTEXT)
def test_the_context_decides(name):
    assert chosen(name, "the bank/n will lend/v money/n for a mortgage/n", "bank").sense == MONEY_BANK
    assert chosen(name, "the canoe/n on the bank/n of the river/n", "bank").sense == RIVER_BANK


@pytest.mark.parametrize("name", METHODS)
def test_a_word_with_one_sense_or_none(name):
    assert chosen(name, "a turbine/n", "turbine")[:2] == ("04498523-n", 1.0)
    assert chosen(name, "a zyxwell/n", "zyxwell") is None


def test_the_first_sense_ignores_the_context_and_is_as_sure_as_its_count():
    choice = chosen("first", "a flowering/a plant/n", "plant")
    assert choice.sense == FACTORY
    assert 0.5 < choice.confidence < 0.7


@pytest.mark.parametrize("name", BY_CONTEXT)
def test_italian_is_matched_with_english_glosses(name):
    sense = chosen(name, "il calcio/n è un elemento/n metallico/a", "calcio", "it").sense
    assert "calcium" in wordnet().synset(sense).lemmas


def test_with_no_overlap_lesk_backs_off_only_if_allowed():
    lone = uses(tagged("the plant/n"), "plant")
    assert SimplifiedLesk().choose(lone)[0].sense == FACTORY
    assert SimplifiedLesk(back_off=False).choose(lone) == [None]


@pytest.mark.parametrize("size", [1, 2, 3, 4])
def test_a_shared_phrase_scores_its_length_squared(size):
    glosses = [(frozenset(words), extended_lesk.phrases(words)) for words in (tuple("abcde"), (*"abcde"[:size], "z"))]
    assert extended_lesk.overlap(*glosses) == size**2


def test_annealing_finds_what_a_full_search_does():
    def redundancy(senses):
        return sum(count - 1 for count in Counter(word for sense in senses for word in signature(sense)).values())

    candidates = tuple(tuple(wordnet().senses(word, "n")) for word in ("bank", "interest", "deposit", "check"))
    assert (
        redundancy(anneal(candidates))
        == max(map(redundancy, product(*candidates)))
        > redundancy([one[0] for one in candidates])
    )


def test_a_term_of_several_words_is_not_its_own_context():
    use = tagged("a big/a power/n plant/n burns/v").use(3, "power plant")
    assert [word.lemma for word in use.neighbours(5)] == ["big", "burns"]
