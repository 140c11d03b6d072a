"""The one interface of all methods."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import NamedTuple

from ontoloom.extractors.disambiguation.text import Use


class Choice(NamedTuple):
    sense: str
    """A synset such as `02084071-n`, or a label of the user's own from a trained file."""
    confidence: float
    is_synset: bool = True


class Method(ABC):
    taught: Collection[str] = ()
    """The words and terms that it was trained on, which WordNet may lack."""

    @abstractmethod
    def choose(self, uses: Sequence[Use]) -> list[Choice | None]:
        """A sense for each use, or None where there is none to give. Give all the uses in a document at once."""

    def covers(self, lemma: str, pos: str) -> bool:
        """Whether it has a say on this word. The default model speaks for the others."""
        return True


class Scoring(Method):
    """A method that gives each candidate a score of 0 or more. Of equals, the commoner sense wins."""

    def __init__(self, *, back_off: bool = True) -> None:
        """Without `back_off` there is no choice where every score is 0."""
        self.back_off = back_off

    @abstractmethod
    def scores(self, use: Use) -> list[float]:
        """One for each of the use's senses."""

    def choose(self, uses: Sequence[Use]) -> list[Choice | None]:
        return [self._best(use) for use in uses]

    def _best(self, use: Use) -> Choice | None:
        if len(use.senses) < 2:
            return Choice(use.senses[0], 1.0) if use.senses else None
        scores = self.scores(use)
        if not self.back_off and not any(scores):
            return None
        best = max(scores)
        return Choice(use.senses[scores.index(best)], (best + 1) / (sum(scores) + len(scores)))
