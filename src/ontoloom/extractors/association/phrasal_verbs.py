"""Verbs with a particle, separable verbs, and the verbs that the wordnet lists with an adverb or a preposition."""

from collections.abc import Iterator

import numpy as np

from ontoloom.extractors.analysis import Pos
from ontoloom.extractors.association.combinations import SIGNIFICANT, Candidate, Combinations
from ontoloom.extractors.association.grammar import Role
from ontoloom.extractors.association.headwords import VERB, Headwords
from ontoloom.extractors.association.measures import Contingency, log_likelihood
from ontoloom.extractors.wordnet import lexicon

_LEAST_USES = 3  # uses, below which a combination may be chance, or the parser's error
_LEAST_SHARE = 0.3  # of a verb's uses, below which its preposition is likely to be a free one: "live in"


def phrasal_verbs(headwords: Headwords) -> Iterator[Candidate]:
    yield from _particle_verbs(headwords)
    yield from _listed_verbs(headwords)


def _particle_verbs(headwords: Headwords) -> Iterator[Candidate]:
    corpus, particles = headwords.corpus, headwords.particles
    parted = corpus.head[particles]
    pairs = Combinations(parted, particles, headwords.lemma[parted], headwords.form[particles])
    verbs = np.flatnonzero(headwords.word_class == VERB)
    whole = verbs[np.isin(headwords.lemma[verbs], headwords.entry[parted])]
    whole = np.setdiff1d(whole, parted)  # separable verbs where they are written as one word
    lemma_counts = np.bincount(headwords.lemma[verbs])
    for pair, verb in enumerate(pairs.governor.tolist()):
        entry, alone = headwords.entry[verb], pairs.table.second[pair]
        joined = whole[headwords.lemma[whole] == entry]
        wording = headwords.keys[entry]
        recurs = pairs.frequency[pair] >= _LEAST_USES
        if recurs or len(joined) or lexicon(corpus.language.code).senses(wording, "v"):
            counts = np.array([pairs.frequency[pair], lemma_counts[headwords.lemma[verb]], alone]) + len(joined)
            score = float(log_likelihood(Contingency(counts[0], counts[1], counts[2], len(verbs))))
            firsts, lasts = (np.append(part, joined) for part in pairs.uses(pair))
            yield Candidate("phrasal verb", wording, score, firsts, lasts)


def _listed_verbs(headwords: Headwords) -> Iterator[Candidate]:
    """As "buttare via" and "account for", whose second word the parsers do not call a particle."""
    corpus = headwords.corpus
    verbs = np.flatnonzero((headwords.word_class[:-1] == VERB) & (headwords.entry == headwords.lemma)[:-1])
    pairs = Combinations(verbs, verbs + 1, headwords.lemma[verbs], headwords.lemma[verbs + 1])
    follower = corpus.pos[pairs.complement]
    governs = (follower == Pos.ADP) & (pairs.frequency >= _LEAST_SHARE * pairs.table.first)
    governs &= pairs.frequency >= _LEAST_USES
    governs &= headwords.grammar.prepositional_verbs & (headwords.role[pairs.complement] != Role.AGENT)
    for pair in np.flatnonzero(
        (governs | (follower == Pos.ADV)) & (pairs.frequency > 1) & (pairs.score > SIGNIFICANT)
    ).tolist():
        wording = " ".join(headwords.keys[headwords.lemma[word[pair]]] for word in (pairs.governor, pairs.complement))
        if lexicon(corpus.language.code).senses(wording, "v"):
            yield Candidate("phrasal verb", wording, float(pairs.score[pair]), *pairs.uses(pair))
