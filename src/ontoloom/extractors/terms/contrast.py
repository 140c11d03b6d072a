"""Contrast with the user's own reference corpus: what is as common there is no term here (Bonin et al. 2010)."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.terms.evidence import Candidates, Reals

_WORD = re.compile(r"[^\W_]+")


def distinctiveness(candidates: Candidates, chosen: Ints, reference: Sequence[str]) -> Reals:
    """For each chosen candidate: 1 if the reference texts never use it, falling to 0 where they use it as often."""
    corpus, mentions = candidates.corpus, candidates.mentions
    spellings = [
        {_words(corpus.text(*span)) for span in zip(mentions.start[own], mentions.end[own], strict=True)}
        for own in map(mentions.of, chosen)
    ]
    counts, size = _count(set().union(*spellings), reference)
    there = np.array([sum(counts[phrase] for phrase in its_spellings) for its_spellings in spellings]) / max(1, size)
    here = mentions.frequency[chosen] / sum(len(_WORD.findall(text)) for text in corpus.texts)
    return np.asarray((1 - there / here).clip(0))


def _words(text: str) -> tuple[str, ...]:
    return tuple(_WORD.findall(text.lower()))


def _count(phrases: set[tuple[str, ...]], texts: Sequence[str]) -> tuple[Counter[tuple[str, ...]], int]:
    beginnings = {phrase[:length] for phrase in phrases for length in range(1, len(phrase) + 1)}
    counts: Counter[tuple[str, ...]] = Counter()
    size = 0
    for words in map(_words, texts):
        size += len(words)
        for start in range(len(words)):
            for end in range(start + 1, len(words) + 1):
                if words[start:end] not in beginnings:
                    break
                counts[words[start:end]] += 1
    return counts, size
