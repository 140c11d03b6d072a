"""The review sheet: doubts as questions for someone who knows the field, and their answers as decisions."""

import io
import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from kg.files import replacing
from kg.tables import write_delimited
from kg.typed_decisions import Typed
from ontoloom.errors import DocumentError, OntoloomError, UsageError
from ontoloom.extractors.reading import clean_text, decode_text, tables
from ontoloom.extractors.reading.formats import file_content
from ontoloom.extractors.reading.open_quotes import require_closed_quotes
from ontoloom.ontology.curation.decisions import Decision, about, parse_line
from ontoloom.ontology.curation.doubts import Doubt
from ontoloom.ontology.curation.hierarchy import is_edge
from ontoloom.ontology.statements import text

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", *tables.WORKBOOKS)
_CORRECTIONS = ("better label", "better parent", "same as", "definition")
_TO_FILL_IN = ("answer", *_CORRECTIONS, "comment")
_WIDTHS = {"question": 50, "evidence": 70, "answer": 9} | dict.fromkeys(_TO_FILL_IN[1:], 20)
_WIDTHS |= {"document": 24, "kind": 10, "confidence": 11, "id": 40}
_HELP = "Answer yes or no, or leave it empty. To put it right instead, fill in one of the next four columns."

_YES = re.compile(
    r"y|yes|ok|okay|true|1|accept(ed)?|correct|right|keep|s[iìí]|sim|oui|ja|j|vero|vrai|wahr|waar|[✓✔☑✅+]"
)
_NO = re.compile(r"n|no|false|0|reject(ed)?|wrong|incorrect|delete|non|n[aã]o|nein|nee|falso|faux|falsch|onwaar|[✗✘❌]")
_UNSURE = re.compile(r"\?*|-+|maybe|unsure|not sure|skip|n/a|don'?t know")
_MOST_PROBLEMS = 20

Row = dict[str, str]


def write_sheet(doubts: Sequence[Doubt], path: Path) -> None:
    suffix = path.suffix.lower()
    if suffix not in (".csv", ".xlsx"):
        raise UsageError(f"A review sheet is written as .xlsx or .csv, not as {path.name!r}.")
    if path.exists() and not _is_unanswered(path):
        raise OntoloomError(f"{path} is there already, and may hold someone's work. Choose another name.")
    cells = [vars(doubt) | {"id": _id(doubt)} for doubt in doubts]
    rows: list[Sequence[object]] = [list(_WIDTHS), *([row.get(column) for column in _WIDTHS] for row in cells)]
    with replacing(path.resolve()) as file:
        if suffix == ".xlsx":
            _write_workbook(rows, file)
        else:
            write_delimited(table := io.StringIO(), rows, ",")
            file.write(table.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8


def _id(doubt: Doubt) -> str:
    """What a yes accepts; and what a no does, where that is not to reject the same."""
    asked = doubt.accept.removeprefix("accept ")
    return asked if doubt.reject == f"reject {asked}" else f"{asked} # {doubt.reject}"


def read_sheet(path: Path) -> list[Row]:
    """The rows under a header, in every worksheet that has one, each by the names of its columns."""
    try:
        data = file_content(path)
        is_workbook = path.suffix.lower() in tables.WORKBOOKS or data.startswith(b"PK\x03\x04")
        candidates = tables.worksheets(data) if is_workbook else _readings(decode_text(data))
        found = [rows for rows in map(_under_header, candidates) if rows is not None]
    except DocumentError as error:
        raise OntoloomError(f"{path} cannot be read. {error}") from None
    if not found:
        raise OntoloomError(f"{path} has no row that names the columns 'id' and 'answer', as `kg review` writes them.")
    return [row for rows in found for row in rows]


def answers(rows: Sequence[Row], typed: Typed) -> list[tuple[Decision, str]]:
    """The decisions, each with its row's comment, in an order that does not depend on that of the rows."""
    words = {_word(row) for row in rows} - {"x"}
    # A cross ticks a box, but beside ticks or "yes" it may as well strike the row out.
    cross = None if any(map(_YES.fullmatch, words)) else True
    decided: dict[Decision, str] = {}
    problems = []
    for row in (row for row in rows if any(row.get(column) for column in _TO_FILL_IN[:-1])):
        try:
            decided |= dict.fromkeys(_decisions(row, cross, typed), row.get("comment", ""))
        except OntoloomError as error:
            problems.append(f"\n  {row.get('question') or row.get('id') or 'A row with no question'}: {error}")
    if problems:
        more = f"\n  ...and {len(problems) - _MOST_PROBLEMS} more" * (len(problems) > _MOST_PROBLEMS)
        raise OntoloomError(f"Nothing was imported. Mend these rows:{''.join(problems[:_MOST_PROBLEMS])}{more}")
    order = ("accept", "rename", "define", "add", "move", "reject", "merge")

    def place(one: Decision) -> tuple[int, str]:
        is_last = one.verb == "reject" and not one.predicate  # its children go to the parents that it has by then
        return len(order) if is_last else order.index(one.verb), repr(one)

    return [(decision, decided[decision]) for decision in sorted(decided, key=place)]


def _decisions(row: Row, cross: bool | None, typed: Typed) -> Iterator[Decision]:
    if not row.get("id"):
        raise OntoloomError("it has an answer but no id. Use `kg curate add` for what the sheet does not ask.")
    asked, otherwise = parse_line(f"accept {row['id']}", typed.names)
    instead = parse_line(otherwise, typed.names)[0]
    if asked is None or asked.verb != "accept" or (instead and instead.verb != "add"):
        raise OntoloomError("its id has been changed.")
    label, parent, same, definition = (row.get(column) and text(row[column]) for column in _CORRECTIONS)
    verdict, subject = _verdict(row, cross), asked.subject
    is_about_parent = bool(asked.predicate) and is_edge(asked.statement)
    if label:
        yield Decision("rename", subject, text=label)
    if definition:
        yield Decision("define", subject, text=definition)
    if same:
        yield Decision("merge", subject, values=(_node(row["same as"], typed),))
    if parent and is_about_parent:
        yield about("add", (subject, asked.predicate, better := _node(row["better parent"], typed)))
        verdict = better == asked.values[0] if verdict is None else verdict
    elif parent:
        yield Decision("move", subject, values=(_node(row["better parent"], typed),))
    is_put_right = not asked.predicate and any((label, parent, same, definition))
    if verdict is False and instead:
        yield instead
    elif verdict is not None and not is_put_right:
        yield Decision("accept" if verdict else "reject", subject, asked.predicate, asked.values)


def _node(cell: str, typed: Typed) -> str:
    return typed.names.expand(cell) if typed.names.is_name(cell) else typed.node(text(cell))


def _word(row: Row) -> str:
    return row.get("answer", "").casefold().replace("’", "'").strip("'.! \ufe0f")


def _verdict(row: Row, cross: bool | None) -> bool | None:
    word = _word(row)
    if word == "x" and cross is None:
        raise OntoloomError("an x could mean yes or no here, since other rows say yes. Write which.")
    if word == "x" or _YES.fullmatch(word) or _NO.fullmatch(word):
        return not _NO.fullmatch(word)
    if not _UNSURE.fullmatch(word):
        raise OntoloomError(f"the answer {row['answer']!r} is neither yes nor no. Move remarks to the comment column.")
    return None


def _readings(text: str) -> Iterator[tables.Rows]:
    for delimiter, rows in tables.readings(text).items():
        if _under_header(rows) is not None:
            require_closed_quotes(text, delimiter)
            yield rows


def _under_header(rows: tables.Rows) -> list[Row] | None:
    for at, cells in enumerate(rows):
        header = [" ".join(re.findall(r"[^\W_]+", cell.casefold())) for cell in cells]
        if "id" in header and "answer" in header:
            if twice := [column for column in ("id", *_TO_FILL_IN) if header.count(column) > 1]:
                raise DocumentError(f"Two columns are named {twice[0]!r}. Keep one.")
            below = (row for row in rows[at + 1 :] if row != cells)
            return [
                dict(zip(header, (" ".join(clean_text(cell).split()) for cell in row), strict=False)) for row in below
            ]
    return None


def _is_unanswered(path: Path) -> bool:
    try:
        return not any(row.get(column) for row in read_sheet(path) for column in _TO_FILL_IN)
    except OntoloomError:
        return False


def _write_workbook(rows: Sequence[Sequence[object]], file: BinaryIO) -> None:
    import xlsxwriter

    with xlsxwriter.Workbook(file, {"in_memory": True, "strings_to_formulas": False, "strings_to_urls": False}) as book:
        book.set_properties({"created": datetime(2000, 1, 1, tzinfo=UTC)})  # the same doubts give the same bytes
        sheet, plain = book.add_worksheet("Review"), {"text_wrap": True, "valign": "top"}
        to_fill_in = book.add_format(
            plain | {"bg_color": "#FFF9E5", "num_format": "@", "border": 1, "border_color": "#DDDDDD"}
        )
        formats = [to_fill_in if column in _TO_FILL_IN else book.add_format(plain) for column in _WIDTHS]
        sheet.write_row(0, 0, rows[0], book.add_format({"bold": True, "bottom": 1}))
        for column, (width, style) in enumerate(zip(_WIDTHS.values(), formats, strict=True)):
            sheet.set_column(column, column, width)
            sheet.write_column(1, column, [row[column] for row in rows[1:]], style)
        answer = list(_WIDTHS).index("answer")
        choices = {"validate": "list", "source": ["yes", "no"], "input_message": _HELP, "show_error": False}
        sheet.data_validation(1, answer, len(rows), answer, choices)
        sheet.autofilter(0, 0, len(rows) - 1, len(_WIDTHS) - 1)
        sheet.freeze_panes(1, 1)
