"""A word's senses in one corpus, found by Schütze's method and described for a person; and terms that have two."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from wordfreq import get_frequency_dict

from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.association.headwords import Headwords, fold
from ontoloom.extractors.association.measures import Contingency, log_likelihood
from ontoloom.extractors.association.phrases import locate
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.disambiguation.schutze import Clusters, ContextSpace
from ontoloom.extractors.disambiguation.text import Text, Use
from ontoloom.extractors.encoder import read_words
from ontoloom.extractors.spaces.rows import unit

_KEYWORDS, _KEYWORD_REACH = 6, 10
_TOO_COMMON = 1e-3  # "have" and "more" describe no sense
_LEAST_USES_OF_A_CONCEPT, _LEAST_SHARE, _MOST_USES_READ = 8, 0.15, 200
_MOST_LIKENESS = 0.75  # two topics of one concept mostly come above 0.85


@dataclass(frozen=True)
class Example:
    text: str
    document: str
    start: int
    end: int
    """Offsets of the word in the document's text."""


@dataclass(frozen=True)
class InducedSense:
    sense: int
    language: str
    uses: int
    share: float
    keywords: list[str]
    """The words around it that set it apart from the other senses."""
    examples: list[Example]
    """The most typical first."""
    separation: float
    """Of all the word's clusters: 0 where they merge, 1 where they are tight and far apart."""


class Induction:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.text, self._headwords = corpus, Text.of_corpus(corpus), Headwords(corpus)

    @cached_property
    def _space(self) -> ContextSpace:
        return ContextSpace(self.text)

    def uses(self, phrase: str) -> list[Use]:
        """In any inflection. All have the lemma that most of them have."""
        starts, ends = locate(self._headwords, phrase, within_compounds=False)
        spans = list(zip(starts.tolist(), ends.tolist(), strict=True))
        lemma = fold(" ".join(phrase.split()))
        if spans and " " not in lemma:
            lemma = Counter(self.text.words[start].lemma for start, _ in spans).most_common(1)[0][0]
        return [Use(self.text, start, end, lemma, self.text.words[self._head(start, end)].pos) for start, end in spans]

    def senses(self, phrase: str, count: int | None = None, examples: int = 3) -> list[InducedSense]:
        uses = self.uses(phrase)
        return self._described(uses, self._space.cluster(uses, count), examples) if uses else []

    def two_concepts(self, term: str) -> list[InducedSense]:
        """The two senses of a term that seems to hide two concepts; otherwise nothing.

        Any frequent word's uses cluster by topic. So the encoder must also read the two differently.
        """
        uses = [use for use in self.uses(term) if self._stands_alone(use)]
        uses = uses[:: 1 + len(uses) // _MOST_USES_READ]
        if not self.corpus.encoded or len(uses) < 2 * _LEAST_USES_OF_A_CONCEPT:
            return []
        clusters = self._space.cluster(uses, 2)
        smaller = np.count_nonzero(clusters.labels)
        if smaller < max(_LEAST_USES_OF_A_CONCEPT, _LEAST_SHARE * len(uses)):
            return []
        return self._described(uses, clusters, 1) if self._likeness(uses, clusters.labels) <= _MOST_LIKENESS else []

    def _head(self, start: int, end: int) -> int:
        return end - 1 if self.corpus.language.head_last else start

    def _stands_alone(self, use: Use) -> bool:
        """Not "wind" in "wind farm", which is another term's business, nor "Energy" in a firm's name."""
        following = use.sides(1)[1] if self.corpus.language.head_last else ()
        return self.text.words[self._head(use.start, use.end)].tag == "NOUN" and not any(
            word.pos == "n" for word in following
        )

    def _likeness(self, uses: Sequence[Use], labels: Ints) -> float:
        _, vectors = read_words(self.corpus.states(np.array([self._head(use.start, use.end) for use in uses])))
        one, other = unit(np.array([vectors[labels == label].mean(axis=0) for label in (0, 1)]))
        return float(one @ other)

    def _described(self, uses: Sequence[Use], clusters: Clusters, examples: int) -> list[InducedSense]:
        around = [{word.lemma for word in use.neighbours(_KEYWORD_REACH)} for use in uses]
        common = get_frequency_dict(self.text.language)
        company = [{word for word in words if common.get(word, 0) < _TOO_COMMON} for words in around]
        everywhere, senses = Counter(word for words in company for word in words), []
        for label in range(clusters.labels.max() + 1):
            members = np.flatnonzero(clusters.labels == label)
            typical = members[np.argsort(-clusters.typicality[members], kind="stable")]
            shown = {self.corpus.sentence[uses[at].start]: uses[at] for at in typical}
            here = Counter(word for at in members for word in company[at])
            senses.append(
                InducedSense(
                    label + 1,
                    self.text.language,
                    len(members),
                    round(len(members) / len(uses), 2),
                    _keywords(here, len(members), everywhere, len(uses)),
                    [self._example(use) for use in list(shown.values())[:examples]],
                    round(clusters.separation, 2),
                )
            )
        return senses

    def _example(self, use: Use) -> Example:
        corpus = self.corpus
        sentence = corpus.sentence_at(corpus.sentence[use.start])
        return Example(sentence.text, sentence.document, int(corpus.start[use.start]), int(corpus.end[use.end - 1]))


def _keywords(here: Counter[str], size: int, everywhere: Counter[str], total: int) -> list[str]:
    words = sorted(here)
    scores = counts = np.array([here[word] for word in words], float)
    if words and size < total:
        overall = np.array([everywhere[word] for word in words], float)
        scores = log_likelihood(Contingency(counts, overall, np.full(len(words), float(size)), total))
    return [words[at] for at in np.argsort(-scores, kind="stable")[:_KEYWORDS] if scores[at] > 0]
