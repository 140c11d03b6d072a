"""The meanings of a corpus's terms by a method other than the default: each use has a vote."""

from collections import defaultdict

from ontoloom.extractors.analysis import Ints
from ontoloom.extractors.association.headwords import fold
from ontoloom.extractors.disambiguation.method import Method
from ontoloom.extractors.disambiguation.text import Text
from ontoloom.extractors.meanings import Meaning, Meanings
from ontoloom.extractors.roots import UNCLASSIFIED, root_above
from ontoloom.extractors.sense_index import ranked_senses
from ontoloom.extractors.terms import Term, Terminology

_MOST_VOTERS = 15


class VotedMeanings(Meanings):
    """The taxonomy and the definitions follow the chosen sense too, so that they agree with the link."""

    def __init__(self, terminology: Terminology, method: Method) -> None:
        super().__init__(terminology)
        self._method, self._text = method, Text.of_corpus(terminology.corpus)

    def lemma(self, term: Term) -> str | None:
        is_taught = fold(term.label) in self._method.taught
        return super().lemma(term) or (term.label if is_taught else None)

    def of_uses(self, lemma: str, uses: Ints) -> Meaning:
        if not self._method.covers(lemma, "n"):
            return super().of_uses(lemma, uses)
        kinds = self._domain.senses(lemma)
        senses = [sense for sense in ranked_senses(lemma, "n", self._text.language) if sense in kinds]
        heads = uses[:: 1 + len(uses) // _MOST_VOTERS].tolist()
        choices = self._method.choose([self._text.use(head, lemma.lower(), senses)._replace(pos="n") for head in heads])
        votes: defaultdict[tuple[str, bool], float] = defaultdict(float)
        for choice in filter(None, choices):
            votes[choice.sense, choice.is_synset] += choice.confidence / len(heads)
        if not votes:
            return super().of_uses(lemma, uses)
        (sense, is_synset), confidence = max(votes.items(), key=lambda vote: vote[1])
        if not (is_synset and sense.endswith("n")):
            return Meaning(None, 0.0, UNCLASSIFIED, 1.0)
        confidence = min(confidence, 1.0)
        return Meaning(sense, confidence, root_above(sense), confidence, likely=(sense,))
