"""A parsed sentence as plain values, which a model's file can hold and from which every kind of tree is made."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from ontoloom.errors import UsageError
from ontoloom.extractors import parsing
from ontoloom.progress import SILENT, Progress

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span

MOST_WORDS = 300
_TEXTS_A_BATCH = 32


class Token(NamedTuple):
    text: str
    lemma: str
    pos: str
    """Universal Dependencies' part of speech."""
    relation: str
    head: int | None
    """The head's position in the sentence; None for a root."""


Sentence = Sequence[Token]


def sentence_of(span: "Doc | Span") -> list[Token]:
    """From your own spaCy parse. A word whose head lies outside the span becomes a root."""
    numbers = {token.i: number for number, token in enumerate(span)}
    return [
        Token(
            token.text,
            token.lemma_ or token.text,
            token.pos_,
            token.dep_,
            None if token.head == token else numbers.get(token.head.i),
        )
        for token in span
    ]


def sentence_from_json(rows: Sequence[Sequence[Any]]) -> list[Token]:
    return [Token(*row) for row in rows]


@parsing.on_one_thread()
def parse_sentences(texts: Sequence[str], language_code: str, progress: Progress = SILENT) -> list[list[Token]]:
    """Each text as one sentence, whatever its punctuation."""
    nlp = parsing.pipeline(language_code)

    def tokenised(text: str) -> "Doc":
        if len(text) > 100 * MOST_WORDS or len(doc := nlp.make_doc(" ".join(text.split()))) > MOST_WORDS:
            raise UsageError(f"The text {text[:40]!r}... is over {MOST_WORDS} words long. Give one sentence at a time.")
        for token in doc[1:]:
            token.is_sent_start = False
        return doc

    sentences = []
    with progress.task("Parsing", len(texts)) as advance:
        for doc in nlp.pipe(map(tokenised, texts), batch_size=_TEXTS_A_BATCH, disable=["ner", "sentencizer"]):
            parsing.join_hyphenated(doc)
            sentences.append(sentence_of(doc))
            advance(1)
    return sentences


def ancestry(sentence: Sentence, word: int) -> list[int]:
    """The word, its head, and so on up to the root."""
    chain = [word]
    while (head := sentence[chain[-1]].head) is not None:
        if not 0 <= head < len(sentence) or len(chain) == len(sentence):
            raise UsageError(f"The heads above {sentence[word].text!r} lead to no root. Correct the parse.")
        chain.append(head)
    return chain
