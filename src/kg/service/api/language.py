"""The routes that read language: annotating a text, answering a question, and how the documents use a word."""

from typing import Annotated, Any

from fastapi import APIRouter, Query
from pydantic import BaseModel, Field

from kg.records import Reply
from kg.service import errands
from kg.service.api.route import GuardedRoute
from kg.service.state import GRAPH, PRIVATE, SOURCES, TOKEN, Served
from ontoloom.extractors.association.concordance import ConcordanceLine
from ontoloom.extractors.association.sketch import Collocation

MAX_TEXT = 100_000

router = APIRouter(route_class=GuardedRoute, tags=["Language"])

Word = Annotated[str, Query(min_length=1, max_length=200)]
Language = Annotated[str | None, Query(max_length=20)]


class Text(BaseModel):
    text: str = Field(max_length=MAX_TEXT)
    lang: str | None = None
    all_frames: bool = False


class Answers(BaseModel):
    answers: list[Reply]
    reason: str = Field(description="Why there are none.")


@router.post("/annotate", dependencies=[TOKEN])
async def annotate(text: Text, service: Served) -> dict[str, Any]:
    """A text's sentences, words, senses and frames, as from `kg annotate`. Nothing is stored."""
    return await service.linguist.call(errands.annotate, text.text, text.lang, text.all_frames)


@router.get("/answers", dependencies=[SOURCES, GRAPH])
async def ask(question: Annotated[str, Query(max_length=500)], service: Served, lang: Language = None) -> Answers:
    """The answers to a question in plain words, best first, each with its sentence and its SPARQL."""
    replies = await service.linguist.call(errands.ask, service.folder.path, question, lang)
    return Answers(answers=replies, reason=replies.reason)


@router.get("/sketch", dependencies=[PRIVATE, GRAPH])
async def word_sketch(word: Word, service: Served, lang: Language = None) -> list[Collocation]:
    """The word's best collocates in each grammatical relation."""
    return await service.lexicographer.call(errands.sketch, service.folder.path, word, lang)


@router.get("/concordance", dependencies=[PRIVATE, GRAPH])
async def concordance(
    word: Word, service: Served, lang: Language = None, limit: Annotated[int, Query(ge=1, le=500)] = 50
) -> list[ConcordanceLine]:
    """The first uses of a word or term, in any inflection, with their context."""
    return await service.lexicographer.call(errands.concordance, service.folder.path, word, lang, limit)
