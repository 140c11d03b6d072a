"""A user's tagged examples: a table with a sense and a text in each row, read into uses."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from ontoloom.errors import DocumentError
from ontoloom.extractors import parsing
from ontoloom.extractors.association.headwords import fold
from ontoloom.extractors.disambiguation.text import Text, Use, Word
from ontoloom.extractors.languages import language
from ontoloom.extractors.reading import clean_text, decode_text
from ontoloom.extractors.reading.formats import file_content
from ontoloom.extractors.reading.tables import WORKBOOKS, readings, worksheets

_COLUMNS = {
    "sense": re.compile(r"(?i)(sense([ _-]?(id|key))?|synset|label|tag|meaning)s?"),
    "text": re.compile(r"(?i)(text|sentence|example|context)s?"),
    "word": re.compile(r"(?i)(word|lemma|term|target)s?"),
}
_MARKED = re.compile(r"<head>(.+?)</head>|\[+([^\W\d][^\[\]]*)\]+|\*+([^\W\d][^*]*)\*+")
_LONGEST_TEXT = 10_000
_HEADER = "Give it a header row that names 'sense' and 'text', and 'word' unless each text marks its [word]."


class TaggedExample(NamedTuple):
    sense: str
    text: str
    """With the word marked as [word], *word* or <head>word</head>, unless `word` names it."""
    word: str = ""


def read_examples(path: Path) -> list[TaggedExample]:
    content = file_content(path)
    is_workbook = path.suffix.lower() in WORKBOOKS
    tables = ((",", rows) for rows in worksheets(content)) if is_workbook else readings(decode_text(content)).items()
    for delimiter, rows in tables:
        for at, row in enumerate(rows[:20]):
            columns = {name: n for name, kind in _COLUMNS.items() for n, cell in enumerate(row) if kind.fullmatch(cell)}
            if {"sense", "text"} <= set(columns):
                body = (cells for cells in rows[at + 1 :] if cells not in (row, ["```"]))
                return [_example(cells, columns, len(row), delimiter) for cells in body]
    raise DocumentError(f"No table of examples was found. {_HEADER}")


def _example(cells: list[str], columns: dict[str, int], width: int, delimiter: str) -> TaggedExample:
    if len(cells) > width:
        if columns["text"] != width - 1:
            raise DocumentError(f"The row {_quoted(' '.join(cells))} has too many cells. Put its text in quotes.")
        cells = [*cells[: width - 1], f"{delimiter} ".join(cells[width - 1 :])]  # a text that was not quoted
    example = TaggedExample(**{name: "".join(cells[column : column + 1]) for name, column in columns.items()})
    if any(delimiter in line and _MARKED.search(line) for line in example.text.splitlines()[1:]) and (
        len(_MARKED.findall(example.text)) > 1
    ):
        raise DocumentError(f"The text {_quoted(example.text)} runs into other rows. Close its quotation mark.")
    return example._replace(word=re.sub(r"^([^.]+)\.$", r"\1", unicodedata.normalize("NFKC", example.word)))


def uses_of(examples: Sequence[TaggedExample], language_code: str) -> list[Use]:
    """A use for each example, which is a document of its own."""
    unmarked = [_without_marks(example) for example in examples]
    parsed = parsing.parse([text for text, _ in unmarked], language_code)
    text = Text.of_documents(
        (
            [[Word(token.text, token.lemma_.lower(), token.pos_) for token in sentence] for sentence in doc.sents]
            for doc, _ in parsed
        ),
        language_code,
    )
    uses = []
    for example, (_, marks), (_, starts), first in zip(examples, unmarked, parsed, text.document_bounds, strict=False):
        words = text.words[first : first + len(starts)]
        spans = [_covering(mark, starts, words) for mark in marks]
        named = list(_spelling(fold(example.word).split(), words))
        if example.word:  # a mark is trusted where the lemmatiser fails, but not on another word altogether
            alike = [span for span in spans if fold(words[span[0]].form)[:2] == fold(example.word)[:2]]
            spans = [span for span in spans if span in named] or alike or named
        if len(spans) != 1:
            found = "several words" if spans else f"no {example.word!r}" if example.word else "no marked word"
            raise DocumentError(f"The text {_quoted(example.text)} has {found} to tag. Mark just one, as in [word].")
        start, end = spans[0]
        head = end - 1 if language(language_code).head_last else start
        lemma = example.word or " ".join(
            word.lemma if at == head else word.form for at, word in enumerate(words) if start <= at < end
        )
        uses.append(Use(text, first + start, first + end, fold(lemma), words[head].pos or "n"))
    return uses


def _without_marks(example: TaggedExample) -> tuple[str, list[tuple[int, int]]]:
    marked = " ".join(clean_text(example.text).split())
    if not example.sense.strip() or not marked:
        raise DocumentError(
            f"The example {_quoted(marked or example.sense)} lacks its sense or its text. Fill that in."
        )
    if len(marked) > _LONGEST_TEXT:
        raise DocumentError(
            f"The text {_quoted(marked)} is over {_LONGEST_TEXT:,} characters. Give a paragraph at most."
        )
    text, marks, at = "", [], 0
    for match in _MARKED.finditer(marked):
        text += marked[at : match.start()]
        word = match[match.lastindex or 0].strip() or "_"
        marks.append((len(text), len(text) + len(word)))
        text, at = text + word, match.end()
    return text + marked[at:], marks


def _covering(mark: tuple[int, int], starts: Sequence[int], words: Sequence[Word]) -> tuple[int, int]:
    inside = [at for at, start in enumerate(starts) if start < mark[1] and start + len(words[at].form) > mark[0]]
    return inside[0], inside[-1] + 1


def _spelling(parts: list[str], words: Sequence[Word]) -> Iterable[tuple[int, int]]:
    for start in range(len(words) - len(parts) + 1 if parts else 0):
        if all(part in (word.lemma, fold(word.form)) for part, word in zip(parts, words[start:], strict=False)):
            yield start, start + len(parts)


def _quoted(text: str) -> str:
    return repr(text[:60] + "…" * (len(text) > 60))
