"""Cowie, Guthrie and Guthrie (1992), "Lexical disambiguation using simulated annealing".

All the words of a sentence get their senses together: those whose entries repeat one another's words most. The search
starts from the first senses, and takes a step for the worse ever more seldom.
"""

import math
import random
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache

from ontoloom.extractors.disambiguation.glosses import senses_of, signature
from ontoloom.extractors.disambiguation.method import Choice, Method
from ontoloom.extractors.disambiguation.text import Use

_MOST_WORDS = 60  # a longer sentence is taken in stretches
_TEMPERATURES = [0.85**step for step in range(15)]
_TRIALS_A_SENSE = 2
_RANK_COST = 0.01  # so that of equals the commoner sense wins

Candidates = tuple[tuple[str, ...], ...]
"""The senses of each word."""


class Annealing(Method):
    def choose(self, uses: Sequence[Use]) -> list[Choice | None]:
        return [_choice(use) if use.senses else None for use in uses]


def _choice(use: Use) -> Choice:
    if len(use.senses) == 1:
        return Choice(use.senses[0], 1.0)
    text, sentence = use.text, int(use.text.sentence[use.start])
    first, after = text.sentence_bounds[sentence : sentence + 2]
    first += (use.start - first) // _MOST_WORDS * _MOST_WORDS
    words = {  # a word that is repeated has one sense, and is no evidence for itself
        (word.lemma, word.pos): tuple(senses_of(word, text.language))
        for at, word in enumerate(text.words[first : min(after, first + _MOST_WORDS)], first)
        if word.is_content and not use.start <= at < use.end
    }
    words[use.lemma, use.pos] = use.senses
    candidates = tuple(sorted(set(filter(None, words.values()))))  # the same for each word, so annealed once
    chosen, own = anneal(candidates), candidates.index(use.senses)
    others = frozenset().union(*(signature(sense) for at, sense in enumerate(chosen) if at != own))
    support = {sense: 1 + len(signature(sense) & others) for sense in use.senses}
    return Choice(chosen[own], support[chosen[own]] / sum(support.values()))


@lru_cache(maxsize=20_000)
def anneal(candidates: Candidates) -> tuple[str, ...]:
    """A sense for each word. The redundancy to be raised is n - 1 for each word that n of their entries hold."""
    holders = Counter(word for senses in candidates for word in frozenset().union(*map(signature, senses)))
    entries = [[[word for word in signature(sense) if holders[word] > 1] for sense in senses] for senses in candidates]
    moves = [(at, rank) for at, senses in enumerate(candidates) for rank in range(len(senses))]
    state, held = [0] * len(candidates), Counter(word for senses in entries for word in senses[0])

    def change(at: int, rank: int) -> float:
        """Give a word another sense, and return the gain in redundancy."""
        gain = _RANK_COST * (state[at] - rank)
        for word in entries[at][state[at]]:
            held[word] -= 1
        gain += sum(held[word] > 0 for word in entries[at][rank]) - sum(held[w] > 0 for w in entries[at][state[at]])
        for word in entries[at][rank]:
            held[word] += 1
        state[at] = rank
        return gain

    chance, gained, most, best = random.Random(0), 0.0, 0.0, list(state)
    for temperature in (*_TEMPERATURES, _RANK_COST / 100):
        for at, rank in chance.choices(moves, k=_TRIALS_A_SENSE * len(moves)):
            before = state[at]
            gain = change(at, rank)
            if gain < 0 and chance.random() >= math.exp(gain / temperature):
                change(at, before)
            elif (gained := gained + gain) > most:
                most, best = gained, list(state)
    return tuple(senses[rank] for senses, rank in zip(candidates, best, strict=True))
