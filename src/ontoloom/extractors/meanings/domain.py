"""Evidence for a sense that a single sentence lacks: the topic, the word's compounds and the other terms' senses."""

from collections import defaultdict
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.encoder import Floats
from ontoloom.extractors.meanings.topic import Topic
from ontoloom.extractors.senses import sense_model
from ontoloom.extractors.terms import Terminology
from ontoloom.extractors.wordnet import Lexicon, wordnet

_GLOSS_WIDTH = 128
_AXES = np.eye(_GLOSS_WIDTH, dtype=np.float32)
_MOST_ANCHORS = 200
_NEAREST_ANCHORS = 4
_ANCHORS_FOR_HALF_TRUST = 10
_USUAL_CLOSENESS = 0.55
_CONTAINERFUL = "13756125-n"
_LINKS = ("@", "~", "#p", "%p", "#s", "%s")

# Each weight turns its evidence into log-odds.
_TOPIC_WEIGHT = 1.0
_CLOSENESS_WEIGHT = 8.0
_COMPOUND_WEIGHT = 1.2
_LINK_WEIGHT = 0.7
_MOST_TOPIC = 3.0


def gloss_vectors(synsets: list[str]) -> Floats:
    """A row of length 1 for each synset."""
    return sense_model().fit(_AXES, synsets).T


def closeness(senses: list[str], anchors: Floats) -> Floats:
    """How near each sense's gloss is to the nearest of these gloss vectors, beyond what is usual."""
    if len(anchors) < _NEAREST_ANCHORS:
        return np.zeros(len(senses), np.float32)
    nearest = np.sort(gloss_vectors(senses) @ anchors.T)[:, -_NEAREST_ANCHORS:].mean(axis=1)
    usual = min(_USUAL_CLOSENESS, float(nearest.max()))  # a general word is far from the domain in all its senses
    return np.asarray((nearest - usual) * len(anchors) / (len(anchors) + _ANCHORS_FOR_HALF_TRUST))


def rarity(senses: list[str], lexicon: Lexicon) -> Floats:
    """The logarithm of each sense's rank. OMW has no ranks, so there a sense takes that of its English word."""
    english = (wordnet().senses(wordnet().synset(sense).lemmas[0], "n").index(sense) for sense in senses)
    return np.log1p(np.fromiter(range(len(senses)) if lexicon.ranked else english, np.float32))


class Domain:
    def __init__(self, terminology: Terminology) -> None:
        self._terminology, self._candidates = terminology, terminology.candidates
        corpus, words = terminology.corpus, terminology.candidates.words
        self._lexicon = words.lexicon
        counts = np.bincount(words.base[corpus.is_content]).tolist()
        self.topic = Topic({words.vocabulary[at]: n for at, n in enumerate(counts) if n}, len(corpus), self._lexicon)
        self.senses = cache(self._kinds_of_thing)
        self.support = cache(self._support)

    def _kinds_of_thing(self, lemma: str) -> list[str]:
        """A noun's senses, less those of names and acronyms that happen to be spelt like it."""
        if lemma.isupper():
            return wordnet().abbreviated_kinds(lemma)
        synsets = [wordnet().synset(sense) for sense in self._lexicon.senses(lemma)]
        kinds = [synset for synset in synsets if not synset.is_instance]
        if self._lexicon.ranked and lemma.islower():
            kinds = [synset for synset in kinds if lemma in synset.lemmas]
        # OMW often gives a container's name only the sense of "bagful".
        return [synset.id for synset in kinds if self._lexicon.ranked or _CONTAINERFUL not in synset.related("@")]

    def _support(self, lemma: str) -> Floats:
        """The log-odds that the corpus as a whole adds to each of `senses(lemma)`."""
        senses = self.senses(lemma)
        topic = np.minimum([self.topic.support(lemma, sense) for sense in senses], _MOST_TOPIC)
        compounds = [sum(sense in above for above in self._above_compounds(lemma)) for sense in senses]
        links = [len((self._linked.get(sense) or set()) - {lemma}) for sense in senses]
        total = (
            _TOPIC_WEIGHT * topic
            + _CLOSENESS_WEIGHT * closeness(senses, self._anchor_vectors[self._anchor_lemmas != lemma])
            + _COMPOUND_WEIGHT * np.log1p(compounds)
            + _LINK_WEIGHT * np.log1p(links)
        )
        return np.asarray(total, np.float32)

    @cached_property
    def anchors(self) -> dict[str, str]:
        """The best terms whose sense is not in doubt: it is their only one, or the topic clearly prefers it."""
        found: dict[str, str] = {}
        for term in self._terminology.concepts:
            lemma = self._candidates.lemmas[term.candidate]
            if senses := self.senses(lemma):
                support = [self.topic.support(lemma, sense) for sense in senses]
                best, second = sorted([*support, 0.0], reverse=True)[:2]
                if (len(senses) == 1 and (best > 0 or " " in lemma)) or best > 0.5 + 1.5 * second:
                    found[lemma] = senses[support.index(best)]
            if len(found) == _MOST_ANCHORS:
                break
        return found

    @cached_property
    def _anchor_vectors(self) -> Floats:
        return gloss_vectors(list(self.anchors.values()))

    @cached_property
    def _anchor_lemmas(self) -> NDArray[np.str_]:
        return np.array(list(self.anchors), str)

    @cached_property
    def _linked(self) -> dict[str, set[str]]:
        """For a synset, the anchors that are its synonyms, kinds, parents, parts or wholes."""
        linked = defaultdict(set)
        for lemma, sense in self.anchors.items():
            for other in (sense, *wordnet().synset(sense).related(*_LINKS)):
                linked[other].add(lemma)
        return linked

    def _above_compounds(self, head: str) -> list[set[str]]:
        """For each compound of `head` that both the corpus and WordNet have, all that it may be a kind of."""
        return [
            {above for sense in self.senses(compound) for above in wordnet().ancestors(sense)}
            for compound in self._compounds.get(head, ())
        ]

    @cached_property
    def _compounds(self) -> dict[str, list[str]]:
        candidates, words = self._candidates, self._candidates.words
        compounds = defaultdict(list)
        for at in np.flatnonzero(candidates.in_lexicon & (candidates.length > 1)).tolist():
            compounds[words.vocabulary[words.base[candidates.head[at]]]].append(candidates.lemmas[at])
        return compounds
