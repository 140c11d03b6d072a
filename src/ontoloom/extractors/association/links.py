"""Grammatical relations between content words, the same for every parser's scheme.

Prepositions and auxiliaries stop being heads, passives become active, a relative pronoun gives way to its noun, and
conjuncts share their relations, much as in enhanced Universal Dependencies (Schuster and Manning 2016).
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ontoloom.extractors.analysis import Bools, Flag, Ints, Pos
from ontoloom.extractors.association.grammar import Role
from ontoloom.extractors.association.headwords import ADJECTIVE, ADVERB, NOUN, VERB, Headwords

_LONGEST_CHAIN = 4  # of auxiliaries or prepositions; conjuncts are followed in doubling steps
_NO_WORD = -1


@dataclass(frozen=True)
class Links:
    """Pairs of words in one relation, as positions in the corpus."""

    heads: Ints
    dependents: Ints


class Syntax:
    """`head`, `role` and `preposition` have an item for each word; `links` holds the pairs in each relation."""

    def __init__(self, headwords: Headwords) -> None:
        self._words, self._corpus, self._grammar = headwords, headwords.corpus, headwords.grammar
        self.head, self.role = self._corpus.head.copy(), headwords.role.copy()
        self.preposition = np.full(len(self._corpus), _NO_WORD, np.int64)
        self.is_passive = np.zeros(len(self._corpus), bool)
        """For each verb: whether it is passive."""
        self._find_incorporated_objects()
        self._lower_prepositions()
        self._lower_auxiliaries()
        self._find_passives()
        coordinated = self._share_among_conjuncts()
        self.links = {role: self._lexical(pairs) for role, pairs in [*self._relations(), (Role.CONJUNCT, coordinated)]}

    def having(self, *roles: Role) -> Ints:
        return np.concatenate([np.flatnonzero(self.role == int(role)) for role in roles])

    def _child(self, *roles: Role) -> Ints:
        """For each word: a dependent in one of these roles, if it has any."""
        dependents, child = self.having(*roles)[::-1], np.full(len(self.head), _NO_WORD, np.int64)
        child[self.head[dependents]] = dependents
        return child

    def _is_one_of(self, words: Ints, lemmas: frozenset[str]) -> Bools:
        return self._words.among(lemmas)[self._words.lemma[words]]

    def _is_participle(self, words: Ints) -> Bools:
        is_verb: Bools = self._words.word_class[words] == VERB
        return is_verb & self._corpus.has(Flag.PARTICIPLE)[words]

    def _find_incorporated_objects(self) -> None:
        """Some treebanks make the noun of "tener lugar" or "rekening houden" a part of its verb."""
        modifiers = self.having(Role.MODIFIER)
        particles = np.setdiff1d(self.having(Role.PARTICLE), self._words.particles)
        parts = np.concatenate([modifiers[self.head[modifiers] == modifiers - 1], particles])
        word_class = self._words.word_class
        self.role[parts[(word_class[parts] == NOUN) & (word_class[self.head[parts]] == VERB)]] = Role.OBJECT

    def _lower_prepositions(self) -> None:
        is_preposition = self._corpus.pos == int(Pos.ADP)
        is_noun = self._words.word_class == NOUN
        markers = self.having(Role.CASE)[::-1]
        markers = markers[is_preposition[markers] & is_noun[self.head[markers]]]
        marked = self.head[markers]
        self.preposition[marked] = markers
        self.role[marked[~np.isin(self.role[marked], (Role.AGENT, Role.CONJUNCT, Role.OBJECT))]] = Role.OBLIQUE
        # The first word of "a causa di" or "in plaats van" does not name the relation.
        self.role[marked[self._child(Role.FIXED)[markers] >= 0]] = Role.NONE

        governed = np.flatnonzero(is_noun & is_preposition.take(self.head))
        governed = governed[self.head[governed] < governed]
        self.preposition[governed] = above = self.head[governed]
        self.role[governed] = np.where(self.role[above] == Role.AGENT, Role.AGENT, Role.OBLIQUE)
        self.role[governed[self.role[above] == Role.CASE]] = Role.NONE
        for _ in range(_LONGEST_CHAIN):
            above = np.where(is_preposition[above], self.head[above], above)
        self.head[governed] = above

    def _lower_auxiliaries(self) -> None:
        verbs = self.having(Role.MAIN_VERB)
        verbs = verbs[self._is_one_of(self.head[verbs], self._grammar.governing_auxiliaries)]
        if not len(verbs):
            return
        auxiliaries = self.head[verbs]
        self._mark_passive(verbs, auxiliaries)
        main = np.arange(len(self.head))
        main[auxiliaries] = verbs
        for _ in range(_LONGEST_CHAIN):
            main[auxiliaries] = main[main[auxiliaries]]
        tops = auxiliaries[self.role[auxiliaries] != Role.MAIN_VERB]
        self.role[main[tops]], self.head[main[tops]] = self.role[tops], self.head[tops]
        self.role[auxiliaries] = Role.AUXILIARY
        self.head = main[self.head]
        self.head[auxiliaries] = main[auxiliaries]

    def _mark_passive(self, verbs: Ints, auxiliaries: Ints) -> None:
        passive = self._is_one_of(auxiliaries, self._grammar.passive_auxiliaries) & self._is_participle(verbs)
        self.is_passive[verbs[passive]] = True

    def _find_passives(self) -> None:
        self.is_passive[self.head[self.having(Role.PASSIVE_SUBJECT, Role.PASSIVE_MARKER, Role.AGENT)]] = True
        auxiliaries = self.having(Role.AUXILIARY)
        self._mark_passive(self.head[auxiliaries], auxiliaries)
        self.role[self.having(Role.PASSIVE_SUBJECT)] = Role.SUBJECT

    def _share_among_conjuncts(self) -> Links:
        """Give each conjunct the place of the first, and return the pairs that were coordinated."""
        word_class, later = self._words.word_class, self.having(Role.CONJUNCT)
        earlier = self.head[later]
        earlier = np.where(self._corpus.pos[earlier] == Pos.CCONJ, self.head[earlier], earlier)
        alike = word_class[later] == word_class[earlier]
        later, earlier = later[alike], earlier[alike]
        self._first = np.arange(len(self.head))
        self._first[later] = earlier
        for _ in range(_LONGEST_CHAIN):
            self._first[later] = self._first[self._first[later]]
        first = self._first[later]
        self.head[later], self.role[later] = self.head[first], self.role[first]
        bare = later[self.preposition[later] == _NO_WORD]
        self.preposition[bare] = self.preposition[self._first[bare]]
        self.is_passive[later] |= self.is_passive[first] & self._is_participle(later)
        distant = first != earlier
        return Links(np.concatenate([earlier, first[distant]]), np.concatenate([later, later[distant]]))

    def _relations(self) -> Iterator[tuple[Role, Links]]:
        word_class = self._words.word_class
        subject, direct_object = self._child(Role.SUBJECT), self._child(Role.OBJECT)
        subjects = _joined(self._direct(Role.SUBJECT), self._shared_subjects(subject))
        subjects = _joined(subjects, self._reduced_relatives(subject, direct_object))
        subjects, objects = self._resolved(subjects), self._resolved(self._direct(Role.OBJECT))
        passive, of_verb = self.is_passive[subjects.heads], word_class[subjects.heads] == VERB

        introduced = self._direct(Role.OBLIQUE, Role.OBJECT)
        prepositions = self.preposition[introduced.dependents]
        is_agent = self._is_one_of(prepositions, self._grammar.agent_prepositions) & (prepositions != _NO_WORD)
        is_agent &= self.is_passive[introduced.heads]
        active = _joined(_where(subjects, ~passive), self._direct(Role.AGENT), _where(introduced, is_agent))
        yield Role.SUBJECT, self._between(active, (VERB,), (NOUN,))
        yield Role.OBLIQUE, _where(introduced, (prepositions != _NO_WORD) & ~is_agent)

        objects = _where(objects, self.preposition[objects.dependents] == _NO_WORD)
        objects = _joined(objects, self._shared_objects(objects, direct_object), _where(subjects, passive))
        yield Role.OBJECT, self._between(objects, (VERB,), (NOUN,))

        predicates = self._direct(Role.PREDICATE)
        copular = _where(subjects, ~of_verb)
        described = _joined(
            Links(subject[predicates.heads], predicates.dependents), Links(copular.dependents, copular.heads)
        )
        yield (
            Role.PREDICATE,
            self._between(_where(described, described.heads != _NO_WORD), (NOUN,), (ADJECTIVE, ADVERB)),
        )

        modifiers = self._between(self._direct(Role.MODIFIER), (NOUN,), (NOUN, ADJECTIVE, VERB))
        adverbs = self._between(self._direct(Role.ADVERB), (VERB, ADJECTIVE), (ADVERB,))
        negates = self._is_one_of(adverbs.dependents, self._corpus.language.negations)
        yield Role.MODIFIER, _joined(modifiers, _where(adverbs, ~negates))
        yield Role.POSSESSOR, self._between(self._direct(Role.POSSESSOR), (NOUN,), (NOUN,))

    def _direct(self, *roles: Role) -> Links:
        dependents = self.having(*roles)
        return Links(self.head[dependents], dependents)

    def _shared_subjects(self, subject: Ints) -> Links:
        """As in "turbines start and stop"."""
        verbs = np.flatnonzero(self._words.role == int(Role.CONJUNCT))
        verbs = verbs[(subject[verbs] == _NO_WORD) & (subject[self._first[verbs]] != _NO_WORD)]
        return Links(verbs, subject[self._first[verbs]])

    def _shared_objects(self, objects: Links, direct_object: Ints) -> Links:
        """As in "build and operate turbines", where nothing but the conjunction follows the first verb."""
        first = self._first[objects.heads]
        shares = (objects.heads - first == 2) & (direct_object[first] == _NO_WORD)
        return Links(first[shares], objects.dependents[shares])

    def _reduced_relatives(self, subject: Ints, direct_object: Ints) -> Links:
        """The noun as the subject of its participle, which is passive in "the measures taken"."""
        verbs = self.having(Role.CLAUSE)
        verbs = verbs[self._is_participle(verbs) & (subject[verbs] == _NO_WORD)]
        forms, of_verb = np.unique(self._words.form[verbs], return_inverse=True)
        ending = self._grammar.active_participle
        active = np.array([bool(ending.search(self._words.keys[form])) for form in forms.tolist()], bool)[of_verb]
        self.is_passive[verbs[~active & (direct_object[verbs] == _NO_WORD)]] = True
        verbs = verbs[active | self.is_passive[verbs]]
        return Links(verbs, self.head[verbs])

    def _resolved(self, links: Links) -> Links:
        relative = self._is_one_of(links.dependents, self._grammar.relative_pronouns)
        relative &= self.role[links.heads] == Role.CLAUSE
        return Links(links.heads, np.where(relative, self.head[links.heads], links.dependents))

    def _between(self, links: Links, heads: tuple[int, ...], dependents: tuple[int, ...]) -> Links:
        word_class = self._words.word_class
        return _where(
            links, np.isin(word_class[links.heads], heads) & np.isin(word_class[links.dependents], dependents)
        )

    def _lexical(self, links: Links) -> Links:
        is_lexical = self._words.is_lexical
        return _where(links, is_lexical[links.heads] & is_lexical[links.dependents] & (links.heads != links.dependents))


def _where(links: Links, chosen: Bools) -> Links:
    return Links(links.heads[chosen], links.dependents[chosen])


def _joined(*parts: Links) -> Links:
    return Links(np.concatenate([part.heads for part in parts]), np.concatenate([part.dependents for part in parts]))
