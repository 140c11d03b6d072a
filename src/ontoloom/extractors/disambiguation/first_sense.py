"""The most frequent sense, whatever the context: the baseline of Gale, Church and Yarowsky (1992)."""

from ontoloom.extractors.disambiguation.method import Scoring
from ontoloom.extractors.disambiguation.text import Use
from ontoloom.extractors.sense_index import sense_index
from ontoloom.extractors.wordnet import lexicon


class FirstSense(Scoring):
    def scores(self, use: Use) -> list[float]:
        index = sense_index()
        if lexicon(use.text.language).ranked:
            counts = [index.counts[use.lemma.lower(), sense] for sense in use.senses]
        else:
            counts = [index.synset_counts[sense] for sense in use.senses]
        return [max(counts), *counts[1:]]  # where WordNet's order and its counts disagree, the order holds
