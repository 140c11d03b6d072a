"""Which words of a sentence may stand for an event: verbs with a clause of their own, and event nouns."""

import re
from functools import lru_cache
from typing import NamedTuple

from ontoloom.extractors.encoder import Floats
from ontoloom.extractors.frames.arguments import supporting_verb
from ontoloom.extractors.frames.cues import is_called_off
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.frames.grammar import Word
from ontoloom.extractors.frames.wording import Wording, wording
from ontoloom.extractors.senses import sense_model
from ontoloom.extractors.wordnet import lexicon, wordnet

_CLAUSE_HEADS = frozenset({"root", "conj", "advcl", "ccomp", "xcomp", "relcl", "acl", "csubj", "parataxis"})
_EVENT_FILES = frozenset({4, 11, 22})  # WordNet's noun.act, noun.event and noun.process
_LONGEST_SENTENCE = 200
_MATHEMATICS = re.compile(r"[=≈≤≥∑∫∂√·×^]")
_FUNCTION_WORDS = frozenset({"DET", "ADP", "CCONJ", "PRON", "AUX", "PUNCT", "NUM"})


class Target(NamedTuple):
    words: tuple[Word, ...]
    """The verb or noun comes first."""
    predicate: str
    candidates: list[int]
    """The frames that FrameNet lists for these words; none if it does not know them."""


def is_prose(words: list[Word]) -> bool:
    """Formulas, table rows and headings parse into nonsense, and state nothing."""
    real = sum(len(word.text) > 1 and word.text[0].isalpha() for word in words)
    if len(words) > _LONGEST_SENTENCE or real < 0.45 * len(words):
        return False
    is_row = words[-1].pos != "PUNCT" and sum(word.pos == "NUM" for word in words) > 3
    if is_row and not any(word.pos in ("DET", "AUX", "PRON") for word in words):
        return False
    symbols = sum(len(word.text) == 1 and word.pos not in _FUNCTION_WORDS and word.text not in "$€£%" for word in words)
    signs = len(_MATHEMATICS.findall("".join([word.text for word in words])))
    return symbols + 3 * signs <= 0.25 * real


def find_targets(words: list[Word], wording: Wording) -> list[Target]:
    """Nouns among them are only candidates: see `names_an_event`."""
    targets = []
    for word in words:
        if word.pos == "VERB":
            if _heads_clause(word, wording):
                targets.append(_verb_target(word, wording))
        elif word.pos == "NOUN" and word.relation != "compound" and not word.is_upper and not word.child("cop"):
            has_arguments = word.child("nmod", "poss") or supporting_verb(word, wording) or is_called_off(word, wording)
            if has_arguments and _event_senses(word.lemma, wording.code):
                targets.append(Target((word,), word.lemma, frames_of(word.lemma, "n", wording.code)))
    return targets


def names_an_event(noun: Word, vector: Floats, wording: Wording) -> bool:
    """Whether this use of the noun is the doing ("the construction of the farm") and not its product."""
    words = lexicon(wording.code)
    sense = sense_model().choose(vector, words.senses(noun.lemma, "n"), ranked=words.ranked)
    return sense in _event_senses(noun.lemma, wording.code)


@lru_cache(maxsize=50_000)
def frames_of(lemma: str, pos: str, language_code: str) -> list[int]:
    """FrameNet's words are English. Those of another language reach them through the synsets that they share."""
    if wording(language_code).known_to_model:
        return framenet().evoked_by(f"{lemma}.{pos}")
    synsets = map(wordnet().synset, lexicon(language_code).senses(lemma, pos))
    return sorted({frame for synset in synsets for word in synset.lemmas for frame in frames_of(word, pos, "en")})


@lru_cache(maxsize=50_000)
def _event_senses(lemma: str, language_code: str) -> frozenset[str]:
    """The noun's senses that name an act, an event or a process, and have a verb."""
    synsets = map(wordnet().synset, lexicon(language_code).senses(lemma, "n"))
    return frozenset(
        synset.id
        for synset in synsets
        if synset.lexicographer_file in _EVENT_FILES and any(other[-1] == "v" for other in synset.related("+"))
    )


def _heads_clause(verb: Word, wording: Wording) -> bool:
    if verb.relation not in _CLAUSE_HEADS or verb.lemma in wording.copulas:
        return False
    if verb.text in wording.place_marks or verb.text in wording.time_marks:  # "attraverso" is seldom "I cross"
        return False
    if verb.is_upper or not verb.text.replace("-", "").isalpha():  # headlines, symbols
        return False
    if verb.lemma in wording.catenatives and any(child.is_infinitive for child in verb.having("xcomp", "conj")):
        return False
    if verb.relation == "conj" and not verb.head.is_clause and verb.finite is None and not verb.child("obj"):
        return False  # a noun or an adjective in a list
    return verb.text not in wording.marks or verb.relation != "advcl"  # "provided that"


def _verb_target(verb: Word, wording: Wording) -> Target:
    frames = frames_of(verb.lemma, "v", wording.code)
    if particle := verb.child("prt"):  # "carry out" is not a kind of carrying, whether or not FrameNet knows it
        return Target((verb, particle), verb.lemma, frames)
    phrase = f"{verb.lemma} {verb.next_text()}"
    if idiomatic := frames_of(phrase, "v", wording.code):
        following = verb.sentence[verb.i + 1]
        if following.pos == "ADP":
            return Target((verb,), verb.lemma, list(dict.fromkeys(idiomatic + frames)))
        if following.head is verb and not following.children:  # "take place"
            return Target((verb, following), phrase, idiomatic)
    return Target((verb,), verb.lemma, frames)
