"""Refuse queries that would reach the network or overflow the parser, and explain those that do not parse."""

import re
from collections.abc import Mapping
from functools import cache
from itertools import accumulate

from pyoxigraph import Store

from ontoloom.sparql.failures import MalformedQuery, QueryFailure, RefusedQuery

MAX_NESTING = 100

# Strings, IRIs, comments and escapes. This takes `<` for an IRI where Oxigraph may see an operator, so it serves
# only to word messages and to count brackets; a miscount costs one worker process at worst.
_OPAQUE = re.compile(
    r"""  '''(?:'{0,2}(?:[^'\\]|\\.))*+''' | \"""(?:"{0,2}(?:[^"\\]|\\.))*+\"""
        | '(?:[^'\\\r\n]|\\.)*+'           | "(?:[^"\\\r\n]|\\.)*+"
        | <[^<>"{}|^`\x00-\x20]*+> | \#[^\r\n]*+ | \\. """,
    re.VERBOSE,
)
_BRACKET = re.compile(r"[(\[{]|[)\]}]|<<|>>")
_UPDATE = re.compile(
    r"(?:\s*+(?:BASE|PREFIX[^:<]*+:)\s*+<>)*+\s*+(?:INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)", re.I
)
_SERVICE_CLAUSE = re.compile(r"(?<![?$:])SERVICE\s*+(?:SILENT\s*+)?(?:<>|[?$]\w++|[\w.-]*+:[^\s{]*+)\s*+\{", re.I)
_POSITION = re.compile(r"error at (\d+):(\d+): (.*)", re.DOTALL)

READ_ONLY = "The graph is read-only: updates and LOAD are refused. To change it, change the documents and build again."
_NO_SERVICE = "SERVICE is refused: a query may not reach the network. Query the other endpoint directly."


def screen(query: str, prefixes: Mapping[str, str]) -> None:
    """Raise unless the query is safe to hand to Oxigraph."""
    _check_nesting(query)
    if _spelling("v").search(query):
        _check_service_is_no_keyword(query, prefixes)


def explain(query: str, error: SyntaxError) -> QueryFailure:
    """The failure to report for a query that Oxigraph could not parse."""
    skeleton = _skeleton(query)
    if _UPDATE.match(skeleton):
        return RefusedQuery(READ_ONLY)
    if _SERVICE_CLAUSE.search(skeleton):
        return RefusedQuery(_NO_SERVICE)
    found = _POSITION.match(str(error))
    if not found:
        return MalformedQuery(f"Syntax error: {error}")
    line, column, expected = found.groups()
    expected = " ".join(expected.split())
    if "Prefix not found" in expected:
        expected = "unknown prefix. Check its spelling, or declare it with PREFIX."
    elif len(expected) > 200:
        expected = "check the text just before that point."
    return MalformedQuery(f"Syntax error at line {line}, column {column}: {expected}")


def _skeleton(query: str) -> str:
    return _OPAQUE.sub(lambda token: {"#": " ", "\\": "_"}.get(token[0][0], "<>"), query)


def _check_nesting(query: str) -> None:
    if sum(map(query.count, "([{<")) <= MAX_NESTING:
        return
    steps = (1 if bracket[0] in "([{<" else -1 for bracket in _BRACKET.findall(_skeleton(query).replace("<>", " ")))
    if any(depth > MAX_NESTING for depth in accumulate(steps)):
        raise MalformedQuery(f"The query nests brackets more than {MAX_NESTING} deep. Flatten it.")


def _check_service_is_no_keyword(query: str, prefixes: Mapping[str, str]) -> None:
    """Let Oxigraph's own parser say whether "service" is a keyword here.

    Its grammar has no tokens (`1SERVICE:x{}` and `trueSERVICE?x{}` are clauses), so any lexer of ours would disagree
    with it somewhere. Misspelling the word throughout leaves literals, IRIs and names valid, but not the keyword.
    The misspelling must be new to the query, or an undeclared prefix could turn into a declared one.
    """
    names = " ".join([query, *prefixes])
    letter = next((letter for letter in "zqjkwx" if not _spelling(letter).search(names)), None)
    if letter is None:
        raise RefusedQuery(_NO_SERVICE)

    def misspell(text: str) -> str:
        return _spelling("v").sub(lambda word: word[1] + (letter.upper() if word[2] == "V" else letter) + word[3], text)

    try:
        Store().query(misspell(query), prefixes={misspell(name): iri for name, iri in prefixes.items()})
    except SyntaxError as error:
        raise explain(query, error) from None


@cache
def _spelling(middle: str) -> re.Pattern[str]:
    """Match "ser?ice" in any case, with or without the code point escapes that SPARQL 1.1 allows anywhere."""
    return re.compile("".join(f"({_escapable(letters)})" for letters in ("ser", middle, "ice")), re.I | re.ASCII)


def _escapable(letters: str) -> str:
    return "".join(rf"(?:{letter}|\\u0+(?:{ord(letter):x}|{ord(letter.upper()):x}))" for letter in letters)
