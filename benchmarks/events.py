"""Events in raw text, judged on random samples. The labels are a model's.

python -m benchmarks.events GOLD_FOLDER           scores the labels
python -m benchmarks.events GOLD_FOLDER SEED      prints fresh samples to label

An event counts here if it has a participant that is neither a pronoun nor another event.
"""

import random
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from benchmarks.event_data import folder_of, read_labels, read_text
from ontoloom.extractors.analyser import AnalysedSentence, Depth, analyse_sentences, passages
from ontoloom.extractors.frames.events import Event
from ontoloom.extractors.frames.framenet import NO_FRAME, framenet

CORPORA = ("wind", "corp", "reuters-test")
SAMPLE_SIZES = {"asserted": 100, "unasserted": 30, "sentence": 40}
_MOST_FILES = 150


class Item(NamedTuple):
    kind: str
    file: str
    offset: int
    reading: str
    """What was found, by names and offsets. A label holds only while this stays the same."""
    shown: str


def items(gold: Path, corpus: str) -> Iterator[Item]:
    files = sorted(path.name for path in folder_of(gold, corpus).iterdir())
    for file in files[:: max(1, len(files) // _MOST_FILES)]:
        for passage in passages(read_text(gold, corpus, file)):
            for sentence in analyse_sentences(passage, "en", Depth.FRAMES):
                yield from _items_of(sentence, file)


def _items_of(sentence: AnalysedSentence, file: str) -> Iterator[Item]:
    span, starts = sentence.span, sentence.starts
    events = [event for event in sentence.events if event.is_stated and any(role.fillers for role in event.roles)]
    targets = [event.target[0] for event in events]
    yield Item("sentence", file, starts[0], " ".join(str(starts[at]) for at in targets), _marked(sentence, targets))
    root = span.root
    if root.pos_ == "VERB" and root.lemma_ != "be":
        yield Item("root verb", file, starts[0], "found" if root.i - span.start in targets else "lost", "")
    for event in events:
        fillers = [(role.name or role.argument, filler) for role in event.roles for filler in role.fillers]
        if any(span[filler.head].pos_ not in ("PRON", "VERB") for _, filler in fillers):
            reading = " ".join([_frame(event), *(f"{role}={starts[filler.head]}" for role, filler in fillers)])
            roles = "; ".join(f"{role}={span[filler.start : filler.end]}" for role, filler in fillers)
            shown = f"{_marked(sentence, event.target)} => {_frame(event)}: {roles}"
            yield Item("unasserted" if event.modality else "asserted", file, starts[event.target[0]], reading, shown)


def _frame(event: Event) -> str:
    return "-" if event.frame == NO_FRAME else framenet().names[event.frame]


def _marked(sentence: AnalysedSentence, positions) -> str:
    return "".join(
        f"[{token.text}]{token.whitespace_}" if at in positions else token.text_with_ws
        for at, token in enumerate(sentence.span)
    )


def print_samples(gold: Path, seed: int) -> None:
    for corpus in CORPORA:
        found = list(items(gold, corpus))
        for kind, size in SAMPLE_SIZES.items():
            for item in random.Random(seed).sample([item for item in found if item.kind == kind], size):
                print(corpus, *item, sep="\t")


def run(gold: Path) -> None:
    labels = read_labels("test")
    columns = ("right", "with frame", "without", "false facts", "leaked", "main verbs", "root verbs", "unchanged")
    print(f"{'%':<14}" + "".join(f"{column:>13}" for column in columns))
    print(f"{'goal':<14}" + "".join(f"{goal:>13}" for goal in (85, "", "", "", "at most 2", 90, 90, "")))
    for corpus in CORPORA:
        scores = _scores([row for row in labels if row["corpus"] == corpus], list(items(gold, corpus)))
        print(f"{corpus:<14}" + "".join(f"{100 * score:>13.1f}" for score in scores))
    print("right: the frame fits and no role is wrong. false facts: asserted, though the text does not assert them.")
    print("leaked: the same events, among all that the text does not assert. unchanged: labels that still apply.")
    print("main verbs: those in the labelled sentences that yield an event. root verbs: the parser's, in all.")


def _scores(labels: list[dict[str, str]], found: list[Item]) -> list[float]:
    def share(rows, column, answer="yes"):
        return sum(row[column] == answer for row in rows) / len(rows)

    asserted, unasserted, sentences = ([row for row in labels if row["kind"] == kind] for kind in SAMPLE_SIZES)
    unframed = [row for row in asserted if row["reading"].startswith("-")]
    leaked, kept_out = (
        share(rows, "text_asserts", "no") * sum(item.kind == rows[0]["kind"] for item in found)
        for rows in (asserted, unasserted)
    )
    current = {item[:4] for item in found}
    return [
        share(asserted, "right"),
        share([row for row in asserted if row not in unframed], "right"),
        share(unframed, "right"),
        share(asserted, "text_asserts", "no"),
        leaked / (leaked + kept_out),
        share([row for row in sentences if row["right"] != "-"], "right"),
        share([item._asdict() for item in found if item.kind == "root verb"], "reading", "found"),
        sum((row["kind"], row["file"], int(row["offset"]), row["reading"]) in current for row in labels) / len(labels),
    ]


if __name__ == "__main__":
    if sys.argv[2:]:
        print_samples(Path(sys.argv[1]), int(sys.argv[2]))
    else:
        run(Path(sys.argv[1]))
