"""Lesk (1986), "Automatic sense disambiguation using machine readable dictionaries".

The sense wins whose entry shares most words with the entries of the words around it, in all their senses.
"""

from ontoloom.extractors.disambiguation.glosses import in_english, senses_of, signature
from ontoloom.extractors.disambiguation.method import Scoring
from ontoloom.extractors.disambiguation.text import Use

_WORDS_A_SIDE = 10


class Lesk(Scoring):
    def scores(self, use: Use) -> list[float]:
        language = use.text.language
        own = in_english(use.lemma, use.pos, language)
        entries = [
            frozenset().union(*map(signature, senses_of(word, language))) - own
            for word in use.neighbours(_WORDS_A_SIDE)
        ]
        return [sum(len(signature(sense) & entry) for entry in entries) for sense in use.senses]
