"""English words, sentences and tags without spaCy, for `--fast`: a linear model over a window of five words.

It was fitted to imitate spaCy's tagger. A word's share in each score depends on its spelling alone, so it is worked
out once for each spelling, and tagging a text is a few array look-ups.
"""

import re
import zlib
from collections.abc import Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from ontoloom.extractors.analysis import EVENT, FILLER, WORD, Analysis, Flag, Ints, Pos
from ontoloom.extractors.encoder import MODEL_FOLDER
from ontoloom.extractors.wordnet import wordnet

LANGUAGE = "en"
WEIGHTS_FILE = MODEL_FOLDER / "quick-tagger.npz"
OFFSETS = (-2, -1, 0, 1, 2)
BUCKETS = 1 << 16
TAGS = (*((pos, Flag(0)) for pos in Pos), (Pos.NOUN, Flag.PLURAL), (Pos.VERB, Flag.PARTICIPLE))
"""The last is a participle that modifies a noun."""

_TOKEN = re.compile(
    r"(?:[A-Za-z]\.){2,}|['’]s\b|n['’]t\b|\d+(?:[.,:]\d+)+|"
    r"[^\W_]+?(?=n['’]t\b)|[^\W_]+(?:(?:[-‐‑/&]|['’](?!s\b)|\.(?=[a-z]{2}))[^\W_]+)*(?:\+\+|#)?|\S"
)
_ENDINGS = {  # morphy(7)
    "n": (("s", ""), ("ies", "y"), ("es", ""), ("men", "man")),
    "v": (("s", ""), ("ies", "y"), ("es", ""), ("ed", "e"), ("ed", ""), ("ing", "e"), ("ing", "")),
}


def tokenise(passage: Sequence[tuple[int, str]]) -> tuple[list[str], Ints, NDArray[np.bool_]]:
    """The words, where each starts in the document, and which begin a sentence."""
    words, starts, first_words = list[str](), list[int](), list[int]()
    for offset, paragraph in passage:
        first_words.append(len(words))
        for match in _TOKEN.finditer(paragraph):
            word = match[0]
            if len(words) > first_words[-1] + 1 and words[-1] in ".!?" and word[0].isupper():
                is_abbreviation = len(words[-2]) < 4 and words[-2].istitle() and words[-1] == "."
                first_words += [] if is_abbreviation else [len(words)]
            words.append(word)
            starts.append(offset + match.start())
    return words, np.array(starts, np.int64), np.isin(np.arange(len(words)), first_words)


def features(word: str, offset: int) -> list[int]:
    """The buckets of what a word says about the one `offset` places before it. The empty word is a sentence's edge."""
    lower, shape, classes = _traits(word)
    said = [f"w{lower}" if offset == 0 or len(lower) < 9 else "w", f"c{classes}", f"s{shape}{lower[-1:]}"]
    if abs(offset) < 2:
        said += [f"2{lower[-2:]}{classes}", f"3{lower[-3:]}"]
    if offset == 0:
        said += [f"4{lower[-4:]}", f"x{shape}{classes}"]
    return [zlib.crc32(f"{offset}{feature}".encode()) % BUCKETS for feature in said]


def windows(spelling: Ints, starts_sentence: NDArray[np.bool_], edge: int) -> list[Ints]:
    """For each of `OFFSETS`, the spelling that far from each word, or `edge` outside its sentence."""
    sentence = np.cumsum(starts_sentence)
    sentences, spellings = np.pad(sentence, 2), np.pad(spelling, 2)
    shifts = (slice(2 + offset, 2 + offset + len(spelling)) for offset in OFFSETS)
    return [np.where(sentences[shift] == sentence, spellings[shift], edge) for shift in shifts]


def analyse_quickly(passage: Sequence[tuple[int, str]]) -> Analysis:
    tokens, starts, starts_sentence = tokenise(passage)
    strings = {"": 0, "amod": 1}
    form = np.array([strings.setdefault(token, len(strings)) for token in tokens], np.int64)
    shares = np.stack([_shares(string) for string in strings])
    votes = [shares[spelling, at] for at, spelling in enumerate(windows(form, starts_sentence, 0))]
    tag = np.sum(votes, axis=0).argmax(axis=1)

    spellings, (pairs, which) = list(strings), np.unique(form * len(TAGS) + tag, return_inverse=True)
    lemmas = [_lemma(spellings[pair // len(TAGS)], pair % len(TAGS)) for pair in pairs.tolist()]
    words = np.zeros(len(tokens), WORD)
    words["lemma"] = np.array([strings.setdefault(lemma, len(strings)) for lemma in lemmas], np.int64)[which]
    words["form"], words["sentence"] = form, np.cumsum(starts_sentence) - 1
    words["start"], words["end"] = starts, starts + np.array([len(string) for string in spellings])[form]
    words["pos"], words["flags"] = np.array(TAGS, np.uint8)[tag].T
    words["relation"] = words["flags"] == Flag.PARTICIPLE
    words["flags"][:-1] |= np.uint8(Flag.SPACE_AFTER) * (starts[1:] > words["end"][:-1])
    return Analysis(list(strings), words, np.empty((0, 0), np.int8), np.empty(0, EVENT), np.empty(0, FILLER))


@cache
def _weights() -> NDArray[np.int8]:
    with np.load(WEIGHTS_FILE) as arrays:
        return np.asarray(arrays["weights"])


@lru_cache(maxsize=200_000)
def _shares(word: str) -> NDArray[np.int16]:
    return np.stack([_weights()[features(word, offset)].sum(axis=0, dtype=np.int16) for offset in OFFSETS])


@lru_cache(maxsize=8)
def _traits(word: str) -> tuple[str, str, str]:
    """The word in lower case, its shape, and what WordNet allows it to be, commonest first."""
    lower = word.lower()
    shape = re.sub(
        r"(.)\1+",
        r"\1",
        "".join("9" if c.isdigit() else "A" if c.isupper() else "a" if c.isalpha() else c for c in word[:20]),
    )
    last = lower.rpartition("-")[2]
    counts = {pos: len(wordnet().senses(last, pos)) for pos in "nvar"}
    counts |= {pos.upper(): len(wordnet().senses(base, pos)) for pos in "nv" if (base := _base(last, pos)) != last}
    return lower, shape, "".join(sorted(filter(counts.__getitem__, counts), key=lambda pos: -counts[pos]))


def _base(word: str, pos: str) -> str:
    regular = (word.removesuffix(end) + stem for end, stem in _ENDINGS[pos] if word.endswith(end))
    return wordnet().irregular(pos).get(word) or next((base for base in regular if wordnet().senses(base, pos)), word)


@lru_cache(maxsize=200_000)
def _lemma(word: str, tag: int) -> str:
    pos, flags = TAGS[tag]
    stem, hyphen, last = word.lower().rpartition("-")
    if flags == Flag.PLURAL:
        base = _base(last, "n")
        return stem + hyphen + (last.removesuffix("s") if base == last and not wordnet().senses(last, "n") else base)
    return word if pos == Pos.PROPN else stem + hyphen + (_base(last, "v") if pos in (Pos.VERB, Pos.AUX) else last)
