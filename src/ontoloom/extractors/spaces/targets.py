"""The first choice of a space: what gets a vector. Words, or a corpus's terms together with its other words."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.analysis import Bools, Ints
from ontoloom.extractors.spaces.tokens import Tokens, in_sorted_order

if TYPE_CHECKING:
    from ontoloom.extractors.terms import Terminology

_TOKENS_FOR_EACH_USE_ASKED = 150_000
_MOST_USES_ASKED = 5


@dataclass(frozen=True, eq=False)
class Targets:
    """The uses of the targets: spans of tokens (the end is exclusive), each with its head and its index in `labels`."""

    tokens: Tokens
    labels: list[str]
    target: Ints
    start: Ints
    end: Ints
    head: Ints
    aliases: Mapping[str, str] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.target)

    @cached_property
    def frequency(self) -> Ints:
        return np.bincount(self.target, minlength=len(self.labels))

    def grouped(self, most_uses: int | None = None) -> Ints:
        """The uses, a target at a time; of one with more than `most_uses`, that many, evenly spread."""
        if most_uses is None:
            return self._order
        taken = self.frequency.clip(max=most_uses)
        target, nth = spread(np.zeros_like(taken), taken)
        first = np.cumsum(self.frequency) - self.frequency
        return np.asarray(self._order[first[target] + nth * self.frequency[target] // taken[target]])

    @cached_property
    def _order(self) -> Ints:
        narrow = self.target.astype(np.min_scalar_type(len(self.labels)))  # NumPy sorts 16-bit integers by radix
        return np.argsort(narrow, kind="stable")

    def uses(self, which: NDArray[Any] | slice) -> Self:
        """The same targets with only some of their uses."""
        return replace(self, **{name: getattr(self, name)[which] for name in ("target", "start", "end", "head")})

    @classmethod
    def words(cls, tokens: Tokens, *, least_frequency: int = 1, content_only: bool = False) -> Self:
        """Each word that occurs often enough."""
        at = _frequent(tokens, tokens.is_content | (not content_only), least_frequency)
        return cls(tokens, *in_sorted_order(tokens.vocabulary, tokens.word[at]), at, at + 1, at)

    @classmethod
    def terms(cls, terminology: "Terminology") -> Self:
        """Each accepted term, as a unit, and the other content words that are not too rare for the corpus's size."""
        corpus, words, mentions = terminology.corpus, terminology.candidates.words, terminology.candidates.mentions
        tokens = Tokens.of_corpus(corpus, nouns=(words.vocabulary, words.base))
        labels = [term.label for term in terminology.terms]
        term_of = np.full(len(mentions.keys), -1)
        term_of[[term.candidate for term in terminology.terms]] = np.arange(len(labels))
        own = np.flatnonzero(term_of[mentions.candidate] >= 0)
        own = own[_speak_for_themselves(mentions.start[own], mentions.end[own], mentions.head[own], len(tokens))]
        unheard = np.setdiff1d(np.flatnonzero(term_of >= 0), mentions.candidate[own])
        own = np.concatenate([own, np.flatnonzero(np.isin(mentions.candidate, unheard))])

        aliases = {form: term.label for term in terminology.terms for form in (*term.forms, *term.alternatives)}
        taken = {spelling.lower() for spelling in (*labels, *aliases)}
        is_free = np.array([word.lower() not in taken for word in tokens.vocabulary], bool)[tokens.word]
        least = min(2 + len(tokens) // _TOKENS_FOR_EACH_USE_ASKED, _MOST_USES_ASKED)
        at = _frequent(tokens, tokens.is_content & is_free, least)
        _, examples = np.unique(corpus.form[at], return_index=True)
        inflections = {
            corpus.strings[corpus.form[use]].lower(): tokens.vocabulary[tokens.word[use]] for use in at[examples]
        }
        spelt = np.concatenate([term_of[mentions.candidate[own]], len(labels) + tokens.word[at]])
        return cls(
            tokens,
            *in_sorted_order(labels + tokens.vocabulary, spelt),
            np.concatenate([mentions.start[own], at]),
            np.concatenate([mentions.end[own], at + 1]),
            np.concatenate([mentions.head[own], at]),
            {alias: label for alias, label in (inflections | aliases).items() if alias != label},
        )


def spread(start: Ints, end: Ints) -> tuple[Ints, Ints]:
    """(range, position) for every position in every range."""
    length = end - start
    owner = np.repeat(np.arange(len(start)), length)
    return owner, np.arange(len(owner)) - (np.cumsum(length) - length - start)[owner]


def _frequent(tokens: Tokens, counted: Bools, least: int) -> Ints:
    frequency = np.bincount(tokens.word[counted], minlength=len(tokens.vocabulary))
    return np.flatnonzero(counted & (frequency >= least)[tokens.word])


def _speak_for_themselves(start: Ints, end: Ints, head: Ints, size: int) -> Bools:
    """The mentions that do not just modify a longer term: what surrounds "wind turbine" says little about wind."""
    covering = np.cumsum(np.bincount(start, minlength=size + 1) - np.bincount(end, minlength=size + 1))
    return np.asarray(covering[head] == np.bincount(head, minlength=size)[head])
