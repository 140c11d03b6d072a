"""The word space of the smoothed kernel, as Croce, Moschitti and Basili (2011) made theirs."""

import re
from collections.abc import Iterable, Iterator

import numpy as np
from threadpoolctl import threadpool_limits

from ontoloom.extractors.spaces import Space
from ontoloom.extractors.spaces.contexts import Window
from ontoloom.extractors.spaces.design import Design
from ontoloom.extractors.spaces.rows import DenseRows
from ontoloom.extractors.spaces.svd import Svd
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.tokens import Tokens
from ontoloom.extractors.wordnet import Lexicon, lexicon

WINDOW = 3
DESIGN = Design(Window(WINDOW), "ppmi", svd=Svd(250, most_targets=10_000), most_contexts=15_000, most_uses=2000)

_LEAST_FREQUENCY = 2
_COMMONEST_WORDS = 150_000
_WEIGHTS_OF_SENSES = (2, 1)
_WORD = re.compile(r"[^\W_]+(?:-[^\W_]+)*")


def lsa_space(tokens: Tokens) -> Space:
    """From your own text: `Tokens.of_corpus(corpus)`, or `Tokens.of_lists` of lemmas in lower case."""
    with threadpool_limits(1):  # the sums of a matrix product depend on how many threads share it
        return DESIGN(Targets.words(tokens, least_frequency=_LEAST_FREQUENCY))


def wordnet_space(language_code: str) -> Space:
    """For when there is no large corpus: the same design, with WordNet read as the text."""
    from wordfreq import top_n_list

    known = lexicon(language_code)
    words = sorted(word for word in top_n_list(language_code, _COMMONEST_WORDS) if _senses(known, word))
    space = lsa_space(Tokens.of_lists(_lines(known, words)))
    kept = sorted(set(words) & set(space.words))
    return Space(kept, DenseRows(np.stack([space.vector(word) for word in kept])))


def _senses(known: Lexicon, word: str) -> list[tuple[int, str]]:
    """Each with its rank among those of its part of speech, as far as the lexicon ranks them."""
    return [(rank * known.ranked, sense) for pos in "nvar" for rank, sense in enumerate(known.senses(word, pos))]


def _lines(known: Lexicon, words: Iterable[str]) -> Iterator[list[str]]:
    """Each word before its definitions, and after the hypernyms of its commonest senses, a window's worth at a time."""
    wordnet = known.wordnet
    spelt = str.lower if known.language == "en" else str.upper  # keeps English "come" apart from Italian "come"
    for word in words:
        for rank, sense in _senses(known, word):
            yield [word, *_WORD.findall(spelt(wordnet.synset(sense).definition))]
            if rank < len(_WEIGHTS_OF_SENSES):
                above = [spelt(wordnet.synset(one).lemmas[0]) for one in wordnet.ancestors(sense)]
                lines = [[*reversed(above[at : at + WINDOW]), word] for at in range(0, len(above), WINDOW)]
                yield from lines * _WEIGHTS_OF_SENSES[rank]
