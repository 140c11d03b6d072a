"""TREC's questions and FrameNet's arguments, parsed once and cached."""

import json
from collections.abc import Callable
from pathlib import Path

from benchmarks.framenet_data import AnnotatedSentence, by_word, exemplars, full_text
from kg.kernels.question_files import labelled_questions
from ontoloom.extractors import resources
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.kernels.roles import FrameUse
from ontoloom.extractors.kernels.sentences import Token, parse_sentences, sentence_from_json

EXEMPLARS_A_FRAME = 100


def trec(gold: Path, part: str) -> tuple[list[list[Token]], list[str]]:
    """The parsed questions of `train` or `test`, and their labels."""
    path = gold / "trec-qc" / {"train": "train_5500.label", "test": "TREC_10.label"}[part]
    questions = labelled_questions(path.read_text(encoding="latin-1"))
    parsed = _cached(f"trec-{part}", lambda: parse_sentences([one.text for one in questions], "en"))
    return list(map(sentence_from_json, parsed)), [one.label for one in questions]


def frame_uses(gold: Path, part: str) -> list[FrameUse]:
    """Those with any role, in `train`, `dev`, `test` or `exemplars`."""
    uses = []
    for tokens, frames in _frame_rows(gold, part):
        sentence = sentence_from_json(tokens)
        uses += [
            FrameUse(sentence, frame, target, [(start, end) for start, end, _ in roles], [role for *_, role in roles])
            for frame, target, roles in frames
            if roles
        ]
    return uses


def _cached(name: str, make: Callable[[], list]) -> list:
    path = resources.cache_directory() / "benchmark-kernels" / f"{name}.json"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        draft = path.with_suffix(".part")
        draft.write_text(json.dumps(make()), encoding="utf-8")
        draft.replace(path)
    return json.loads(path.read_text(encoding="utf-8"))


def _parsed_frames(sentences: list[AnnotatedSentence]) -> list:
    rows = []
    for (text, annotations), tokens in zip(
        sentences, parse_sentences([one.text for one in sentences], "en"), strict=True
    ):
        starts, end = [], 0
        for token in tokens:
            starts.append(text.index(token.text, end))
            end = starts[-1] + len(token.text)
        frames = [
            (
                framenet().names[one.frame],
                one.positions,
                [(start, end, framenet().roles[one.frame][role]) for start, end, role in one.roles],
            )
            for one in by_word(annotations, starts)
        ]
        rows.append((tokens, frames))
    return rows


def _frame_rows(gold: Path, part: str) -> list:
    if part != "exemplars":
        return _cached(f"framenet-{part}", lambda: _parsed_frames(full_text(gold, part)))

    def parsed_exemplars():
        # Each frame has a classifier of its own, so those that are never asked about need none.
        sentences = full_text(gold, "dev") + full_text(gold, "test")
        asked = {one.frame for sentence in sentences for one in sentence.annotations if one.roles}
        return _parsed_frames(exemplars(gold, asked, EXEMPLARS_A_FRAME))

    return _cached(f"framenet-exemplars-{EXEMPLARS_A_FRAME}", parsed_exemplars)
