"""Simplified Lesk (Kilgarriff and Rosenzweig 2000, "Framework and results for English SENSEVAL").

The sense wins whose entry shares most with the context itself. As in the paper, a rarer word counts for more.
"""

from math import fsum

from ontoloom.extractors.disambiguation.glosses import in_english, informativeness, signature
from ontoloom.extractors.disambiguation.method import Scoring
from ontoloom.extractors.disambiguation.text import Use

_WORDS_A_SIDE = 25
_WORDS_A_SIDE_ALONE = 50  # the first sense is a better guess than a far word, but a far word is better than none


class SimplifiedLesk(Scoring):
    def scores(self, use: Use) -> list[float]:
        language = use.text.language
        left, right = (
            use.sides(_WORDS_A_SIDE) if self.back_off else use.sides(_WORDS_A_SIDE_ALONE, across_sentences=True)
        )
        words = (word for word in (*left, *right) if word.is_content)
        context = {one for word in words for one in in_english(word.lemma, word.pos, language)}
        context -= in_english(use.lemma, use.pos, language)
        return [fsum(map(informativeness, signature(sense) & context)) for sense in use.senses]
