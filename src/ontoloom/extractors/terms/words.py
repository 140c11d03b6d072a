"""Each word of a corpus as term extraction sees it: its class, its base form and what its capitals mean."""

import re
from collections import Counter, defaultdict
from functools import cached_property
from math import log10

import numpy as np
from wordfreq import get_frequency_dict

from ontoloom.extractors.analysis import Bools, Flag, Ints, Pos
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.encoder import Floats
from ontoloom.extractors.languages.patterns import patterns
from ontoloom.extractors.wordnet import lexicon

LETTERS = "XNAVODS"
"""The word classes of `Language.term_pattern`. X is every word that cannot be part of a term."""
OTHER, NOUN, ADJECTIVE, PARTICIPLE, LINKER, DETERMINER, POSSESSIVE = range(len(LETTERS))

_WORD = re.compile(r"(?=.{1,40}$)(?:[^\W_]+[-‐‑/&.'’])*[^\W_]+(?:\+\+|[#.])?")
_NO_WORD = re.compile(r"^www\.|\w{3}\.\w{2}|/.*/|^[a-z]{5,}\d+$|^[a-z]+\.(\d|\w\w\.)")
"""Addresses, a word with a footnote's number, and references such as "n.267"."""
_BETWEEN_PARTS = re.compile("[-‐‑/]")
_SHORTEST_SHOUTED_WORD = 6  # no acronym that is also an ordinary word is longer than "BASIC"


class Words:
    """Arrays named after a property have an item for each word; `spelling` and `base` index `vocabulary`."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.language = corpus, corpus.language
        self.lexicon = lexicon(self.language.code)
        self._general = get_frequency_dict(self.language.code)
        self.upper: Bools = corpus.of_strings(_is_upper)[corpus.form]
        self.capitalised: Bools = corpus.of_strings(lambda form: form[:1].isupper())[corpus.form]
        self.trusted: Ints = np.array([(entry.start, entry.end) for entry in corpus.glossary], np.int64).reshape(-1, 2)
        """(start, end) of each term of a glossary, in the glossary."""
        is_verb = np.isin(corpus.pos, (Pos.VERB, Pos.AUX)) & ~self.capitalised
        self.in_clause: Bools = (np.bincount(corpus.sentence, is_verb) > 0)[corpus.sentence]
        """Whether its sentence has a verb in lower case, as headings and most lists do not."""
        self.case_tells = self._where_case_tells()
        """Where a capital was the writer's choice: not at the start of a sentence, nor in a heading."""
        self._ids: dict[str, int] = {}
        self.spelling = self._spellings()
        self.base = self._bases()[self.spelling]
        self.vocabulary = list(self._ids)
        self.kind = self._kinds()

    def zipf(self, word: str) -> float:
        """How common a word, or its rarest part, is in general language (van Heuven et al. 2014)."""
        if word.isalpha():
            frequency = self._general.get(word.casefold(), 0.0)
        else:
            frequency = min(self._general.get(part, 0.0) for part in _BETWEEN_PARTS.split(word.casefold()))
        return 9 + log10(frequency) if frequency else 0.0

    def of_vocabulary(self, words: frozenset[str]) -> Bools:
        return np.fromiter((word in words for word in self.vocabulary), bool, len(self.vocabulary))

    @cached_property
    def base_zipf(self) -> Floats:
        return np.array([self.zipf(word) for word in self.vocabulary], np.float32)

    @cached_property
    def is_common(self) -> Bools:
        """For each base: whether it is an ordinary word, which a capital does not make a name."""
        written_small = np.bincount(self.base[~self.capitalised], minlength=len(self.vocabulary)) > 0
        for base in np.flatnonzero(~written_small):
            written_small[base] = self._listed_in_lower_case(self.vocabulary[base])
        return written_small

    @cached_property
    def ends_company_name(self) -> Bools:
        is_suffix = self.corpus.of_strings(lambda form: form.lower().replace(".", "") in self.language.company_suffixes)
        follows_name = np.roll(self.capitalised & (self.corpus.pos == Pos.PROPN), 1) & ~self.corpus.starts_sentence
        ends: Bools = is_suffix[self.corpus.form] & self.capitalised & follows_name
        return ends

    def _listed_in_lower_case(self, word: str) -> bool:
        last = word.rpartition("-")[2]
        forms = (last,) if self.lexicon.ranked else (last, *self.language.singulars(last))
        senses = [sense for form in forms for pos in "nav" for sense in self.lexicon.senses(form, pos)[:1]]
        return word.islower() and any(self.lexicon.wordnet.synset(sense).lemmas[0].islower() for sense in senses)

    def _where_case_tells(self) -> Bools:
        corpus = self.corpus
        counted = corpus.is_content & ~corpus.starts_sentence
        small = np.bincount(corpus.sentence, counted & ~self.capitalised)
        heading = small < 0.25 * np.bincount(corpus.sentence, counted)
        opens = corpus.of_strings(lambda form: form in ':"“«•·-–' or form[-1:] in ".)")[corpus.form]
        tells: Bools = ~(corpus.starts_sentence | np.roll(opens, 1) | (heading[corpus.sentence] & ~self.in_clause))
        return tells

    def _spellings(self) -> Ints:
        """Lower case, except for acronyms: "AIDS" is not "aids", but "WIND" in a title is "wind"."""
        corpus = self.corpus
        is_subject = np.roll(np.isin(corpus.pos, (Pos.VERB, Pos.AUX)) & ~self.capitalised, -1)
        in_capitals = self.upper & (np.roll(self.upper, 1) | np.roll(self.upper, -1) | ~(self.case_tells | is_subject))
        quiet = np.bincount(corpus.form[self.upper & ~in_capitals], minlength=len(corpus.strings))
        total = np.bincount(corpus.form, minlength=len(corpus.strings))
        forms = {corpus.strings[form] for form in np.flatnonzero(np.bincount(corpus.form[~self.upper])).tolist()}
        written = {form.lower() for form in forms}

        def spell(form: int, text: str) -> str:
            if not _is_upper(text):
                return text.lower()
            lower = text.lower()
            ordinary = len(text) > 3 and self.zipf(lower) > 3 and bool(self.lexicon.senses(lower))
            shouted = quiet[form] < 0.3 * total[form] and (lower in written or ordinary)
            is_name = len(text) > 3 and text.title() in forms and lower not in forms  # "ACME" and "Acme"
            return lower if shouted or is_name or (len(text) >= _SHORTEST_SHOUTED_WORD and lower in written) else text

        ids = [self._id(spell(form, text)) if total[form] else 0 for form, text in enumerate(corpus.strings)]
        return np.take(np.array(ids, np.int64), corpus.form)

    def _id(self, word: str) -> int:
        return self._ids.setdefault(word, len(self._ids))

    def _bases(self) -> Ints:
        """One base for each spelling, by a vote of its uses, since the tagger errs on single ones."""
        corpus, spellings = self.corpus, list(self._ids)
        is_noun = corpus.pos == Pos.NOUN
        is_plural = is_noun & corpus.has(Flag.PLURAL)
        singular_uses = np.bincount(self.spelling[is_noun & ~is_plural], minlength=len(spellings))
        nominal = np.bincount(self.spelling[is_noun | (corpus.pos == Pos.PROPN)], minlength=len(spellings))
        nouns = {spellings[spelling] for spelling in np.flatnonzero(nominal)}
        votes: defaultdict[int, Counter[str]] = defaultdict(Counter)
        plurals = Counter(zip(self.spelling[is_plural].tolist(), corpus.lemma[is_plural].tolist(), strict=True))
        for (spelling, lemma), count in plurals.items():
            votes[spelling][corpus.strings[lemma].lower()] += count

        def base(spelling: int, word: str) -> str:
            if word not in nouns:
                return word
            if not word.islower():
                return word.removesuffix("s")
            guesses = self.language.singulars(word)
            if not guesses and spelling not in votes:
                return word
            lemmas = votes.get(spelling, Counter())
            attested = [guess for guess in guesses if guess in nouns and len(guess) > 2]
            guesses.sort(key=lambda guess: (not self.lexicon.senses(guess), -self.zipf(guess)))
            if lemmas.total() < singular_uses[spelling]:  # only the lexicon's silence overrules the tagger
                sure = (one for one in attested if self.lexicon.ranked or self._is_usual_form(one, word))
                return word if self.lexicon.senses(word) else next(sure, word)
            options = [lemma for lemma, _ in lemmas.most_common(1)] + attested
            options += guesses if lemmas and not self.lexicon.ranked else []
            options.sort(key=lambda option: option not in nouns)  # spaCy takes "taxes" for a plural of "taxis"
            return next((option for option in options if self._is_singular_of(option, word, nouns)), word)

        return np.array([self._id(base(spelling, word)) for spelling, word in enumerate(spellings)], np.int64)

    def _is_usual_form(self, form: str, other: str) -> bool:
        return bool(self.lexicon.senses(form)) and self.zipf(form) > self.zipf(other)

    def _is_singular_of(self, singular: str, plural: str, nouns: set[str]) -> bool:
        if singular == plural or singular[:1] != plural[:1] or " " in singular:
            return False
        senses = map(self.lexicon.wordnet.synset, self.lexicon.senses(plural))
        if any(not sense.lemmas[0].isupper() for sense in senses):  # a word in its own right: "data", "customs"
            is_known = singular in nouns or (not self.lexicon.ranked and bool(self.lexicon.senses(singular)))
            return is_known and self.zipf(plural) - self.zipf(singular) < 1
        if singular in nouns or self.lexicon.senses(singular):
            return True
        # Lemmatisers invent stems for the compounds that they do not know, so a new word must end in a listed one.
        tails = (singular[at:] for at in range(1, len(singular) - 3))
        is_word = self.zipf(singular) > 0 or self.lexicon.ranked or any(map(self.lexicon.senses, tails))
        return is_word and self.zipf(singular) >= self.zipf(plural) - 1

    def _is_comparative(self) -> Bools:
        """For each spelling: "lazier" makes no kind of horse, but "lower" is an adjective in its own right."""
        corpus, compares = self.corpus, np.zeros(len(self.vocabulary), bool)
        if not self.language.agreement:  # then an adjective inflects for nothing else
            inflected = (corpus.pos == Pos.ADJ) & (corpus.lemma != corpus.form) & ~self.capitalised
            for spelling in np.unique(self.spelling[inflected]).tolist():
                word = self.vocabulary[spelling]
                compares[spelling] = word.isalpha() and not self.lexicon.senses(word, "a")
        return compares

    def _is_only_adjective(self) -> Bools:
        """For each base: whether the odd use tagged as a noun is the tagger's error, as in "the aerodynamic of"."""
        size, pos = len(self.vocabulary), self.corpus.pos
        as_noun, as_other = (np.bincount(self.base[uses], minlength=size) for uses in (pos == Pos.NOUN, pos == Pos.ADJ))
        only = np.zeros(size, bool)
        for base in np.flatnonzero(as_noun).tolist():
            word = self.vocabulary[base]
            if not self.lexicon.senses(word):
                only[base] = as_other[base] > as_noun[base] or (
                    self.lexicon.ranked and bool(self.lexicon.senses(word, "a"))
                )
        return only

    def _kinds(self) -> Ints:
        corpus, language = self.corpus, self.language
        pos, form = corpus.pos, corpus.form
        modifies = corpus.of_strings(lambda relation: relation in ("amod", "compound", "nmod"))[corpus.relation]
        wordlike = corpus.of_strings(_is_wordlike)[form]
        empty = corpus.of_strings(lambda lemma: lemma.lower() in language.empty_modifiers)
        compares = (pos == Pos.ADJ) & self._is_comparative()[self.spelling]
        participle = (pos == Pos.VERB) & corpus.has(Flag.PARTICIPLE) & (modifies | (not language.head_last))
        joins = self.of_vocabulary(patterns(language.code).conjunctions)[self.spelling] & np.roll(self.upper, -1)
        is_argument = corpus.of_strings(("nsubj", "nsubjpass", "dobj", "pobj").__contains__)[corpus.relation]
        misread = (pos == Pos.NOUN) & self._is_only_adjective()[self.base]
        nominal = np.isin(pos, (Pos.NOUN, Pos.PROPN)) & ~misread
        for word in np.flatnonzero((pos == Pos.ADJ) & is_argument & self.lexicon.ranked).tolist():  # "the inverter"
            text = self.vocabulary[self.spelling[word]]
            nominal[word] = bool(self.lexicon.senses(text)) and not self.lexicon.senses(text, "a")
        kind = np.select(
            [
                self.of_vocabulary(language.linkers)[self.spelling],
                self.of_vocabulary(language.possessives)[self.spelling] & (pos == Pos.PART),
                pos == Pos.DET,
                self.of_vocabulary(language.negations)[self.spelling] & np.roll(pos == Pos.ADJ, -1) & modifies,
                ~wordlike | joins | (compares & ~nominal) | ((empty[corpus.lemma] | empty[form]) & ~nominal),
                nominal,
                (pos == Pos.ADJ) | misread,
                participle,
            ],
            [LINKER, POSSESSIVE, DETERMINER, ADJECTIVE, OTHER, NOUN, ADJECTIVE, PARTICIPLE],
        )
        if not language.head_last:  # "rifiuti non pericolosi"
            negates = self.of_vocabulary(language.negations)[self.spelling] & np.roll(kind == NOUN, 1)
            kind[negates & np.roll(np.isin(kind, (ADJECTIVE, PARTICIPLE)), -1)] = ADJECTIVE
        for start, end in self.trusted.tolist():  # a term alone on a line is too little context for the tagger
            linked = np.flatnonzero(kind[start:end] == LINKER)
            head = start + (int(linked[0]) if len(linked) else end - start) - 1 if language.head_last else start
            kind[max(start, head)] = NOUN
        return kind


def _is_upper(form: str) -> bool:
    """In capitals throughout, but for a plural s."""
    return len(form) > 1 and form.removesuffix("s").isupper() and len(form.removesuffix("s")) > 1


def _is_wordlike(form: str) -> bool:
    return bool(_WORD.fullmatch(form)) and any(map(str.isalpha, form)) and not _NO_WORD.search(form)
