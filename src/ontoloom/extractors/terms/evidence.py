"""What a corpus shows about each candidate term, before any judgement is made."""

from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from ontoloom.extractors.analysis import Bools, EntityType, Flag, Ints, Pos
from ontoloom.extractors.arrays import distinct, walkable
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.encoder import STATE_WIDTH, Floats
from ontoloom.extractors.terms import filters
from ontoloom.extractors.terms.candidates import find_mentions
from ontoloom.extractors.terms.spans import Spans, entity_bounds
from ontoloom.extractors.terms.variants import Keyer
from ontoloom.extractors.terms.words import ADJECTIVE, DETERMINER, NOUN, PARTICIPLE, POSSESSIVE, Words

_WORDS_FOR_EACH_MENTION_ASKED = 150_000  # in a large corpus, what is said only once or twice is not its terminology
_USES_THAT_TELL = 5
_STATES_AT_ONCE = 8192  # so that they stay in the processor's cache

_NAMELESS = frozenset({7, 9, 19, 21, 22, 23, 24, 26, 27, 28})
"""WordNet's files of attributes, quantities and the like: "Net Present Value" is a concept, for all its capitals."""

Reals = NDArray[np.float64]


class Candidates:
    """Arrays have an item for each candidate, unless their name says "mention"."""

    def __init__(self, corpus: Corpus) -> None:
        self.corpus, self.language = corpus, corpus.language
        self.words = Words(corpus)
        self.keyer = Keyer(self.words)
        self.mentions = find_mentions(self.words, self.keyer, 1 + len(corpus) // _WORDS_FOR_EACH_MENTION_ASKED)
        example = self.mentions.example
        self.start, self.end, self.head = (
            a[example] for a in (self.mentions.start, self.mentions.end, self.mentions.head)
        )
        self.gap_start, self.gap_end = self.mentions.gap_start[example], self.mentions.gap_end[example]
        self.length = self.end - self.start - (self.gap_end - self.gap_start)

    def __len__(self) -> int:
        return len(self.start)

    def find(self, start: Ints, end: Ints, head: Ints) -> Ints:
        """The candidate that each span is a mention of, or -1."""
        return self.mentions.find(self.keyer(Spans.plain(start, end, head)))

    @cached_property
    def trusted(self) -> Ints:
        """The candidate of each entry of the glossary, or -1."""
        size = len(self.corpus) + 1
        starts = np.flatnonzero(np.isin(self.mentions.start, self.words.trusted[:, 0]))
        spans = self.mentions.start[starts] * size + self.mentions.end[starts]
        by_span = dict(zip(spans.tolist(), self.mentions.candidate[starts].tolist(), strict=True))
        return np.array([by_span.get(start * size + end, -1) for start, end in self.words.trusted.tolist()], np.int64)

    @cached_property
    def members(self) -> tuple[Ints, Ints]:
        """(candidate, word) for each content word of each candidate's example."""
        owner = np.repeat(np.arange(len(self)), self.length)
        word = np.arange(len(owner)) - np.repeat(np.cumsum(self.length) - self.length - self.start, self.length)
        word += (word >= self.gap_start[owner]) * (self.gap_end - self.gap_start)[owner]
        content = np.isin(self.words.kind[word], (NOUN, ADJECTIVE, PARTICIPLE)) | (word == self.head[owner])
        return owner[content], word[content]

    @cached_property
    def centred_vectors(self) -> Floats:
        """For each base form, the mean of its encoder states, less the mean of all those.

        So a domain is not marked down for being unlike those of the ranker's training data.
        """
        content, size = np.flatnonzero(self.corpus.is_content), len(self.words.vocabulary)
        uses = np.bincount(self.words.base[content], minlength=size)
        share = (1 / uses.clip(1)).astype(np.float32)
        vectors = np.zeros((size, STATE_WIDTH), np.float32)
        for first in range(0, len(content), _STATES_AT_ONCE):
            chunk = content[first : first + _STATES_AT_ONCE]
            base = self.words.base[chunk]
            present, row = np.unique(base, return_inverse=True)
            means = sparse.csc_array((share[base], row, np.arange(len(chunk) + 1)))
            vectors[present] += means @ self.corpus.states(chunk)
        vectors -= vectors.sum(axis=0) / max(1, np.count_nonzero(uses))
        return vectors

    @cached_property
    def composition(self) -> sparse.csr_array:
        """Candidates by base forms: times a value for each base form, it gives the mean over each candidate's words."""
        owner, member = self.members
        weights = (1 / np.bincount(owner)[owner]).astype(np.float32)
        return sparse.csr_array((weights, (owner, self.words.base[member])), (len(self), len(self.words.vocabulary)))

    @cached_property
    def lemmas(self) -> list[str]:
        """As a dictionary would list each: the head in its base form, the other words as they stand."""
        words, vocabulary = self.words, self.words.vocabulary
        spelling, base = walkable(words.spelling), walkable(words.base)
        return [
            " ".join([vocabulary[base[at] if at == head else spelling[at]] for at in positions])
            .replace("’", "'")
            .replace(" 's ", "'s ")
            for positions, head in zip(self.mentions.positions(self.mentions.example), self.head.tolist(), strict=True)
        ]

    @cached_property
    def in_lexicon(self) -> Bools:
        return np.fromiter((bool(self.words.lexicon.senses(lemma)) for lemma in self.lemmas), bool, len(self))

    @cached_property
    def is_eponymous(self) -> Bools:
        """Whether the lexicon lists it under someone's name: "Crohn's disease"."""
        owned = (self.words.kind[self.head - 1] == POSSESSIVE) & (self.start < self.head)
        eponymous: Bools = self.in_lexicon & owned & self.words.capitalised[self.start]
        return eponymous

    @cached_property
    def mention_extends(self) -> tuple[Bools, Bools]:
        """For each mention: whether the noun phrase goes on to its left, and to its right."""
        kind, starts = np.append(self.words.kind, 0), np.append(self.corpus.starts_sentence, True)
        start, end = self.mentions.start, self.mentions.end
        modifiers = (NOUN, ADJECTIVE, PARTICIPLE)
        before, after = (modifiers, (NOUN,)) if self.language.head_last else ((NOUN,), modifiers)
        return np.isin(kind[start - 1], before) & ~starts[start], np.isin(kind[end], after) & ~starts[end]

    @cached_property
    def neighbour_counts(self) -> tuple[Ints, Ints]:
        """How many different words lengthen each candidate on the left, and on the right."""
        left, right = self.mention_extends
        base = np.append(self.words.base, 0)
        return self.distinct(base[self.mentions.start - 1], left), self.distinct(base[self.mentions.end], right)

    def distinct(self, values: Ints, counted: Bools | slice = slice(None)) -> Ints:
        """How many different `values` the counted mentions of each candidate have."""
        size = int(values.max(initial=0)) + 1
        pairs = distinct(self.mentions.candidate[counted] * size + values[counted])
        return np.bincount(pairs // size, minlength=len(self))

    @cached_property
    def stands_alone(self) -> Bools:
        """Whether both ends are real phrase boundaries: "speed shaft" is only ever a piece of "high speed shaft"."""
        ends = [
            (self.mentions.share(extends) < 1) | (neighbours > 1)
            for extends, neighbours in zip(self.mention_extends, self.neighbour_counts, strict=True)
        ]
        alone: Bools = (ends[0] & ends[1]) | (self.length == 1) | self.in_lexicon | self.has_acronym
        return alone

    @cached_property
    def has_acronym(self) -> Bools:
        return self.mentions.share(self.mentions.is_acronym) > 0

    @cached_property
    def recognised_share(self) -> Reals:
        """The share of mentions that spaCy took, whole, for a name."""
        spans, end_from = entity_bounds(self.words), np.zeros(len(self.corpus), np.int64)
        end_from[spans[:, 0]] = spans[:, 1]
        return self.mentions.share(end_from[self.mentions.start] == self.mentions.end)

    @cached_property
    def counted_share(self) -> Reals:
        """The share of mentions that are plural or follow "a": signs of a kind, not an individual."""
        words, mentions = self.words, self.mentions
        article = words.of_vocabulary(self.language.indefinite_articles)[words.spelling[mentions.start - 1]]
        article &= (words.kind[mentions.start - 1] == DETERMINER) & ~self.mention_extends[1]
        plural = (words.base != words.spelling) & (self.corpus.has(Flag.PLURAL) | words.upper)
        return mentions.share(article | plural[mentions.head])

    @cached_property
    def is_name(self) -> Bools:
        """Whether a candidate names an individual. Its capitals decide, where the writer had the choice."""
        corpus, words, mentions = self.corpus, self.words, self.mentions
        head, in_full = mentions.head, ~mentions.is_acronym
        tagged = mentions.share(corpus.pos[head] == Pos.PROPN) > 0.5
        recognised = self.recognised_share > 0.3
        if self.language.capitalises_nouns:
            return tagged & (recognised | ~self.in_lexicon)
        owner, member = self.members
        all_common = np.bincount(owner, ~words.is_common[words.base[member]], len(self)) == 0
        # An acronym's uses say nothing of capitals; nor does one definition, where even a concept is given them.
        spelt_out = np.maximum(mentions.share(in_full), _USES_THAT_TELL / mentions.frequency).clip(max=1)
        small = mentions.share(in_full & ~words.capitalised[head]) / spelt_out
        leads_in = (corpus.pos == Pos.DET) | (~words.capitalised & ~np.isin(corpus.pos, (Pos.PUNCT, Pos.NUM)))
        in_prose = np.roll(leads_in, 1)[mentions.start] & words.in_clause[head] & ~words.upper[head]
        tells = words.case_tells[head] & (in_prose | ~all_common[mentions.candidate])  # lists give capitals to any word
        chosen = mentions.share(in_full & words.capitalised[head] & tells & ~self.mention_cuts_name) / spelt_out
        is_subject = mentions.share(corpus.starts_sentence[head] & (corpus.pos[corpus.head[head]] == Pos.VERB)) > 0
        by_tags = (small == 0) & tagged & (~all_common | (recognised & is_subject))
        by_tags &= words.capitalised[self.end - 1] | words.upper[self.head]
        named = np.where(chosen > 0.2 * all_common, small < 0.25 * chosen, by_tags)
        is_short_form = words.upper[self.head] & ~words.is_common[words.base[self.head]]
        is_unit = mentions.share(corpus.pos[mentions.start - 1] == Pos.NUM) > 0.5
        named = np.where(is_short_form, small == 0, named) & ~(
            is_unit & ~corpus.of_strings(str.istitle)[corpus.form[self.head]]
        )
        named &= (self.counted_share < 0.15) | (recognised & ~all_common & ~is_short_form)
        is_someone = mentions.share(np.isin(corpus.entity[head], (EntityType.PERSON, EntityType.PLACE))) > 0.5
        agrees = corpus.has(Flag.PLURAL) & np.isin(corpus.pos, (Pos.DET, Pos.ADP, Pos.ADJ))  # "i piccoli RAEE"
        named &= ~(is_short_form & (mentions.share(np.roll(agrees, 1)[mentions.start]) > 0.05) & ~self.in_lexicon)
        for candidate in np.flatnonzero(named & is_short_form & ~self.has_acronym & (self.length == 1)):
            named[candidate] = not words.lexicon.wordnet.abbreviated_kinds(self.lemmas[candidate])
        for candidate in np.flatnonzero(named & all_common & ~is_someone & (self.length > 1)):
            senses = words.lexicon.senses(words.vocabulary[words.base[self.head[candidate]]])[:1]
            named[candidate] = not any(words.lexicon.wordnet.synset(s).lexicographer_file in _NAMELESS for s in senses)
        return np.asarray(named, bool)

    @cached_property
    def mention_cuts_name(self) -> Bools:
        """For each mention: whether it is just a piece of a longer name, as "Ridge" is of "Oak Ridge"."""
        corpus, words, mentions = self.corpus, self.words, self.mentions
        in_name = words.capitalised & (corpus.pos == Pos.PROPN)
        is_word = corpus.of_strings(lambda form: len(form) > 1 and form[-1] != ".")[corpus.form]
        is_saint = corpus.of_strings(lambda form: form in ("St.", "Mt.", "Ft."))[corpus.form]
        follows_name = np.roll(in_name & (is_word | is_saint), 1) & ~corpus.starts_sentence
        continues_name = np.append(in_name & is_word & ~corpus.starts_sentence & ~words.ends_company_name, False)
        cuts: Bools = follows_name[mentions.start] | continues_name[mentions.end]
        return cuts

    @cached_property
    def is_empty(self) -> Bools:
        """Phrases that cannot name a kind or an individual, whatever their statistics."""
        return filters.is_empty(self)

    @cached_property
    def is_well_formed(self) -> Bools:
        """What a term must be, however well it scores."""
        is_sound: Bools = np.where(self.is_name, filters.is_whole_name(self), filters.is_language(self))
        is_sound &= self.stands_alone & ~self.is_empty
        return is_sound
