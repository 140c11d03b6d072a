"""Schütze (1998), "Automatic word sense discrimination".

A use's context vector is the sum of the vectors of the words around it, so two uses are alike if their neighbours keep
the same company, though they share no word. Each cluster of context vectors is a sense.

Two things differ from the paper. The words that touch the use count too, and the clustering is spectral (Shi and Malik
2000), which is less apt to halve a common sense than to set a rare one apart.
"""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.disambiguation import features
from ontoloom.extractors.disambiguation.text import Text, Use
from ontoloom.extractors.spaces.contexts import Window
from ontoloom.extractors.spaces.design import Design
from ontoloom.extractors.spaces.rows import Floats, unit
from ontoloom.extractors.spaces.svd import Svd
from ontoloom.extractors.spaces.targets import Targets
from ontoloom.extractors.spaces.tokens import Tokens

DESIGN = Design(
    Window(15, ramped=False, content_only=True, across_sentences=True),
    svd=Svd(100, most_targets=4000),
    most_contexts=4000,
    most_uses=1000,
)
_WORDS_A_SIDE = 25
_DECAY = 0.5
_MOST_SENSES = 5
_USES_FOR_A_SENSE = 15  # a few uses always fall into many tidy little clusters
_LEAST_USES = 3
_LEAST_SEPARATION = 0.1
_MOST_CLUSTERED = 1500
_NEIGHBOURS = 15
_COLLOCATION_WEIGHT, _LEAST_COLLOCATION, _MOST_COLLOCATIONS = 0.5, 5, 500


@dataclass(frozen=True)
class Clusters:
    labels: Ints
    """Each use's cluster; 0 is the largest."""
    typicality: Floats
    """Each use's cosine with the centre of its cluster."""
    separation: float
    """The mean silhouette (Rousseeuw 1987): 0 for clusters that merge, 1 for tight ones far apart."""


class ContextSpace:
    def __init__(self, text: Text, design: Design = DESIGN) -> None:
        """Word vectors are counted from this text. Uses may come from any."""
        lemmas = [word.lemma for word in text.words]
        spelt = Tokens.of_lists([lemmas], function_words=())
        is_content = np.array([word.is_content for word in text.words], bool)
        tokens = Tokens(spelt.vocabulary, spelt.word, is_content, text.sentence, text.document, lambda: text.sentence)
        targets = Targets.words(tokens, least_frequency=2, content_only=True)
        self._rows = {lemma: row for row, lemma in enumerate(targets.labels)}
        vectors = unit(design.vectors(targets)) if len(targets) else np.zeros((0, 1), np.float32)
        rarity = np.log1p(len(text.words) / (2 * _WORDS_A_SIDE * targets.frequency))  # the paper's idf, by windows
        self._vectors = vectors * rarity[:, None].astype(np.float32)

    def contexts(self, uses: Sequence[Use]) -> Floats:
        """A row of length 1 for each use, or of zeros if it has no known neighbour. Nearer words count for more."""
        rows = np.zeros((len(uses), self._vectors.shape[1]), np.float32)
        for at, use in enumerate(uses):
            known = [
                (self._rows[word.lemma], distance**-_DECAY)
                for side in use.sides(_WORDS_A_SIDE, across_sentences=True)
                for distance, word in enumerate(side, 1)
                if word.is_content and word.lemma != use.lemma and word.lemma in self._rows
            ]
            rows[at] = np.array([weight for _, weight in known]) @ self._vectors[[row for row, _ in known]]
        return unit(rows)

    def cluster(self, uses: Sequence[Use], count: int | None = None) -> Clusters:
        """Into `count` clusters, or as many as stand apart best: perhaps one. Fewer if too few uses differ."""
        contexts = self.contexts(uses)
        whole = Clusters(np.zeros(len(uses), np.int64), contexts @ unit(contexts.mean(axis=0)[None])[0], 0.0)
        topics, touching = unit(contexts - contexts.mean(axis=0)), _collocations(uses)  # less what all uses share
        vectors = unit(np.hstack([topics, _COLLOCATION_WEIGHT * (touching - touching.mean(axis=0))]))
        # Each distinct context is clustered once, or a repeated sentence would be a sense.
        distinct = np.sort(np.unique(contexts.round(4), axis=0, return_index=True)[1])
        sample = distinct[:: 1 + len(distinct) // _MOST_CLUSTERED]
        most = min(count or min(_MOST_SENSES, max(2, len(sample) // _USES_FOR_A_SENSE)), len(sample) // _LEAST_USES)
        if most < 2:
            return whole
        if count:
            return _partition(vectors, sample, most)
        tried = (_partition(vectors, sample, size) for size in range(2, most + 1))
        sound = [one for one in tried if np.bincount(one.labels[sample]).min() >= _LEAST_USES]
        best = max(sound, key=lambda one: one.separation, default=whole)
        return best if best.separation >= _LEAST_SEPARATION else whole


def _collocations(uses: Sequence[Use]) -> Floats:
    _, table = features.table([features.collocations(use) for use in uses])
    frequency = table.sum(axis=0)
    commonest = np.argsort(-frequency, kind="stable")[:_MOST_COLLOCATIONS]
    return unit(table[:, commonest[frequency[commonest] >= _LEAST_COLLOCATION]].astype(np.float32).toarray())


def _partition(vectors: Floats, sample: Ints, count: int) -> Clusters:
    """The sample is clustered, and each other use joins its nearest neighbours in it."""
    from sklearn.cluster import SpectralClustering
    from sklearn.metrics import silhouette_score
    from sklearn.neighbors import KNeighborsClassifier

    near = min(_NEIGHBOURS, max(_LEAST_USES, len(sample) // 4))
    spectral = SpectralClustering(
        count, affinity="nearest_neighbors", n_neighbors=near, assign_labels="cluster_qr", random_state=0
    )
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Graph is not fully connected")  # as when senses are far apart
        warnings.filterwarnings("ignore", "The spectral clustering API")  # of any data that happens to be square
        found = spectral.fit_predict(vectors[sample])
    labels = KNeighborsClassifier(near, weights="distance").fit(vectors[sample], found).predict(vectors)
    labels = np.argsort(np.argsort(-np.bincount(labels), kind="stable"))[labels]
    centres = unit(np.array([vectors[labels == label].mean(axis=0) for label in range(labels.max() + 1)]))
    separation = silhouette_score(vectors[sample], found, metric="cosine") if len(centres) > 1 else 0
    return Clusters(labels, np.einsum("ij,ij->i", vectors, centres[labels]), float(separation))
