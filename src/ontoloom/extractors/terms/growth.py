"""Long terms grown from accepted shorter ones (Bartolini et al. 2005)."""

import numpy as np

from ontoloom.extractors.terms.evidence import Candidates, Reals
from ontoloom.extractors.terms.spans import with_heads
from ontoloom.extractors.terms.words import DETERMINER, LINKER

_INHERITED = 0.25
"""The share of its part's confidence that a longer term adds to its own."""


def grown(candidates: Candidates, confidences: Reals, cut_off: float) -> Reals:
    """Raise "incenerimento dei rifiuti pericolosi" for holding "rifiuti pericolosi", if the text repeats it.

    A conjunct ("onshore ... turbines") is raised by the term that it is coordinated with, even if it occurs once.
    """
    words, start, end, head = candidates.words, candidates.start, candidates.end, candidates.head
    is_conjunct = candidates.gap_start < candidates.gap_end
    if candidates.language.head_last:
        part_start, part_end = np.where(is_conjunct, candidates.gap_end - 1, start), np.where(is_conjunct, end, head)
    else:
        part_start, part_end = start, np.where(is_conjunct, candidates.gap_start + 1, head)
    complement = (head + 2 < end) & (words.kind[(head + 1).clip(max=len(words.kind) - 1)] == LINKER) & ~is_conjunct
    after_linker = head[complement] + 2
    part_start, part_end = part_start.copy(), part_end.copy()
    part_start[complement], part_end[complement] = (
        after_linker + (words.kind[after_linker] == DETERMINER),
        end[complement],
    )

    free = candidates.mentions.share(~np.logical_or(*candidates.mention_extends)) * candidates.mentions.frequency
    growing = np.flatnonzero((part_end - part_start > 1) & ((free > 1.5) | is_conjunct) & ~candidates.is_name)
    parts = with_heads(words, np.stack([part_start[growing], part_end[growing]], axis=1))
    found = candidates.find(parts.start, parts.end, parts.head)
    growing, found = growing[found >= 0], found[found >= 0]
    confidences = confidences.copy()
    for length in np.unique(candidates.length[growing]):  # shortest first, so that grown terms can grow again
        now = candidates.length[growing] == length
        support = confidences[found[now]] * ((confidences[found[now]] >= cut_off) & ~candidates.is_name[found[now]])
        confidences[growing[now]] += (1 - confidences[growing[now]]) * _INHERITED * support
    return confidences
