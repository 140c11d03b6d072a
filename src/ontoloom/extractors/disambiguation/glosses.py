"""The words of WordNet's glosses, as the dictionary methods compare them: content words, uninflected."""

import re
from functools import cache

from wordfreq import zipf_frequency

from ontoloom.extractors.disambiguation.text import Word
from ontoloom.extractors.sense_index import PARTS_OF_SPEECH, base_forms, examples, ranked_senses, sense_index
from ontoloom.extractors.wordnet import lexicon, wordnet

_LETTERS = re.compile("[a-z]{2,}")
_FUNCTION_WORD_ZIPF = 6.0  # once in a thousand words


def stems(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(stem, _LETTERS.findall(text.lower()))))


@cache
def stem(word: str) -> str:
    """Its commonest base form; empty if it is too common to mean much. Glosses are not tagged."""
    forms = [form for pos in PARTS_OF_SPEECH for form in base_forms(word, pos)]
    base = max(forms, key=sense_index().lemma_counts.__getitem__, default=word)
    return "" if max(zipf_frequency(one, "en") for one in {word, base}) >= _FUNCTION_WORD_ZIPF else base


@cache
def informativeness(word: str) -> float:
    """Sharing a rare word says more than sharing a common one. 1 for a word of middling frequency."""
    return (_FUNCTION_WORD_ZIPF + 1 - zipf_frequency(word, "en")) / 3


@cache
def definition(synset: str) -> tuple[str, ...]:
    return stems(wordnet().synset(synset).definition)


@cache
def signature(synset: str) -> frozenset[str]:
    """The words of its whole entry: synonyms, definition and examples."""
    return frozenset(definition(synset) + stems(" ".join([*wordnet().synset(synset).lemmas, *examples(synset)])))


def senses_of(word: Word, language: str) -> list[str]:
    return ranked_senses(word.lemma, word.pos, language)


@cache
def in_english(lemma: str, pos: str, language: str) -> frozenset[str]:
    """Glosses are English, so another language's word stands for its translations."""
    words = lexicon(language)
    translations = [] if words.ranked else [wordnet().synset(sense).lemmas[0] for sense in words.senses(lemma, pos)]
    return frozenset(stems(" ".join(translations) or lemma))
