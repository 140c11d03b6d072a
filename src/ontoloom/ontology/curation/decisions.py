"""A decision, and the words that it is written in: the same in the curation file and on the command line."""

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ontoloom.errors import UsageError
from ontoloom.ontology.curation.names import QUOTED, Names
from ontoloom.ontology.curation.nodes import CLOSE_MATCH, SOME, SUBCLASS, Statement

MAX_LINE_LENGTH = 100_000

FORMS = {
    "accept": "accept NAME [under PARENT], or accept NAME PROPERTY VALUE",
    "reject": "reject NAME [under PARENT], or reject NAME PROPERTY VALUE",
    "rename": 'rename NAME to "LABEL", or rename NAME to NEW_NAME',
    "merge": "merge NAME into NAME",
    "split": 'split "LABEL" from NAME [as NEW_NAME]',
    "move": "move NAME under PARENT...",
    "define": 'define NAME as "TEXT"',
    "add": 'add NEW_NAME ["LABEL"] [under PARENT...], or add NAME PROPERTY VALUE',
    "align": "align NAME with IRI [as PROPERTY]",
}

# A decision's shape has a letter for each word: N for a name, T for a text, and these for the connectives.
_CONNECTIVES = {"to": "t", "into": "i", "from": "f", "under": "u", "as": "a", "with": "w", "some": "s"}
_ABOUT = "(?P<subject>[NT])"
_STATEMENT = _ABOUT + "(?P<predicate>N)(?:(?P<some>s)(?P<nodes>[NT])|(?P<value>[NT]))"
_EDGE = _ABOUT + "(?P<edge>u)(?P<nodes>[NT])"
_SHAPES = {
    "accept": (_ABOUT, _STATEMENT, _EDGE),
    "reject": (_ABOUT, _STATEMENT, _EDGE),
    "rename": (_ABOUT + "[ta]?(?:(?P<text>T)|(?P<nodes>N))",),
    "merge": (_ABOUT + "[iw]?(?P<nodes>[NT])",),
    "split": ("(?P<text>T)f" + _ABOUT + "(?:a(?P<nodes>N))?", _ABOUT + "(?P<text>T)"),
    "move": (_ABOUT + "[ut]?(?P<nodes>[NT]+)",),
    "define": (_ABOUT + "a?(?P<text>T)",),
    "add": ("(?=[NT])(?P<subject>N)?(?P<text>T)?(?:u(?P<nodes>[NT]+))?", _STATEMENT),
    "align": (_ABOUT + "[wt]?(?P<nodes>N)(?:a?(?P<predicate>N))?",),
}
_WORD = re.compile(rf'\s*(?:#(?P<comment>.*)|(?P<word>{QUOTED.pattern}|[^\s"]+)(?=\s|$))')


@dataclass(frozen=True)
class Decision:
    verb: str
    subject: str
    predicate: str = ""
    """Of the statement that is accepted, rejected or added, or of an alignment."""
    values: tuple[str, ...] = ()
    """That statement's value, the parents, the successor or the new name."""
    text: str = ""
    """The label or the definition."""

    @property
    def statement(self) -> Statement:
        return self.subject, self.predicate, self.values[0]

    @property
    def nodes(self) -> tuple[str, ...]:
        return tuple(filter(None, (self.subject, self.predicate.removesuffix(SOME), *self.values)))

    def written(self, names: Names) -> str:
        subject, values = names.compress(self.subject), " ".join(map(names.compress, self.values))
        predicate, text = (node and names.compress(node) for node in (self.predicate, self.text))
        words = {
            "rename": (subject, "to", text or values),
            "merge": (subject, "into", values),
            "split": (text, "from", subject, values and "as", values),
            "define": (subject, "as", text),
            "align": (subject, "with", values, "" if self.predicate == CLOSE_MATCH else f"as {predicate}"),
        }.get(self.verb, (subject, text, predicate or (values and "under"), values))
        return " ".join(filter(None, (self.verb, *words)))


def about(verb: str, statement: Statement) -> Decision:
    return Decision(verb, statement[0], statement[1], (statement[2],))


def parse_line(line: str, names: Names, *, typed: bool = False) -> tuple[Decision | None, str]:
    """The decision, if the line has one, and the comment.

    In a line that was `typed`, a text may stand for what it labels, and one word needs no quotes.
    """
    if len(line) > MAX_LINE_LENGTH:
        raise UsageError(f"the line is over the limit of {MAX_LINE_LENGTH:,} characters")
    words, comment, at = [], "", 0
    while line[at:].strip():
        if not (match := _WORD.match(line, at)):
            raise UsageError("a quotation mark is left open, or has no space beside it")
        words += [match["word"]] if match["word"] else []
        comment, at = (match["comment"] or "").strip(), match.end()
    return (_decision(words, names, typed) if words else None), comment


def as_line(arguments: Iterable[str], names: Names) -> str:
    """Words that a shell has taken the quotes off, as one line."""
    verb, *rest = arguments
    plain = (word if names.is_name(word) or word in _CONNECTIVES or QUOTED.fullmatch(word) else "" for word in rest)
    return " ".join([verb, *(kept or json.dumps(word) for kept, word in zip(plain, rest, strict=True))])


def _decision(words: list[str], names: Names, typed: bool) -> Decision:
    verb, *rest = words
    if (verb := verb.lower()) not in FORMS:
        raise UsageError(f"{words[0]!r} is none of the verbs {', '.join(FORMS)}")
    shape, nodes = map(list, zip(*_read(rest, names, typed), strict=True)) if rest else ([], [])
    match = next(filter(None, (re.fullmatch(form, "".join(shape)) for form in _SHAPES[verb])), None)
    if match is None:
        raise UsageError(f"write it as `{FORMS[verb]}`" + ", with quotes round a label of several words" * typed)
    slots = {slot: nodes[slice(*match.span(slot))] for slot, found in match.groupdict().items() if found}
    subject, predicate, text = ("".join(slots.get(slot, ())) for slot in ("subject", "predicate", "text"))
    if not typed and any(node[:1] != "<" for node in (subject, *slots.get("nodes", ()))):
        raise UsageError("in this file a class goes by its name, such as concept:wind-turbine, not by its label")
    if text and not text[1 : text.rindex('"')].strip():
        raise UsageError("the text is empty")
    implied = CLOSE_MATCH if verb == "align" else SUBCLASS if "edge" in slots else ""
    predicate = (predicate or implied) + SOME * ("some" in slots)
    return Decision(verb, subject, predicate, tuple(slots.get("nodes") or slots.get("value") or ()), text)


def _read(words: list[str], names: Names, typed: bool) -> Iterator[tuple[str, str]]:
    for word in words:
        if word.lower() in _CONNECTIVES:
            yield _CONNECTIVES[word.lower()], ""
        else:
            is_bare = typed and not names.is_name(word) and word[0] != '"'
            node = names.expand(json.dumps(word) if is_bare else word)
            yield "N" if node[0] == "<" else "T", node
