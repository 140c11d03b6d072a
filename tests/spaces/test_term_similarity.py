import io
import os
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from ontoloom.errors import UsageError
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.spaces.contexts import Window
from ontoloom.extractors.spaces.presets import PRESETS, space_of
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.term_similarity import similar_terms, term_space
from ontoloom.extractors.terms import Terminology


@pytest.fixture(scope="module")
def space(terminology):
    return term_space(terminology)


@pytest.fixture(scope="module")
def pairs(terminology, space):
    return similar_terms(terminology, space)


def labels_of(pairs):
    return {frozenset((pair.term.label, pair.other.label)) for pair in pairs}


def test_terms_and_common_words_have_vectors(terminology, space):
    assert {term.label for term in terminology.terms} <= set(space.words)
    assert all(word in space for word in ("turn", "large", "Wind turbines"))
    assert "the" not in space


def test_a_term_is_not_its_own_context(document_of):
    terminology = Terminology(Corpus([document_of("a", "Engineers inspect the wind turbine daily. " * 5)], "en"))
    targets = Targets.terms(terminology)
    counts = Window(5).count(targets).toarray()[targets.labels.index("wind turbine")]
    company = {targets.tokens.vocabulary[at] for at in np.flatnonzero(counts)}
    assert "inspect" in company
    assert not company & {"wind", "turbine"}


def test_siblings_are_similar(pairs):
    siblings = [("onshore wind turbine", "offshore wind turbine"), ("lift", "drag"), ("glass fibre", "carbon fibre")]
    assert set(map(frozenset, siblings)) <= labels_of(pairs)


def test_pairs_are_few_and_never_a_parent_and_its_child(terminology, pairs):
    assert len(labels_of(pairs)) == len(pairs)
    assert max(Counter(term for pair in pairs for term in (pair.term, pair.other)).values()) <= 3
    assert all(0 < pair.score <= 1 and {pair.term, pair.other} <= set(terminology.concepts) for pair in pairs)
    assert not any(one.endswith(" " + other) for pair in labels_of(pairs) for one in pair for other in pair)


def test_the_evidence_uses_both_terms(terminology, pairs):
    for pair in pairs:
        text = " ".join(terminology.corpus.sentence_at(sentence).text for sentence in pair.sentences)
        assert len(pair.sentences) in (1, 2)
        assert all(any(form in text for form in term.forms) for term in (pair.term, pair.other))


def test_another_process_saves_the_same_bytes(documents, space, tmp_path):
    (tmp_path / "documents").write_bytes(pickle.dumps(documents))
    script = """
import io, pickle, sys
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.spaces.term_space import term_space
from ontoloom.extractors.terms import Terminology
term_space(Terminology(Corpus(pickle.load(open(sys.argv[1], "rb")), "en"))).save(file := io.BytesIO())
sys.stdout.buffer.write(file.getvalue())
"""
    space.save(here := io.BytesIO())
    command, environment = [sys.executable, "-c", script, tmp_path / "documents"], os.environ | {"PYTHONHASHSEED": "7"}
    assert subprocess.check_output(command, env=environment) == here.getvalue()


def test_without_parser_or_encoder_windows_are_enough(terminology, documents):
    bare = []
    for document in documents:
        words = document.analysis.words.copy()
        words["head"] = words["relation"] = 0
        analysis = replace(document.analysis, words=words, states=document.analysis.states[:, :0])
        bare.append(replace(document, analysis=analysis))
    fast = Terminology(terminology.corpus)
    fast.corpus = Corpus(bare, "en")
    space = term_space(fast)
    assert "onshore wind turbine" in dict(space.neighbours("offshore wind turbine", 20))
    assert all(pair.method == "distributional" and pair.other.frequency >= 5 for pair in similar_terms(fast, space))
    with pytest.raises(UsageError, match="parse"):
        space_of(fast, "tuples")


@pytest.mark.parametrize("texts", [[], [""], ["?"], ["The rotor turns the main shaft."]])
def test_next_to_no_text(document_of, texts):
    terminology = Terminology(Corpus([document_of("a", text) for text in texts], "en"))
    assert similar_terms(terminology, term_space(terminology)) == []
    for preset in PRESETS:
        assert space_of(terminology, preset).words == sorted(term.label for term in terminology.terms)


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_works_on_a_corpus(terminology, preset):
    scores = [score for _, score in space_of(terminology, preset).neighbours("wind turbine", 5)]
    assert len(scores) == 5
    assert scores == sorted(scores, reverse=True)


def test_an_unknown_preset_lists_the_known_ones(terminology):
    with pytest.raises(UsageError, match="lsa, hal"):
        space_of(terminology, "glove")
