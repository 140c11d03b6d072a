"""A few words of the text that show two words together."""

import numpy as np

from ontoloom.extractors.analysis import Ints, Pos
from ontoloom.extractors.corpus import Corpus

_CONTEXT = 3  # words on each side
_LONGEST_GAP = 10
_IDEAL_SENTENCE = 20  # words: shorter ones are often headings, and longer ones lists


def example(corpus: Corpus, some: Ints, others: Ints) -> str:
    """The pair that stands closest together, in a sentence of ordinary length, with a little context."""
    firsts, lasts = np.minimum(some, others), np.maximum(some, others)
    sentences = corpus.sentence[firsts]
    opens, closes = corpus.sentence_bounds[sentences], corpus.sentence_bounds[sentences + 1]
    awkwardness = np.maximum(lasts - firsts, _CONTEXT) + np.abs(np.log((closes - opens) / _IDEAL_SENTENCE))
    best = np.lexsort((firsts, awkwardness))[0]
    first, last = int(firsts[best]), int(lasts[best])
    start, end = max(first - _CONTEXT, opens[best]), min(last + 1 + _CONTEXT, closes[best])
    while start < first and (corpus.pos[start] == Pos.PUNCT or _cuts_a_word(corpus, start)):
        start += 1
    while end > last + 1 and (corpus.pos[end - 1] == Pos.PUNCT or _cuts_a_word(corpus, end)):
        end -= 1
    if last - first > _LONGEST_GAP:
        return f"{corpus.text(start, first + 2)} … {corpus.text(last - 2, end)}"
    return corpus.text(start, end)


def _cuts_a_word(corpus: Corpus, at: int) -> bool:
    """Whether a cut before this token would part it from one that it is written with, as in "l'énergie"."""
    if not 0 < at < len(corpus):
        return False
    return bool(corpus.end[at - 1] == corpus.start[at]) and Pos.PUNCT not in corpus.pos[at - 1 : at + 1]
