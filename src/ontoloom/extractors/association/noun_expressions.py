"""Expressions built on a noun: with a verb ("take a decision", "bear in mind") or a preposition ("on behalf of")."""

from collections.abc import Iterator

import numpy as np

from ontoloom.extractors.analysis import Bools, Ints, Pos
from ontoloom.extractors.association.combinations import Candidate, Kind
from ontoloom.extractors.association.grammar import Role
from ontoloom.extractors.association.headwords import VERB, Headwords
from ontoloom.extractors.association.noun_combinations import NounCombinations, NounPhrases
from ontoloom.extractors.wordnet import lexicon

_ACTS = (4, 11, 22)  # WordNet's lexicographer files for acts, events and processes
_ABSTRACTIONS = (*_ACTS, 7, 9, 10, 12, 16, 19, 24, 26)  # and for attributes, ideas, messages, feelings, states...
_LIKELY = 3.84  # G² at p < 0.05
_FEW_PAIRS = 200  # of a verb and a noun: a text with fewer is too short for any test of association
_SOME, _SEVERAL, _MANY = 3, 5, 10  # distinct uses
_USUAL = 0.7  # the share of uses in which a preposition must follow, to be part of the wording
_FRAGMENT = 0.25  # the share of a phrase's uses within longer expressions, from which it is none itself


def noun_expressions(headwords: Headwords) -> Iterator[Candidate]:
    finder = _Finder(headwords)
    is_taken = np.zeros(len(headwords.corpus), bool)
    for found in finder.with_verbs():
        is_taken[found.lasts] = True
        yield found
    yield from finder.with_prepositions(is_taken)


class _Finder:
    def __init__(self, headwords: Headwords) -> None:
        self._words, self._corpus, self._grammar = headwords, headwords.corpus, headwords.grammar
        self._phrases = NounPhrases(headwords)
        self._syntax = self._phrases.syntax
        self._lexicon = lexicon(self._corpus.language.code)

    def with_verbs(self) -> Iterator[Candidate]:
        pairs = self._verbs_with_nouns()
        verbs, grammar = self._words.entry[pairs.governor], self._grammar
        light = self._words.among(grammar.light_verbs)[verbs]
        light |= self._words.among(grammar.intransitive_light_verbs)[verbs] & ~pairs.is_direct
        short = len(pairs.governors) < _FEW_PAIRS
        attested = short | (pairs.score > _LIKELY) & (pairs.frequency > 1) | pairs.is_plain_indefinite
        may_be_listed = pairs.is_singular & (pairs.is_significant | light & (pairs.is_bare | short))
        for pair in np.flatnonzero(light & attested | may_be_listed).tolist():
            listed = may_be_listed[pair] and self._is_listed(pairs, pair)
            supports = light[pair] and (attested[pair] or listed) and self._is_supported(pairs, pair, listed)
            if supports or listed or self._is_idiom(pairs, pair):
                yield self._verb_phrase("support verb" if supports else "idiom", pairs, pair)

    def with_prepositions(self, is_taken: Bools) -> Iterator[Candidate]:
        """`is_taken` marks the nouns of longer expressions: "into account" is none without "take"."""
        words, preposition = self._words, self._syntax.preposition
        nouns = np.flatnonzero((preposition >= 0) & (self._corpus.pos == int(Pos.NOUN)) & words.is_lexical)
        nouns = nouns[(preposition[nouns] < nouns) & (self._syntax.role[nouns] != Role.AGENT)]
        pairs = NounCombinations(self._phrases, preposition[nouns], nouns, preposition[nouns])
        whole = np.bincount(pairs.groups.of_item, is_taken[nouns]) < _FRAGMENT * pairs.frequency
        genitive = words.among(self._corpus.language.genitives)[words.lemma[pairs.governor]]
        frozen = pairs.is_fixed & pairs.is_bound & ~genitive
        for pair in np.flatnonzero(pairs.is_significant & whole).tolist():
            wording = pairs.noun_phrase(pair)
            listed = self._lexicon.senses(wording, "r")
            if " " in wording and (listed or (frozen[pair] and self._is_set_phrase(pairs, pair))):
                prepositions, nouns = pairs.uses(pair)
                wording += self._following_preposition(nouns)
                yield Candidate("idiom", wording, float(pairs.score[pair]), prepositions, nouns)

    def _verbs_with_nouns(self) -> NounCombinations:
        objects, obliques = self._syntax.links[Role.OBJECT], self._syntax.links[Role.OBLIQUE]
        verbs, nouns = np.append(objects.heads, obliques.heads), np.append(objects.dependents, obliques.dependents)
        prepositions = np.append(np.full_like(objects.heads, -1), self._syntax.preposition[obliques.dependents])
        kept = (self._words.word_class[verbs] == VERB) & (self._corpus.pos[nouns] == Pos.NOUN)
        return NounCombinations(self._phrases, verbs[kept], nouns[kept], prepositions[kept])

    def _is_listed(self, pairs: NounCombinations, pair: int) -> bool:
        return bool(self._lexicon.senses(self._wording(pairs, pair), "v"))

    def _is_supported(self, pairs: NounCombinations, pair: int, listed: bool) -> bool:
        """Whether the noun can carry the meaning of its light verb: it names an act, or else has more to show."""
        if pairs.is_direct[pair]:
            return self._names(pairs, pair, _ABSTRACTIONS if listed or pairs.is_significant[pair] else _ACTS)
        return bool(pairs.is_fixed[pair] and pairs.is_singular[pair]) and self._names(pairs, pair, _ACTS)

    def _is_idiom(self, pairs: NounCombinations, pair: int) -> bool:
        if not (pairs.is_fixed[pair] and pairs.is_singular[pair] and pairs.frequency[pair] >= _SEVERAL):
            return False
        # A count noun without an article is itself a sign, where the verb is its usual one: "enter into force".
        bare = pairs.is_bare[pair] and not pairs.is_direct[pair] and self._names(pairs, pair, _ABSTRACTIONS)
        usual = pairs.frequency[pair] >= _USUAL * pairs.table.second[pair]
        return bool(pairs.is_bound[pair] or (bare and usual)) and pairs.distinct_uses(pair) >= _SEVERAL

    def _is_set_phrase(self, pairs: NounCombinations, pair: int) -> bool:
        """Fixed phrases are mostly just a domain's habits ("in plastic"), so three more signs are needed.

        A preposition that must follow counts for two, since it makes the whole a preposition: "in the light of".
        """
        uses, governs = pairs.distinct_uses(pair), bool(self._following_preposition(pairs.uses(pair)[1]))
        signs = [governs, governs, bool(pairs.is_bare[pair]), self._names(pairs, pair, _ABSTRACTIONS), uses >= _MANY]
        return uses >= _SOME and sum(signs) >= 3

    def _verb_phrase(self, kind: Kind, pairs: NounCombinations, pair: int) -> Candidate:
        verbs, nouns = pairs.uses(pair)
        wording = self._wording(pairs, pair) + (self._following_preposition(nouns) if pairs.is_direct[pair] else "")
        prepositions = () if pairs.is_direct[pair] else (self._syntax.preposition[nouns],)
        return Candidate(kind, wording, float(pairs.score[pair]), verbs, nouns, prepositions)

    def _wording(self, pairs: NounCombinations, pair: int) -> str:
        verb = self._words.keys[self._words.entry[pairs.governor[pair]]]
        return self._grammar.verb_phrase.format(verb=verb, complement=pairs.noun_phrase(pair))

    def _following_preposition(self, nouns: Ints) -> str:
        after = nouns[nouns + 1 < len(self._corpus)] + 1
        after = after[self._corpus.pos[after] == int(Pos.ADP)]
        if len(after) < _SOME:
            return ""
        counts = np.bincount(self._words.lemma[after])
        return f" {self._words.keys[counts.argmax()]}" if counts.max() >= _USUAL * len(nouns) else ""

    def _names(self, pairs: NounCombinations, pair: int, files: tuple[int, ...]) -> bool:
        """Whether half of the noun's main senses are in these lexicographer files; any, if it ends as acts do."""
        noun = self._words.keys[self._words.lemma[pairs.complement[pair]]]
        senses = self._lexicon.senses(noun)[: 2 if self._lexicon.ranked else None]
        within = sum(self._lexicon.wordnet.synset(sense).lexicographer_file in files for sense in senses)
        if self._grammar.action_noun.search(noun):
            return within > 0 or not senses
        return 2 * within >= len(senses) > 0
