"""Every mention of every candidate term, grouped with its variants."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.analysis import Bools, Ints
from ontoloom.extractors.arrays import distinct
from ontoloom.extractors.terms.acronyms import find_acronyms, is_everyday, mean_the_long_form
from ontoloom.extractors.terms.spans import Spans, conjunct_spans, entity_bounds, pattern_bounds, with_heads
from ontoloom.extractors.terms.variants import Keyer, Keys
from ontoloom.extractors.terms.words import NOUN, Words


@dataclass(frozen=True)
class Mentions:
    """`Spans`, sorted by candidate and then by position."""

    start: Ints
    end: Ints
    head: Ints
    gap_start: Ints
    gap_end: Ints
    candidate: Ints
    is_acronym: Bools
    """A short form that stands for its candidate."""
    keys: Keys
    """For each candidate, in rising order: a hash of what its variants share."""

    def __len__(self) -> int:
        return len(self.start)

    @cached_property
    def bounds(self) -> Ints:
        return np.searchsorted(self.candidate, np.arange(len(self.keys) + 1))

    @cached_property
    def frequency(self) -> Ints:
        return np.diff(self.bounds)

    @cached_property
    def has_gap(self) -> Bools:
        return self.gap_start < self.gap_end

    @cached_property
    def example(self) -> Ints:
        """For each candidate, its first mention that is written in full."""
        return np.lexsort((self.has_gap, self.is_acronym, self.candidate))[self.bounds[:-1]]

    def of(self, candidate: int) -> slice:
        return slice(self.bounds[candidate], self.bounds[candidate + 1])

    def positions(self, chosen: Ints) -> list[list[int]]:
        """The words of each chosen mention."""
        columns = (column[chosen].tolist() for column in (self.start, self.gap_start, self.gap_end, self.end))
        return [[*range(start, gap), *range(resume, end)] for start, gap, resume, end in zip(*columns, strict=True)]

    def share(self, values: NDArray[Any]) -> NDArray[np.float64]:
        """For each candidate, the mean of `values` over its mentions."""
        return np.bincount(self.candidate, values, len(self.keys)) / self.frequency

    def find(self, keys: Keys) -> Ints:
        """The candidate with each key, or -1."""
        at = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        return np.where(self.keys[at] == keys, at, -1)


def find_mentions(words: Words, keyer: Keyer, least_frequency: int = 1) -> Mentions:
    acronyms = np.array(find_acronyms(words), np.int64).reshape(-1, 3)
    acronyms = acronyms[~words.ends_company_name[acronyms[:, 1]]]
    bounds = np.concatenate([pattern_bounds(words), entity_bounds(words), acronyms[:, 1:], words.trusted])
    bounds, size = bounds[~words.ends_company_name[bounds[:, 0]]], len(words.corpus) + 1
    whole = with_heads(words, np.stack(np.divmod(distinct(bounds[:, 0] * size + bounds[:, 1]), size), axis=1))
    spans = Spans(*map(np.concatenate, zip(whole, conjunct_spans(words), strict=True)))
    keys = keyer.as_compounds(spans, keyer(spans))

    is_acronym = np.zeros(len(keys), bool)
    if len(acronyms):
        short_keys = keyer(Spans.plain(acronyms[:, 0], acronyms[:, 0] + 1, acronyms[:, 0]))
        long_keys = keys[np.searchsorted(whole.start * size + whole.end, acronyms[:, 1] * size + acronyms[:, 2])]
        order = np.argsort(short_keys)
        at = order[np.searchsorted(short_keys[order], keys).clip(max=len(order) - 1)]
        is_acronym = (short_keys[at] == keys) & (spans.end - spans.start == 1)
        short, long = np.flatnonzero(is_acronym), np.flatnonzero(np.isin(keys, long_keys))
        for acronym in np.flatnonzero([is_everyday(words, *defined) for defined in acronyms.tolist()]).tolist():
            uses, in_full = short[at[short] == acronym], long[keys[long] == long_keys[acronym]]
            is_acronym[uses] = mean_the_long_form(words, spans.start[uses], spans.start[in_full])
        keys = np.where(is_acronym, long_keys[at], keys)

    all_keys, candidate, frequency = np.unique(keys, return_inverse=True, return_counts=True)
    frequency[candidate[np.isin(spans.start, words.trusted[:, 0])]] += least_frequency
    # "Rotor and power train" holds no "rotor train": a coordinated noun only counts for a term that is met whole.
    is_doubtful = (spans.gap_start < spans.gap_end) & (words.kind[spans.start] == NOUN) & (spans.head != spans.start)
    frequency[np.bincount(candidate, ~is_doubtful) == 0] = 0
    kept = np.flatnonzero(frequency[candidate] >= least_frequency)
    kept = kept[np.argsort(candidate[kept] * size + spans.start[kept], kind="stable")]
    is_kept = frequency >= least_frequency
    return Mentions(*spans.at(kept), (np.cumsum(is_kept) - 1)[candidate[kept]], is_acronym[kept], all_keys[is_kept])
