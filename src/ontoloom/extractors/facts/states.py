"""The sentences that say what or where something is. "Be" makes no event, but questions are answered from them."""

import numpy as np

from ontoloom.extractors.analysis import Pos
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.frames.wording import wording


def copular_sentences(corpus: Corpus) -> list[int]:
    copulas = wording(corpus.language.code).copulas
    is_copula = corpus.of_strings(lambda lemma: lemma.lower() in copulas)[corpus.lemma]
    helps_a_verb = corpus.of_strings(lambda relation: relation.startswith("aux"))[corpus.relation]
    helps_a_verb &= corpus.pos[corpus.head] == Pos.VERB
    return list(map(int, np.unique(corpus.sentence[is_copula & ~helps_a_verb])))
