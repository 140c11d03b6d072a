"""A rough reading of a query's text, to count its brackets and to say why it did not parse.

It takes `<` for an IRI where Oxigraph may see an operator, so nothing that must never happen rests on it.
"""

import re
from collections.abc import Callable, Mapping
from itertools import accumulate

from ontoloom.sparql.failures import NO_SERVICE, READ_ONLY, MalformedQuery, QueryFailure, RefusedQuery

_OPAQUE = re.compile(  # strings, IRIs, comments and escapes
    r"""  '''(?:'{0,2}(?:[^'\\]|\\.))*+''' | \"""(?:"{0,2}(?:[^"\\]|\\.))*+\"""
        | '(?:[^'\\\r\n]|\\.)*+'           | "(?:[^"\\\r\n]|\\.)*+"
        | <[^<>"{}|^`\x00-\x20]*+> | \#[^\r\n]*+ | \\. """,
    re.VERBOSE,
)
_BRACKET = re.compile(r"[(\[{]|[)\]}]|<<|>>")
_UPDATE = re.compile(
    r"(?:\s*+(?:BASE|PREFIX[^:~]*+:)\s*+~++)*+\s*+(?:INSERT|DELETE|LOAD|CLEAR|DROP|CREATE|ADD|MOVE|COPY|WITH)", re.I
)
_SERVICE_CLAUSE = re.compile(r"(?<![?$:])SERVICE\s*+(?:SILENT\s*+)?(?:~++|[?$]\w++|[\w.-]*+:[^\s{]*+)\s*+\{", re.I)
_PATTERN_END, _VARIABLE, _MOST_PATTERNS = re.compile(r"[{}]|\.(?!\w)"), re.compile(r"[?$](\w+)"), 1000
_DECLARATION = re.compile(r"PREFIX\s*+([\w.-]*+):", re.I)
_PREFIXED_NAME = re.compile(r"(?<![\w?$@:%-])((?:[^\W\d_][\w-]*+)?):[\w:.%-]*+")

# Oxigraph's messages: "error at 1:46: expected one of "(", ABS, The SELECT contains a variable that is unbound, [_]".
_REPORT = re.compile(r"error at (\d+):(\d+): expected (?:one of )?(.*)", re.DOTALL)
_BROKEN_RULE = re.compile(r"(?:^|, )([A-Za-z]\w* [^,]+)")
_KEYWORDS_ONLY = re.compile(r"(\w+)(?:, \w+)*")
_ROOM_FOR_ANY_KEYWORD = " " * 20


def nesting(query: str) -> int:
    """The depth of the most deeply nested bracket."""
    steps = (1 if bracket[0] in "([{<" else -1 for bracket in _BRACKET.findall(_skeleton(query)))
    return max(accumulate(steps), default=0)


def has_unjoined_patterns(query: str) -> bool:
    """Whether it may be a cross product: some of its patterns share no variable with the rest."""
    groups: list[set[str]] = []
    for pattern in _PATTERN_END.split(_skeleton(query).partition("{")[2].rpartition("}")[0])[:_MOST_PATTERNS]:
        if names := set(_VARIABLE.findall(pattern)):
            groups = [g for g in groups if not g & names] + [names.union(*(g for g in groups if g & names))]
    return len(groups) > 1


def explain(query: str, prefixes: Mapping[str, str], complaint: Callable[[str], str]) -> QueryFailure:
    """The failure to report for a query that did not parse. `complaint` gives the parser's message for a text."""
    skeleton = _skeleton(query)
    if _UPDATE.match(skeleton):
        return RefusedQuery(READ_ONLY)
    if _SERVICE_CLAUSE.search(skeleton):
        return RefusedQuery(NO_SERVICE)
    offset, problem = _unknown_prefix(skeleton, prefixes) or _locate(query, complaint)
    line, column = query.count("\n", 0, offset) + 1, offset - query.rfind("\n", 0, offset)
    return MalformedQuery(f"Syntax error at line {line}, column {column}: {problem}")


def _skeleton(query: str) -> str:
    """The query with its opaque stretches blanked out, and every offset kept."""
    return _OPAQUE.sub(lambda token: {"#": " ", "\\": "_"}.get(token[0][0], "~") * len(token[0]), query)


def _unknown_prefix(skeleton: str, prefixes: Mapping[str, str]) -> tuple[int, str] | None:
    known = {*prefixes, *_DECLARATION.findall(skeleton)}
    for name in _PREFIXED_NAME.finditer(skeleton):
        if name[1] not in known and not name[1].upper().startswith("PREFIX"):
            predeclared = f" or use one of: {', '.join(sorted(prefixes))}" if prefixes else ""
            return name.start(), f"unknown prefix '{name[1]}:'. Declare it with PREFIX{predeclared}."
    return None


def _locate(query: str, complaint: Callable[[str], str]) -> tuple[int, str]:
    """Oxigraph reports the far end of the longest keyword that it tried, even lines later; step back over it."""
    offset, expected = _read_report(query, complaint(query))
    if rule := _BROKEN_RULE.search(expected):
        hint = " (an IRI must be absolute and without spaces)" if "IRI" in rule[1] else ""
        return offset, f"{rule[1].rstrip('.')}{hint}."
    if "[_]" in expected:  # The text ended within that keyword.
        offset, expected = _read_report(query, complaint(query + _ROOM_FOR_ANY_KEYWORD))
    if keywords := _KEYWORDS_ONLY.fullmatch(expected):
        offset = max(0, offset - len(keywords[1]))
    if rest := query[offset:].strip():
        return offset, f"cannot read the query from {rest.splitlines()[0][:40]!r} on."
    return len(query.rstrip()), "the query ends too soon. Is a bracket or a quotation mark left open?"


def _read_report(query: str, message: str) -> tuple[int, str]:
    report = _REPORT.match(message)
    if report is None:
        return 0, message
    earlier_lines = query.split("\n")[: int(report[1]) - 1]
    return sum(len(line) + 1 for line in earlier_lines) + int(report[2]) - 1, report[3]
