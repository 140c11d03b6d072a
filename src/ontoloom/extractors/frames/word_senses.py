"""A WordNet sense for each word of a parsed sentence, where one fits."""

from ontoloom.extractors.encoder import EncodedSentence, Floats, read_words
from ontoloom.extractors.frames.grammar import Word
from ontoloom.extractors.senses import WORDNET_POS, Sense, best_sense, sense_model
from ontoloom.extractors.wordnet import lexicon

_COMPOUND_CONFIDENCE = 0.95
_LEAST_FIT = 4.0  # of 16; below it the gloss has nothing to do with how the word is used


def word_senses(words: list[Word], encoded: EncodedSentence, language_code: str) -> list[Sense | None]:
    _, vectors = read_words(encoded.words)
    return [_sense(word, vector, language_code) for word, vector in zip(words, vectors, strict=True)]


def _sense(word: Word, vector: Floats, language_code: str) -> Sense | None:
    if word.pos == "NOUN" and (settled := _as_head_of_compound(word, language_code)):
        return Sense(settled, _COMPOUND_CONFIDENCE)
    if pos := WORDNET_POS.get(word.pos):
        for spelling in (word.lemma, word.text, word.lemma.partition(" ")[0]):
            if sense := best_sense(vector, spelling, pos, language_code):
                return sense if sense_model().fit(vector[None], [sense.synset])[0, 0] >= _LEAST_FIT else None
    return None


def _as_head_of_compound(noun: Word, language_code: str) -> str | None:
    """Where WordNet lists "pine cone", "cone" has the sense that stands above it."""
    words = lexicon(language_code)
    for modifier in noun.having("compound", "amod"):
        pair = (modifier.text, noun.lemma) if modifier.i < noun.i else (noun.lemma, modifier.text)
        compounds = words.senses(" ".join(pair)) or words.senses("".join(pair))
        above = {synset for compound in compounds for synset in words.wordnet.ancestors(compound)}
        if len(settled := above.intersection(words.senses(noun.lemma))) == 1:
            return settled.pop()
    return None
