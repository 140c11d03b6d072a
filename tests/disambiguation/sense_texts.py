"""Made-up texts in which "plant" has two senses."""

import random

from ontoloom.extractors.disambiguation.text import Text, Word

FACTORY, FLORA = "03956922-n", "00017222-n"
_TAGS = {"n": "NOUN", "v": "VERB", "a": "ADJ", "": "X"}
_WORDS = {
    "factory": (
        "worker manager engineer union company",
        "closed built operated inspected automated",
        "steel engine truck machine cement boiler",
    ),
    "flora": (
        "gardener botanist farmer child florist",
        "watered pruned grew sowed repotted",
        "leaf flower root seed blossom soil",
    ),
}


def sentences(sense, count, seed=0):
    chance, (people, verbs, things) = random.Random(f"{sense}{seed}"), map(str.split, _WORDS[sense])
    parts = ((chance.choice(people), chance.choice(verbs), *chance.sample(things, 2)) for _ in range(count))
    return [f"The {who} {did} the plant with the {one} and the {other}." for who, did, one, other in parts]


def documents():
    sizes = {"factory": 5, "flora": 3}
    return {f"{sense}{n}": " ".join(sentences(sense, size, n)) for sense, size in sizes.items() for n in range(6)}


def tagged(*written, language="en"):
    """Each is a document of one sentence, with content words as in "pine/n"."""
    words = [[word.partition("/") for word in sentence.split()] for sentence in written]
    return Text.of_documents([[[Word(form, form, _TAGS[pos]) for form, _, pos in its]] for its in words], language)


def uses(text, lemma):
    return [text.use(at) for at, word in enumerate(text.words) if word.lemma == lemma]
