"""The phrases that the grammar allows to be arguments of a verb or an event noun, near or far."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

from ontoloom.extractors.frames.grammar import NOMINAL, Word
from ontoloom.extractors.frames.wording import Wording


class Function(Enum):
    SUBJECT = auto()
    OBJECT = auto()
    """Also the subject of a passive, and what follows "of" after a noun."""
    RECIPIENT = auto()
    COMPLEMENT = auto()
    """A clause or a predicative."""
    OBLIQUE = auto()
    ADVERBIAL = auto()
    COMPOUND = auto()


class Argument(NamedTuple):
    word: Word
    function: Function
    is_guess: bool = False
    """The parse only allows it, so the model must vouch for it."""


_OF_VERB = {
    "obj": Function.OBJECT,
    "iobj": Function.RECIPIENT,
    "agent": Function.SUBJECT,
    "ccomp": Function.COMPLEMENT,
    "xcomp": Function.COMPLEMENT,
    "obl": Function.OBLIQUE,
    "advcl": Function.ADVERBIAL,
    "advmod": Function.ADVERBIAL,
}


def arguments_of(word: Word, wording: Wording) -> list[Argument]:
    """Those nearest to the heart of the clause come first."""
    found = list(_of_verb(word, wording) if word.pos != "NOUN" else _of_noun(word, wording))
    found += [extra for argument in found for extra in _misattached(argument, word, wording)]
    unique = {argument.word: argument for argument in reversed(found) if argument.word is not word}
    return sorted(unique.values(), key=lambda argument: (argument.is_guess, argument.function.value, argument.word.i))


def is_passive(verb: Word) -> bool:
    if verb.child("auxpass", "nsubjpass", "agent"):
        return True
    if verb.inflection.form != "Part" or verb.inflection.tense == "Pres" or verb.child("aux", "nsubj", "obj"):
        return False
    return is_passive(verb.head) or verb.head.child("cop") is not None if verb.relation == "conj" else True


def subject_of(verb: Word, wording: Wording) -> Word | None:
    """The grammatical subject: the verb's own, or the one that it shares with a clause above."""
    if own := verb.child("nsubj", "nsubjpass", "csubj"):
        if verb.next_text(-1) == ":":  # a label, as in "Step 4: Mark the circle"
            return None
        return _antecedent(own, verb, wording) or own
    above = verb.head
    if verb.relation == "conj" and above.is_clause:
        while verb.finite and not above.finite and above.relation in ("xcomp", "ccomp"):
            above = above.head  # in "it helps horses relax and builds muscle", "builds" can only go with "helps"
        return subject_of(above, wording)
    if verb.relation == "xcomp":
        return above.child("obj", "iobj") or subject_of(above, wording)
    is_participle = verb.inflection.form in ("Part", "Ger") and not verb.marks and verb.finite is None
    if verb.relation == "acl" and is_participle and above.pos in NOMINAL:
        return above
    return None


def supporting_verb(noun: Word, wording: Wording) -> Word | None:
    """The "made" of "Acme made an offer", whose arguments are really the noun's."""
    verb = noun.head
    is_light = verb.pos == "VERB" and verb.lemma in wording.light_verbs
    return verb if is_light and noun.relation in ("obj", "nsubjpass") else None


def _of_verb(verb: Word, wording: Wording) -> Iterator[Argument]:
    passive = is_passive(verb)
    as_subject = Function.OBJECT if passive else Function.SUBJECT
    if subject := subject_of(verb, wording):
        if not (passive and _is_raised(subject, verb, wording)):
            # In "the cost of the farm built here", a parser cannot tell which of the nouns was built.
            is_open = verb.relation == "acl" and subject is verb.head and subject.relation == "nmod"
            yield Argument(subject, as_subject, is_guess=is_open)
    elif verb.finite is None and (controller := _controller(verb, wording)):
        yield Argument(controller, as_subject, is_guess=True)
    for child in verb.children:
        if (function := _OF_VERB.get(child.relation)) and child.text not in wording.reflexives:
            if passive and function == Function.OBLIQUE and _is_agent(child, wording):
                function = Function.SUBJECT
            yield Argument(_antecedent(child, verb, wording) or child, function)
    if not passive and not verb.child("obj", "ccomp", "xcomp"):
        yield from _distant_object(verb, wording)
    if (twin := _twin(verb)) and (agent := twin.child("agent")):
        yield Argument(agent, Function.SUBJECT)


def _is_raised(subject: Word, verb: Word, wording: Wording) -> bool:
    """Neither "it is said that prices rose" nor "prices are said to rise" says anything of its subject."""
    if subject.inflection.personal and verb.child("ccomp"):
        return True
    return verb.lemma in wording.reporting_verbs and any(clause.is_infinitive for clause in verb.having("xcomp"))


def _is_agent(phrase: Word, wording: Wording) -> bool:
    """English parses mark the agent themselves, and "by 5%" is none."""
    return not wording.function_words_head and not wording.agent_marks.isdisjoint(phrase.marks) and phrase.pos != "NUM"


def _controller(verb: Word, wording: Wording) -> Word | None:
    """Who may be doing the "cutting" of "by cutting costs", or the "cut" of "a plan to cut costs"."""
    above = verb.head
    if verb.relation == "advcl" and above.is_clause and is_passive(above) == is_passive(verb):
        return subject_of(above, wording)
    if above.relation == "obl" and " ".join([*above.marks, above.text]) in wording.marks:  # "in order to"
        return None if is_passive(above.head) else subject_of(above.head, wording)
    if verb.relation in ("acl", "relcl"):
        return above.child("poss")
    return None


def _distant_object(verb: Word, wording: Wording) -> Iterator[Argument]:
    if (twin := _twin(verb)) and (shared := twin.child("obj")):
        yield Argument(shared, Function.OBJECT)
    elif verb.relation == "relcl" and verb.head.pos in NOMINAL and verb.child("nsubj"):
        opening = verb.sentence[verb.start : verb.i]
        if not any(word.text in wording.relative_pronouns and word.relation != "mark" for word in opening):
            yield Argument(verb.head, Function.OBJECT, is_guess=True)  # "the farm Acme bought"


def _twin(verb: Word) -> Word | None:
    """The "builds" of "designs and builds turbines"."""
    twin = verb.child("conj")
    return twin if twin and twin.pos == "VERB" and 0 < twin.i - verb.i <= 2 else None


def _antecedent(pronoun: Word, verb: Word, wording: Wording) -> Word | None:
    if pronoun.text not in wording.relative_pronouns or pronoun.pos not in ("PRON", "DET", "SCONJ"):
        return None
    while verb.relation in ("conj", "xcomp"):
        verb = verb.head
    return verb.head if verb.relation in ("relcl", "acl") and verb.head.pos in NOMINAL else None


def _of_noun(noun: Word, wording: Wording) -> Iterator[Argument]:
    for child in noun.children:
        if child.relation == "poss":
            yield Argument(child, Function.SUBJECT)
        elif child.relation == "compound" and child.pos in NOMINAL:
            yield Argument(child, Function.COMPOUND)
        elif child.relation == "acl" and child.marks:
            yield Argument(child, Function.COMPLEMENT)
        elif child.relation in ("nmod", "agent"):
            yield Argument(child, _function_under_noun(child, wording))
    if verb := supporting_verb(noun, wording):
        yield from _of_verb(verb, wording)


def _function_under_noun(phrase: Word, wording: Wording) -> Function:
    marks = phrase.marks
    if not marks or marks[0] in wording.genitives:
        return Function.OBJECT
    return Function.SUBJECT if marks[0] in wording.agent_marks else Function.OBLIQUE


def _misattached(argument: Argument, target: Word, wording: Wording) -> Iterator[Argument]:
    """A parser's commonest error is to hang a prepositional phrase on the noun before it."""
    if argument.word.i > target.i and argument.word.pos in NOMINAL:
        for child in argument.word.having("nmod"):
            if child.marks and child.marks[0] not in wording.genitives:
                yield Argument(child, Function.OBLIQUE, is_guess=True)
            yield from _misattached(Argument(child, Function.OBLIQUE), target, wording)
