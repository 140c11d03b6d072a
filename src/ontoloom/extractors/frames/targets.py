"""Which words of a sentence may stand for an event: verbs with a clause of their own, and event nouns."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontoloom.extractors.encoder import EncodedSentence, read_words
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.senses import sense_model
from ontoloom.extractors.wordnet import wordnet

if TYPE_CHECKING:
    from spacy.tokens import Span, Token

_CLAUSE_HEADS = frozenset({"ROOT", "conj", "advcl", "ccomp", "xcomp", "relcl", "acl", "pcomp", "csubj", "parataxis"})
_EVENT_FILES = frozenset({4, 11, 22})  # WordNet's noun.act, noun.event and noun.process
_LONGEST_SENTENCE = 120


@dataclass(frozen=True, slots=True)
class Target:
    words: tuple["Token", ...]
    candidates: list[int]
    """The frames that FrameNet lists for these words; none if it does not know them."""


def is_prose(sentence: "Span") -> bool:
    """Formulas, table rows and headings parse into nonsense, and state nothing."""
    words = sum(token.is_alpha and len(token) > 1 for token in sentence)
    symbols = sum(not token.is_punct and len(token) == 1 and token.lower_ not in "ai$€£" for token in sentence)
    has_verb = any(token.tag_ in ("VBZ", "VBP", "VBD", "MD", "VB") for token in sentence)
    return has_verb and len(sentence) <= _LONGEST_SENTENCE and words >= 0.45 * len(sentence) and symbols <= 0.2 * words


def find_targets(sentence: "Span", encoded: EncodedSentence) -> list[Target]:
    targets = []
    for token in sentence:
        if token.pos_ == "VERB" and token.dep_ in _CLAUSE_HEADS and not _is_auxiliary(token):
            targets.append(_verb_target(token))
        elif token.pos_ == "NOUN" and token.dep_ != "compound" and any(c.dep_ == "prep" for c in token.rights):
            frames = framenet().evoked_by(f"{token.lemma_}.n")
            if framenet().verbal.intersection(frames) and _names_an_event(token, encoded, token.i - sentence.start):
                targets.append(Target((token,), frames))
    return targets


def _is_auxiliary(verb: "Token") -> bool:
    """ "Have to" and "be going to" only give another verb its modality."""
    return verb.lemma_ == "be" or (verb.lemma_ in ("have", "go") and any(c.dep_ == "xcomp" for c in verb.rights))


def _verb_target(verb: "Token") -> Target:
    for particle in verb.rights:
        if particle.dep_ == "prt":  # "carry out" is not a kind of carrying, whether or not FrameNet knows it
            return Target((verb, particle), framenet().evoked_by(f"{verb.lemma_} {particle.lower_}.v"))
    if verb.i + 1 < len(verb.doc):
        following = verb.nbor()
        if frames := framenet().evoked_by(f"{verb.lemma_} {following.lower_}.v"):
            if following.pos_ != "ADP":
                return Target((verb, following), frames)
            return Target((verb,), frames + framenet().evoked_by(f"{verb.lemma_}.v"))
    return Target((verb,), framenet().evoked_by(f"{verb.lemma_}.v"))


def _names_an_event(noun: "Token", encoded: EncodedSentence, position: int) -> bool:
    senses = wordnet().senses(noun.lemma_, "n")
    eventive = {sense for sense in senses if wordnet().synset(sense).lexicographer_file in _EVENT_FILES}
    if not eventive:
        return False
    _, vectors = read_words(encoded.words[position][None])
    return sense_model().choose(vectors[0], senses, ranked=True) in eventive
