"""A page of a document, cut into the stretches that are terms, names, events' words and their roles."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise
from pathlib import Path

from kg.folder import Folder
from kg.library import Entry, Library, Texts
from kg.marks import FILE_NAME, Kind, Mark, Marks
from kg.service.catalogue import PerGraph
from ontoloom.extractors.reading import paragraphs
from ontoloom.sparql.linked_data.reader import Reader
from ontoloom.sparql.linked_data.resources import Resource

_PAGE = 6000  # characters
_LONGEST_HEADING = 80


@dataclass
class Stretch:
    pieces: list[tuple[int, str]]
    """Each with its offset. No event's word and no role starts or ends within a piece."""
    mention: Resource | None = None


@dataclass
class Event:
    it: Resource
    word: tuple[int, int]
    roles: list[tuple[int, int, str]]


@dataclass
class Paragraph:
    stretches: list[Stretch]
    events: list[Event]
    is_heading: bool
    is_wanted: bool


@dataclass
class Page:
    paragraphs: list[Paragraph]
    language: str
    number: int
    count: int


def page_of(folder: Folder, document: Resource, page: str, at: str) -> Page | None:
    """The page with this number, or the one that holds the offset `at`. Either may be whatever a visitor typed."""
    graph, name = document.graph, document.label
    if (found := _documents(graph).get(name)) is None:
        return None
    entry, language = found
    text, pages = _paged(folder.texts, entry)
    wanted = _number(at)
    number = (_number(page) or 1) if wanted is None else bisect_right([one[0] for one in pages], wanted)
    number = min(max(number, 1), len(pages))
    bounds, marks = pages[number - 1], _marks(graph)
    on_page = marks.within(name, bounds[0], bounds[-1]) if marks else []
    shown = [
        _paragraph(graph, text, start, end, [one for one in on_page if start <= one.start and one.end <= end], wanted)
        for start, end in pairwise(bounds)
    ]
    return Page(shown, language, number, len(pages))


def _number(typed: str) -> int | None:
    return int(typed) if typed.isdecimal() and len(typed) < 12 else None


@PerGraph
def _documents(graph: Reader) -> dict[str, tuple[Entry, str]]:
    return Library.load(graph.snapshot).distinct()


@PerGraph
def _marks(graph: Reader) -> Marks | None:
    return Marks(graph.snapshot) if (graph.snapshot / FILE_NAME).exists() else None


@lru_cache(maxsize=4)
def _paged(texts: Path, entry: Entry) -> tuple[str, list[list[int]]]:
    """The text, and for each page the bounds of its paragraphs. A list's marker goes with its item."""
    text, pages = Texts(texts).read(entry), [[0]]
    ends = [end for _, end in paragraphs(text)]
    for end in [*ends[:-1], len(text)]:
        if pages[-1][-1] - pages[-1][0] >= _PAGE:
            pages.append([pages[-1][-1]])
        pages[-1].append(end)
    return text, pages


def _paragraph(graph: Reader, text: str, start: int, end: int, marks: list[Mark], wanted: int | None) -> Paragraph:
    roles = defaultdict(list)
    for mark in marks:
        if mark.kind == Kind.ROLE:
            roles[mark.iri].append((mark.start, mark.end, mark.role.replace("_", " ")))
    events = [
        Event(it, (mark.start, mark.end), roles[mark.iri])
        for mark in marks
        if mark.kind == Kind.EVENT and (it := _current(graph, mark.iri))
    ]
    cuts = {bound for event in events for span in (event.word, *(role[:2] for role in event.roles)) for bound in span}

    def stretch(first: int, after: int, mention: Resource | None = None) -> Stretch:
        bounds = sorted({first, after, *(cut for cut in cuts if first < cut < after)})
        return Stretch([(a, text[a:b]) for a, b in pairwise(bounds)], mention)

    stretches, done = [], start
    for mark in marks:
        if mark.kind in (Kind.TERM, Kind.ENTITY) and mark.start >= done and (it := _current(graph, mark.iri)):
            stretches += [stretch(done, mark.start), stretch(mark.start, mark.end, it)]
            done = mark.end
    stretches.append(stretch(done, end))
    words = text[start:end].strip()
    is_heading = len(words) <= _LONGEST_HEADING and words.lstrip("0123456789. ")[:1].isupper() and words[-1].isalnum()
    return Paragraph(stretches, events, is_heading, wanted is not None and start <= wanted < end)


def _current(graph: Reader, iri: str) -> Resource | None:
    """Curation may have rejected it since the build, or merged it into another."""
    it = Resource(graph, graph.node(iri))
    if successors := it.resources("dcterms:isReplacedBy"):
        return successors[0]
    return it if it.resources("rdf:type") and not it.text("owl:deprecated") else None
