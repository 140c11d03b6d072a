"""The senses of many words at once, each by a vote of its uses."""

from collections.abc import Hashable, Mapping, Sequence
from typing import TypeVar

import numpy as np

from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.encoder import read_words
from ontoloom.extractors.senses import sense_model
from ontoloom.extractors.wordnet import lexicon

_USES_READ = 4

Key = TypeVar("Key", bound=Hashable)


def vote_on_senses(
    corpus: Corpus, ballots: Mapping[Key, tuple[Sequence[str], Sequence[int]]]
) -> dict[Key, dict[str, float]]:
    """A ballot is a word's synsets and its positions. Its result is each synset's probability, the likeliest first."""
    read = {
        key: content
        for key, (synsets, uses) in ballots.items()
        if synsets and (content := [at for at in uses[:: 1 + len(uses) // _USES_READ] if corpus.is_content[at]])
    }
    if not read or not corpus.encoded:
        return {}
    _, vectors = read_words(corpus.states(np.concatenate(list(read.values()))))
    ranked, results, first = lexicon(corpus.language.code).ranked, {}, 0
    for key, uses in read.items():
        synsets = ballots[key][0]
        votes = [1.0]
        if len(synsets) > 1:
            votes = (
                sense_model().probabilities(vectors[first : first + len(uses)], synsets, ranked=ranked).mean(0).tolist()
            )
        results[key] = dict(sorted(zip(synsets, votes, strict=True), key=lambda vote: -vote[1]))
        first += len(uses)
    return results
