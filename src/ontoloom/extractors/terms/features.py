"""The numbers by which a candidate is ranked. None names a word, so they carry over between domains and languages."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.analysis import Flag, Ints, Pos
from ontoloom.extractors.encoder import Floats
from ontoloom.extractors.terms.evidence import Candidates, Reals
from ontoloom.extractors.terms.words import ADJECTIVE, DETERMINER, LINKER, NOUN, PARTICIPLE, POSSESSIVE

Features = dict[str, NDArray[Any]]

_USUAL_CORPUS = 60_000  # words; counts are read as if the corpus were no larger than those the ranker was fitted on
_KEYWORDS = 60


def describe(candidates: Candidates) -> Features:
    surface = _use(candidates) | _shape(candidates) | _rarity(candidates)
    return surface | _topic(candidates, candidates.centred_vectors) if candidates.corpus.encoded else surface


def _scaled(candidates: Candidates, counts: NDArray[Any]) -> Reals:
    return np.asarray(np.log1p(counts * min(1.0, _USUAL_CORPUS / len(candidates.corpus)) ** 0.5))


def _use(candidates: Candidates) -> Features:
    corpus, words, mentions = candidates.corpus, candidates.words, candidates.mentions
    left, right = candidates.mention_extends
    inner, outer = (left, right) if candidates.language.head_last else (right, left)
    inner_count, outer_count = candidates.neighbour_counts[:: 1 if candidates.language.head_last else -1]
    frequency, head = mentions.frequency, mentions.head
    kind = np.append(words.kind, 0)
    sentence_length = np.diff(corpus.sentence_bounds)
    wordiness = np.bincount(corpus.sentence, (words.base_zipf[words.base] > 2) & (corpus.end - corpus.start > 1))
    has_verb = np.bincount(corpus.sentence, np.isin(corpus.pos, (Pos.VERB, Pos.AUX))) > 0
    beside_number = np.append(corpus.pos == Pos.NUM, False)
    return {
        "frequency": _scaled(candidates, frequency),
        "once": frequency == 1,
        "free frequency": _scaled(candidates, mentions.share(~left & ~right) * frequency),
        "contexts": _scaled(
            candidates,
            candidates.distinct(words.base[mentions.start - 1] * 31 + words.base[mentions.end % len(corpus)]),
        ),
        "documents": np.log(candidates.distinct(corpus.sentence_document[corpus.sentence[head]]).clip(max=8)),
        "is modified": mentions.share(inner),
        "modifies": mentions.share(outer),
        "modifiers": _scaled(candidates, inner_count),
        "modified": _scaled(candidates, outer_count),
        "stands alone": candidates.stands_alone,
        "before a linker": mentions.share(kind[mentions.end] == LINKER),
        "after a linker": mentions.share(kind[mentions.start - 1] == LINKER),
        "after a determiner": mentions.share(kind[mentions.start - 1] == DETERMINER),
        "after a number": mentions.share(beside_number[mentions.start - 1]),
        "before a number": mentions.share(beside_number[mentions.end]),
        "counted": candidates.counted_share,
        "plural": mentions.share(corpus.has(Flag.PLURAL)[head]),
        "in prose": mentions.share((wordiness / sentence_length)[corpus.sentence[head]]),
        "with a verb": mentions.share(has_verb[corpus.sentence[head]]),
        "one phrase": mentions.share(
            (corpus.head[mentions.start] < mentions.end) & (corpus.head[mentions.end - 1] >= mentions.start)
        ),
        "tagged a noun": (np.bincount(words.base, words.kind == NOUN) / np.bincount(words.base).clip(1))[
            words.base[candidates.head]
        ],
        "proper": mentions.share(corpus.pos[head] == Pos.PROPN),
        "recognised": candidates.recognised_share,
        "within a name": mentions.share(corpus.entity[head] > 0),
        "capital by choice": mentions.share(words.capitalised[head] & words.case_tells[head]),
        "capital first": mentions.share(words.capitalised[mentions.start] & words.case_tells[mentions.start]),
        "in a heading": mentions.share(~words.case_tells[head]),
    }


def _shape(candidates: Candidates) -> Features:
    words, start, end = candidates.words, candidates.start, candidates.end
    owner, member = candidates.members
    size = np.bincount(owner)
    characters = np.array([len(word) for word in words.vocabulary])[words.base]
    hyphenated = np.array(["-" in word for word in words.vocabulary])[words.base]
    with_digit = np.array([not word.replace("-", "").isalpha() for word in words.vocabulary])[words.base]

    def count(flags: NDArray[np.bool_]) -> Ints:
        total = np.concatenate([[0], np.cumsum(flags)])
        return np.asarray(total[end] - total[start] - total[candidates.gap_end] + total[candidates.gap_start], np.int64)

    return {
        "name": candidates.is_name,
        "one word": size == 1,
        "two words": size == 2,
        "words": size.clip(max=6),
        "linkers": count(words.kind == LINKER),
        "determiners": count(words.kind == DETERMINER),
        "possessive": count(words.kind == POSSESSIVE) > 0,
        "adjectives": count(words.kind == ADJECTIVE),
        "participles": count(words.kind == PARTICIPLE),
        "plural modifier": count(words.base != words.spelling) > (words.base != words.spelling)[candidates.head],
        "mixed capitals": (count(words.capitalised) > 0) & (count(words.capitalised) < size) & words.case_tells[start],
        "hyphen": count(hyphenated) > 0,
        "not letters": count(with_digit) > 0,
        "acronym": words.upper[candidates.head] & ~words.is_common[words.base[candidates.head]],
        "has an acronym": candidates.has_acronym,
        "shortest word": np.log(_least(owner, characters[member]).clip(max=12)),
        "head length": np.log(characters[candidates.head].clip(max=20)),
        "in the lexicon": candidates.in_lexicon,
        "phrase in the lexicon": candidates.in_lexicon & (size > 1),
    }


def _rarity(candidates: Candidates) -> Features:
    """Each word's frequency here against general language ("weirdness": Ahmad et al. 1999), and how words cohere."""
    words, frequency = candidates.words, candidates.mentions.frequency
    counts = np.bincount(words.base, minlength=len(words.vocabulary))
    features = {
        **_over_words(candidates, "general frequency", words.base_zipf[words.base]),
        **_over_words(candidates, "weirdness", weirdness(candidates)[words.base]),
        **_over_words(candidates, "word frequency", _scaled(candidates, counts)[words.base]),
    }
    owner, member = candidates.members
    features["unknown word"] = features["general frequency, least"] == 0
    features["cohesion"] = np.log(frequency * np.bincount(owner) / np.bincount(owner, counts[words.base[member]])).clip(
        max=0
    )
    features["share of its rarest word"] = (frequency / _least(owner, counts[words.base[member]])).clip(max=1)
    return features


def weirdness(candidates: Candidates) -> Reals:
    """For each base form: the decimal log of its rate in the corpus over its rate in general language."""
    words = candidates.words
    counts = np.bincount(words.base, minlength=len(words.vocabulary))
    rate = 9 + np.log10(counts.clip(1) / max(len(candidates.corpus), _USUAL_CORPUS // 6))
    return np.asarray(rate - words.base_zipf.clip(1.5))


def _over_words(candidates: Candidates, name: str, values: NDArray[Any]) -> Features:
    owner, member = candidates.members
    modifier = candidates.start if candidates.language.head_last else candidates.end - 1
    return {
        f"{name}, head": values[candidates.head],
        f"{name}, outermost": values[modifier],
        f"{name}, least": _least(owner, values[member]),
        f"{name}, most": -_least(owner, -values[member]),
        f"{name}, mean": np.bincount(owner, values[member]) / np.bincount(owner),
    }


def _least(owner: Ints, values: NDArray[Any]) -> Reals:
    return np.minimum.reduceat(values, np.flatnonzero(np.diff(owner, prepend=-1))).astype(float)


def _topic(candidates: Candidates, vectors: Floats) -> Features:
    """How close each word lies to the corpus's keywords: its frequent nouns that are rare elsewhere."""
    corpus, words = candidates.corpus, candidates.words
    seen = np.bincount(words.base[corpus.is_content], minlength=len(vectors)) > 0
    scale = seen / _lengths(vectors)
    is_plain_noun = (words.kind == NOUN) & (corpus.pos == Pos.NOUN) & (corpus.end - corpus.start > 2)
    keyness = np.log1p(np.bincount(words.base[is_plain_noun], minlength=len(vectors))) * weirdness(candidates).clip(0)
    best = np.argsort(-keyness, kind="stable")[: np.clip(np.count_nonzero(keyness), 1, _KEYWORDS)]
    keywords = vectors[best] * scale[best, None]
    topic = keywords.mean(axis=0)
    on_topic = (vectors @ topic * scale / _lengths(topic))[words.base]
    nearest = np.sort(vectors @ keywords.T, axis=1)[:, -6 : -1 if len(keywords) > 1 else None].mean(axis=1) * scale
    sentences = np.bincount(corpus.sentence, on_topic) / np.bincount(corpus.sentence, corpus.is_content).clip(1)
    return {
        **_over_words(candidates, "on topic", on_topic),
        **_over_words(candidates, "near a keyword", nearest[words.base]),
        "sentences on topic": candidates.mentions.share(sentences[corpus.sentence[candidates.mentions.head]]),
    }


def _lengths(vectors: Floats) -> Floats:
    return np.asarray(np.sqrt(np.einsum("...i,...i", vectors, vectors)) + 1e-6)
