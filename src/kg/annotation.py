"""`annotate`: one text's sentences, with their words, senses, frames and predicates. No project is needed."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path
from typing import Any

from kg import sense_methods
from kg.analyses import size_of
from kg.file_reading import language_of, read_whole
from kg.settings import checked_language
from kg.workers import Call, Task, Workers
from ontoloom.errors import DocumentError
from ontoloom.extractors import analyser, reading, resources
from ontoloom.extractors.analyser import AnalysedSentence, Depth
from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.frames.events import Event, Role
from ontoloom.extractors.frames.framenet import NO_FRAME, framenet
from ontoloom.extractors.frames.full_text import Annotation, annotate_fully
from ontoloom.extractors.frames.grammar import read_sentence
from ontoloom.extractors.frames.modality import Scope
from ontoloom.extractors.frames.spans import RoleSpan
from ontoloom.extractors.frames.word_senses import word_senses
from ontoloom.extractors.frames.wording import wording
from ontoloom.extractors.languages import language
from ontoloom.progress import SILENT, Progress

Json = dict[str, Any]

_WORTH_SHARING = 20_000  # characters: two seconds of work, which is what a worker needs to start


def annotate(
    text: str | PathLike[str],
    *,
    lang: str | None = None,
    all_frames: bool = False,
    senses: str | PathLike[str] | None = None,
    text_column: str | Sequence[str] = (),
    progress: Progress = SILENT,
) -> Json:
    """Offsets count code points in the result's `text`: the text given, in NFC and with Unix line ends.

    `all_frames` adds the frames that are no events for the graph, unchecked: those of "man", "large" and "yesterday".
    `senses` is the name of a method of choosing senses, or a trained file.
    A `Path` is read as a document; a table's rows then make one text, with a blank line between them.
    """
    source = reading.clean_text(text) if isinstance(text, str) else read_whole(Path(text), text_column, progress)
    text = reading.text_of(source)
    code = language_of(text, checked_language(lang)) or "en"
    resources.require_all(language(code).resources, progress)
    chosen = sense_methods.spelt(senses or sense_methods.DEFAULT)
    method = None if chosen == sense_methods.DEFAULT else sense_methods.load(chosen)
    passages, sentences = analyser.passages(source), []
    with Workers(None) as workers, progress.task("Analysing", len(passages)) as advance:
        workers.expect(len(text))
        calls = (Call((passage, code, all_frames), size_of(passage), 0) for passage in passages)
        here = (_annotate_passage(*call.arguments) for call in calls)
        for found in here if len(text) < _WORTH_SHARING else workers.map(Task(_annotate_passage, "analysing"), calls):
            if isinstance(found, DocumentError):
                raise DocumentError(f"The text cannot be annotated. {found}")
            sentences += found
            advance(1)
    _fill_in_texts(sentences, text)
    if method:
        from kg.sense_tagging import retag

        retag(sentences, code, method)
    return {"language": code, "text": text, "sentences": sentences}


def _annotate_passage(passage: analyser.Passage, code: str, all_frames: bool) -> list[Json]:
    sentences = analyser.analyse_sentences(passage, code, Depth.FRAMES)
    return [_sentence(sentence, code, all_frames) for sentence in sentences]


def _sentence(sentence: AnalysedSentence, code: str, all_frames: bool) -> Json:
    span, encoded = sentence.span, sentence.encoded
    assert encoded is not None
    words = read_sentence(span, wording(code))
    tokens = [
        _stretch(sentence, position, position + 1)
        | {
            "lemma": token.lemma_,
            "pos": token.pos_,
            "synset": sense and sense.synset,
            "synset_confidence": sense and round(sense.confidence, 2),
            "head": None if token.head == token else token.head.i - span.start,
            "relation": token.dep_,
        }
        for position, (token, sense) in enumerate(zip(span, word_senses(words, encoded, code), strict=True))
    ]
    frames = {event.target[0]: _frame(sentence, event) for event in sentence.events if event.frame != NO_FRAME}
    if all_frames:
        scope = Scope(words, wording(code))
        for found in annotate_fully(words, encoded, code):
            frames.setdefault(found.target[0], _other_frame(sentence, found, scope.of_word(words[found.target[0]])))
    return _stretch(sentence, 0, len(span)) | {
        "tokens": tokens,
        "frames": [frames[position] for position in sorted(frames)],
        "predicates": [_predicate(sentence, event) for event in sentence.events],
    }


def _frame(sentence: AnalysedSentence, event: Event) -> Json:
    return {
        "frame": framenet().names[event.frame],
        **_occurrence(sentence, event),
        "roles": [_role(sentence, role.name, role) for role in event.roles if role.name],
    }


def _predicate(sentence: AnalysedSentence, event: Event) -> Json:
    return {
        "predicate": event.predicate,
        "frame": None if event.frame == NO_FRAME else framenet().names[event.frame],
        **_occurrence(sentence, event),
        "roles": [_role(sentence, role.argument, role) for role in event.roles],
    }


def _occurrence(sentence: AnalysedSentence, event: Event) -> Json:
    return {
        "target": _target(sentence, event.target),
        "modality": _name(event.modality),
        "generic": event.generic,
        "source": event.source and _stretch(sentence, event.source.start, event.source.end),
        "confidence": round(event.confidence, 2),
    }


def _other_frame(sentence: AnalysedSentence, found: Annotation, modality: Modality) -> Json:
    names = framenet().roles[found.choice.frame]
    return {
        "frame": framenet().names[found.choice.frame],
        "target": _target(sentence, found.target),
        "modality": _name(modality),
        "generic": False,
        "source": None,
        "confidence": round(found.choice.among_all, 2),
        "roles": [_role(sentence, names[span.role], span) for span in found.roles],
    }


def _role(sentence: AnalysedSentence, name: str, role: Role | RoleSpan) -> Json:
    return {"role": name, **_stretch(sentence, role.start, role.end), "confidence": round(role.confidence, 2)}


def _target(sentence: AnalysedSentence, words: Sequence[int]) -> Json:
    is_whole = words[-1] - words[0] == len(words) - 1  # not so in "shut the turbine down"
    return _stretch(sentence, words[0], words[-1 if is_whole else 0] + 1)


def _name(modality: Modality) -> str | None:
    return modality.name.title() if modality else None


def _stretch(sentence: AnalysedSentence, start: int, end: int) -> Json:
    """The offsets of words `start` to `end` (exclusive). The text is filled in later."""
    return {"text": "", "start": sentence.starts[start], "end": sentence.starts[end - 1] + len(sentence.span[end - 1])}


def _fill_in_texts(part: Any, text: str) -> None:
    if isinstance(part, dict):
        if "start" in part:
            part["text"] = text[part["start"] : part["end"]]
        part = list(part.values())
    for inner in part:
        if isinstance(inner, dict | list):
            _fill_in_texts(inner, text)
