import numpy as np
import pytest

from ontoloom.extractors.spaces.contexts import Window
from ontoloom.extractors.spaces.incremental import IncrementalSemanticAnalysis, RandomIndexing, signatures
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.tokens import Tokens

each_model = pytest.mark.parametrize("model", [RandomIndexing, IncrementalSemanticAnalysis])


def words_of(lists):
    return Targets.words(Tokens.of_lists(lists, function_words=()))


@each_model
def test_updates_give_what_one_pass_gives(model, sentences):
    in_steps = model()
    for part in (sentences[:1], [], sentences[1:40], sentences[40:]):
        in_steps.update(words_of(part))
    whole, stepped = model().update(words_of(sentences)).space(), in_steps.space()
    assert stepped.words == whole.words
    np.testing.assert_allclose(stepped.rows.values, whole.rows.values, rtol=1e-4, atol=1e-4)


@each_model
def test_an_update_adds_words_and_leaves_the_others_alone(model, sentences):
    learner = model().update(words_of(sentences))
    before = learner.space()
    learner.update(words_of([["we", "feed", "the", "llama", "with", "its", "fur"]]))
    after = learner.space()
    assert "llama" not in before
    assert after.similarity("llama", "goat") > after.similarity("llama", "van")
    assert np.array_equal(after.vector("van"), before.vector("van"))
    assert "llama" not in learner.space(least_frequency=2)


def test_only_isa_finds_words_alike_whose_neighbours_are_alike():
    text = words_of([["doctor", "heals"], ["physician", "heals"]] * 20 + [["doctor", "ward"], ["physician", "clinic"]])
    isa = IncrementalSemanticAnalysis(window=Window(1), impact=0.1).update(text).space()
    indexed = RandomIndexing(window=Window(1)).update(text).space()
    assert isa.similarity("ward", "clinic") > 0.5
    assert abs(indexed.similarity("ward", "clinic")) < 0.2


def test_a_signature_depends_on_its_word_alone():
    assert np.array_equal(signatures(["a", "b"], 500).toarray()[1], signatures(["b"], 500).toarray()[0])
