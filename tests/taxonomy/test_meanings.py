import pytest

from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.roots import ROOTS, UNCLASSIFIED
from ontoloom.extractors.wordnet import wordnet


def gloss(tree, label):
    return wordnet().synset(tree.meaning(label).synset).definition


@pytest.mark.parametrize(
    ("label", "word"), [("bearing", "rotating"), ("blade", "rotates"), ("generator", "electrical")]
)
def test_the_topic_chooses_the_technical_sense(sample, label, word):
    assert word in gloss(sample, label)


def test_a_word_with_no_fitting_sense_gets_no_link(sample):
    assert sample.meaning("jacket").synset is None


def test_one_head_in_two_senses(tree_of):
    text = "The power plant burns coal to make electricity. A flowering plant bears seeds in its fruit."
    tree = tree_of(text)
    assert ROOTS["artifact"] in tree.meaning("power plant").root.lineage
    assert tree.meaning("flowering plant").root is ROOTS["living thing"]
    assert not tree.parents("power plant") & tree.parents("flowering plant")


@pytest.mark.parametrize("depth", [Depth.STATES, Depth.TAGS])
def test_most_classes_reach_a_fitting_root_with_or_without_the_encoder(sample_at, depth):
    tree = sample_at(depth)
    assert {"wind turbine", "device"} <= tree.above("offshore wind turbine")
    assert sum(UNCLASSIFIED.name in tree.above(label) for label in tree.classes) < 0.15 * len(tree.classes)


def test_every_root_has_real_synsets_and_its_own_labels():
    for root in ROOTS.values():
        assert all(wordnet().synset(synset).lemmas for synset in root.synsets)
    labels = [label for root in ROOTS.values() for label in root.labels.items()]
    assert len(labels) == len(set(labels))


def test_italian_nouns_are_placed_by_their_one_sense_their_diminutive_or_their_verb(tree_of):
    tree = tree_of(
        "Il sindaco promuove il riciclo. Il riciclo riduce i rifiuti. Ogni sacchetto contiene plastica.",
        "it",
        glossary="sindaco\nriciclo\nsacchetto",
    )
    roots = [tree.meaning(label).root.name for label in ("sindaco", "sacchetto", "riciclo")]
    assert roots == ["person", "artifact", "event or process"]
