"""The dictionary entry that each word of a corpus belongs under."""

import unicodedata
from collections import Counter
from collections.abc import Iterable
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.analysis import Bools, Ints, Pos
from ontoloom.extractors.association.grammar import Role, grammar, with_other_endings
from ontoloom.extractors.association.grouping import Groups, commonest
from ontoloom.extractors.corpus import Corpus

WORD_CLASSES = ("other", "noun", "verb", "adjective", "adverb")
OTHER, NOUN, VERB, ADJECTIVE, ADVERB = range(len(WORD_CLASSES))
LONGEST_SURE_ACRONYM = 3
"""Letters. A longer word in capitals may be an ordinary one in a heading."""

_CLASS_OF_POS = np.zeros(len(Pos), np.uint8)
_CLASS_OF_POS[[Pos.NOUN, Pos.PROPN, Pos.VERB, Pos.ADJ, Pos.ADV]] = NOUN, NOUN, VERB, ADJECTIVE, ADVERB


def fold(text: str) -> str:
    """The text without the differences that a search ignores: case, hyphen or space, the shape of an apostrophe."""
    text = unicodedata.normalize("NFC", text).lower().replace("’", "'")
    return text.replace("-", " ").replace("‐", " ").replace("‑", " ")


class Headwords:
    """`form`, `lemma` and `entry` have an item for each word, and index `keys`, the corpus's folded strings."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.grammar = corpus, grammar(corpus.language.code)
        folded = fold("\0".join(corpus.strings)).split("\0")[: len(corpus.strings)]
        self.ids: dict[str, int] = {}
        self._key_of_string = np.array([self.ids.setdefault(key, len(self.ids)) for key in folded], np.int64)
        self.keys = list(self.ids)
        self.word_class = _CLASS_OF_POS.take(corpus.pos)
        self.role = self._roles()
        self.form = self._key_of_string.take(corpus.form)
        self.lemma = self._lemmas()
        self.particles = self._particles()
        self.entry = self._entries()
        """The lemma, but for a verb with a particle, which is an entry of its own: "carry out"."""

    def among(self, keys: Iterable[str]) -> Bools:
        """For each key: whether it is one of these. Index the result with `form`, `lemma` or `entry`."""
        chosen = np.zeros(len(self.keys), bool)
        chosen[[self.ids[key] for key in keys if key in self.ids]] = True
        return chosen

    @cached_property
    def is_lexical(self) -> Bools:
        """For each word: whether it is a noun, verb, adjective or adverb, and no stray letter, number or symbol."""
        wordlike = np.array([len(key) > 1 and key[0].isalpha() and "/" not in key for key in self.keys], bool)
        lexical: Bools = wordlike.take(self.form) & (self.word_class != OTHER)
        return lexical

    def spelling(self, uses: Ints) -> str:
        """How to print the one entry that these words share: a name as it is written, any other word as its lemma."""
        corpus, key = self.corpus, self.keys[int(self.entry[uses[0]])]
        common = uses[corpus.pos[uses] != Pos.PROPN]
        if 2 * len(common) < len(uses):
            name: str = corpus.strings[Counter(corpus.form[uses].tolist()).most_common(1)[0][0]]
            shouted = name.isupper() and len(name) > LONGEST_SURE_ACRONYM and name.lower() in corpus.strings
            return name.lower() if shouted else name
        lemmas = (corpus.strings[lemma] for lemma, _ in Counter(corpus.lemma[common].tolist()).most_common())
        written: str = next((lemma for lemma in lemmas if fold(lemma) == key), key)
        if self.word_class[uses[0]] == NOUN and corpus.language.capitalises_nouns:
            return written[0].upper() + written[1:]
        return written.lower() if written[1:].islower() else written

    def _id(self, key: str) -> int:
        if key not in self.ids:
            self.ids[key] = len(self.keys)
            self.keys.append(key)
        return self.ids[key]

    def _roles(self) -> NDArray[np.uint8]:
        roles = np.zeros(len(self.corpus.strings), np.uint8)
        for label in np.flatnonzero(np.bincount(self.corpus.relation)).tolist():
            roles[label] = self.grammar.roles.get(self.corpus.strings[label], Role.NONE)
        return roles.take(self.corpus.relation)

    def _lemmas(self) -> Ints:
        """One lemma for each form in each word class, by a vote of its uses, since the lemmatiser errs on single ones.

        Words tagged as names have no vote: they are never lemmatised, and most are ordinary words in a heading.
        """
        corpus, lemma = self.corpus, self._parsed_lemmas()
        slot = self.form * len(WORD_CLASSES) + self.word_class
        voters = np.flatnonzero((self.word_class != OTHER) & (corpus.pos != Pos.PROPN))
        slots, winners, _ = commonest(slot[voters], lemma[voters])
        elected = np.full(len(self.keys) * len(WORD_CLASSES), -1, np.int64)
        elected[slots] = self._mended(slots, winners)
        choice = elected.take(slot)
        return np.where(choice < 0, lemma, choice)

    def _parsed_lemmas(self) -> Ints:
        corpus = self.corpus
        plain = self._key_of_string.copy()
        for string, text in enumerate(corpus.strings):
            if " " in text:  # a word and its clitic or article: "tener él", "di il"
                plain[string] = self._id(fold(text.partition(" ")[0]))
        lemma = plain.take(corpus.lemma)
        prepositions = np.flatnonzero(corpus.pos == int(Pos.ADP))
        for form, taken, _ in zip(*commonest(self.form[prepositions], lemma[prepositions]), strict=True):
            if len(self.keys[taken]) > len(self.keys[form]):  # taken for a verb: "entre", "entrer"
                lemma[prepositions[self.form[prepositions] == form]] = form
        for contraction, preposition in self.grammar.contractions.items():
            lemma[prepositions[self.form[prepositions] == self.ids.get(contraction, -1)]] = self._id(preposition)
        return lemma

    def _mended(self, slots: Ints, lemmas: Ints) -> Ints:
        """Verbs and adjectives that the lemmatiser left as they were go under a lemma that it gave to other forms."""
        forms, classes = np.divmod(slots, len(WORD_CLASSES))
        rules = {VERB: self.grammar.verb_endings, ADJECTIVE: self.corpus.language.plurals}
        for word_class, endings in rules.items():
            given = lemmas[(classes == word_class) & (lemmas != forms)]
            known = {self.keys[lemma] for lemma in given.tolist()}
            for item in np.flatnonzero((classes == word_class) & (lemmas == forms) & ~np.isin(forms, given)).tolist():
                form = self.keys[forms[item]]
                guesses = with_other_endings(form, endings, respell=word_class == VERB)
                lemmas[item] = self.ids[next((guess for guess in guesses if guess in known), form)]
        # Others were cut too short: "installed" gives "instal", which no one wrote, while "install" stays whole.
        verbs = set(lemmas[classes == VERB].tolist())
        for item in np.flatnonzero((classes == VERB) & ~np.isin(lemmas, forms)).tolist():
            lemma = self.keys[lemmas[item]]
            if (longer := self.ids.get(lemma + lemma[-1:], -1)) in verbs:
                lemmas[item] = longer
        return lemmas

    def _particles(self) -> Ints:
        found = np.flatnonzero(self.role == Role.PARTICLE)
        found = found[(self.word_class[self.corpus.head[found]] == VERB) & (self.corpus.pos[found] != Pos.PUNCT)]
        found = np.setdiff1d(found, self.corpus.head[self.role == int(Role.FIXED)])  # "tot stand brengen"
        # A noun or adjective is a particle only if it is written with the verb elsewhere: "plaatsvinden".
        doubtful = found[np.isin(self.word_class[found], (NOUN, ADJECTIVE))]
        apart = [particle for particle in doubtful.tolist() if self._joined(particle) not in self.ids]
        return np.setdiff1d(found, np.array(apart, np.int64))

    def _joined(self, particle: int) -> str:
        verb, written = self.corpus.head[particle], self.keys[self.form[particle]]
        lemma = self.keys[int(self.lemma[verb])]
        if lemma.startswith(written) and not self.keys[self.form[verb]].startswith(written):
            return lemma  # the lemmatiser has put the particle on already
        return self.grammar.particle_verb.format(verb=lemma, particle=written)

    def _entries(self) -> Ints:
        verbs = self.corpus.head[self.particles]
        pairs = Groups(self.lemma[verbs], self.form[self.particles])
        joined = [self._id(self._joined(particle)) for particle in self.particles[pairs.sample].tolist()]
        entry = self.lemma.copy()
        entry[verbs] = np.array(joined, np.int64)[pairs.of_item]
        return entry
