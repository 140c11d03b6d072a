"""Combinations whose complement is a noun, with the evidence that makes one an expression."""

from functools import cached_property

import numpy as np

from ontoloom.extractors.analysis import Bools, Flag, Ints
from ontoloom.extractors.association.combinations import SIGNIFICANT, Combinations
from ontoloom.extractors.association.grammar import Role
from ontoloom.extractors.association.grouping import Groups, commonest
from ontoloom.extractors.association.headwords import NOUN, Headwords
from ontoloom.extractors.association.links import Syntax
from ontoloom.extractors.association.measures import Scores, mutual_information

_LONGEST_PHRASE = 4  # words
_FIXED = 0.75
_BOUND = 0.6  # the share of a noun's uses in one combination, from which the noun is not free of it


class NounPhrases:
    """The shape of the phrase around each noun. `determiner` and `is_modified` have an item for each word."""

    def __init__(self, headwords: Headwords) -> None:
        corpus, syntax = headwords.corpus, Syntax(headwords)
        self.words, self.syntax = headwords, syntax
        marked = syntax.having(Role.DETERMINER, Role.POSSESSOR, Role.MODIFIER)
        marked = marked[syntax.head[marked] == corpus.head[marked]]
        determines = ~headwords.is_lexical[marked] | (syntax.role[marked] == Role.POSSESSOR)
        determiners = marked[determines & (marked < syntax.head[marked])][::-1]
        self.determiner = np.full(len(corpus), -1, np.int64)
        self.determiner[syntax.head[determiners]] = determiners
        self.is_modified = np.zeros(len(corpus), bool)
        self.is_modified[syntax.head[marked[~determines]]] = True
        self.noun_counts = np.bincount(headwords.lemma[headwords.word_class == NOUN])


class NounCombinations(Combinations):
    """Fixedness follows Fazly and Stevenson (2006), adapted to the few uses that one domain's corpus has."""

    def __init__(self, phrases: NounPhrases, governors: Ints, nouns: Ints, prepositions: Ints) -> None:
        """`prepositions` has the position of each noun's own, or -1 for a direct object."""
        words = self._words = phrases.words
        self._phrases = phrases
        slots = np.where((prepositions >= 0) & (prepositions != governors), words.lemma[prepositions] + 1, 0)
        super().__init__(governors, nouns, words.entry[governors], slots, words.lemma[nouns])
        self.is_direct: Bools = prepositions[self.groups.sample] < 0
        self.is_significant: Bools = (self.score > SIGNIFICANT) & (self.frequency > 1)
        determiners = phrases.determiner[nouns]
        self._openings = np.where(prepositions >= 0, prepositions, determiners)
        self._articles = np.where(determiners >= 0, words.lemma[determiners] + 1, 0)
        self._plural = words.corpus.flags[nouns] & Flag.PLURAL > 0
        self._passive = phrases.syntax.is_passive[governors] & (slots == 0)
        self._modified = phrases.is_modified[nouns]
        contracted = (prepositions >= 0) & (words.form[prepositions] != words.lemma[prepositions])
        indefinite = words.among(words.corpus.language.indefinite_articles)[words.form[determiners]] & (
            determiners >= 0
        )
        self.is_bare = self._mostly((determiners < 0) & ~contracted & ~self._plural)
        self.is_singular = self._mostly(~self._plural)
        self.is_plain_indefinite = self._mostly(indefinite & ~self._passive & ~self._modified)

    def _mostly(self, of_uses: Bools) -> Bools:
        mostly: Bools = 2 * np.bincount(self.groups.of_item, of_uses) > self.frequency
        return mostly

    @cached_property
    def is_fixed(self) -> Bools:
        """Whether its form is fixed, and not as part of a longer term."""
        fixed: Bools = (self.syntactic_fixedness() >= _FIXED) & ~self._mostly(self._modified) & self.is_significant
        return fixed

    @cached_property
    def is_bound(self) -> Bools:
        """Whether its words are fixed: the noun seldom stands elsewhere, and no other noun does as well."""
        elsewhere = self._phrases.noun_counts[self._words.lemma[self.complement]]
        bound: Bools = (self.frequency >= _BOUND * elsewhere) & (self.lexical_fixedness() > 0)
        return bound

    def syntactic_fixedness(self) -> Scores:
        """The share of uses with the commonest pattern of determiner, number, modification and voice.

        The paper takes the divergence from the typical pattern, which needs many more uses. One use is added to the
        denominator here, so that three alike count for less than thirty.
        """
        patterns = 8 * self._articles.astype(np.int64) + 4 * self._plural + 2 * self._modified + self._passive
        return commonest(self.groups.of_item, patterns)[2] / (self.frequency + 1)

    def lexical_fixedness(self) -> Scores:
        """By how many standard deviations its mutual information exceeds that of its variants; 0 if it has none.

        The paper's variants have a synonym for one word. Ours are all the combinations with the same governor.
        """
        variants = self.by_governor
        information, family = mutual_information(self.table), variants.of_item
        deviation = information - (np.bincount(family, information) / variants.sizes)[family]
        spread = np.sqrt(np.bincount(family, deviation**2) / variants.sizes)[family]
        fixedness: Scores = np.divide(deviation, spread, out=np.zeros(len(family)), where=spread > 0)
        return fixedness

    def distinct_uses(self, combination: int) -> int:
        """In how many different sentences it stands: boilerplate is as fixed as any idiom."""
        corpus = self._words.corpus
        sentences = corpus.sentence[self.uses(combination)[1]]
        bounds = zip(corpus.sentence_bounds[sentences], corpus.sentence_bounds[sentences + 1], strict=True)
        return len({self._words.form[start:end].tobytes() for start, end in bounds})

    def noun_phrase(self, combination: int) -> str:
        """The usual wording, from preposition or determiner to noun, without the capitals of headings."""
        corpus = self._words.corpus
        text = corpus.text(*self._usual_spans[combination])
        *others, noun = (word.lower() if word.istitle() or text.isupper() else word for word in text.split())
        return " ".join([*others, noun[0].upper() + noun[1:] if corpus.language.capitalises_nouns else noun])

    @cached_property
    def _usual_spans(self) -> list[list[int]]:
        """For each combination: a use with its commonest wording, active if there is one, the shortest in a tie."""
        nouns, form = self.complements, self._words.form
        unwieldy = (self._openings < 0) | (self._openings > nouns) | (nouns - self._openings >= _LONGEST_PHRASE)
        starts = np.where(unwieldy, nouns, self._openings)
        unfit = self._passive + 2 * (unwieldy & (self._openings >= 0))
        shapes = Groups(nouns - starts, form[starts], form[np.maximum(nouns - 1, starts)], self._plural.astype(np.int8))
        wordings = Groups(self.groups.of_item, unfit, shapes.of_item)
        uses = wordings.sample
        uses = uses[np.lexsort(((nouns - starts)[uses], -wordings.sizes, unfit[uses], self.groups.of_item[uses]))]
        best = uses[np.diff(self.groups.of_item[uses], prepend=-1) != 0]
        spans: list[list[int]] = np.column_stack([starts[best], nouns[best] + 1]).tolist()
        return spans
