"""The space of a build: PPMI and SVD over the corpus's own counts, helped by the encoder where they are thin."""

import numpy as np
from scipy import sparse

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.encoder import STATE_WIDTH
from ontoloom.extractors.spaces.contexts import Dependencies, Window
from ontoloom.extractors.spaces.design import Blend, Design, side_by_side
from ontoloom.extractors.spaces.rows import DenseRows, Floats, unit
from ontoloom.extractors.spaces.space import Space
from ontoloom.extractors.spaces.svd import Svd
from ontoloom.extractors.spaces.targets import Targets, spread
from ontoloom.extractors.terms import Terminology

COMPANY = Window(4, content_only=True)
"""What a term is used with."""

_SVD = Svd(60, most_targets=5000)
_MOST_CONTEXTS = 15_000
_MOST_SHARE_OF_COUNTS = 0.6
_USES_FOR_HALF_THAT_SHARE = 20
_HEAD_WEIGHT = 2  # a term is a kind of what its head names, whatever its modifiers are about
_MOST_STATES_A_TARGET = 200
_STATES_AT_ONCE = 20_000


def term_space(terminology: Terminology) -> Space:
    """A vector of length 1 for each accepted term, under its label, and for the corpus's other content words."""
    targets, corpus = Targets.terms(terminology), terminology.corpus
    # How a term is used tells its kind from its topic. Without a parse, its very neighbours stand in for its links.
    manner = Dependencies() if targets.tokens.parse else Window(2, directed=True)
    designs = [Design(contexts, svd=_SVD, most_contexts=_MOST_CONTEXTS) for contexts in (COMPANY, manner)]
    vectors = Blend([(design, 0.5) for design in designs]).vectors(targets)
    if corpus.encoded:
        share = _MOST_SHARE_OF_COUNTS * targets.frequency / (targets.frequency + _USES_FOR_HALF_THAT_SHARE)
        states = _mean_states(targets.uses(targets.grouped(_MOST_STATES_A_TARGET)), corpus)
        vectors = side_by_side([(vectors, share), (states, 1 - share)])
    return Space(targets.labels, DenseRows(vectors), aliases=targets.aliases)


def _mean_states(targets: Targets, corpus: Corpus) -> Floats:
    """The encoder's mean state for each target, less what all of them share (Mu and Viswanath 2018)."""
    use, word = spread(targets.start, targets.end)
    use, word = use[corpus.is_content[word]], word[corpus.is_content[word]]
    weight = np.where(word == targets.head[use], _HEAD_WEIGHT, 1).astype(np.float32)
    words, column = np.unique(word, return_inverse=True)
    members = sparse.csc_array((weight, (targets.target[use], column)), (len(targets.labels), len(words)))
    sums = np.zeros((len(targets.labels), STATE_WIDTH), np.float32)
    for first in range(0, len(words), _STATES_AT_ONCE):
        chunk = slice(first, first + _STATES_AT_ONCE)
        sums += members[:, chunk] @ corpus.states(words[chunk])
    means, has_state = unit(sums), sums.any(axis=1, keepdims=True)
    return np.asarray((means - means.sum(axis=0) / (has_state.sum() + 1)) * has_state, np.float32)
