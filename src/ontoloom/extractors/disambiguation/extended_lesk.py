"""Banerjee and Pedersen (2003), "Extended gloss overlaps as a measure of semantic relatedness".

A sense's gloss is joined by those of its neighbours in WordNet, and a shared phrase of n words scores n squared.
"""

from functools import lru_cache

from ontoloom.extractors.disambiguation.glosses import definition, senses_of, signature
from ontoloom.extractors.disambiguation.method import Scoring
from ontoloom.extractors.disambiguation.text import Use
from ontoloom.extractors.wordnet import wordnet

_WORDS_A_SIDE = 2
_LONGEST_PHRASE = 4
_RELATIONS = ("@", "@i", "~", "#m", "#p", "#s", "%m", "%p", "%s", "=", "&", "^")

ExtendedGloss = tuple[frozenset[str], frozenset[tuple[str, ...]]]
"""Its words, and its phrases of two words or more."""


class ExtendedLesk(Scoring):
    def scores(self, use: Use) -> list[float]:
        around = [sense for word in use.neighbours(_WORDS_A_SIDE) for sense in senses_of(word, use.text.language)]
        glosses = list(map(_extended, around))
        return [sum(overlap(own, other) for other in glosses) for own in map(_extended, use.senses)]


def overlap(one: ExtendedGloss, other: ExtendedGloss) -> int:
    """A phrase of n words holds n words and n(n - 1)/2 phrases, so this gives it n squared with no search."""
    return len(one[0] & other[0]) + 2 * len(one[1] & other[1])


def phrases(words: tuple[str, ...]) -> frozenset[tuple[str, ...]]:
    sizes = range(2, _LONGEST_PHRASE + 1)
    return frozenset(words[at : at + size] for size in sizes for at in range(len(words) - size + 1))


@lru_cache(maxsize=8000)
def _extended(synset: str) -> ExtendedGloss:
    definitions = [definition(one) for one in (synset, *wordnet().synset(synset).related(*_RELATIONS))]
    return signature(synset).union(*definitions), frozenset().union(*map(phrases, definitions))
