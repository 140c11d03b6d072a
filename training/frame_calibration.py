"""Fit the logistic models that calibrate targets, roles and frames. Only development data is used.

usage: python -m training.frame_calibration GOLD_FOLDER

The network was trained on FrameNet's training texts and is too sure of them, so they give only counts of words.
"""

import json
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from benchmarks.event_data import read_labels, read_text
from benchmarks.framenet_data import Example, by_word, examples, full_text
from ontoloom.extractors import parsing
from ontoloom.extractors.analyser import Depth, analyse_sentences, passages
from ontoloom.extractors.frames.calibration import CALIBRATION_FILE, USAGE_FILE, calibration
from ontoloom.extractors.frames.fit import frame_evidence
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.frames.full_text import rate_key, score_units, target_evidence
from ontoloom.extractors.frames.grammar import read_sentence
from ontoloom.extractors.frames.proposals import propose
from ontoloom.extractors.frames.spans import weighed_spans
from ontoloom.extractors.frames.wording import wording

Case = tuple[Sequence[float], bool]


def write_usage(gold: Path) -> None:
    sentences, seen, marked = full_text(gold, "train"), Counter[str](), Counter[str]()
    for sentence, (doc, starts) in zip(sentences, parsing.parse([one.text for one in sentences], "en"), strict=True):
        keys = [rate_key(word) for word in read_sentence(doc[:], wording("en"))]
        seen.update(keys)
        marked.update(keys[at] for at in {one.positions[0] for one in by_word(sentence.annotations, starts)})
    rates = {key: (marked[key], count) for key, count in sorted(seen.items()) if count > 2 or marked[key]}
    frames: dict[str, Counter[str]] = defaultdict(Counter)
    for one in (one for sentence in sentences for one in sentence.annotations if len(one.as_unit.candidates) > 1):
        frames[one.as_unit.lemma][framenet().names[one.frame]] += 1
    USAGE_FILE.write_text(json.dumps({"targets": rates, "frames": frames}, separators=(",", ":")), encoding="utf-8")


def target_cases(sentences: list[Example]) -> Iterator[Case]:
    for words, encoded, annotations in sentences:
        starts = {one.positions[0] for one in annotations}
        yield from ((evidence, unit.words[0] in starts) for unit, evidence in target_evidence(words, encoded, "en"))


def span_cases(sentences: list[Example]) -> Iterator[Case]:
    for words, encoded, annotations in sentences:
        scored = score_units(encoded, [one.as_unit for one in annotations], [one.frame for one in annotations])
        for annotation, scores in zip(annotations, scored, strict=True):
            for span, evidence in weighed_spans(words[annotation.positions[0]], scores, wording("en")):
                yield evidence, (span.start, span.end, span.role) in annotation.roles


def role_cases(sentences: list[Example]) -> Iterator[Case]:
    """A role is right if the annotators' span for it holds the phrase's head."""
    for proposal in propose([one.words for one in sentences], [one.encoded for one in sentences], wording("en")):
        frame, position = proposal.choice.frame, proposal.target.words[0].i
        for annotation in sentences[proposal.sentence].annotations:
            if annotation.frame == frame and position in annotation.positions and annotation.roles:
                for argument, reading in zip(proposal.arguments, proposal.readings, strict=False):
                    held = {role for start, end, role in annotation.roles if start <= argument.word.i < end}
                    if reading.role:
                        yield reading.evidence, framenet().roles[frame].index(reading.role) in held


def frame_cases(gold: Path) -> Iterator[Case]:
    """FrameNet's own texts hold no word that lacks a fitting frame, so these come from other texts."""
    labels = read_labels("development")
    fits = {(row["corpus"], row["file"], int(row["offset"]), row["frame"]): row["fits"] == "yes" for row in labels}
    for corpus, file in sorted({key[:2] for key in fits}):
        last = max(key[2] for key in fits if key[:2] == (corpus, file))
        for passage in (one for one in passages(read_text(gold, corpus, file)) if one[0][0] <= last):
            sentences = analyse_sentences(passage, "en", Depth.STATES)
            words = [read_sentence(one.span, wording("en")) for one in sentences]
            for proposal in propose(words, [one.encoded for one in sentences if one.encoded], wording("en")):
                offset = sentences[proposal.sentence].starts[proposal.target.words[0].i]
                if (key := (corpus, file, offset, framenet().names[proposal.choice.frame])) in fits:
                    yield frame_evidence(proposal, "en"), fits[key]


def fit(name: str, cases: Iterable[Case]) -> None:
    evidence, answers = zip(*cases, strict=True)
    model = LogisticRegression(max_iter=1000).fit(np.array(evidence, float), answers)
    models = json.loads(CALIBRATION_FILE.read_text(encoding="utf-8"))
    models[name] = {"weights": model.coef_[0].round(3).tolist(), "bias": round(float(model.intercept_[0]), 3)}
    CALIBRATION_FILE.write_text(json.dumps(models, sort_keys=True) + "\n", encoding="utf-8")
    calibration.cache_clear()
    print(f"{name}: {len(answers)} cases, {sum(answers)} true; {models[name]}")


def main(gold: Path) -> None:
    write_usage(gold)
    development = examples(gold, "dev")
    fit("target", target_cases(development))
    fit("span", span_cases(development))
    fit("role", role_cases(development))
    fit("frame", frame_cases(gold))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
