"""Whether a sentence asserts an event, read from the words that have it in their scope.

The verb classes follow Karttunen (1971) on implicatives and Saurí and Pustejovsky (2009) on factuality. A clause
under a word that is not listed counts as merely possible: a fact lost does less harm than a fact invented.
"""

from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.frames.arguments import subject_of, supporting_verb
from ontoloom.extractors.frames.cues import (
    auxiliary_cue,
    follows_condition,
    governor_cue,
    inflection_cue,
    is_denied,
    is_past,
    mark_cue,
    names_nothing,
    opens_with,
)
from ontoloom.extractors.frames.grammar import AUXILIARIES, SUBJECTS, Word
from ontoloom.extractors.frames.phrases import is_time
from ontoloom.extractors.frames.wording import Wording

ASSERTED, NEGATED, POSSIBLE, REQUIRED, PERMITTED, FORBIDDEN, PLANNED, CONDITIONAL, QUESTIONED = Modality

_WHEN_DENIED = {ASSERTED: NEGATED, REQUIRED: FORBIDDEN, PERMITTED: FORBIDDEN, PLANNED: NEGATED}
_GOVERNED = ("obj", "nsubjpass", "nmod", "obl")


class Scope:
    """The modality of each word of one sentence."""

    def __init__(self, words: list[Word], wording: Wording) -> None:
        self._wording = wording
        self._known: dict[Word, Modality] = {}
        self._is_question = any(word.text == "?" for word in words[-3:])

    def of_event(self, word: Word) -> Modality:
        if modality := self.of_word(word):
            return modality
        if not any(clause.finite or clause.child(*SUBJECTS) for clause in (word, *word.ancestors())):
            return POSSIBLE  # a heading or a caption
        if follows_condition(word, self._wording):
            return CONDITIONAL
        if word.pos == "NOUN":
            return ASSERTED if self._is_particular(word) else POSSIBLE
        return POSSIBLE if self._is_alternative(word) and not is_generic(word, self._wording) else ASSERTED

    def _is_particular(self, noun: Word) -> bool:
        """Whether one occasion is meant, as by "Acme's purchase" and not by "the installation of turbines"."""
        if supporting_verb(noun, self._wording):
            return True
        if any(child.pos == "PROPN" or is_time(child, self._wording) for child in noun.having("poss", "nmod")):
            return noun.child("det", "poss") is not None
        clause = next((above for above in noun.ancestors() if above.finite), None)
        return clause is not None and is_past(clause) and noun.child("det", "poss") is not None

    def _is_alternative(self, verb: Word) -> bool:
        """Neither side of an "or" is asserted."""
        heads = (verb, *verb.having("nsubj", "nsubjpass", "obj"))
        sides = [verb, *(conjunct for head in heads for conjunct in head.having("conj"))]
        joiners = (joiner for side in sides for joiner in side.having("cc") if not _restates_amount(side, joiner))
        return any(joiner.text in self._wording.disjunctions for joiner in joiners)

    def of_word(self, word: Word) -> Modality:
        if word not in self._known:
            unknown = [above for above in (word, *word.ancestors()) if above not in self._known]
            for above in reversed(unknown):  # from the top, or a long chain of clauses would overflow the stack
                self._known[above] = self._combined(above)
        return self._known[word]

    def _combined(self, word: Word) -> Modality:
        outer = QUESTIONED if self._is_question else self._inherited(word)
        if outer in (CONDITIONAL, QUESTIONED):
            return outer
        modality = self._own(word) or outer
        if not is_denied(word, self._wording):
            return modality
        special = auxiliary_cue(word, self._wording.denied_auxiliaries)
        return special or (POSSIBLE if outer == NEGATED else _WHEN_DENIED.get(modality, modality))

    def _own(self, word: Word) -> Modality:
        """What the word's own conjunctions, auxiliaries, inflection and modifiers make of it."""
        wording, finite = self._wording, word.finite
        marked = mark_cue(word, wording)
        if marked and not (marked == PLANNED and finite and is_past(word)):  # "before it closed"
            return marked
        if not word.is_clause:
            cues = (wording.modifiers.get(child.lemma) or wording.modifiers.get(child.text) for child in word.children)
            return next(filter(None, cues), ASSERTED)
        is_conditioned = any(mark_cue(child, wording) == CONDITIONAL for child in word.having("advcl", "obl"))
        modality = auxiliary_cue(word, wording.auxiliaries)
        if finite and not modality:
            modality = inflection_cue(word, finite, wording)
        if modality == CONDITIONAL and word.relation == "ccomp" and word.head.lemma in wording.reporting_verbs:
            modality = PLANNED  # "said it would" reports "will"
        if is_conditioned and modality in (ASSERTED, PLANNED):
            return CONDITIONAL
        if modality:
            return modality
        for adverb in word.having("advmod"):
            if adverb.text in wording.adverbs:
                return wording.adverbs[adverb.text]
        if word.relation in ("advcl", "relcl") and not is_past(word) and opens_with(word, wording.habitual_marks):
            return CONDITIONAL
        return self._of_bare_verb(word)

    def _of_bare_verb(self, verb: Word) -> Modality:
        """A main clause with no subject or no tense commands ("see below"), announces or only names an action."""
        bracketed = verb.next_text(verb.start - verb.i - 1) == "(" or verb.sentence[verb.start].text == "("
        if verb.relation not in ("root", "parataxis", "dep", "appos") and not bracketed:
            return ASSERTED
        has_subject = verb.child(*SUBJECTS) is not None and verb.next_text(-1) != ":"
        opening = verb.sentence[verb.start]
        if opening.relation == "aux" and has_subject and not self._wording.drops_subjects:
            return POSSIBLE  # a command or a question: "Have the rider stand"
        if verb.is_infinitive:
            return (PLANNED if verb.marks or verb.child("auxpass") else ASSERTED) if has_subject else REQUIRED
        if (not has_subject or verb.i == 0) and self._wording.drops_subjects and _may_command(verb, self._wording):
            return POSSIBLE
        if has_subject or (self._wording.drops_subjects and verb.finite) or verb.inflection.tense == "Past":
            return ASSERTED
        return REQUIRED if verb.finite is verb else POSSIBLE

    def _inherited(self, word: Word) -> Modality:
        """What the words above make of it."""
        relation, above = word.relation, word.head
        if relation == "root":
            return self._under_comment(word)
        if relation == "conj":
            return self._of_conjunct(word)
        if not word.is_clause:
            is_free = relation not in _GOVERNED or supporting_verb(word, self._wording)
            return self.of_word(above) if is_free else self._under(above, ASSERTED)
        if relation == "parataxis" or _is_run_on(word, self._wording):
            return ASSERTED
        if relation in ("xcomp", "ccomp") and word.is_infinitive and above.lemma in self._wording.reporting_verbs:
            return self._under(above, POSSIBLE) or POSSIBLE  # "told them to sell", "is said to sell"
        if relation in ("xcomp", "ccomp", "csubj") or (relation == "acl" and word.finite and word.marks):
            return self._under(above, POSSIBLE)
        if word.finite is None and (word.is_infinitive or word.child("case", "mark")):
            return self._of_tenseless(word)
        if relation in ("relcl", "acl", "advcl"):
            return self._of_modifying_clause(word)
        return self.of_word(above) if word.finite else self._under(above, POSSIBLE)

    def _under_comment(self, clause: Word) -> Modality:
        """As in "Acme, analysts believe, has lied"."""
        comments = (child for child in clause.having("parataxis") if child.lemma in self._wording.reporting_verbs)
        return next((governor_cue(comment, self._wording, POSSIBLE) for comment in comments), ASSERTED)

    def _of_tenseless(self, verb: Word) -> Modality:
        above = verb.head
        if opens_with(verb, self._wording.factive_marks) or opens_with(verb, self._wording.habitual_marks):
            return self.of_word(above)
        if verb.is_infinitive and verb.relation == "advcl":  # a purpose, which even "began" does not make a fact
            return self._under(above, PLANNED) or PLANNED
        return self._under(above, POSSIBLE)

    def _of_modifying_clause(self, clause: Word) -> Modality:
        """The past is taken for granted, as in "will not sell the farm that it bought", unless of "any farm"."""
        above, wording = clause.head, self._wording
        if clause.relation != "advcl":
            if names_nothing(above, wording) or any(w.text in wording.free_choices for w in (above, *above.children)):
                return CONDITIONAL
            if above.pos == "PROPN":
                return ASSERTED
        outer = self.of_word(above)
        if not outer or (clause.finite and is_past(clause) and outer not in (CONDITIONAL, QUESTIONED)):
            return ASSERTED
        return outer if clause.relation == "advcl" and clause.finite is None else CONDITIONAL

    def _of_conjunct(self, word: Word) -> Modality:
        first, wording = word.head, self._wording
        contrasts = any(joiner.text in wording.contrasts for joiner in word.having("cc"))
        if first.lemma in wording.catenatives and word.is_infinitive:
            return self._under(first, POSSIBLE)
        has_subject = word.child(*SUBJECTS) is not None
        if word.is_infinitive and word.marks and not first.is_infinitive:  # it belongs with some other infinitive
            return self.of_word(first) or POSSIBLE
        if not word.is_clause or not (word.finite or has_subject):
            return self.of_word(first) if not contrasts or self.of_word(first) != NEGATED else self._inherited(first)
        if not has_subject and any(names_nothing(subject, wording) for subject in first.having(*SUBJECTS)):
            return NEGATED
        own = self._own(first)
        shares_auxiliary = not has_subject and not word.child(*AUXILIARIES) and first.child("aux") and not is_past(word)
        if shares_auxiliary and not contrasts and not wording.drops_subjects:
            return self.of_word(first)
        if own in (CONDITIONAL, QUESTIONED) or (own == REQUIRED and not has_subject) or mark_cue(first, wording):
            return own
        return self._inherited(first)

    def _under(self, governor: Word, unlisted: Modality) -> Modality:
        """The modality of a clause or an event noun that completes `governor`."""
        implied, outer = governor_cue(governor, self._wording, unlisted), self.of_word(governor)
        if not governor.is_clause and (marked := mark_cue(governor, self._wording)):  # "in order to", "in case of"
            return marked
        if not outer or outer in (CONDITIONAL, QUESTIONED):
            return outer or implied
        if outer == NEGATED and implied:
            return {PERMITTED: FORBIDDEN, PLANNED: NEGATED}.get(implied, POSSIBLE)
        return implied or outer


def is_generic(verb: Word, wording: Wording) -> bool:
    """Whether the clause speaks of kinds: the simple present, with a subject that is not a name or a speaker."""
    clause = next((word for word in (verb, *verb.ancestors()) if word.finite), None)
    if verb.pos == "NOUN" or clause is None or clause.finite is None:
        return False
    if clause.finite.inflection.tense != "Pres" or clause.child("aux"):
        return False
    subject = subject_of(clause, wording)
    return subject is not None and subject.pos != "PROPN" and subject.text not in wording.speakers


def _restates_amount(side: Word, joiner: Word) -> bool:
    """The "or" of "earned $5 million, or 40 cents a share" offers no choice."""
    are_amounts = all(word.pos == "NUM" or word.child("nummod") for word in (side, side.head))
    return side.relation == "conj" and are_amounts and joiner.next_text(-1) == ","


def _may_command(verb: Word, wording: Wording) -> bool:
    """Where subjects go unspoken, "segnala" is both "it reports" and "report!", and taggers always see the first."""
    _, tense, _, number, person, _ = verb.inflection
    is_impersonal = any(child.text in wording.reflexives for child in verb.children)
    return verb.finite is verb and tense == "Pres" and (number != "Plur" or person == "2") and not is_impersonal


def _is_run_on(clause: Word, wording: Wording) -> bool:
    """The English parser makes the first of two clauses joined by a comma or a semicolon a complement of the second."""
    above = clause.head
    is_governed = above.lemma in wording.reporting_verbs or above.lemma in wording.governors
    set_off = clause.next_text(clause.end - clause.i) in (";", ":")
    return clause.relation == "ccomp" and clause.i < above.i and not clause.marks and (set_off or not is_governed)
