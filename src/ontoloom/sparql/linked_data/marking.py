"""Sentences with a term, a name or an event's participants marked in them."""

import re
from collections.abc import Iterable

from markupsafe import Markup
from pyoxigraph import Literal

from ontoloom.sparql.linked_data.resources import Resource

_SHORTEST_STEM = 3


def marked(sentence: str, subject: Resource | None) -> Markup:
    """The graph keeps no offsets within a sentence, so the words are found again by their spelling."""
    if subject is None:
        return Markup.escape(sentence)
    if subject.kind == "event":
        fillers = [(re.escape(name), role_name(edge.link)) for edge in subject.roles for name in _names(edge.value)]
        return mark(sentence, [(re.escape(subject.label), ""), *fillers], once=True)
    pattern = inflected if subject.kind in ("class", "property", "frame") else re.escape
    return mark(sentence, [(pattern(name.removesuffix(" (event)")), "") for name in _names(subject)])


def role_name(role: Resource) -> str:
    return role.label.rpartition(".")[2].replace("_", " ")


def inflected(term: str) -> str:
    """A pattern for the term with other endings, hyphens and capitals. An acronym keeps its own.

    >>> print(mark("Wind-turbines; US, not us.", [(inflected("wind turbine"), ""), (inflected("US"), "")]))
    <mark>Wind-turbines</mark>; <mark>US</mark>, not us.
    """

    def word(text: str) -> str:
        if text.isupper() or not text.isalpha():
            return f"{re.escape(text)}s?"
        stem = re.sub(r"[aeiouy]$", "", text) if len(text) > _SHORTEST_STEM else text
        return f"(?i:{stem}{'(?:[aeiouy]{0,2}[dns]?|ing)' if len(text) >= _SHORTEST_STEM else ''})"

    return r"[\s‐‑-]?".join(map(word, re.split(r"[\s‐‑-]+", term.strip())))


def mark(sentence: str, patterns: Iterable[tuple[str, str]], *, once: bool = False) -> Markup:
    """Mark whole words that match a pattern, each with that pattern's role. The longer of two overlapping wins."""
    found = [
        (*match.span(), role)
        for pattern, role in patterns
        for match in list(re.finditer(rf"(?<!\w)(?:{pattern})(?!\w)", sentence))[: 1 if once else None]
        if match[0]
    ]
    html, done = Markup(), 0
    for start, end, role in sorted(found, key=lambda span: (span[0], -span[1], span[2])):
        if start >= done:
            opening = Markup('<mark data-role="{}">').format(role) if role else Markup("<mark>")
            html += sentence[done:start] + opening + sentence[start:end] + Markup("</mark>")
            done = end
    return html + sentence[done:]


def _names(subject: Resource) -> list[str]:
    labels = subject.values("rdfs:label") + subject.values("skos:altLabel")
    return [label.value for label in labels if isinstance(label, Literal)]
