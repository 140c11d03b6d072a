"""Sentences that came already parsed, as the spaCy documents that the parser would have given."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from ontoloom.extractors import clearnlp, parsing
from ontoloom.extractors.frames.wording import wording
from ontoloom.extractors.reading.parsed import Word, words_of

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

_NEVER_UNIVERSAL = frozenset({"pobj", "prep", "attr", "acomp", "sb", "nk", "oa", "mo"})


@parsing.on_one_thread()
def parse(sentences: Sequence[str], language_code: str, *, tags_only: bool = False) -> list[tuple["Doc", list[int]]]:
    """As `parsing.parse`. What a sentence lacks, spaCy supplies: names, and tags, lemmas or a tree."""
    nlp, given = parsing.pipeline(language_code), [words_of(sentence) for sentence in sentences]
    is_universal = _NEVER_UNIVERSAL.isdisjoint(word.relation for words in given for word in words)
    if is_universal and language_code == "en":
        given = [clearnlp.from_universal(words) if _has_tree(words) else words for words in given]
    elif is_universal and wording(language_code).function_words_head:  # German's rules need TIGER's distinctions
        given = [[word._replace(relation="") for word in words] for words in given]
    docs = [_doc(nlp, words) for words in given]
    lacking = [doc for doc, words in zip(docs, given, strict=True) if not _is_complete(words)]
    list(nlp.pipe(lacking, disable=["ner", "sentencizer", *["parser"] * tags_only]))
    for doc, words in zip(docs, given, strict=True):
        _overlay(doc, words)
    if not tags_only:
        parsing.find_entities(nlp, docs)
    for doc in docs:
        parsing.join_hyphenated(doc)
    return [(doc, [token.idx for token in doc]) for doc in docs]


def _is_complete(words: Sequence[Word]) -> bool:
    return all(word.pos and word.relation for word in words) and any(word.lemma for word in words)


def _has_tree(words: Sequence[Word]) -> bool:
    return all(word.relation for word in words)


def _doc(nlp: "Language", words: Sequence[Word]) -> "Doc":
    from spacy.tokens import Doc

    forms, spaces = [word.form for word in words], [word.space_after for word in words]
    return Doc(nlp.vocab, forms, spaces, sent_starts=[at == 0 for at in range(len(words))])


def _overlay(doc: "Doc", words: Sequence[Word]) -> None:
    for token, word in zip(doc, words, strict=True):
        token.lemma_, token.pos_ = word.lemma or token.lemma_, word.pos or token.pos_
        if word.features:
            token.set_morph(word.features)  # type: ignore[attr-defined]
    if _has_tree(words):
        root = next(at for at, word in enumerate(words) if word.head == at)
        tree = [  # a second root would split the sentence
            (root - at, "ROOT" if at == root else "dep") if word.head == at else (word.head - at, word.relation)
            for at, word in enumerate(words)
        ]
        rows = [(distance % 2**64, doc.vocab.strings.add(label)) for distance, label in tree]
        doc.from_array(["HEAD", "DEP"], np.array(rows, np.uint64))  # type: ignore[arg-type]
