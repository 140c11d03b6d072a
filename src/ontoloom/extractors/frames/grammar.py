"""One view of a parse for every language: content words head their phrases, as in Universal Dependencies."""

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from ontoloom.extractors.frames.wording import Wording

if TYPE_CHECKING:
    from spacy.tokens import Span

NOMINAL = frozenset({"NOUN", "PROPN", "PRON", "NUM", "SYM"})
VERBAL = frozenset({"VERB", "AUX"})
SUBJECTS = frozenset({"nsubj", "nsubjpass", "csubj", "expl"})
AUXILIARIES = frozenset({"aux", "auxpass", "cop"})

_INSIDE_NAME = 1  # spaCy's code for a word of a named entity other than its first
_KERNEL = {"DET": "det", "PRON": "det", "NUM": "nummod", "ADJ": "amod", "ADV": "advmod", "VERB": "amod"}


class Inflection(NamedTuple):
    form: str
    """Fin, Inf, Part or Ger."""
    tense: str
    mood: str
    number: str
    """Sing or Plur; empty where the word does not show it."""
    person: str
    personal: bool
    """Of a pronoun: personal or demonstrative, so that it may point back to something."""

    @property
    def plural(self) -> bool:
        return self.number == "Plur"


class Word:
    """A word of one sentence. spaCy's tokens are too slow to walk about in, so their columns are read once.

    `text` and `lemma` are in lower case, and a verb's lemma includes its particle.
    """

    head: "Word"
    """The root is its own head."""

    def __init__(self, sentence: list["Word"], text: str, lemma: str, pos: str, relation: str, inflection: Inflection):
        self.sentence, self.i = sentence, len(sentence)
        self.text, self.lemma, self.pos, self.relation, self.inflection = text, lemma, pos, relation, inflection
        self.is_upper = self.continues_name = False
        self.children: list[Word] = []
        self.start, self.end = self.i, self.i + 1  # of its whole phrase

    def child(self, *relations: str) -> "Word | None":
        for child in self.children:
            if child.relation in relations:
                return child
        return None

    def having(self, *relations: str) -> list["Word"]:
        return [child for child in self.children if child.relation in relations]

    def ancestors(self) -> Iterator["Word"]:
        word = self
        while word.head is not word:
            word = word.head
            yield word

    def next_text(self, step: int = 1) -> str:
        return self.sentence[self.i + step].text if 0 <= self.i + step < len(self.sentence) else ""

    @property
    def marks(self) -> list[str]:
        """Its prepositions and conjunctions."""
        return [child.text for child in self.children if child.relation in ("case", "mark")]

    @property
    def finite(self) -> "Word | None":
        """The word that gives this clause its tense: an auxiliary, or else the verb itself."""
        for child in self.children:
            if child.relation in AUXILIARIES and child.inflection.form == "Fin":
                return child
        return self if self.inflection.form == "Fin" and self.pos in VERBAL else None

    @property
    def is_clause(self) -> bool:
        return self.pos in VERBAL or self.child("cop") is not None

    @property
    def is_infinitive(self) -> bool:
        verb = self.child(*AUXILIARIES) or self
        return verb.inflection.form == "Inf" and self.finite is None

    def attach(self, head: "Word", relation: str) -> None:
        if self.head is not self:
            self.head.children.remove(self)
        self.head, self.relation = head, relation
        if head is not self:
            head.children.append(self)

    def take_place_of_head(self, relation: str) -> None:
        """The head becomes this word's dependent, by `relation`, and hands over its other dependents."""
        old = self.head
        self.attach(self if old.head is old else old.head, old.relation)
        for child in old.children[:]:
            child.attach(self, child.relation)
        old.attach(self, relation)


def read_sentence(span: "Span", wording: Wording) -> list[Word]:
    from spacy.attrs import DEP, ENT_IOB, HEAD, IS_UPPER, LEMMA, LOWER, MORPH, POS  # type: ignore[import-not-found]

    rows = span.to_array([LOWER, LEMMA, POS, DEP, MORPH, HEAD, IS_UPPER, ENT_IOB])  # type: ignore[attr-defined]
    strings = span.vocab.strings
    words: list[Word] = []
    for text, lemma, pos, label, morphology in rows[:, :5].tolist():
        words.append(
            Word(
                words,
                strings[text].lower(),
                strings[lemma or text].lower(),
                strings[pos],
                _relation(strings[label], wording),
                _inflection(strings[morphology]),
            )
        )
    for word, (distance, is_upper, in_name) in zip(words, rows[:, 5:].astype("int64").tolist(), strict=True):
        word.is_upper, word.continues_name = bool(is_upper), in_name == _INSIDE_NAME
        word.head = words[word.i + distance] if 0 <= word.i + distance < len(words) else word
        if word.head is not word:
            word.head.children.append(word)
    if wording.particle_first:
        _recover_modals(words, wording)
    if wording.function_words_head:
        _put_content_words_on_top(words, wording)
    for word in words:
        _refine(word, wording)
        if word.relation == "xcomp" and word.head.lemma in wording.auxiliaries and word.is_infinitive:
            word.take_place_of_head("aux")  # a modal that this parser takes for a main verb
    for root in [word for word in words if word.head is word]:
        root.relation = "root"
        _measure(root)
    for word in words:
        if word.pos == "VERB" and word.inflection.form == "Fin" and not word.child(*SUBJECTS, *AUXILIARIES):
            word.inflection = word.inflection._replace(form=_form_without_subject(word, wording))
    return words


def _recover_modals(words: list[Word], wording: Wording) -> None:
    """Where the verb comes last, parsers lose its modal. The German one learnt "muß", and takes "muss" for a name."""
    for modal in (word for word in words if word.text in wording.auxiliaries and word.pos != "AUX"):
        verbs = (word for word in words[modal.i + 1 :] if word.pos == "VERB" and word.inflection.form != "Fin")
        if verb := next(verbs, None):
            modal.pos, modal.inflection = "AUX", modal.inflection._replace(form="Fin", tense="Pres")
            if modal not in verb.ancestors():
                if verb.relation == "ccomp" and verb.head.pos in NOMINAL:  # the subject was made the head instead
                    subject = verb.head
                    verb.attach(verb if subject.head is subject else subject.head, subject.relation)
                    subject.attach(verb, "nsubj")
                modal.attach(verb, "aux")


def _put_content_words_on_top(words: list[Word], wording: Wording) -> None:
    for word in words:
        if word.relation == "conj":
            _attach_to_first_conjunct(word)
        elif word.relation == "kernel":  # TIGER has one label for all the parts of a noun phrase
            is_object = word.head.pos == "ADP" and not word.head.child("pobj")
            word.relation = "pobj" if is_object else _KERNEL.get(word.pos, "compound")
    for word in reversed(words):
        if word.relation == "pobj" and word.head.pos not in ("NOUN", "PROPN"):
            word.take_place_of_head("case")
        while word.relation == "obl" and _is_preposition(word.head) and word.head.i < word.i:  # "out of"
            word.take_place_of_head("case")
    for word in words:
        while word.head.pos == "AUX" and (relation := _function_of_head(word, wording)):
            word.take_place_of_head(relation)


def _is_preposition(word: Word) -> bool:
    return word.pos in ("ADP", "SCONJ") or (word.pos == "VERB" and word.relation == "obl" and _is_bare(word))


def _is_bare(verb: Word) -> bool:
    """The "according" of "according to" has nothing but its complement; a verb that is one has its marks."""
    return verb.inflection.form == "Part" and len(verb.children) - len(verb.having("punct")) == 1


def _attach_to_first_conjunct(word: Word) -> None:
    previous = word.head
    if previous.relation == "cc":
        word.attach(previous.head, "conj")
        previous.attach(word, "cc")
    else:
        for joiner in previous.having("cc"):
            if previous.i < joiner.i < word.i:
                joiner.attach(word, "cc")
    if word.head.relation == "conj" and word.head.pos not in VERBAL:
        word.attach(word.head.head, "conj")


def _function_of_head(word: Word, wording: Wording) -> str | None:
    if word.relation == "predicative":
        return "cop"
    bare_verb = word.relation == "ccomp" and word.pos in VERBAL and word.finite is None and not word.child(*SUBJECTS)
    if bare_verb and wording.particle_first and not word.marks:
        is_passive = word.head.lemma in wording.passive_auxiliaries and word.inflection.form == "Part"
        return "auxpass" if is_passive else "aux"
    return None


def _refine(word: Word, wording: Wording) -> None:
    """Make the distinctions that only some parsers make."""
    relation = word.relation
    if relation == "obl":
        if word.pos in VERBAL:
            word.relation = "advcl" if word.head.pos not in NOMINAL or word.head.child("cop") else "acl"
        elif word.head.pos in NOMINAL and not (word.head.child("cop") and word.i < word.head.i):
            word.relation = "nmod"
        elif word.pos in ("ADV", "PART", "ADJ") and not word.child("case"):
            word.relation = "advmod"
    elif relation == "aux":
        if word.text in wording.infinitive_marks:
            word.relation = "mark"
        elif word.lemma in wording.passive_auxiliaries and word.head.inflection.form == "Part":
            word.relation = "auxpass"
    elif relation == "prt" and word.head.pos == "VERB":
        verb, particle = word.head.lemma, word.text
        word.head.lemma = particle + verb.removeprefix(particle) if wording.particle_first else f"{verb} {particle}"
    elif relation == "predicative":
        word.relation = "xcomp"
    elif relation == "pobj":
        word.relation = "nmod"
    elif relation == "ccomp" and word.head.pos == "PRON" and word.head.relation in SUBJECTS:  # "es ist verboten, zu"
        word.head.relation = "expl"
        word.attach(word.head.head, "csubj")
    elif relation == "ccomp" and word.head.pos == "NOUN" and not word.head.child("cop"):
        word.relation = "acl"


def _form_without_subject(verb: Word, wording: Wording) -> str:
    """Taggers take the "sold" of "will be built and sold" for a past tense, and "to support" for a present."""
    if wording.infinitive_marks.intersection(verb.marks):
        return "Inf"
    if verb.inflection.tense == "Past" and not verb.child("obj", "ccomp") and not wording.drops_subjects:
        follows_passive = verb.relation == "conj" and verb.head.child("auxpass")
        if follows_passive or (verb.relation == "acl" and not verb.marks):
            return "Part"
    return "Fin"


def _measure(root: Word) -> None:
    order = [root]
    for word in order:
        order += word.children
    for word in reversed(order):
        if word.children:
            word.children.sort(key=_position)
            word.start = min(word.i, *[child.start for child in word.children])
            word.end = max(word.i + 1, *[child.end for child in word.children])


def _position(word: Word) -> int:
    return word.i


@lru_cache(maxsize=1_000)
def _relation(label: str, wording: Wording) -> str:
    return wording.labels.get(label) or label.partition(":")[0]


@lru_cache(maxsize=10_000)
def _inflection(morphology: str) -> Inflection:
    features = dict(feature.partition("=")[::2] for feature in morphology.split("|"))
    return Inflection(
        features.get("VerbForm", ""),
        features.get("Tense", ""),
        features.get("Mood", ""),
        features.get("Number", ""),
        features.get("Person", ""),
        features.get("PronType") in ("Prs", "Dem"),
    )
