"""Where one language's corpus mentions their concepts, and which of its terms those mentions are."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ontoloom.extractors.analysis import Ints, Pos
from ontoloom.extractors.terms import Term, Terminology
from ontoloom.extractors.terms.words import DETERMINER, NOUN, OTHER
from ontoloom.ontology.extension.concepts import Kind, Rank, Theirs
from ontoloom.ontology.extension.wordings import Entry, Wordings

_GROUNDS = {
    Rank.LABEL: ("label", 0.95),
    Rank.NAME: ("name", 0.9),
    Rank.SYNONYM: ("synonym", 0.8),
    Rank.FORMER: ("former label", 0.8),
}
_MOST_WORDS = 12
_SENTENCES_OF_EVIDENCE = 3


class _Hit(NamedTuple):
    start: int
    end: int
    entries: list[Entry]
    candidate: int
    """-1 where term extraction saw no noun phrase."""
    has_gap: bool = False


@dataclass
class Match:
    concept: str
    rank: Rank
    spans: dict[int, int] = field(default_factory=dict)
    """The start of each mention, by its end."""
    candidates: dict[int, None] = field(default_factory=dict)

    @property
    def grounds(self) -> tuple[str, float]:
        """The method and the confidence."""
        return _GROUNDS[self.rank]


class Matches:
    """Makes `terminology` accept every term that is one of their concepts."""

    def __init__(self, theirs: Theirs, terminology: Terminology) -> None:
        self._theirs, self._terminology, self.corpus = theirs, terminology, terminology.corpus
        self._candidates, self._words = terminology.candidates, terminology.candidates.words
        self.wordings = Wordings(theirs, self._words)
        self._split = [self.wordings.split(text) for text in self.corpus.strings]
        self._forms = self.corpus.form.tolist()
        self.found: dict[str, Match] = {}
        self.ambiguous: defaultdict[tuple[str, ...], list[tuple[int, int]]] = defaultdict(list)
        """Mentions, by the concepts that they could equally be of."""
        self._record([hit for hit in self._with_qualifiers(list(self._hits())) if hit.entries])
        chosen = [(match, candidate) for match in self.found.values() for candidate in match.candidates]
        classes = [candidate for match, candidate in chosen if theirs.is_class(match.concept)]
        if chosen:
            terminology.adopt({candidate: match.grounds[1] for match, candidate in chosen}, as_concepts=classes)

    def terms(self, match: Match) -> list[Term]:
        """If it was never a noun phrase to term extraction, one is made of its mentions."""
        if match.candidates:
            return list(map(self._terminology.term, match.candidates))
        forms, confidence, code = self.forms(match), match.grounds[1], self.corpus.language.code
        head = forms[0].split()[-1 if self.corpus.language.head_last else 0]
        figures = (len(match.spans), confidence, round(confidence / 3, 3), self.sentences(match))
        is_name = self._theirs.concepts[match.concept].kind == "individual"
        return [Term(forms[0], code, "name" if is_name else "concept", forms, (), head, *figures, -1, "term")]

    def forms(self, match: Match) -> tuple[str, ...]:
        forms = Counter(self.corpus.text(start, end) for end, start in match.spans.items())
        return tuple(sorted(forms, key=lambda form: (-forms[form], form)))

    def sentences(self, match: Match) -> tuple[int, ...]:
        chosen = [at for candidate in match.candidates for at in self._terminology.term(candidate).sentences]
        others = self.corpus.sentence[sorted(match.spans.values())].tolist()
        return tuple(dict.fromkeys([*chosen, *others]))[:_SENTENCES_OF_EVIDENCE]

    def free_mentions(self, term: Term) -> Ints:
        """Where a term starts, outside their concepts' names. Nowhere, if it is only ever part of a longer phrase."""
        mentions = self._candidates.mentions
        own = mentions.of(term.candidate)
        is_free = self._named_until[mentions.start[own]] < mentions.end[own]
        is_whole = ~np.logical_or(*(extends[own] for extends in self._candidates.mention_extends))
        return mentions.start[own][is_free & (is_free & is_whole).any()]

    @cached_property
    def _named_until(self) -> Ints:
        ends = np.zeros(len(self.corpus), np.int64)
        spans = [(start, end) for match in self.found.values() for end, start in match.spans.items()]
        for start, end in (*spans, *(span for its_spans in self.ambiguous.values() for span in its_spans)):
            ends[start] = max(ends[start], end)
        return np.maximum.accumulate(ends)

    def named(self, text: str, *kinds: Kind) -> Entry | None:
        """The one concept of these kinds that has this name."""
        entries = self.wordings.entries(self.wordings.split(text))
        best = self.wordings.best([one for one in entries if self._theirs.concepts[one.concept].kind in kinds])
        return best[0] if len(best) == 1 else None

    def _hits(self) -> Iterator[_Hit]:
        corpus, mentions, wordings = self.corpus, self._candidates.mentions, self.wordings
        opens = np.array([bool(words) and wordings.may_begin(words) for words in self._split], bool)[corpus.form]
        opens &= self._words.kind != DETERMINER
        near = np.flatnonzero(opens[mentions.start] & ~mentions.has_gap)
        bounds = zip(mentions.start[near].tolist(), mentions.end[near].tolist(), strict=True)
        by_span = dict(zip(bounds, mentions.candidate[near].tolist(), strict=True))
        joins = corpus.of_strings(lambda form: form in ("-", "‐", "‑", "–", "/") or form[:1] in "'’")
        for start in np.flatnonzero(opens).tolist():
            words: tuple[str, ...] = ()
            for at in range(start, min(start + _MOST_WORDS, corpus.sentence_bounds[corpus.sentence[start] + 1])):
                if joins[self._forms[at]]:
                    continue
                if not self._split[self._forms[at]] or not wordings.may_begin(
                    words := words + self._split[self._forms[at]]
                ):
                    break
                if entries := wordings.entries(words):
                    yield self._checked(_Hit(start, at + 1, entries, by_span.get((start, at + 1), -1)), len(words))
        broken = np.flatnonzero(mentions.has_gap & opens[mentions.start])  # "spiral [and elliptical] galaxies"
        for mention, positions in zip(broken.tolist(), mentions.positions(broken), strict=True):
            entries = wordings.entries([word for at in positions for word in self._split[self._forms[at]]])
            yield _Hit(positions[0], positions[-1] + 1, entries, int(mentions.candidate[mention]), has_gap=True)

    def _checked(self, hit: _Hit, length: int) -> _Hit:
        """With only the entries that these words can mean, going by their classes and their capitals."""
        words, candidates, span = self._words, self._candidates, slice(hit.start, hit.end)
        is_name = hit.candidate >= 0 and candidates.is_name[hit.candidate]
        if is_name and not candidates.is_well_formed[hit.candidate] and length == 1:
            return hit._replace(entries=[])  # the "Hale" of "Tom Hale"
        if not (words.kind[span] == NOUN).any() or self.corpus.pos[hit.end - 1] in (Pos.VERB, Pos.AUX):
            ends_in_modifier = not words.language.head_last and words.kind[hit.start] == NOUN
            if not ends_in_modifier:
                return hit._replace(entries=[], candidate=-1)

        def fits(entry: Entry) -> bool:
            kind = self._theirs.concepts[entry.concept].kind
            if len(entry.words) < length and (words.kind[span] == OTHER).any():  # "at om"
                return False
            if kind == "class" and is_name and length == 1:  # Apple is no apple, but a Margherita is that pizza
                return not words.is_common[words.base[hit.start]]
            return kind != "individual" or bool(words.capitalised[span].any()) or entry.words[0].islower()

        return hit._replace(entries=list(filter(fits, hit.entries)))

    def _with_qualifiers(self, hits: list[_Hit]) -> Iterator[_Hit]:
        """A class's name beside that of its ancestor still names the class: "Margherita pizza", "pizza Margherita"."""
        yield from hits
        if self._theirs.is_thesaurus:
            return
        known, above = {hit[:2] for hit in hits if hit.entries}, self._theirs.axioms.above
        mentions, head_last = self._candidates.mentions, self.corpus.language.head_last
        heads: defaultdict[int, list[tuple[_Hit, str]]] = defaultdict(list)
        for hit in hits:
            heads[hit.start if head_last else hit.end] += [(hit, entry.concept) for entry in hit.entries]
        outer = mentions.end if head_last else mentions.start
        ends = [hit.end if head_last else hit.start for hit in hits if hit.entries]
        for mention in np.flatnonzero(np.isin(outer, ends) & (mentions.end - mentions.start > 1) & ~mentions.has_gap):
            start, end = int(mentions.start[mention]), int(mentions.end[mention])
            for cut in range(start + 1, end) if (start, end) not in known else ():
                kinds = {kind for head, kind in heads.get(cut, ()) if head[:2] in ((cut, end), (start, cut))}
                rest = self._forms[start:cut] if head_last else self._forms[cut:end]
                entries = self.wordings.entries([word for form in rest for word in self._split[form]]) if kinds else []
                entries = [one for one in entries if kinds & (above(one.concept) - {one.concept})]
                yield _Hit(start, end, entries, int(mentions.candidate[mention]))

    def _record(self, hits: list[_Hit]) -> None:
        """A concept counts as mentioned once it stands outside every longer name: a black hole is no hole."""
        hits.sort(key=lambda hit: (hit.start, -hit.end))
        standing, reach, taken = set[str](), 0, dict[int, str]()
        for hit in hits:
            best = self.wordings.best(hit.entries)
            is_whole, reach = hit.end > reach, max(reach, hit.start + 1 if hit.has_gap else hit.end)
            if len(best) > 1:
                self.ambiguous[tuple(entry.concept for entry in best)] += [hit[:2]] * is_whole
                continue
            rank, concept, _ = best[0]
            match = self.found.setdefault(concept, Match(concept, rank))
            match.rank = min(match.rank, rank)
            match.spans.setdefault(hit.end, hit.start)
            if hit.candidate >= 0 and taken.setdefault(hit.candidate, concept) == concept:
                match.candidates[hit.candidate] = None
            if is_whole:  # the head of a longer name is meant too, if their own hierarchy agrees
                standing |= self._theirs.above(concept)
        self.found = {concept: match for concept, match in sorted(self.found.items()) if concept in standing}
        mentions = self._candidates.mentions
        for match in self.found.values():  # acronyms, and the other variants that term extraction has merged
            for own in map(mentions.of, match.candidates):
                match.spans |= zip(mentions.end[own].tolist(), mentions.start[own].tolist(), strict=True)
            starts = {start: end for end, start in sorted(match.spans.items())}  # the longest at each start
            match.spans = {end: start for start, end in starts.items()}
