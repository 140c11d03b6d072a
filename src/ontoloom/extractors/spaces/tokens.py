"""What a space is counted from: running words as arrays, made from an analysed corpus or from plain token lists."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Self

import numpy as np

from ontoloom.errors import UsageError
from ontoloom.extractors import reading
from ontoloom.extractors.analysis import Bools, Ints, Pos
from ontoloom.extractors.corpus import Corpus

_MOST_FUNCTION_WORDS = 100
_WORDS_FOR_EACH_FUNCTION_WORD = 100


@dataclass(frozen=True, eq=False)
class Parse:
    """For each token: the position of its head, its relation (an index into `relations`) and its part of speech."""

    head: Ints
    relation: Ints
    relations: Sequence[str]
    pos: Ints


@dataclass(frozen=True, eq=False)
class Tokens:
    """Arrays have an item for each token. Sentences, paragraphs and documents are numbered in rising order."""

    vocabulary: list[str]
    """Sorted, so that the order of the documents makes no difference."""
    word: Ints
    is_content: Bools
    sentence: Ints
    document: Ints
    paragraphs: Callable[[], Ints]
    """Worked out on demand, since it means reading the texts again."""
    parse: Parse | None = None

    def __len__(self) -> int:
        return len(self.word)

    @classmethod
    def of_lists(
        cls,
        lists: Iterable[Sequence[str]],
        *,
        documents: Sequence[int] | None = None,
        function_words: Collection[str] | None = None,
    ) -> Self:
        """Each list is a sentence or a paragraph: no window reaches beyond it.

        `documents` gives each list's document; without it, each is a document too. `function_words` are by default
        the commonest hundredth of the vocabulary, and no more than a hundred words.
        """
        lists = list(lists)
        if any(isinstance(tokens, str) for tokens in lists):
            raise UsageError("Lists of tokens are needed, not strings. Split each text into its words first.")
        if documents is not None and len(documents) != len(lists):
            raise UsageError(f"There are {len(lists)} lists but {len(documents)} document numbers. Give one for each.")
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        met = np.fromiter(map(numbers.__getitem__, chain.from_iterable(lists)), np.int64)
        vocabulary, word = in_sorted_order(list(numbers), met)
        if function_words is None:
            commonest = np.argsort(-np.bincount(word), kind="stable")
            size = min(_MOST_FUNCTION_WORDS, len(vocabulary) // _WORDS_FOR_EACH_FUNCTION_WORD)
            function_words = [vocabulary[at] for at in commonest[:size]]
        left_out = frozenset(function_words)
        is_content = np.array([entry not in left_out for entry in vocabulary], bool)[word]
        sentence = np.repeat(np.arange(len(lists)), np.array([len(tokens) for tokens in lists], np.int64))
        document = sentence if documents is None else np.unique(documents, return_inverse=True)[1][sentence]
        return cls(vocabulary, word, is_content, sentence, document, lambda: sentence)

    @classmethod
    def of_corpus(cls, corpus: Corpus, *, nouns: tuple[Sequence[str], Ints] | None = None) -> Self:
        """Lemmas in lower case, with all numbers as one word. Tokens keep their positions in the corpus.

        `nouns` gives a better base form for each noun: a vocabulary, and each token's index into it.
        """
        spellings = ["0", *(string.lower() for string in corpus.strings)]
        spelt = np.where(corpus.pos == Pos.NUM, 0, 1 + corpus.lemma.astype(np.int64))
        if nouns is not None:
            spelt = np.where(np.isin(corpus.pos, (Pos.NOUN, Pos.PROPN)), len(spellings) + nouns[1], spelt)
            spellings += nouns[0]
        vocabulary, word = in_sorted_order(spellings, spelt)
        is_word = np.array([len(entry) > 1 and sum(map(str.isalpha, entry)) > len(entry) / 2 for entry in vocabulary])
        is_parsed = (corpus.head != np.arange(len(corpus))).any() or corpus.starts_sentence.all()
        return cls(
            vocabulary,
            word,
            corpus.is_content & is_word.astype(bool)[word],
            corpus.sentence,
            corpus.sentence_document[corpus.sentence],
            lambda: _paragraphs(corpus),
            Parse(corpus.head, corpus.relation, corpus.strings, corpus.pos) if is_parsed else None,
        )


def in_sorted_order(spellings: Sequence[str], uses: Ints) -> tuple[list[str], Ints]:
    """The distinct spellings that are used, sorted, and `uses` as indices into them."""
    used = np.flatnonzero(np.bincount(uses)).tolist()
    vocabulary = sorted({spellings[at] for at in used})
    numbers = {word: number for number, word in enumerate(vocabulary)}
    renumbered = np.zeros(len(spellings), np.int64)
    renumbered[used] = [numbers[spellings[at]] for at in used]
    return vocabulary, renumbered[uses]


def _paragraphs(corpus: Corpus) -> Ints:
    bounds = np.searchsorted(corpus.sentence_document[corpus.sentence], np.arange(len(corpus.texts) + 1))
    paragraph, before = np.zeros(len(corpus), np.int64), 0
    for text, first, after in zip(corpus.texts, bounds[:-1], bounds[1:], strict=True):
        starts = [start for start, _ in reading.paragraphs(text)]
        paragraph[first:after] = before + np.searchsorted(starts, corpus.start[first:after], side="right")
        before += len(starts) + 1
    return paragraph
