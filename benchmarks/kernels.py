"""Tree kernels: the speed of a Gram matrix, TREC's questions, and FrameNet's arguments on gold spans.

python -m benchmarks.kernels GOLD_FOLDER [dev|test]

Settings are chosen on `dev`: every fifth training question, and FrameNet's development documents.
"""

import gc
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path

import numpy as np

from benchmarks.kernel_data import EXEMPLARS_A_FRAME, frame_uses, trec
from kg.kernels.training import word_space
from ontoloom.extractors.kernels import SmoothedPartialTreeKernel, lct
from ontoloom.extractors.kernels.questions import QuestionClassifier, coarse
from ontoloom.extractors.kernels.recipe import Recipe
from ontoloom.extractors.kernels.roles import RoleClassifier
from ontoloom.progress import SILENT

QUESTION_RECIPES = {
    "words and pairs of words": Recipe(trees=False),
    "partial trees, LCT": Recipe(kernel="partial", features=False),
    "smoothed, LCT": Recipe(features=False),
    "smoothed, LCT and opening (default)": Recipe(),
}
ROLE_RECIPES = {"Gildea and Jurafsky's features": Recipe(trees=False), "smoothed trees and those (default)": Recipe()}
FEW_USES = 5
_SAMPLED_TREES = 200

REASONS = """
The published figures are Croce, Moschitti and Basili's (2011), as reported; they were not run here.
Questions: their word space came from a far larger corpus. Ours is made from WordNet, and spaCy's small parser often
  misreads questions. One test question is 0.2 points, and ten of the 500 are also in the training set.
Arguments: theirs is a random split of an older FrameNet. Here the test is whole documents, with targets of every part
  of speech, while most of the training is exemplars, capped so that parsing them takes minutes. A role that training
  never saw counts as wrong."""


def gram_speed(questions, space) -> None:
    import numba

    trees, kernel = list(map(lct, questions)), SmoothedPartialTreeKernel(space)
    start, cpu = time.perf_counter(), time.process_time()
    gram = kernel.normalised()(trees)
    seconds, cpu = time.perf_counter() - start, time.process_time() - cpu

    sample = np.random.default_rng(0).permutation(len(trees))[: 2 * _SAMPLED_TREES].reshape(2, -1)
    rows, columns = ([trees[at] for at in half] for half in sample)
    plain = replace(kernel, compiled=False)
    start = time.perf_counter()
    values = plain(rows, columns)
    plain_seconds = (time.perf_counter() - start) / values.size * len(trees) * (len(trees) + 1) / 2
    assert np.allclose(values / np.sqrt(np.outer(plain.diagonal(rows), plain.diagonal(columns))), gram[np.ix_(*sample)])
    print(f"The {len(trees):,} by {len(trees):,} matrix of the smoothed kernel on LCT")
    print(f"  Numba, threads: {numba.config.NUMBA_NUM_THREADS}, with compiling: {seconds:.1f} s ({cpu:.1f} CPU)")
    print(f"  plain Python, from {values.size:,} pairs: {plain_seconds:.0f} s, or {plain_seconds / seconds:.0f} times")


def classify_questions(gold: Path, part: str, space) -> None:
    questions, labels = trec(gold, "train")
    if part == "test":
        asked, expected = trec(gold, "test")
    else:
        asked, expected = questions[::5], labels[::5]
        del questions[::5], labels[::5]
    print(f"\n{f'TREC {part}, {len(asked):,} questions':<40}{'coarse':>8}{'fine':>8}{'seconds':>9}")
    for name, recipe in QUESTION_RECIPES.items():
        start = time.perf_counter()
        verdicts = QuestionClassifier.train(questions, labels, recipe, space, "en").classify(asked)
        pairs = [(verdict.label, label) for verdict, label in zip(verdicts, expected, strict=True)]
        right = np.mean([(coarse(found) == coarse(label), found == label) for found, label in pairs], axis=0) * 100
        print(f"{name:<40}{right[0]:8.1f}{right[1]:8.1f}{time.perf_counter() - start:9.0f}", flush=True)
    print(f"{'published, on test':<40}{94.8:8.1f}{87.4:8.1f}")


def classify_arguments(gold: Path, part: str, space) -> None:
    asked = frame_uses(gold, part)
    frames = {use.frame for use in asked}
    texts, exemplars = ([use for use in frame_uses(gold, one) if use.frame in frames] for one in ("train", "exemplars"))
    gc.freeze()  # or the collector would walk a million tokens again and again
    seen, few = Counter(), []
    for use in texts + exemplars:
        seen[use.frame] += 1
        few += [use] if seen[use.frame] <= FEW_USES else []
    total = sum(len(use.spans) for use in asked)
    print(f"\n{f'FrameNet 1.7 {part}, {total:,} arguments':<40}{'few':>8}{'all':>8}{'seconds':>9}")
    for name, recipe in ROLE_RECIPES.items():
        start, cells = time.perf_counter(), ""
        for uses in (few, texts + exemplars):
            verdicts = RoleClassifier.train(uses, recipe, space, "en").classify(asked)
            right = sum(
                verdict.label == role
                for use, its in zip(asked, verdicts, strict=True)
                for verdict, role in zip(its or (), use.roles, strict=False)
            )
            cells += f"{100 * right / total:8.1f}"
        print(f"{name:<40}{cells}{time.perf_counter() - start:9.0f}", flush=True)
    print(f"{'published':<48}{88.9:8.1f}")
    print(f"few: {FEW_USES} examples a frame. all: the training documents, and {EXEMPLARS_A_FRAME} exemplars a frame.")
    gc.unfreeze()


def run(gold: Path, part: str = "test") -> None:
    space = word_space(None, "en", SILENT)
    gram_speed(trec(gold, "train")[0], space)
    classify_questions(gold, part, space)
    classify_arguments(gold, part, space)
    print(REASONS)


if __name__ == "__main__":
    run(Path(sys.argv[1]), *sys.argv[2:])
