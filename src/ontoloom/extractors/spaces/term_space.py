"""The space of a build: PPMI and SVD over the corpus's own counts, helped by the encoder where they are thin."""

import numpy as np
from scipy import sparse

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.encoder import STATE_WIDTH
from ontoloom.extractors.spaces.contexts import Contexts, Dependencies, Window
from ontoloom.extractors.spaces.design import Design
from ontoloom.extractors.spaces.links import spread
from ontoloom.extractors.spaces.rows import DenseRows, Floats, unit
from ontoloom.extractors.spaces.space import Space
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.terms import Terminology

COUNTED_DIMENSIONS = 100
_MOST_CONTEXTS = 10_000
_MOST_SHARE_OF_COUNTS = 0.6
_USES_FOR_HALF_THAT_SHARE = 20
_HEAD_WEIGHT = 2  # a term is a kind of what its head names, whatever its modifiers are about
_STATES_AT_ONCE = 20_000


def term_space(terminology: Terminology) -> Space:
    """A vector of length 1 for each accepted term, under its label, and for the corpus's other content words."""
    targets, corpus = Targets.terms(terminology), terminology.corpus
    design = Design(contexts=term_contexts(targets), dimensions=COUNTED_DIMENSIONS, most_contexts=_MOST_CONTEXTS)
    vectors = unit(design.reduced(design.matrix(targets)))
    if corpus.encoded:
        uses = targets.frequency[:, None]
        share = (_MOST_SHARE_OF_COUNTS * uses / (uses + _USES_FOR_HALF_THAT_SHARE)).astype(np.float32)
        vectors = unit(np.hstack([np.sqrt(share) * vectors, np.sqrt(1 - share) * _mean_states(targets, corpus)]))
    return Space(targets.labels, DenseRows(vectors), aliases=targets.aliases)


def term_contexts(targets: Targets) -> tuple[Contexts, ...]:
    """What a term is used with, and how: the nearest content words, and its links or else its very neighbours."""
    return Window(4, content_only=True), Dependencies() if targets.tokens.parse else Window(2, directed=True)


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
    return unit((means - means.sum(axis=0) / max(int(has_state.sum()), 1)) * has_state)
