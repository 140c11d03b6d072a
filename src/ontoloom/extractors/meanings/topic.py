"""What a corpus is about, as evidence for a sense: its keywords against the words around the sense in WordNet.

This is Lesk's overlap over extended glosses (Banerjee and Pedersen 2003), with a whole corpus for the context.
"""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from math import log, sqrt

from wordfreq import get_frequency_dict

from ontoloom.extractors.wordnet import Lexicon, wordnet

_WORD = re.compile("[a-z]{3,}")
_NEIGHBOURS = ("@", "~", "#p", "#m", "%p", "%s", ";c")
_MOST_NEIGHBOURS = 8
_LEAST_GENERAL_FREQUENCY = 1e-7
_LEAST_LOG_RATIO = 1.5  # any two samples of a language differ by this much
_MOST_KEYNESS = 4.0
_MOST_KEYWORDS = 600


class Topic:
    def __init__(self, counts: Mapping[str, int], size: int, lexicon: Lexicon) -> None:
        """`counts` are those of the content words among the corpus's `size` words."""
        self._lexicon = lexicon
        general = get_frequency_dict(lexicon.language)
        keyness = {}
        for word, count in counts.items():
            ratio = count / size / general.get(word.casefold(), _LEAST_GENERAL_FREQUENCY)
            keyness[word] = min(log(ratio) - _LEAST_LOG_RATIO, _MOST_KEYNESS) * count / (count + 2)
        self._keyness: dict[str, float] = {}
        keywords = sorted((word for word in keyness if keyness[word] > 0), key=lambda word: (-keyness[word], word))
        for word in keywords[:_MOST_KEYWORDS]:
            for english, share in self._in_english(word).items():
                self._keyness[english] = max(self._keyness.get(english, 0.0), keyness[word] * share)
        self._keywords_of = cache(self._find_keywords)

    def support(self, lemma: str, sense: str) -> float:
        """How much of the corpus's vocabulary surrounds this sense, apart from the word itself."""
        keywords, length = self._keywords_of(sense)
        own = self._in_english(lemma.lower())
        return sum(self._keyness[word] for word in keywords if word not in own) / sqrt(length + 4)

    def _find_keywords(self, sense: str) -> tuple[list[str], int]:
        synset = wordnet().synset(sense)
        neighbours = [wordnet().synset(other).lemmas[0] for other in synset.related(*_NEIGHBOURS)[:_MOST_NEIGHBOURS]]
        words = _WORD.findall(" ".join([*synset.lemmas, synset.definition, *neighbours]).lower())
        distinct = dict.fromkeys(word if word in self._keyness else word.removesuffix("s") for word in words)
        return [word for word in distinct if word in self._keyness], len(distinct)

    def _in_english(self, word: str) -> dict[str, float]:
        """The glosses are English, so another language's keyword counts for its translations."""
        if self._lexicon.ranked:
            return dict.fromkeys(word.split(), 1.0)
        senses = self._lexicon.senses(word) or self._lexicon.senses(word, "a")
        votes = Counter(wordnet().synset(sense).lemmas[0].lower() for sense in senses)
        return {english: sqrt(count / len(senses)) for english, count in votes.items()}
