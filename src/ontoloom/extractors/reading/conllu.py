"""CoNLL-U and CoNLL-U Plus (universaldependencies.org/format.html): documents whose parse is given."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from ontoloom.errors import DocumentError
from ontoloom.extractors.reading.contents import Contents, NoDocuments, Part, named
from ontoloom.extractors.reading.parsed import Word, from_words
from ontoloom.extractors.reading.plain import decode_text

MAX_SENTENCE_WORDS = 2_000

_COLUMNS = "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC"
_TAGS = "ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X"
_POS = {tag: tag for tag in _TAGS.split()} | {"CONJ": "CCONJ"}  # as version 1 had it
_DECLARED = re.compile(r"\s*# *global\.columns *=(.*)")
_OPENING = re.compile(r"# *(newdoc|newpar)\b(?: +id *=(.*))?")
_ID = re.compile(r"([0-9]{1,9})(?:([-.])([0-9]{1,9}))?")
_FEATURES = re.compile(r"[^=|]+=[^=|]+(?:\|[^=|]+=[^=|]+)*")

Row = dict[str, str]


@dataclass
class _Document:
    name: str
    line: int
    paragraphs: list[list[list[Word]]] = field(default_factory=lambda: [[]])


def contents(data: bytes, _columns: Sequence[str]) -> Contents:
    """A document for each `# newdoc`, or one for the file. A faulty sentence is left out."""
    text = decode_text(data)
    columns = (declared[1] if (declared := _DECLARED.match(text)) else _COLUMNS).split()
    if "KG:MARK" in columns:  # from `kg export`
        raise NoDocuments("Ontoloom wrote this file from other documents. Give it those instead.")
    if not {"ID", "FORM"} <= set(columns):
        raise DocumentError("Its `global.columns` lack ID or FORM. Export it again with both.")
    documents, faults = [_Document("", 1)], []
    for number, lines in _blocks(text):
        for opening in filter(None, map(_OPENING.match, lines)):
            if opening[1] == "newdoc":
                documents.append(_Document((opening[2] or "").strip(), number))
            else:
                documents[-1].paragraphs.append([])
        try:
            if rows := [_row(line, columns) for line in lines if not line.startswith("#")]:
                documents[-1].paragraphs[-1].append(_sentence(rows))
        except DocumentError as error:
            faults.append(("the sentence at line", number, str(error)))
    parts = [
        Part(one.name, from_words(paragraphs), "line", one.line)
        for one in documents
        if (paragraphs := list(filter(None, one.paragraphs)))
    ]
    found = Contents(named(parts) if documents[1:] else [Part("", part.text) for part in parts])
    found.lose(faults)
    return found


def _blocks(text: str) -> Iterator[tuple[int, list[str]]]:
    for is_filled, run in groupby(enumerate(map(str.strip, text.split("\n")), 1), lambda line: bool(line[1])):
        if is_filled:
            lines = list(run)
            yield lines[0][0], [line for _, line in lines]


def _row(line: str, columns: list[str]) -> Row:
    cells = line.split("\t")
    if len(cells) != len(columns):
        raise DocumentError(f"a word does not have {len(columns)} columns, with tabs between them.")
    return dict(zip(columns, map(str.strip, cells), strict=True))


def _sentence(rows: list[Row]) -> list[Word]:
    """Its words as they stand in the text. Those of "della" are one, as for spaCy; those of "don't" stay two."""
    plain: list[Row] = []
    multiword: dict[int, tuple[int, Row]] = {}
    for row in rows:
        if not (parts := _ID.fullmatch(row["ID"])) or (parts[2] != "." and int(parts[1]) != len(plain) + 1):
            raise DocumentError("its words are not numbered from 1 in order. Is a blank line missing?")
        if parts[2] == "-":
            multiword[len(plain)] = int(parts[3]), row
        elif not parts[2]:  # an empty node, 8.1, is no word of the text
            plain.append(row)
    if len(plain) > MAX_SENTENCE_WORDS:
        raise DocumentError(f"it is over the limit of {MAX_SENTENCE_WORDS:,} words.")
    if not plain or any(not start < end <= len(plain) for start, (end, _) in multiword.items()):
        raise DocumentError("it is cut short.")
    heads = _heads(plain)
    depths = _depths(heads)
    words: list[Word] = []
    placed: list[int] = []  # for each row of `plain`, its word
    while (start := len(placed)) < len(plain):
        end, token = multiword.get(start, (start + 1, plain[start]))
        members, is_spaced = range(start, end), "SpaceAfter=No" not in token.get("MISC", "").split("|")
        is_spelt_out = "".join(plain[at]["FORM"] for at in members) == token["FORM"]
        for group in [[at] for at in members] if is_spelt_out else [list(members)]:
            top = min(group, key=depths.__getitem__)
            form = (plain[top] if is_spelt_out else token)["FORM"] or "_"
            lemma = " ".join(_given(plain[at], "LEMMA") for at in group).strip()
            words.append(_word(plain[top], form, is_spaced and group[-1] == end - 1, lemma, heads[top]))
            placed += [len(words) - 1] * len(group)
    return [word._replace(head=placed[word.head]) for word in words]


def _word(row: Row, form: str, space_after: bool, lemma: str, head: int) -> Word:
    features = row["FEATS"] if _FEATURES.fullmatch(row.get("FEATS", "")) else ""
    relation = _given(row, "HEAD") and _given(row, "DEPREL")
    return Word(form, space_after, lemma, _POS.get(row.get("UPOS", ""), ""), features, head, relation)


def _given(row: Row, column: str) -> str:
    return "" if (value := row.get(column, "")) == "_" else value


def _heads(rows: list[Row]) -> list[int]:
    numbers = {str(number + 1): number for number in range(len(rows))}
    heads = [_given(row, "HEAD") for row in rows]
    if any(head not in numbers and head not in ("0", "") for head in heads):
        raise DocumentError("a HEAD is not one of its words. Is the file cut short?")
    return [numbers.get(head, at) for at, head in enumerate(heads)]


def _depths(heads: list[int]) -> dict[int, int]:
    children: dict[int, list[int]] = {}
    for at, head in enumerate(heads):
        children.setdefault(-1 if head == at else head, []).append(at)
    depths, order = {-1: 0}, [-1]
    for above in order:
        order += children.get(above, [])
        depths |= dict.fromkeys(children.get(above, []), depths[above] + 1)
    if len(order) <= len(heads):
        raise DocumentError("its HEADs go round in a circle.")
    return depths
