"""Files of questions: `LABEL question` on each line, as TREC's are, or a table with a column for each."""

import csv
import io
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from ontoloom.errors import DocumentError

_DELIMITERS = "\t;,|"
_LABEL_HEADINGS = ("label", "class", "category", "answer type", "type", "tag")
_QUESTION_HEADINGS = ("question", "text", "query", "sentence")
_ROWS_ABOVE_HEADINGS = 10
_FASTTEXT_MARK = "__label__"
_LONGEST_LABEL = 3  # words, where no heading says which column is which
_QUESTION_MARK = re.compile("[?¿]")
_FORMS = "Write a label, a tab and a question on each line, or save a table with the headings label and question."

Rows = list[tuple[int, list[str]]]


class Question(NamedTuple):
    line: int
    label: str
    text: str


def labelled_questions(text: str) -> list[Question]:
    if (found := _under_headings(text)) is None:
        found = _in_two_columns(text) or list(_after_first_word(text))
    for question in found:
        if not question.label or not question.text:
            raise DocumentError(f"Line {question.line} has no {'question' if question.label else 'label'}. {_FORMS}")
    if not found:
        raise DocumentError(f"There are no questions in it. {_FORMS}")
    return [question._replace(label=question.label.removeprefix(_FASTTEXT_MARK)) for question in found]


def plain_questions(text: str) -> list[str]:
    """The column under a heading such as "question", or else each line."""
    found = _under_headings(text)
    return [line for _, line in _lines(text)] if found is None else [one.text for one in found if one.text]


def _lines(text: str) -> list[tuple[int, str]]:
    lines = enumerate((" ".join(line.split()) for line in text.split("\n")), 1)
    return [(number, line) for number, line in lines if line.strip(_DELIMITERS + ' "') and not line.startswith("# ")]


def _tables(text: str) -> Iterator[tuple[str, Rows]]:
    """The rows that hold anything, as each delimiter would cut them."""
    for delimiter in _DELIMITERS:
        # A quotation mark that opens a question and is not doubled shows that the file was typed, not exported.
        for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
            reader = csv.reader(
                io.StringIO(text), delimiter=delimiter, quoting=quoting, strict=True, skipinitialspace=True
            )
            with suppress(csv.Error):
                rows = [(reader.line_num, [" ".join(cell.split()) for cell in row]) for row in reader]
                yield delimiter, [(line, row) for line, row in rows if any(row) and not row[0].startswith("# ")]
                break


def _under_headings(text: str) -> list[Question] | None:
    headed = [
        (delimiter, column, row, rows[at + 1 :])
        for delimiter, rows in _tables(text)
        for at, (_, row) in enumerate(rows[:_ROWS_ABOVE_HEADINGS])
        if (column := _column(row, _QUESTION_HEADINGS)) is not None
    ]
    if not headed:
        return None
    # A title may read "Questions" too. Ties go to tabs, so a lone column's commas stay in its questions.
    delimiter, column, headings, rows = max(headed, key=lambda table: sum(map(bool, table[2])))
    width = len(headings)
    label = _column(headings, _LABEL_HEADINGS)
    if label is None and len(others := [at for at, cell in enumerate(headings) if cell and at != column]) == 1:
        [label] = others
    found = []
    for line, row in rows:
        if any(row[width:]):
            raise DocumentError(f"Line {line} has more cells than headings. Put a cell with {delimiter!r} in quotes.")
        row = row + [""] * (width - len(row))
        if row != headings:
            found.append(Question(line, "" if label is None else row[label], row[column]))
    return found


def _column(row: list[str], headings: tuple[str, ...]) -> int | None:
    cells = [cell.casefold().replace("_", " ").removesuffix("s") for cell in row]
    names = (heading.removesuffix("s") for heading in headings)
    return next((cells.index(name) for name in names if name in cells), None)


def _in_two_columns(text: str) -> list[Question]:
    """With no headings: the first delimiter that cuts most rows into something short and a question."""
    for delimiter, rows in _tables(text):
        cells = [(line, [cell for cell in row if cell]) for line, row in rows]
        for side in (0, -1):
            fits = [len(row) > 1 and _may_be_label(row[side]) for _, row in cells]
            if 2 * sum(fits) > len(fits):
                for (line, row), is_fit in zip(cells, fits, strict=True):
                    if not is_fit or len(row) != 2:
                        raise DocumentError(f"Line {line} is not a label, {delimiter!r} and a question. {_FORMS}")
                return [Question(line, row[side], row[~side]) for line, row in cells]
    return []


def _may_be_label(cell: str) -> bool:
    return len(cell.split()) <= _LONGEST_LABEL and not _QUESTION_MARK.search(cell)


def _after_first_word(text: str) -> Iterator[Question]:
    for number, line in _lines(text):
        label, *rest = line.split(maxsplit=1)
        question = "".join(rest)
        opens_question = label.replace("'", "").replace("’", "").isalpha() and label == label.capitalize()
        if (opens_question and not question[:1].isupper()) or _QUESTION_MARK.search(label):
            raise DocumentError(f"Line {number} seems to have no label: it starts with {label[:40]!r}. {_FORMS}")
        yield Question(number, label, question)
