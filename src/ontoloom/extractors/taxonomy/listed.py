"""A bare list of terms, read without a parser: each term's words, its shorter forms and its likely senses."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product

import numpy as np

from ontoloom.extractors.languages import Language
from ontoloom.extractors.languages.patterns import patterns
from ontoloom.extractors.meanings.domain import closeness, gloss_vectors, rarity
from ontoloom.extractors.taxonomy.shortening import shortenings
from ontoloom.extractors.wordnet import lexicon, wordnet

Words = tuple[str, ...]

_WORD = re.compile(r"\w+['’](?=\w{2})|[^\s,()]+|,")
_CLOSENESS_WEIGHT = 8.0
_MOST_LAG = 1.0  # in log-odds behind the best sense
_MOST_ANCHORS = 2000
_GREEK_SPELLINGS = {"f": ("f", "ph"), "t": ("t", "th"), "c": ("c", "ch"), "i": ("i", "y")}
_MOST_SPELLINGS = 512
_SHORTEST_COGNATE = 7


class Listed:
    def __init__(self, terms: Sequence[str], language: Language) -> None:
        self.terms, self.language = sorted(set(terms)), language
        self._patterns, self._lexicon = patterns(language.code), lexicon(language.code)
        self.words = {term: tuple(_WORD.findall(term.lower().replace("’", "'"))) or (term,) for term in self.terms}
        self.key, self.all_senses, self.senses = cache(self._key), cache(self._look_up), cache(self._likely_senses)
        self._by_key = {self.key(self.words[term]): term for term in reversed(self.terms)}
        self._by_words = {self.words[term]: term for term in reversed(self.terms)}
        known = [senses for term in self.terms if (senses := self.all_senses(self.words[term]))]
        self._anchors = [senses[0] for senses in known if len(senses) == 1][:_MOST_ANCHORS]
        self._anchor_vectors = gloss_vectors(self._anchors)

    def find(self, words: Words) -> str | None:
        """The listed term with these words, in any inflection."""
        return self._by_words.get(words) or self._by_key.get(self.key(words))

    def head(self, words: Words) -> int:
        ends = (at for at, word in enumerate(words) if at and word in self._patterns.prepositions)
        return next(ends, len(words)) - 1 if self.language.head_last else 0

    def shortenings(self, words: Words) -> list[Words]:
        """A union is no kind of its members: "arts and crafts" has no shorter form."""
        if self.conjuncts(words):
            return []
        return [words[start:end] for start, end in shortenings(words, self.head(words), self.language)]

    def conjuncts(self, words: Words) -> list[Words]:
        """The members of a term that only joins nouns: "arts and crafts", but not "wind and solar power"."""
        parts: list[Words] = [()]
        for word in words:
            if word == "," or word in self._patterns.conjunctions:
                parts.append(())
            else:
                parts[-1] += (word,)
        parts = [part for part in parts if part]
        return parts if len(parts) > 1 and all(len(part) == 1 for part in parts) else []

    def _key(self, words: Words) -> Words:
        """What a phrase's inflections share."""
        language = self.language
        if not language.head_last:
            words = tuple(word for word in words if word not in language.genitives) or words
            return tuple(map(language.stem, words))
        listed = ([one for one in language.singulars(word) if self._lexicon.senses(one)] for word in words)
        return tuple(language.stem(min(ones, key=len, default=word)) for word, ones in zip(words, listed, strict=True))

    def _look_up(self, words: Words) -> list[str]:
        phrase = " ".join(words).replace("' ", "'")
        spellings = (phrase.replace("-", " "), *self._lemmas(phrase))
        if senses := next(filter(None, map(self._lexicon.senses, (phrase, *spellings))), []):
            return senses
        english = self._cognates(phrase) if len(words) == 1 else self._translations(words)
        return next(filter(None, (wordnet().senses(word, "n") for word in english)), [])

    def _lemmas(self, word: str) -> list[str]:
        stem = self.language.stem(word)
        return [word, *self.language.singulars(word), *(stem + ending for ending in self._patterns.lemma_endings)]

    def _translations(self, words: Words) -> Iterator[str]:
        """OMW has few phrases, but one that WordNet has word for word is the same: "scienze della terra"."""
        content = [word for word in words if word not in self.language.genitives]
        if len(content) == 2 and not self._lexicon.ranked:
            modifier, head = content if self.language.head_last else reversed(content)
            yield from map(" ".join, product(self._in_english(modifier, "an"), self._in_english(head, "n")))

    def _in_english(self, word: str, parts_of_speech: str) -> list[str]:
        senses = (self._lexicon.senses(lemma, pos) for pos in parts_of_speech for lemma in self._lemmas(word))
        return list(dict.fromkeys(wordnet().synset(sense).lemmas[0] for found in senses for sense in found))

    def _cognates(self, word: str) -> Iterator[str]:
        """OMW lacks many learned words, which English has in almost the same spelling: "idrologia"."""
        for ending, english in self._patterns.cognates:
            if word.endswith(ending) and len(word) >= _SHORTEST_COGNATE:
                stem = unicodedata.normalize("NFD", word.removesuffix(ending)).encode("ascii", "ignore").decode()
                spellings = product(("", "h"), *(_GREEK_SPELLINGS.get(letter, letter) for letter in stem))
                yield from ("".join(letters) + english for letters in islice(spellings, _MOST_SPELLINGS))

    def _likely_senses(self, words: Words) -> list[str]:
        """The senses that suit the rest of the list, best first."""
        senses = self.all_senses(words)
        if len(senses) < 2:
            return senses
        scores = _CLOSENESS_WEIGHT * closeness(senses, self._anchor_vectors) - 0.6 * rarity(senses, self._lexicon)
        return [senses[at] for at in np.argsort(-scores, kind="stable") if scores[at] >= scores.max() - _MOST_LAG]
