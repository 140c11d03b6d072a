"""The terms of a corpus: the candidates that pass the cut-off, each with a label, its spellings and its evidence."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import pairwise
from typing import Literal

import numpy as np

from ontoloom.extractors.analysis import Ints, Pos
from ontoloom.extractors.corpus import Corpus, Definition
from ontoloom.extractors.languages import language
from ontoloom.extractors.terms.contrast import distinctiveness
from ontoloom.extractors.terms.evidence import Candidates, Reals
from ontoloom.extractors.terms.growth import grown
from ontoloom.extractors.terms.ranking import Ranker, shipped_ranker
from ontoloom.extractors.terms.words import DETERMINER

CUT_OFF = 0.25
"""Confidences are probabilities, and F1 peaks where the cut-off is half of it (Lipton et al. 2014), in any domain."""
MOST_TERMS = 4000
"""More than a person can review. Only corpora of millions of words reach it."""
_SENTENCES_OF_EVIDENCE = 3
_MENTIONS_FOR_A_LABEL = 50


@dataclass(frozen=True, eq=False)
class Term:
    label: str
    language: str
    kind: Literal["concept", "name"]
    forms: tuple[str, ...]
    """The spellings found in the text, commonest first."""
    alternatives: tuple[str, ...]
    """Acronyms, and spellings that differ from the label by more than case and inflection."""
    head: str
    frequency: int
    confidence: float
    """The probability that it is a term of the domain."""
    score: float
    """Its confidence, weighed by how much the corpus says of it."""
    sentences: tuple[int, ...]
    candidate: int
    method: str
    """It is "term" or "glossary" if it was accepted; otherwise something else in the graph needs it."""

    @property
    def identity(self) -> str:
        """The label without what may come and go as documents are added: "Acme" for "Acme Ltd"."""
        *words, last = self.label.split()
        is_suffix = words and last.lower().replace(".", "") in language(self.language).company_suffixes
        return " ".join(words) if is_suffix else self.label


class Terminology:
    def __init__(self, corpus: Corpus, *, reference: Sequence[str] = (), ranker: Ranker | None = None) -> None:
        """`reference` holds texts from outside the domain, to contrast with besides general language."""
        self.corpus = corpus
        self.candidates = candidates = Candidates(corpus)
        self.term = cache(self._describe)
        """Any candidate as a `Term`, accepted or not."""
        self.confidences = self.scores = np.zeros(0)
        self._methods: dict[int, str] = {}
        if len(candidates):
            self._rank(ranker or shipped_ranker(corpus.language.code, corpus.encoded), reference)
        self._list_terms()

    def adopt(self, confidences: Mapping[int, float], *, as_concepts: Sequence[int] = ()) -> None:
        """Accept these candidates too, which someone else vouches for. Call it before any `Term` is used."""
        frequency = self.candidates.mentions.frequency
        highest = int(frequency.max(initial=1))
        for candidate, confidence in confidences.items():
            self._methods.setdefault(candidate, "term")
            self.confidences[candidate] = max(self.confidences[candidate], confidence)
            self.scores[candidate] = _scores(self.confidences[candidate], frequency[candidate], highest)
        self.candidates.is_name[list(as_concepts)] = False
        self.term.cache_clear()
        self._list_terms()

    def _list_terms(self) -> None:
        corpus, candidates = self.corpus, self.candidates
        best = sorted(self._methods, key=lambda at: (-self.scores[at], -candidates.mentions.frequency[at]))
        self.terms = [self.term(candidate) for candidate in best]
        """The accepted terms, best first."""
        self.glossary: dict[Term, Definition] = {}
        for candidate, entry in zip(candidates.trusted.tolist(), corpus.glossary, strict=True):
            if candidate >= 0 and entry.text:
                self.glossary.setdefault(self.term(candidate), entry)

    def _rank(self, ranker: Ranker, reference: Sequence[str]) -> None:
        candidates = self.candidates
        confidences = grown(candidates, ranker(candidates), CUT_OFF)
        confidences = np.maximum(confidences, CUT_OFF * candidates.is_eponymous)  # too few for a ranker to learn
        cut_offs = _cut_offs(candidates)
        passed = np.flatnonzero((confidences >= cut_offs) & candidates.is_well_formed)
        if reference:
            confidences[passed] *= distinctiveness(candidates, passed, reference)
            passed = passed[confidences[passed] >= cut_offs[passed]]
        trusted = candidates.trusted[candidates.trusted >= 0]
        confidences[trusted] = 1
        self.confidences = np.round(confidences, 3)
        self.scores = _scores(confidences, candidates.mentions.frequency, candidates.mentions.frequency.max())
        passed = passed[np.argsort(-self.scores[passed], kind="stable")[:MOST_TERMS]]
        self._methods = dict.fromkeys(passed.tolist(), "term") | dict.fromkeys(trusted.tolist(), "glossary")

    @property
    def concepts(self) -> list[Term]:
        return [term for term in self.terms if term.kind == "concept"]

    def longest_at_each_head(self, terms: list[Term]) -> Ints:
        """For each word of the corpus: the candidate number of the longest of `terms` that it heads, or -1."""
        mentions = self.candidates.mentions
        chosen = np.flatnonzero(np.isin(mentions.candidate, [term.candidate for term in terms]))
        chosen = chosen[np.lexsort((mentions.start[chosen] - mentions.end[chosen], mentions.head[chosen]))]
        heads, first = np.unique(mentions.head[chosen], return_index=True)
        longest = np.full(len(self.corpus), -1)
        longest[heads] = mentions.candidate[chosen[first]]
        return longest

    def marked(self) -> Ints:
        """The mentions to mark in the text, in order: those of accepted terms, the longest first where they overlap."""
        mentions = self.candidates.mentions
        chosen = np.flatnonzero(np.isin(mentions.candidate, list(self._methods)) & ~mentions.has_gap)
        taken, kept = bytearray(len(self.corpus)), []
        chosen = chosen[np.lexsort((mentions.start[chosen], mentions.start[chosen] - mentions.end[chosen]))]
        for mention, start, end in np.stack([chosen, mentions.start[chosen], mentions.end[chosen]], axis=1).tolist():
            if taken.find(1, start, end) < 0:
                taken[start:end] = b"\1" * (end - start)
                kept.append(mention)
        return np.array(kept, np.int64)[np.argsort(mentions.start[kept])]

    def _describe(self, candidate: int) -> Term:
        corpus, words, mentions = self.corpus, self.candidates.words, self.candidates.mentions
        own = mentions.of(candidate)
        everyone = np.arange(own.start, own.stop)
        is_short, has_gap = mentions.is_acronym[own], mentions.has_gap[own]
        found = everyone if has_gap.all() else everyone[~has_gap]
        forms = Counter(map(corpus.text, mentions.start[found].tolist(), mentions.end[found].tolist()))
        is_name = bool(self.candidates.is_name[candidate])
        in_full = (everyone if is_short.all() else everyone[~is_short])[:_MENTIONS_FOR_A_LABEL]
        heads = mentions.head[in_full].tolist()
        labels = Counter(
            self._label(at, head, is_name) for at, head in zip(mentions.positions(in_full), heads, strict=True)
        )
        label = min(
            labels, key=lambda label: (label.isupper() and " " in label, -forms[label] * is_name, -labels[label], label)
        )
        label = self._listed.get(candidate, label)
        acronyms = {words.vocabulary[base] for base in words.base[mentions.head[own][is_short]].tolist()}
        spellings = {words.language.stem(other): other for other, _ in reversed(labels.most_common())}
        spellings = {
            stem: other
            for stem, other in spellings.items()
            if stem.rstrip("s") != words.language.stem(label).rstrip("s")
        }
        return Term(
            label=label,
            language=corpus.language.code,
            kind="name" if is_name else "concept",
            forms=tuple(sorted(forms, key=lambda form: (-forms[form], form))),
            alternatives=tuple(
                sorted({*spellings.values(), *(_as_written(short, forms) for short in acronyms)} - {label})
            ),
            head=self._word(heads[0], is_name, as_base=not is_name),
            frequency=len(everyone),
            confidence=float(self.confidences[candidate]),
            score=float(self.scores[candidate]),
            sentences=self._best_sentences(own),
            candidate=candidate,
            method=self._methods.get(candidate, "name" if is_name else "head"),
        )

    def _label(self, positions: list[int], head: int, is_name: bool) -> str:
        """One mention as a label: a name as it is written, a concept without chance capitals and in the singular."""
        corpus = self.corpus
        if is_name:
            return corpus.text(positions[0], positions[-1] + 1)
        singular = len(positions) == 1 or not corpus.language.agreement  # other words may agree with a plural head
        spaces = ["", *(" " * int(corpus.start[after] > corpus.end[before]) for before, after in pairwise(positions))]
        words = (self._word(at, False, as_base=singular and at == head) for at in positions)
        return "".join(space + word for space, word in zip(spaces, words, strict=True))

    def _word(self, at: int, is_name: bool, *, as_base: bool) -> str:
        corpus, words = self.corpus, self.candidates.words
        form: str = corpus.strings[corpus.form[at]]
        if is_name:
            return form
        word: str = words.vocabulary[(words.base if as_base else words.spelling)[at]]
        if not word.islower() or form.islower():
            return word
        if not (form.istitle() or form.isupper() or form[1:].islower()):  # "kWh", "mRNA"
            return form[: len(word)] if form.lower().startswith(word) else form
        if form.isupper() and len(form) < 5 and not words.is_common[words.base[at]]:  # "RAEE", also written "Raee"
            return form
        is_noun = corpus.language.capitalises_nouns and corpus.pos[at] in (Pos.NOUN, Pos.PROPN)
        keeps_capital = is_noun or len(word) == 1 or not words.is_common[words.base[at]] or word.endswith(".")
        return word[0].upper() + word[1:] if keeps_capital else word

    def _best_sentences(self, own: slice) -> tuple[int, ...]:
        mentions = self.candidates.mentions
        sentences = self.corpus.sentence[mentions.head[own]]
        nested = np.logical_or(*(extends[own] for extends in self.candidates.mention_extends))
        order = np.argsort(2 * self._awkwardness[sentences] + nested, kind="stable")
        return tuple(list(dict.fromkeys(sentences[order[:20]].tolist()))[:_SENTENCES_OF_EVIDENCE])

    @cached_property
    def _listed(self) -> dict[int, str]:
        """The glossary's own spellings, less those whose capitals may be only those of a heading."""
        texts = (self.corpus.text(entry.start, entry.end) for entry in self.corpus.glossary)
        listed = zip(self.candidates.trusted.tolist(), texts, strict=True)
        return {candidate: text for candidate, text in listed if not (text[0].isupper() and text[1:2].isalpha())}

    @cached_property
    def _awkwardness(self) -> Ints:
        """For each sentence: how many ways it falls short of a whole, readable sentence."""
        corpus = self.corpus
        length = np.diff(corpus.sentence_bounds)
        verbless = ~self.candidates.words.in_clause[corpus.sentence_bounds[:-1]]
        cluttered = (
            np.bincount(corpus.sentence, np.isin(corpus.pos, (Pos.NUM, Pos.SYM, Pos.X, Pos.PUNCT))) > 0.3 * length
        )
        return np.asarray(2 * verbless + cluttered + ((length < 6) | (length > 45)))


def _scores(confidences: Reals, frequency: Ints, highest: int) -> Reals:
    return np.asarray(np.round(confidences * (1 + 2 * np.log1p(frequency) / np.log1p(highest)) / 3, 3))


def _cut_offs(candidates: Candidates) -> Reals:
    """A paragraph repeats nothing and leaves little to review, so there a whole noun phrase needs less to pass."""
    articles = np.concatenate([[0], np.cumsum(candidates.words.kind == DETERMINER)])
    is_whole = candidates.mentions.share(np.logical_or(*candidates.mention_extends)) < 1
    is_phrase = is_whole & (candidates.length > 1) & (articles[candidates.end] == articles[candidates.start])
    shortness = np.interp(np.log(len(candidates.corpus)), np.log([300, 4000]), [1, 0])
    return np.asarray(CUT_OFF * np.where(is_phrase & ~candidates.is_name, 0.05, 0.6) ** shortness)


def _as_written(acronym: str, forms: Counter[str]) -> str:
    return next(
        (form[: len(acronym)] for form, _ in forms.most_common() if form.lower().removesuffix("s") == acronym), acronym
    )
