"""Questions over Reuters articles. The questions and their answers are a model's.

python -m benchmarks.questions development      scores the set used while developing, and prints each miss
"""

import statistics
import sys
import time
from collections import Counter
from pathlib import Path

from benchmarks.question_data import Labelled, articles, built_project, read_questions
from kg.records import Replies
from ontoloom.extractors.questions.forms import pieces

_LONGEST_ANSWER = 25  # words; a whole sentence must not pass for an answer


def run(gold: Path) -> None:
    score(gold, "test")


def score(gold: Path, name: str, *, shows_misses: bool = False) -> None:
    texts = articles(gold, name)
    project, questions = built_project(name, texts), read_questions(name)
    project.ask("Who bought what?")  # loads the models
    verdicts, methods, seconds = Counter(), Counter(), []
    for labelled in questions:
        start = time.process_time()
        replies = project.ask(labelled.question)
        seconds.append(time.process_time() - start)
        verdict = _verdict(labelled, replies, texts)
        verdicts[bool(labelled.spans), verdict] += 1
        methods.update(reply.method for reply in replies[:1] if verdict == "right")
        if shows_misses and verdict != "right":
            print(verdict, labelled.question, *(f"=> {one.answer} <= {one.evidence}" for one in replies[:1]))
    print(f"{len(questions)} questions over {len(texts)} articles ({name} set), judged by the first answer")
    print(f"{'':14}{'right':>7}{'wrong':>7}{'silent':>7}")
    for row, kinds in (("answerable", [True]), ("unanswerable", [False]), ("all", [True, False])):
        counts = (sum(verdicts[kind, verdict] for kind in kinds) for verdict in ("right", "wrong", "silent"))
        print(f"{row:14}" + "".join(f"{count:7}" for count in counts))
    print("right answers by method:", ", ".join(f"{method} {count}" for method, count in methods.most_common()))
    print(f"CPU time a question: {1000 * statistics.median(seconds):.0f} ms (median), {1000 * max(seconds):.0f} (most)")


def _verdict(labelled: Labelled, replies: Replies, texts: dict[str, str]) -> str:
    if not replies:
        return "silent" if labelled.spans else "right"
    given = pieces(replies[0].answer)
    keys = (" ".join(pieces(texts[labelled.file][start:end])) for start, end in labelled.spans)
    is_right = len(given) <= _LONGEST_ANSWER and any(f" {key} " in f" {' '.join(given)} " for key in keys)
    return "right" if is_right else "wrong"


if __name__ == "__main__":
    score(Path(), sys.argv[1], shows_misses=True)
