"""Pronouns and definite descriptions, resolved only where the grammar leaves one good choice.

Candidates are filtered by agreement and binding. If several remain, only a subject that stays the subject wins.
"""

from functools import cache

from ontoloom.extractors.analysis import Pos
from ontoloom.extractors.entities.kinds import ORGANIZATION, PERSON, PLACE
from ontoloom.extractors.entities.register import Entities, Entity
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.syntax import (
    ACTIVE_SUBJECTS,
    APPOSITIONS,
    COMPLEMENT_CLAUSES,
    CONJUNCTS,
    NOUNS,
    OBJECTS,
    PREMODIFIERS,
    RELATIVE_CLAUSES,
    SUBJECTS,
    Syntax,
)

_SENTENCES_BACK = 3  # for a description; a pronoun looks back one
_LONGEST_SENTENCE = 120
_LONGEST_CHAIN = 12
_NOT_HEADS = PREMODIFIERS | CONJUNCTS | APPOSITIONS | {"npadvmod", "attr"}
_ARGUMENTS = SUBJECTS | OBJECTS

Referent = tuple[int, ...]
"""The heads of the noun phrases that are referred to; several for "Globex and Initech", none if it is unclear."""


class Coreference:
    def __init__(self, syntax: Syntax, entities: Entities) -> None:
        self._syntax, self._entities = syntax, entities
        self._cues = words = cues(syntax.corpus.language.code)
        singular = words.personal_pronouns | words.neuter_pronouns | words.singular_pronouns
        self._pronouns = singular | words.plural_pronouns
        self._phrases = cache(self._noun_phrases)
        self._resolved: dict[int, Referent] = {}
        self._depth = 0

    def antecedents(self, word: int) -> Referent:
        """What the pronoun or the noun at this position refers back to."""
        if word not in self._resolved:
            if self._depth >= _LONGEST_CHAIN:
                return ()
            self._depth += 1
            self._resolved[word] = self._resolve(word)
            self._depth -= 1
        return self._resolved[word]

    def _resolve(self, word: int) -> Referent:
        syntax = self._syntax
        if self._is_pronoun(word):
            return self._of_pronoun(word)
        if syntax.pos[word] in NOUNS and syntax.before(word) in self._cues.definite_articles:
            return self._of_description(word)
        return ()

    def _is_pronoun(self, word: int) -> bool:
        return self._syntax.plain[word] in self._pronouns and self._syntax.pos[word] == Pos.PRON

    def _referent(self, word: int) -> Referent:
        """A noun phrase's own heads, or those of what it refers back to."""
        found = self.antecedents(word)
        return found or (() if self._is_pronoun(word) else tuple(self._syntax.coordinated(word)))

    def _entity(self, word: int) -> Entity | None:
        referent = self._referent(word)
        return self._entities.at(referent[0]) if len(referent) == 1 else None

    def _noun_phrases(self, sentence: int) -> list[int]:
        syntax = self._syntax
        words = range(syntax.bounds[sentence], syntax.bounds[sentence + 1])
        return [
            word
            for word in (words if len(words) <= _LONGEST_SENTENCE else ())
            if syntax.relation[word] not in _NOT_HEADS and (syntax.pos[word] in NOUNS or self._is_pronoun(word))
            if (mention := self._entities.mention_at(word)) is None or mention.head == word
        ]

    def _earlier(self, word: int, back: int) -> list[int]:
        """The noun phrases before a word in its own sentence, or those of an earlier sentence of its document."""
        syntax, sentence = self._syntax, self._syntax.sentence[word] - back
        if sentence < 0 or syntax.document(syntax.bounds[sentence]) != syntax.document(word):
            return []
        return [head for head in self._phrases(sentence) if head < word]

    def _of_pronoun(self, word: int) -> Referent:
        syntax, verb = self._syntax, self._syntax.head[word]
        is_subject = syntax.relation[word] in SUBJECTS
        if self._points_at_nothing(word):
            return ()
        bound = None if is_subject else self._subject(verb)
        modified = syntax.head[verb] if syntax.relation[verb] in RELATIVE_CLAUSES else None  # "the power that it uses"
        for back in (0, 1):
            heads = [head for head in self._earlier(word, back) if head != modified and self._agrees(word, head)]
            if bound is not None:
                heads = [head for head in heads if not self._are_one(head, bound)]
            if syntax.plain[word] in self._cues.personal_pronouns:  # a known person, before a name of unknown kind
                heads = [head for head in heads if self._is_person(head)] or heads
            if is_subject and not back and not any(syntax.relation[head] in _ARGUMENTS for head in heads):
                if self._follows_a_demonstrative(word):
                    return ()
                heads = [head for head in heads if self._entity(head)]  # "In May, it...", but not "As for Acme, it..."
            if not heads:
                continue
            chosen = self._subject_again(word, heads) if is_subject else None
            if chosen is None and all(self._are_one(head, heads[0]) for head in heads):
                is_salient = syntax.relation[heads[0]] in _ARGUMENTS
                is_alone = back or not any(self._agrees(word, head) for head in self._earlier(word, 1))
                is_parallel = syntax.relation[word] in OBJECTS and syntax.relation[heads[0]] in OBJECTS
                is_person = syntax.plain[word] in self._cues.personal_pronouns
                is_clear = is_person or syntax.plain[word] in self._cues.plural_pronouns or is_parallel
                chosen = heads[0] if is_salient and is_clear and (is_alone or is_parallel or is_person) else None
            return () if chosen is None or self._is_denied(chosen) else self._referent(chosen)
        return ()

    def _follows_a_demonstrative(self, word: int) -> bool:
        """In "This is wrong, as it implies..." the pronoun is whatever "this" is."""
        syntax = self._syntax
        earlier = range(syntax.sentence_of(word).start, word)
        return any(syntax.pos[at] == Pos.PRON and syntax.relation[at] in SUBJECTS for at in earlier)

    def _points_at_nothing(self, word: int) -> bool:
        """As in "it is said that", "it seems that" and "makes it possible to"."""
        syntax, verb = self._syntax, self._syntax.head[word]
        if syntax.plain[word] in self._cues.personal_pronouns | self._cues.plural_pronouns:
            return False
        if syntax.pos[verb] != Pos.VERB and syntax.relation[word] in SUBJECTS:
            return syntax.child(verb, COMPLEMENT_CLAUSES | {"acomp", "advcl"}) is not None
        is_agent = syntax.relation[word] in ACTIVE_SUBJECTS and self._entities.kinds.needs_an_agent(verb)
        return not is_agent and syntax.child(verb, COMPLEMENT_CLAUSES) is not None and not self._reporter(verb)

    def _agrees(self, pronoun: int, head: int) -> bool:
        syntax, form = self._syntax, self._syntax.plain[pronoun]
        if self._is_pronoun(head):
            groups = (self._cues.personal_pronouns, self._cues.plural_pronouns, {form})
            return any(form in group and syntax.plain[head] in group for group in groups)
        entity = self._entity(head)
        is_plural = len(syntax.coordinated(head)) > 1 or (entity is None and syntax.is_plural[head])
        if is_plural != (form in self._cues.plural_pronouns):
            return False
        if form in self._cues.personal_pronouns:
            return self._is_person(head) or (entity is not None and entity.kind is None)
        return form not in self._cues.neuter_pronouns or not self._is_person(head)

    def _is_person(self, head: int) -> bool:
        if self._is_pronoun(head):
            return self._syntax.plain[head] in self._cues.personal_pronouns
        entity, kinds = self._entity(head), self._entities.kinds
        return entity.kind is PERSON if entity else kinds.is_person(head) and not kinds.is_organization(head)

    def _are_one(self, head: int, other: int) -> bool:
        if head == other or (self._referent(head) and self._referent(head) == self._referent(other)):
            return True
        return self._entity(head) is not None and self._entity(head) is self._entity(other)

    def _subject(self, verb: int) -> int | None:
        """A verb's own, or the one that it shares with the verb above."""
        syntax = self._syntax
        while (subject := syntax.child(verb, SUBJECTS)) is None and syntax.head[verb] != verb:
            verb = syntax.head[verb]
        return subject

    def _reporter(self, verb: int) -> list[int]:
        """The subject of "said" in "Acme said that it...", however far the clause goes on."""
        syntax = self._syntax
        while syntax.relation[verb] in CONJUNCTS:
            verb = syntax.head[verb]
        above = syntax.head[verb]
        is_reported = syntax.relation[verb] == "ccomp" and self._entities.kinds.needs_an_agent(above)
        return [subject] if is_reported and (subject := self._subject(above)) is not None else []

    def _subject_again(self, pronoun: int, heads: list[int]) -> int | None:
        syntax, verb = self._syntax, self._syntax.head[pronoun]
        is_active = syntax.relation[pronoun] in ACTIVE_SUBJECTS
        subjects = [
            head
            for head in heads
            if syntax.relation[head] in SUBJECTS and syntax.relation[syntax.head[head]] not in RELATIVE_CLAUSES
        ]
        if not subjects:
            return None
        if reporter := [head for head in self._reporter(verb) if head in subjects]:
            return reporter[0] if (is_active and self._is_agent(reporter[0])) or len(heads) == 1 else None
        subject = subjects[0]
        is_told_apart = self._is_agent(subject) and not any(
            self._is_agent(other) for other in subjects[1:] if not self._are_one(other, subject)
        )
        if not is_told_apart and not all(self._are_one(other, subject) for other in subjects):
            return None
        if syntax.plain[pronoun] in self._cues.personal_pronouns:
            return subject
        repeats_verb = syntax.lemma[verb] == syntax.lemma[syntax.head[subject]]
        if self._is_agent(subject) and is_active and (repeats_verb or self._entities.kinds.needs_an_agent(verb)):
            return subject
        rivals = [head for head in heads if not self._are_one(head, subject)]
        if syntax.sentence[subject] == syntax.sentence[pronoun] and syntax.relation[verb] in CONJUNCTS:
            rivals = [head for head in rivals if syntax.relation[head] in OBJECTS]
        return None if rivals else subject

    def _is_agent(self, head: int) -> bool:
        if entity := self._entity(head):
            return entity.kind in (ORGANIZATION, PERSON, PLACE, None)
        return any(map(self._entities.kinds.is_organization, self._referent(head)))

    def _is_denied(self, head: int) -> bool:
        """What "no company" or "did not buy a vessel" speaks of may not exist."""
        syntax = self._syntax
        scope = [
            *syntax.children(head),
            *(syntax.children(syntax.head[head]) if syntax.relation[head] in OBJECTS else ()),
        ]
        return self._entity(head) is None and any(syntax.plain[word] in self._cues.denials for word in scope)

    def _of_description(self, word: int) -> Referent:
        """A bare "the company" or "the Commission": the last name that it fits, if no other phrase competes."""
        syntax, noun = self._syntax, self._syntax.lemma[word]
        mention = self._entities.mention_at(word)
        is_specified = any(child > word and syntax.pos[child] != Pos.PUNCT for child in syntax.children(word))
        is_specified &= (
            word + 1 in syntax.sentence_of(word) and syntax.plain[word + 1] not in syntax.corpus.language.possessives
        )
        if syntax.is_plural[word] or is_specified or (mention and len(mention.key) > 1):
            return ()
        if noun not in self._cues.companies and len(self._entities.called(noun, syntax.document(word))) != 1:
            return ()
        bound = None if syntax.relation[word] in SUBJECTS else self._subject(syntax.head[word])
        for back in range(_SENTENCES_BACK + 1):
            heads = [head for head in self._earlier(word, back) if self._fits(noun, head)]
            heads = [head for head in heads if bound is None or not self._are_one(head, bound)]
            if not heads:
                continue
            subjects = [head for head in heads if syntax.relation[head] in SUBJECTS]
            speaks_on = bool(subjects) and syntax.lemma[syntax.head[word]] == syntax.lemma[syntax.head[subjects[0]]]
            chosen = subjects[0] if subjects else heads[0]
            entity = self._entity(chosen)
            if entity is None or not (speaks_on or all(self._are_one(head, chosen) for head in heads)):
                return ()
            is_called_so = noun in entity.nouns
            return self._referent(chosen) if is_called_so or (subjects and bound is None) else ()
        return ()

    def _fits(self, noun: str, head: int) -> bool:
        if entity := self._entity(head):
            return noun in entity.nouns or (noun in self._cues.companies and entity.kind is ORGANIZATION)
        return self._syntax.lemma[head] == noun or len(self._referent(head)) > 1
