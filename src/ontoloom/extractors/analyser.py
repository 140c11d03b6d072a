"""The map: text to an `Analysis`, a passage at a time. Nothing here looks beyond its own passage."""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from typing import TYPE_CHECKING, Any

import numpy as np

from ontoloom.collector import long_lived, without_collection
from ontoloom.extractors import encoder, given_parses, parsing, quick_tagging, reading
from ontoloom.extractors.analysis import (
    CONTENT_POS,
    STATE_STEP,
    WORD,
    Analysis,
    EntityType,
    Flag,
    Pos,
)
from ontoloom.extractors.corpus import Corpus, Document
from ontoloom.extractors.frames.events import Event, find_events
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.frames.tables import EventTables
from ontoloom.extractors.senses import sense_model

if TYPE_CHECKING:
    from spacy.tokens import Doc, Span, Token

_CHARACTERS_A_PASSAGE = 10_000  # about a second of work: long enough to batch, short enough to share out evenly

_POS = {pos.name: int(pos) for pos in Pos}
_ENTITY_TYPES = {
    **dict.fromkeys(("PERSON", "PER"), EntityType.PERSON),
    "ORG": EntityType.ORGANIZATION,
    **dict.fromkeys(("GPE", "LOC"), EntityType.PLACE),
    **dict.fromkeys(("FAC", "PRODUCT", "EVENT", "WORK_OF_ART", "LAW", "MISC"), EntityType.OTHER),
}

Passage = Sequence[tuple[int, str]]
"""Paragraphs, each with its offset in the document."""


class Depth(IntEnum):
    """How far to analyse. From PARSE on, each depth adds to the one before and changes nothing of it."""

    TAGS, PARSE, STATES, FRAMES = range(-1, 3)


@dataclass(frozen=True)
class AnalysedSentence:
    span: "Span"
    starts: Sequence[int]
    """The offset of each token in the document."""
    encoded: encoder.EncodedSentence | None
    events: list[Event]


def passages(text: str) -> list[Passage]:
    """The units of work. They depend on the text alone, so the result is the same for any number of workers."""
    found: list[list[tuple[int, str]]] = []
    size = _CHARACTERS_A_PASSAGE
    for start, paragraph in reading.units(text):
        if size >= _CHARACTERS_A_PASSAGE:
            found.append([])
            size = 0
        found[-1].append((start, paragraph))
        size += len(reading.text_of(paragraph))
    return list(found)


def analyse_sentences(passage: Passage, language_code: str, depth: Depth, gpu: bool = False) -> list[AnalysedSentence]:
    _load_models(language_code, depth, gpu)
    parse = given_parses.parse if _is_parsed(passage) else parsing.parse
    parsed = parse([paragraph for _, paragraph in passage], language_code, tags_only=depth == Depth.TAGS)
    placed = [(doc, [offset + at for at in starts]) for (offset, _), (doc, starts) in zip(passage, parsed, strict=True)]
    return _interpret(placed, language_code, depth, gpu)


@without_collection()  # a passage's objects then die young, and cause no full collection
def analyse(passage: Passage, language_code: str, depth: Depth, gpu: bool = False) -> Analysis:
    if depth == Depth.TAGS and language_code == quick_tagging.LANGUAGE and not _is_parsed(passage):
        return quick_tagging.analyse_quickly(passage)
    return _tabulate(analyse_sentences(passage, language_code, depth, gpu))


def corpus_of(docs: Iterable["Doc"], *, depth: Depth = Depth.STATES) -> Corpus:
    """A corpus for the extractors from your own spaCy documents, parsed and all in one language."""
    documents, language_code = [], "en"
    for number, original in enumerate(docs):
        doc, language_code = original.copy(), original.lang_
        parsing.join_hyphenated(doc)
        sentences = _interpret([(doc, [token.idx for token in doc])], language_code, depth)
        documents.append(Document(str(number), doc.text, _tabulate(sentences)))
    return Corpus(documents, language_code)


def _is_parsed(passage: Passage) -> bool:
    return any(reading.is_parsed(paragraph) for _, paragraph in passage[:1])


@cache
@long_lived()
def _load_models(language_code: str, depth: Depth, gpu: bool) -> None:
    """Ours load outside Python's lock, so they are ready by the time that spaCy is."""
    with ThreadPoolExecutor(1) as beside:
        loading: list[Future[Any]] = [beside.submit(encoder.encode, [["."]], gpu)] if depth >= Depth.STATES else []
        if depth == Depth.FRAMES:
            loading += [beside.submit(encoder.session, "roles"), beside.submit(sense_model), beside.submit(framenet)]
        parsing.pipeline(language_code)
        for model in loading:
            model.result()


def _interpret(
    docs: Sequence[tuple["Doc", list[int]]], language_code: str, depth: Depth, gpu: bool = False
) -> list[AnalysedSentence]:
    spans = [(span, starts[span.start : span.end]) for doc, starts in docs for span in doc.sents]
    if depth <= Depth.PARSE:
        return [AnalysedSentence(span, starts, None, []) for span, starts in spans]
    encoded = encoder.encode([[token.text for token in span] for span, _ in spans], gpu)
    with_frames = depth == Depth.FRAMES
    events = find_events([span for span, _ in spans], encoded, language_code) if with_frames else [[] for _ in spans]
    return [
        AnalysedSentence(span, starts, states, its_events)
        for (span, starts), states, its_events in zip(spans, encoded, events, strict=True)
    ]


def _tabulate(sentences: Sequence[AnalysedSentence]) -> Analysis:
    strings: dict[str, int] = {}
    words: list[tuple[int, ...]] = []
    events = EventTables(strings)
    for number, sentence in enumerate(sentences):
        events.add(sentence.events, shift=len(words))
        words += _word_rows(sentence, number, strings)
    table = np.array(words, WORD)
    encoded = [sentence.encoded.words for sentence in sentences if sentence.encoded]
    states = np.concatenate(encoded) if encoded else np.empty((len(table), 0))
    kept = np.rint(states[np.isin(table["pos"], CONTENT_POS)] / STATE_STEP).clip(-127, 127).astype(np.int8)
    return Analysis(list(strings), table, kept, *events.arrays())


def _word_rows(sentence: AnalysedSentence, number: int, strings: dict[str, int]) -> Iterator[tuple[int, ...]]:
    for token, start in zip(sentence.span, sentence.starts, strict=True):
        text = token.text
        yield (
            start,
            start + len(text),
            number,
            strings.setdefault(text, len(strings)),
            strings.setdefault(token.lemma_ or text, len(strings)),
            strings.setdefault(token.dep_, len(strings)),
            token.head.i - token.i,
            _POS.get(token.pos_, 0),
            _flags(token),
            _ENTITY_TYPES.get(token.ent_type_, 0),
        )


_SPACE_AFTER, _STARTS_ENTITY = int(Flag.SPACE_AFTER), int(Flag.STARTS_ENTITY)


def _flags(token: "Token") -> int:
    spacing = _SPACE_AFTER * bool(token.whitespace_)
    return _inflection_flags(str(token.morph)) | spacing | _STARTS_ENTITY * (token.ent_iob_ == "B")


@cache
def _inflection_flags(morphology: str) -> int:
    is_participle = "VerbForm=Part" in morphology or "VerbForm=Ger" in morphology
    return int(Flag.PLURAL) * ("Number=Plur" in morphology) | int(Flag.PARTICIPLE) * is_participle
