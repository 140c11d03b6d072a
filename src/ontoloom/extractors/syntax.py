"""The parse, for rules that walk it a word at a time. Arrays are several times too slow for that."""

from collections.abc import Sequence

import numpy as np

from ontoloom.extractors.analysis import Flag, Pos
from ontoloom.extractors.arrays import walkable
from ontoloom.extractors.corpus import Corpus

# spaCy's models use three schemes of labels: ClearNLP's, Universal Dependencies' and TIGER's. They do not clash.
ACTIVE_SUBJECTS = frozenset({"nsubj", "sb"})
SUBJECTS = ACTIVE_SUBJECTS | {"nsubjpass", "nsubj:pass"}
AGENTS = frozenset({"agent", "obl:agent", "sbp"})
OBJECTS = frozenset({"dobj", "obj", "oa"})
APPOSITIONS = frozenset({"appos", "app"})
CONJUNCTS = frozenset({"conj"})
COMPLEMENT_CLAUSES = frozenset({"ccomp", "xcomp", "csubj", "oc"})
RELATIVE_CLAUSES = frozenset({"relcl", "acl", "acl:relcl", "rc"})
PREMODIFIERS = frozenset({"det", "amod", "compound", "nummod", "poss", "det:poss", "flat", "flat:name", "pnc"})

NOUNS = frozenset({int(Pos.NOUN), int(Pos.PROPN)})
VERBS = frozenset({int(Pos.VERB), int(Pos.AUX)})


class Syntax:
    def __init__(self, corpus: Corpus) -> None:
        self.corpus = corpus
        written = np.array(corpus.strings, object)
        plain = np.array([string.lower().replace(".", "") or string for string in corpus.strings], object)
        self.form: list[str] = written[corpus.form].tolist()
        self.plain: list[str] = plain[corpus.form].tolist()
        """In lower case and without full stops, as cues are written."""
        self.lemma: list[str] = plain[corpus.lemma].tolist()
        self.relation: list[str] = written[corpus.relation].tolist()
        self.pos: Sequence[int] = corpus.pos.tobytes()
        self.head: Sequence[int] = walkable(corpus.head)
        self.sentence: Sequence[int] = walkable(corpus.sentence)
        self.is_plural: Sequence[bool] = walkable(corpus.has(Flag.PLURAL))
        self.bounds: list[int] = corpus.sentence_bounds.tolist()
        self._documents: list[int] = corpus.sentence_document.tolist()
        order = np.argsort(corpus.head, kind="stable")
        order = order[corpus.head[order] != order]
        self._children = walkable(order)
        self._first_child = walkable(np.append(0, np.cumsum(np.bincount(corpus.head[order], minlength=len(corpus)))))

    def document(self, word: int) -> int:
        return self._documents[self.sentence[word]]

    def sentence_of(self, word: int) -> range:
        return range(self.bounds[self.sentence[word]], self.bounds[self.sentence[word] + 1])

    def before(self, word: int) -> str:
        """The plain form of the word before, if the sentence has one."""
        return self.plain[word - 1] if word > self.bounds[self.sentence[word]] else ""

    def children(self, word: int) -> Sequence[int]:
        return self._children[self._first_child[word] : self._first_child[word + 1]]

    def child(self, word: int, relations: frozenset[str]) -> int | None:
        for child in self.children(word):
            if self.relation[child] in relations:
                return child
        return None

    def coordinated(self, word: int) -> list[int]:
        """The word and those that "and" or "or" joins to it on its right."""
        members = [word]
        for member in members:
            members += [child for child in self.children(member) if self.relation[child] in CONJUNCTS]
        return members

    def preposition(self, word: int) -> str:
        """The one that governs a noun, or the first of its conjuncts; empty if there is none."""
        while self.relation[word] in CONJUNCTS:
            word = self.head[word]
        if self.pos[self.head[word]] == Pos.ADP:
            return self.plain[self.head[word]]
        marks = (child for child in self.children(word) if self.relation[child] == "case" and child < word)
        return next((self.lemma[mark].split()[0] for mark in marks), "")

    def noun_phrase(self, head: int) -> tuple[int, int]:
        """The start and end of a noun with its premodifiers."""
        start = head
        while modifiers := [at for at in self.children(start) if at < start and self.relation[at] in PREMODIFIERS]:
            start = modifiers[0]
        return start, head + 1
