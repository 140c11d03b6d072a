"""`annotate`: one text's sentences, with their words, senses and frames. No project is needed."""

from typing import Any

from kg.intake import language_of
from kg.settings import checked_language
from kg.workers import Workers
from ontoloom.extractors import analyser, reading, resources
from ontoloom.extractors.analyser import AnalysedSentence, Depth
from ontoloom.extractors.frames.events import Event
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.languages import language
from ontoloom.extractors.senses import token_senses
from ontoloom.progress import SILENT, Progress

Json = dict[str, Any]


def annotate(text: str, *, lang: str | None = None, progress: Progress = SILENT) -> Json:
    """Offsets count code points in the result's `text`: the text given, in NFC and with Unix line ends."""
    text = reading.clean_text(text)
    code = language_of(text, checked_language(lang)) or "en"
    resources.require_all(language(code).resources, progress)
    passages, sentences = analyser.passages(text), []
    with Workers(None) as workers, progress.task("Analysing", len(passages)) as advance:
        workers.expect(len(text))
        for found in workers.map(_annotate_passage, [(passage, code) for passage in passages]):
            sentences += found
            advance(1)
    for sentence in sentences:
        for part in (sentence, *(part for frame in sentence["frames"] for part in (frame["target"], *frame["roles"]))):
            part["text"] = text[part["start"] : part["end"]]
    return {"language": code, "text": text, "sentences": sentences}


def _annotate_passage(passage: analyser.Passage, code: str) -> list[Json]:
    return [_sentence(sentence, code) for sentence in analyser.analyse_sentences(passage, code, Depth.FRAMES)]


def _sentence(sentence: AnalysedSentence, code: str) -> Json:
    span = sentence.span
    assert sentence.encoded is not None
    tokens = [
        _stretch(sentence, token.i, token.i + 1)
        | {
            "text": token.text,
            "lemma": token.lemma_,
            "pos": token.pos_,
            "synset": synset,
            "head": None if token.head == token else token.head.i - span.start,
            "relation": token.dep_,
        }
        for token, synset in zip(span, token_senses(span, sentence.encoded, code), strict=True)
    ]
    frames = [_frame(sentence, event) for event in sentence.events if event.frame >= 0]
    return _stretch(sentence, span.start, span.end) | {"tokens": tokens, "frames": frames}


def _frame(sentence: AnalysedSentence, event: Event) -> Json:
    is_whole = event.target[-1] - event.target[0] == len(event.target) - 1  # not so in "shut the turbine down"
    return {
        "frame": framenet().names[event.frame],
        "target": _stretch(sentence, event.target[0], event.target[-1 if is_whole else 0] + 1),
        "modality": event.modality.name.title() if event.modality else None,
        "generic": event.generic,
        "confidence": round(event.confidence, 2),
        "roles": [
            {"role": framenet().roles[event.frame][role.number]} | _stretch(sentence, role.start, role.end)
            for role in event.roles
        ],
    }


def _stretch(sentence: AnalysedSentence, start: int, end: int) -> Json:
    """The offsets of tokens `start` to `end` (exclusive) of the spaCy document. The text is filled in later."""
    first, last = start - sentence.span.start, end - 1 - sentence.span.start
    return {"text": "", "start": sentence.starts[first], "end": sentence.starts[last] + len(sentence.span[last])}
