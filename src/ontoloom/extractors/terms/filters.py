"""What no score can make a term. Each test gives an item for each candidate."""

from typing import TYPE_CHECKING

import numpy as np

from ontoloom.extractors.analysis import Bools, Pos
from ontoloom.extractors.terms.words import ADJECTIVE, LINKER, NOUN, Words

if TYPE_CHECKING:
    from ontoloom.extractors.terms.evidence import Candidates

_TIMES = 28  # WordNet's lexicographer file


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
    empty |= refers | dangles | _is_adjective(candidates) | _is_date(candidates)
    return empty


def is_whole_name(candidates: "Candidates") -> Bools:
    """Met on its own at least once, and more than initials or a piece of a headline."""
    words, mentions = candidates.words, candidates.mentions
    has_word = (candidates.composition @ np.array([len(word.strip(".")) > 1 for word in words.vocabulary])) > 0
    shouted = mentions.share(words.upper[mentions.start] & words.upper[mentions.end - 1] & ~mentions.is_acronym) == 1
    is_headline = shouted & (candidates.length > 1) & (mentions.share(words.case_tells[mentions.head]) == 0)
    whole: Bools = (mentions.share(candidates.mention_cuts_name) < 1) & has_word & ~is_headline
    return whole


def is_language(candidates: "Candidates") -> Bools:
    """Not a symbol of a formula ("λr"), a misprint, or a word of a passage in some other language."""
    corpus, words = candidates.corpus, candidates.words
    known = (words.base_zipf[words.base] > 2) & (corpus.end - corpus.start > 1)
    is_prose = np.bincount(corpus.sentence, known) > 0.5 * np.bincount(corpus.sentence, corpus.pos != Pos.PUNCT)
    in_prose = candidates.mentions.share(is_prose[corpus.sentence[candidates.mentions.head]]) > 0
    owner, member = candidates.members
    is_short = np.array([len(word) < 5 and not word.isupper() for word in words.vocabulary], bool)
    is_title = corpus.of_strings(lambda form: form.istitle() and len(form) > 2)[corpus.form[member]]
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
    sound: Bools = candidates.in_lexicon | candidates.has_acronym | ((in_prose | all_known) & ~has_junk)
    return sound


def _is_adjective(candidates: "Candidates") -> Bools:
    """A single word that is mostly tagged as an adjective, or that could be one and nearly always modifies."""
    words, mentions = candidates.words, candidates.mentions
    as_adjective, as_noun = (np.bincount(words.base, words.kind == kind) for kind in (ADJECTIVE, NOUN))
    base, is_single = words.base[candidates.head], (candidates.length == 1) & ~candidates.has_acronym
    is_counted = candidates.counted_share > 0.25  # "a criminal", "renewables"
    is_adjective: Bools = is_single & (as_adjective > as_noun)[base] & ~is_counted
    modifies = mentions.share(candidates.mention_extends[1 if words.language.head_last else 0]) > 0.75
    for candidate in np.flatnonzero(is_single & modifies & ~is_counted & ~candidates.is_name).tolist():
        word = words.vocabulary[base[candidate]]
        could_be = as_adjective[base[candidate]] > 0 or "-" in word or bool(words.lexicon.senses(word, "a"))
        is_adjective[candidate] |= could_be and not words.lexicon.senses(word)
    return is_adjective


def _is_date(candidates: "Candidates") -> Bools:
    """Months and weekdays have capitals, but name no individual."""
    lexicon, is_date = candidates.words.lexicon, np.zeros(len(candidates), bool)
    for candidate in np.flatnonzero(candidates.is_name & candidates.in_lexicon & (candidates.length == 1)).tolist():
        sense = lexicon.wordnet.synset(lexicon.senses(candidates.lemmas[candidate])[0])
        is_date[candidate] = (
            sense.lexicographer_file == _TIMES and not candidates.words.upper[candidates.head[candidate]]
        )
    return is_date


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
    return is_misprint
