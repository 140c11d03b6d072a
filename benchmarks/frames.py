"""Targets, frames and roles on FrameNet 1.7's full texts.

python -m benchmarks.frames GOLD_FOLDER [dev|test]
"""

import sys
from pathlib import Path

from benchmarks.framenet_data import Example, examples
from ontoloom.extractors.frames.full_text import annotate_fully, frames_for, roles_for

PEERS = {"open-sesame (reported)": (73.3, 86.6, 61.4), "frame-semantic-transformer (reported)": (74, 89, 75)}


def f1(found: set, expected: set) -> float:
    return 200 * len(found & expected) / max(1, len(found) + len(expected))


def with_gold_input(sentences: list[Example]) -> tuple[float, float]:
    """The accuracy of frames given targets and their lexical units, and the F1 of roles given frames."""
    right, found, expected = [], set(), set()
    for number, (words, encoded, annotations) in enumerate(sentences):
        units = [one.as_unit for one in annotations]
        frames = [one.frame for one in annotations]
        right += [choice.frame == frame for choice, frame in zip(frames_for(encoded, units), frames, strict=True)]
        for at, spans in enumerate(roles_for(words, encoded, units, frames, "en")):
            found |= {(number, at, span.start, span.end, span.role) for span in spans}
            expected |= {(number, at, *role) for role in annotations[at].roles}
    return 100 * sum(right) / len(right), f1(found, expected)


def from_raw_text(sentences: list[Example]) -> list[float]:
    """The F1 of targets, by their first word; of targets with their frames; and of those with each role."""
    found, expected = [set(), set(), set()], [set(), set(), set()]

    def note(stages, number, first_word, frame, roles):
        stages[0].add((number, first_word))
        stages[1].add((number, first_word, frame))
        stages[2].update((number, first_word, frame, *role) for role in roles)

    for number, (words, encoded, annotations) in enumerate(sentences):
        for one in annotations:
            note(expected, number, one.positions[0], one.frame, one.roles)
        for target, choice, spans in annotate_fully(words, encoded, "en"):
            note(found, number, target[0], choice.frame, [(span.start, span.end, span.role) for span in spans])
    return [f1(*pair) for pair in zip(found, expected, strict=True)]


def run(gold: Path, part: str = "test") -> None:
    sentences = examples(gold, part)
    raw = from_raw_text(sentences)
    rows = {"Ontoloom, gold input at each stage": (raw[0], *with_gold_input(sentences)), **PEERS}
    print(f"{f'FrameNet 1.7 {part}':<40}{'targets':>9}{'frames':>9}{'roles':>9}")
    for name, scores in (rows | {"Ontoloom, from raw text (all F1)": raw}).items():
        print(f"{name:<40}" + "".join(f"{score:>9.1f}" for score in scores))


if __name__ == "__main__":
    run(Path(sys.argv[1]), *sys.argv[2:])
