"""Whether an English sentence asserts an event, read from the words that have it in their scope.

The verb classes follow Karttunen (1971) on implicatives and Saurí and Pustejovsky (2009) on factuality. A clause
under a verb that is not listed counts as merely possible: a fact lost does less harm than a fact invented.
"""

from typing import TYPE_CHECKING

from ontoloom.extractors.analysis import Modality

if TYPE_CHECKING:
    from spacy.tokens import Token


def _table(**words_by_modality: str) -> dict[str, Modality]:
    return {word: Modality[name.upper()] for name, words in words_by_modality.items() for word in words.split()}


_AUXILIARIES = _table(
    possible="may might can could ca cannot",
    required="must shall should ought need",
    planned="will wo 'll",
    conditional="would 'd",
)
_GOVERNORS = _table(
    asserted="""begin start continue keep finish resume manage help cause force make let lead get see hear happen
        say report announce state tell add note explain confirm show find reveal know mean ensure demonstrate prove
        observe conclude discover admit acknowledge realise realize regret remember learn disclose fact use""",
    negated="""fail refuse decline neglect forget omit deny avoid prevent stop cease refrain reject cancel abandon
        block eliminate preclude rule unable impossible failure refusal denial prevention lack absence""",
    required="""have need require oblige obligate order instruct demand request ask urge recommend advise mandate
        necessary essential obligation duty requirement responsible""",
    permitted="allow permit authorise authorize entitle permission right free",
    forbidden="forbid prohibit ban bar prohibition illegal unlawful",
    planned="""plan intend aim want seek agree decide propose promise offer hope expect schedule prepare go pledge
        undertake commit design approve await postpone delay due about set intention proposal agreement decision""",
)
_NOUN_MODIFIERS = _table(
    possible="possible potential likely probable alleged suspected hypothetical any",
    planned="planned proposed future expected intended pending scheduled",
    negated="no failed attempted cancelled canceled abandoned",
)
_CONDITIONS = frozenset({"if", "unless", "provided", "providing", "assuming", "suppose", "supposing", "whenever"})
_DOUBTS = frozenset({"perhaps", "maybe", "possibly", "probably", "allegedly", "reportedly", "potentially", "likely"})
_DENIALS = frozenset({"not", "n't", "never", "neither", "nor", "hardly", "scarcely", "almost", "nearly", "no"})
_NOTHING = frozenset({"no", "neither", "none", "nobody", "nothing", "nowhere"})
_INSTEAD = frozenset({"without", "instead", "rather", "against"})
_SUBJECTS = ("nsubj", "nsubjpass", "csubj", "csubjpass", "expl")
_UNDER_NEGATION = {
    Modality.ASSERTED: Modality.NEGATED,
    Modality.REQUIRED: Modality.FORBIDDEN,
    Modality.PERMITTED: Modality.FORBIDDEN,
    Modality.PLANNED: Modality.NEGATED,
}


def modality_of(word: "Token") -> Modality:
    """The modality of the event that a verb or noun stands for."""
    sentence = word.sent
    if any(token.text == "?" for token in sentence[-2:]):
        return Modality.QUESTIONED
    return _in_scope(word)


def is_generic(word: "Token") -> bool:
    """Whether the clause speaks of kinds: the simple present, with a subject that is not a name or a speaker."""
    clause = word
    while not (
        finite := [t for t in (*clause.lefts, clause) if t.tag_ in ("VBZ", "VBP", "VBD", "MD") and _heads(t, clause)]
    ):
        if clause.dep_ == "ROOT":
            return False
        clause = clause.head
    perfect = finite[0].lemma_ == "have" and finite[0] != clause
    if finite[0].tag_ not in ("VBZ", "VBP") or perfect or clause.tag_ == "VBG":
        return False
    subject = _subject(clause)
    return subject is not None and subject.pos_ != "PROPN" and subject.lower_ not in ("i", "we", "he", "she", "you")


def _heads(token: "Token", clause: "Token") -> bool:
    return token == clause or token.dep_ in ("aux", "auxpass")


def _subject(clause: "Token") -> "Token | None":
    while not (subjects := [child for child in clause.lefts if child.dep_ in _SUBJECTS]) and clause.dep_ == "conj":
        clause = clause.head
    if subjects and subjects[0].tag_ in ("WDT", "WP"):
        return clause.head
    return subjects[0] if subjects else None


def _in_scope(word: "Token") -> Modality:
    own, outer = _own(word), _inherited(word)
    if outer in (Modality.CONDITIONAL, Modality.QUESTIONED):
        return outer
    modality = own or outer
    if _is_negated(word):
        modal = {child.lower_ for child in word.lefts if child.tag_ == "MD"}
        if "may" in modal or modal & {"can", "ca", "could", "need"}:
            return Modality.FORBIDDEN if "may" in modal else Modality.NEGATED
        return _UNDER_NEGATION.get(modality, modality)
    return modality


def _own(word: "Token") -> Modality:
    """What the word's own auxiliaries, conjunctions and modifiers make of it."""
    children = list(word.children)
    if word.pos_ == "NOUN":
        for child in children:
            if child.dep_ in ("det", "amod") and child.lower_ in _NOUN_MODIFIERS:
                return _NOUN_MODIFIERS[child.lower_]
    if _states_condition(word):
        return Modality.CONDITIONAL
    if any(child.lower_ == "whether" for child in children):
        return Modality.QUESTIONED
    for child in children:
        if child.dep_ in ("aux", "auxpass") and child.lower_ in _AUXILIARIES:
            return _AUXILIARIES[child.lower_]
    if any(child.dep_ in ("advcl", "prep") and _states_condition(child) for child in children):
        return Modality.CONDITIONAL
    if any(child.dep_ == "advmod" and child.lower_ in _DOUBTS for child in children):
        return Modality.POSSIBLE
    is_command = word.dep_ == "ROOT" and not any(child.dep_ in _SUBJECTS for child in children)
    bare = word.tag_ in ("VB", "VBP") or (word.tag_ == "VBN" and any(child.lower_ == "to" for child in word.lefts))
    return Modality.REQUIRED if is_command and bare else Modality.ASSERTED


def _states_condition(clause: "Token") -> bool:
    if clause.lower_ in _CONDITIONS and clause.dep_ in ("prep", "advcl"):
        return True
    opening = clause.doc[clause.left_edge.i : clause.i + 3].text.lower()
    inverted = clause.dep_ == "advcl" and clause.left_edge.lower_ in ("should", "had", "were")
    marked = any(child.dep_ in ("mark", "advmod") and child.lower_ in _CONDITIONS for child in clause.lefts)
    phrased = clause.dep_ in ("prep", "advcl") and opening.startswith(("in case", "in the event", "as long as"))
    return inverted or marked or phrased


def _is_negated(word: "Token") -> bool:
    for child in word.children:
        following = child.doc[child.i + 1 : child.i + 2].text.lower()
        denies = child.lower_ in _DENIALS and child.dep_ in ("neg", "advmod", "preconj", "cc") and child.i < word.i
        if (denies or child.dep_ == "neg") and following not in ("only", "just", "merely"):
            return True
        if child.dep_ == "advmod" and any(token.lower_ == "no" for token in child.lefts):  # "no longer"
            return True
        if word.pos_ != "NOUN" and _names_nothing(child):
            return True
    return False


def _names_nothing(argument: "Token") -> bool:
    if argument.dep_ in ("prep", "agent") and argument.lower_ != "with":
        return any(_names_nothing(child) for child in argument.rights if child.dep_ == "pobj")
    if argument.dep_ not in (*_SUBJECTS, "dobj", "attr", "pobj", "advmod"):
        return False
    return any(token.lower_ in _NOTHING for token in (argument, *argument.lefts) if token.dep_ != "quantmod")


def _inherited(word: "Token") -> Modality:
    """What the words above make of it."""
    relation, above = word.dep_, word.head
    if relation == "ROOT":
        return Modality.ASSERTED
    if relation == "conj":
        return _of_conjunct(word)
    if relation in ("pobj", "pcomp"):
        return _of_prepositional_object(word)
    infinitive = any(child.tag_ == "TO" for child in word.lefts)
    if relation in ("xcomp", "ccomp") or (relation in ("acl", "relcl", "csubj") and infinitive):
        return _under(above, Modality.PLANNED if infinitive and above.pos_ == "NOUN" else Modality.POSSIBLE)
    if relation == "acl" and any(child.dep_ == "mark" for child in word.lefts):  # "the claim that ..."
        return _under(above, Modality.POSSIBLE)
    if relation == "advcl" and (infinitive or any(child.lower_ in ("so", "before", "until") for child in word.lefts)):
        return Modality.ASSERTED if word.tag_ == "VBD" else _under(above, Modality.PLANNED, purpose=True)
    if relation == "advcl" and any(child.lower_ in _INSTEAD for child in word.lefts):
        return Modality.NEGATED
    if word.pos_ != "VERB" and relation in ("dobj", "nsubjpass"):
        return _under(above, Modality.ASSERTED)
    outer = _in_scope(above)
    if relation in ("relcl", "acl", "advcl") and outer:
        # "Acme will not sell the farm that it bought": the past is taken for granted, but "any farm that ..." is not.
        taken_for_granted = any(token.tag_ == "VBD" for token in (word, *word.lefts) if _heads(token, word))
        return Modality.ASSERTED if taken_for_granted and not _names_nothing(above) else Modality.CONDITIONAL
    return outer


def _of_conjunct(word: "Token") -> Modality:
    first = word.head
    joiners = {child.lower_ for child in first.rights if child.dep_ == "cc" and child.i < word.i}
    if joiners & {"nor", "than"}:
        return Modality.NEGATED
    stands_alone = word.pos_ in ("VERB", "AUX") and (
        word.tag_ in ("VBZ", "VBD") or any(child.dep_ in _SUBJECTS or child.tag_ == "MD" for child in word.lefts)
    )
    if not stands_alone and "but" not in joiners:
        return _in_scope(first)
    shares_subject = not any(child.dep_ in _SUBJECTS for child in word.lefts)
    if shares_subject and any(_names_nothing(child) for child in first.lefts):
        return Modality.NEGATED
    if _own(first) == Modality.CONDITIONAL:
        return Modality.CONDITIONAL
    return _inherited(first) or (_own(first) if shares_subject and word.tag_ == "VB" else Modality.ASSERTED)


def _of_prepositional_object(word: "Token") -> Modality:
    preposition = word.head
    above = preposition.head
    if preposition.lower_ in _INSTEAD or any(child.lower_ in _INSTEAD for child in (*preposition.lefts, above)):
        return Modality.NEGATED
    if _states_condition(preposition) or above.lower_ in ("case", "event"):
        return Modality.CONDITIONAL
    if above.lemma_ in ("risk", "chance", "possibility", "probability", "capable", "suspect", "accuse", "charge"):
        return Modality.POSSIBLE
    if preposition.lower_ in ("from", "of", "for", "on", "to", "at") and _GOVERNORS.get(above.lemma_):
        return _under(above, Modality.ASSERTED)
    return _in_scope(above) if above != preposition else Modality.ASSERTED


def _under(governor: "Token", unlisted: Modality, *, purpose: bool = False) -> Modality:
    """The modality of a clause or event noun that completes `governor`."""
    word = next((child for child in governor.rights if child.dep_ == "acomp"), governor)  # "it is necessary to"
    listed = _GOVERNORS.get(word.lemma_.lower(), unlisted)
    implied = listed or unlisted if purpose else listed
    outer = _in_scope(governor)
    if not outer or outer in (Modality.CONDITIONAL, Modality.QUESTIONED):
        return outer or implied
    if outer == Modality.NEGATED and implied:
        return Modality.FORBIDDEN if implied == Modality.PERMITTED else Modality.POSSIBLE
    return implied or outer
