"""What no score can make a term. Each test gives an item for each candidate."""

from typing import TYPE_CHECKING

import numpy as np

from ontoloom.extractors.analysis import Bools, Pos
from ontoloom.extractors.languages.entities import cues
from ontoloom.extractors.terms.words import ADJECTIVE, LINKER, NOUN, OTHER, Words
from ontoloom.extractors.values.dates import calendar_words

if TYPE_CHECKING:
    from ontoloom.extractors.terms.evidence import Candidates

_TIMES = 28  # WordNet's lexicographer file
_WORDS_TO_REPEAT_A_TERM = 10_000


def is_empty(candidates: "Candidates") -> Bools:
    """Such as "type of waste", "Figure 3", "et al.", "x", "February", or an adjective once taken for a noun."""
    corpus, words, start, head = candidates.corpus, candidates.words, candidates.start, candidates.head
    last, is_phrase = candidates.end - 1, candidates.length > 1
    is_listed = np.array([word.rstrip(".") in words.language.empty_nouns for word in words.vocabulary], bool)[
        words.base
    ]
    is_compound = is_phrase & (head == last) & (words.kind[last - 1] == NOUN) & ~is_listed[last - 1]
    counts = (is_listed[head] | (is_phrase & is_listed[last] & is_listed[last - 1])) & ~is_compound
    is_number = corpus.of_strings(lambda form: form[:1].isdigit())[corpus.form]
    refers = is_listed[start] & is_number[(start + 1).clip(max=last)]
    letters = np.array([len(word.replace(".", "")) for word in words.vocabulary], np.int64)[words.base[head]]
    is_letter = (letters == 1) & (~words.capitalised[head] | (is_phrase & ~words.capitalised[start]))
    is_symbol = is_letter | ((letters == 2) & is_phrase & ~words.capitalised[head])
    dangles = (words.kind[last] == LINKER) | ((corpus.pos[start] == Pos.ADP) & (start != head))
    empty: Bools = (counts | is_symbol) & ~(candidates.in_lexicon & is_phrase)
    empty |= refers | dangles | _is_no_noun(candidates) | _is_date(candidates)
    return empty


def is_whole_name(candidates: "Candidates") -> Bools:
    """Met on its own at least once, and more than initials, a title, an abbreviation or a piece of a headline."""
    words, mentions = candidates.words, candidates.mentions
    has_word = (candidates.composition @ np.array([len(word.strip(".")) > 1 for word in words.vocabulary])) > 0
    shouted = mentions.share(words.upper[mentions.start] & words.upper[mentions.end - 1] & ~mentions.is_acronym) == 1
    is_headline = shouted & (candidates.length > 1) & (mentions.share(words.case_tells[mentions.head]) == 0)
    is_stop = words.corpus.of_strings(".".__eq__)[words.corpus.form]
    is_clipped = np.roll(is_stop, -1) & ~words.upper & (words.corpus.end - words.corpus.start < 5)  # "Fed. R. Civ. P."
    abbreviates = (mentions.share(is_clipped[mentions.start]) == 1) & (mentions.frequency > 2)
    is_eponym = np.isin(mentions.end, mentions.head[candidates.is_eponymous[mentions.candidate]] - 1)
    wording = cues(words.language.code)
    titles = wording.male_titles | wording.female_titles | words.language.company_suffixes
    is_title = np.array([word.rstrip(".") in titles for word in words.vocabulary], bool)
    whole: Bools = (mentions.share(candidates.mention_cuts_name | is_eponym) < 1) & has_word & ~is_headline
    whole &= ~abbreviates & ~(is_title[words.spelling[candidates.head]] & (candidates.length == 1))
    return whole


def is_language(candidates: "Candidates") -> Bools:
    """Not a symbol of a formula ("λr"), a misprint, or a word of a passage in some other language."""
    corpus, words = candidates.corpus, candidates.words
    known = (words.base_zipf[words.base] > 2) & (corpus.end - corpus.start > 1)
    is_prose = np.bincount(corpus.sentence, known) > 0.5 * np.bincount(corpus.sentence, corpus.pos != Pos.PUNCT)
    in_prose = candidates.mentions.share(is_prose[corpus.sentence[candidates.mentions.head]]) > 0
    owner, member = candidates.members
    is_short = np.array([len(word) < 5 and not word.isupper() for word in words.vocabulary], bool)
    is_title = corpus.of_strings(lambda form: form[:1].isupper() and len(form) > 2)[corpus.form[member]]
    is_rare = is_short & (words.base_zipf < 2.5)
    for base in np.flatnonzero(is_short & (words.base_zipf < 3.5)).tolist():  # any few letters occur somewhere
        word = words.vocabulary[base]
        is_rare[base] |= len(word) < 4 and not any(words.lexicon.senses(word, pos) for pos in "na")
    is_symbol = is_rare[words.base[member]] & ~is_title & (words.kind[member] != LINKER)
    has_junk = np.bincount(owner, is_symbol | _is_misprint(words)[words.base[member]]) > 0
    all_known = np.bincount(owner, ~known[member]) == 0
    # Of "Arden wind farm" and "Arden wind park", "Arden wind" is no phrase.
    only_modifies = candidates.mentions.share(candidates.mention_extends[1]) == 1
    has_junk |= only_modifies & (candidates.length > 1) & ~words.is_common[words.base[candidates.start]]
    others = np.concatenate(
        [[0], np.cumsum(words.kind == OTHER)]
    )  # only the recogniser lets them in: "paper and glass"
    has_junk |= (
        others[candidates.end] - others[candidates.gap_end] + others[candidates.gap_start] > others[candidates.start]
    )
    # "A 50 Hz converter" is no "Hz converter".
    is_unit = words.capitalised & (corpus.end - corpus.start < 3) & np.roll(corpus.pos == Pos.NUM, 1)
    has_junk |= (candidates.mentions.share(is_unit[candidates.mentions.start]) == 1) & (candidates.length > 1)
    sound: Bools = candidates.in_lexicon | candidates.has_acronym | ((in_prose | all_known) & ~has_junk)
    return sound & ~_is_piece_of_a_name(candidates)


def _is_piece_of_a_name(candidates: "Candidates") -> Bools:
    """ "Anna Brown" gives no concept "brown", nor "United States Trustee" a "states trustee"."""
    words, mentions = candidates.words, candidates.mentions
    is_piece = candidates.mention_cuts_name & words.capitalised[mentions.start] & words.capitalised[mentions.end - 1]
    in_running_text = mentions.share(
        words.case_tells[mentions.end - 1] | words.case_tells[mentions.end % len(words.kind)]
    )
    pieces: Bools = (mentions.share(is_piece) == 1) & (in_running_text > 0)
    return pieces


def _is_no_noun(candidates: "Candidates") -> Bools:
    """A single word that is mostly tagged as an adjective, or may be one or a verb and lacks a noun's habits."""
    words, mentions = candidates.words, candidates.mentions
    as_adjective, as_noun = (np.bincount(words.base, words.kind == kind) for kind in (ADJECTIVE, NOUN))
    base, is_single = words.base[candidates.head], (candidates.length == 1) & ~candidates.has_acronym
    is_counted = candidates.counted_share > 0.25  # "a criminal", "renewables"
    is_other: Bools = is_single & (as_adjective > as_noun)[base] & ~is_counted
    modifies = mentions.share(candidates.mention_extends[1 if words.language.head_last else 0]) > 0.75
    is_bare = mentions.share(words.corpus.pos[mentions.start - 1] == Pos.DET) < 0.1
    for candidate in np.flatnonzero(is_single & (modifies | is_bare) & ~is_counted & ~candidates.in_lexicon).tolist():
        word = words.vocabulary[base[candidate]]
        is_listed = word.islower() and any(words.lexicon.senses(word, pos) for pos in "av")
        could_be = is_listed or (modifies[candidate] and (as_adjective[base[candidate]] > 0 or "-" in word))
        is_other[candidate] |= could_be and not (candidates.is_name[candidate] and words.lexicon.ranked)
    return is_other


def _is_date(candidates: "Candidates") -> Bools:
    """A month, a weekday or "yesterday", alone or run together with a noun."""
    words, calendar = candidates.words, calendar_words(candidates.language.code)
    is_date = words.of_vocabulary(calendar)[words.spelling] & (words.capitalised | (not words.lexicon.ranked))
    for base in np.unique(words.base[candidates.head]).tolist():
        senses = words.lexicon.senses(words.vocabulary[base], "r") and words.lexicon.senses(words.vocabulary[base])
        if senses and words.lexicon.wordnet.synset(senses[0]).lexicographer_file == _TIMES:
            is_date |= words.base == base
    mentions = candidates.mentions
    dated: Bools = mentions.share(is_date[mentions.head]) > 0.5
    return dated & ~(candidates.is_name & (candidates.length > 1) & (candidates.recognised_share > 0.5))


def _is_misprint(words: Words) -> Bools:
    """For each base form: whether it is a rare, unknown word one slip away from a word that the corpus often uses."""
    counts = np.bincount(words.base, minlength=len(words.vocabulary))

    def slips(word: str) -> list[str]:
        return [word, *(word[:at] + word[at + 1 :] for at in range(1, len(word)))]

    usual = (words.vocabulary[base] for base in np.flatnonzero((counts > 2) & (words.base_zipf > 0)).tolist())
    near_usual = {slip for word in usual if 5 < len(word) < 30 for slip in slips(word)}
    is_misprint = np.zeros(len(counts), bool)
    for base in np.flatnonzero((counts > 0) & (counts < 3) & (words.base_zipf == 0)).tolist():
        word = words.vocabulary[base]
        is_misprint[base] = 5 < len(word) < 30 and word.isalpha() and not near_usual.isdisjoint(slips(word))
    if not words.language.head_last and len(words.corpus) > _WORDS_TO_REPEAT_A_TERM:  # no new compound explains it
        is_misprint |= (counts == 1) & (words.base_zipf == 0)
    return is_misprint
