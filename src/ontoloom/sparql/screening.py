"""Run a user's query on a store, unless it would reach the network or overflow the parser."""

import re
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, partial
from typing import Any

from pyoxigraph import QueryBoolean, QuerySolutions, QueryTriples, Store

from ontoloom.sparql.failures import NO_SERVICE, MalformedQuery, RefusedQuery
from ontoloom.sparql.snapshots import base_of
from ontoloom.sparql.syntax import explain, nesting

MAX_NESTING = 100

Result = QuerySolutions | QueryBoolean | QueryTriples


def screened_query(store: Store, query: str, prefixes: Mapping[str, str], **options: Any) -> Result:
    """`store.query`, with refusals and syntax errors raised as QueryFailure."""
    if sum(map(query.count, "([{<")) > MAX_NESTING and nesting(query) > MAX_NESTING:
        raise MalformedQuery(f"The query nests brackets more than {MAX_NESTING} deep. Flatten it.")
    complaint = partial(_complaint_without_service, prefixes=prefixes)
    if not (_spelling("v").search(query) and complaint(query)):
        with suppress(SyntaxError):
            return store.query(query, base_iri=base_of(prefixes), prefixes=dict(prefixes), **options)
    raise explain(query, prefixes, complaint)


def _complaint_without_service(query: str, prefixes: Mapping[str, str]) -> str:
    """What Oxigraph's own parser says against the query if SERVICE is no keyword; empty if it parses.

    Its grammar has no tokens (`1SERVICE:x{}` and `trueSERVICE?x{}` are clauses), so any lexer of ours would disagree
    with it somewhere. Misspelling the word throughout leaves literals, IRIs and names valid, but not the keyword.
    The misspelling must be new to the query, or an undeclared prefix could turn into a declared one.
    """
    names = " ".join([query, *prefixes])
    letter = next((letter for letter in "zqjkwx" if not _spelling(letter).search(names)), None)
    if letter is None:
        raise RefusedQuery(NO_SERVICE)

    def misspell(text: str) -> str:
        return _spelling("v").sub(lambda word: word[1] + (letter.upper() if word[2] == "V" else letter) + word[3], text)

    try:
        misspelt = {misspell(name): iri for name, iri in prefixes.items()}
        Store().query(misspell(query), base_iri=base_of(prefixes), prefixes=misspelt)
    except SyntaxError as error:
        return str(error) or "syntax error"
    return ""


@cache
def _spelling(middle: str) -> re.Pattern[str]:
    """Match "ser?ice" in any case, with or without the code point escapes that SPARQL 1.1 allows anywhere."""
    return re.compile("".join(f"({_escapable(letters)})" for letters in ("ser", middle, "ice")), re.I | re.ASCII)


def _escapable(letters: str) -> str:
    return "".join(rf"(?:{letter}|\\u0+(?:{ord(letter):x}|{ord(letter.upper()):x}))" for letter in letters)
