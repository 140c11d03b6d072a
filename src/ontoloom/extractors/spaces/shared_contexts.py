"""Evidence that two targets are alike: a sentence for each, with the most telling company that they share."""

import numpy as np

from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.spaces.contexts import Contexts, incidence
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.weights import weigh

_MOST_USES = 200
_READABLE_LENGTH = 20


class SharedContexts:
    def __init__(self, targets: Targets, contexts: Contexts) -> None:
        uses = targets.uses(targets.grouped(_MOST_USES))
        self._numbers = {label: number for number, label in enumerate(targets.labels)}
        self._bounds = np.concatenate([[0], np.cumsum(uses.frequency)])
        self._of_use = contexts.reader(uses.tokens)(uses)
        self._weights = weigh(incidence(uses.target, len(uses.labels)) @ self._of_use, "log-likelihood")
        self._sentence = uses.tokens.sentence[uses.head]
        self._awkwardness = np.abs(np.bincount(uses.tokens.sentence)[self._sentence] - _READABLE_LENGTH)

    def sentences(self, label: str, other: str) -> tuple[int, ...]:
        """One or two positions; none where the targets share no context."""
        targets, weights = (self._numbers[label], self._numbers[other]), self._weights
        first, second = (slice(*weights.indptr[target : target + 2]) for target in targets)
        shared, at_first, at_second = np.intersect1d(
            weights.indices[first], weights.indices[second], assume_unique=True, return_indices=True
        )
        if not len(shared):
            return ()
        best = shared[np.minimum(weights.data[first][at_first], weights.data[second][at_second]).argmax()]
        found = (self._uses_with(target, best) for target in targets)
        return tuple(dict.fromkeys(int(self._sentence[uses[self._awkwardness[uses].argmin()]]) for uses in found))

    def _uses_with(self, target: int, context: int) -> Ints:
        table = self._of_use
        first, after = table.indptr[self._bounds[target : target + 2]]
        cells = first + np.flatnonzero((table.indices[first:after] == context) & (table.data[first:after] > 0))
        return np.asarray(np.searchsorted(table.indptr, cells.astype(table.indptr.dtype), side="right") - 1)
