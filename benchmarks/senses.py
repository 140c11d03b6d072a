"""Word senses, given each word's lemma and part of speech.

python -m benchmarks.senses GOLD_FOLDER
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from benchmarks.sense_data import SenseSentence, italian, raganato
from ontoloom.extractors import encoder
from ontoloom.extractors.frames.labelling import target_state
from ontoloom.extractors.senses import best_sense

PEERS = {"first sense": 65.2, "NLTK Lesk": 44.9, "pywsd": 37.9, "LMMS (reported)": 75.4, "BEM (reported)": 79.0}
ITALIAN_PEERS = {"a random candidate": 47.0, "the best candidate": 85.2}


def answers(documents: list[list[SenseSentence]], language: str) -> Iterator[tuple[bool, float]]:
    """For each instance: whether the sense chosen is right, and its confidence."""
    for document in documents:
        for sentence, encoded in zip(document, encoder.encode([one.words for one in document]), strict=True):
            for instance in sentence.instances:
                _, vectors = encoder.read_words(target_state(encoded, range(instance.start, instance.end))[None])
                sense = best_sense(vectors[0], instance.lemma, instance.pos, language)
                yield (sense.synset in instance.answers, sense.confidence) if sense else (False, 0.0)


def run(gold: Path) -> None:
    sets = (("Raganato ALL", raganato(gold, "ALL"), "en", PEERS), ("Italian", italian(gold), "it", ITALIAN_PEERS))
    for name, documents, language, peers in sets:
        right, confidence = 100 * np.array(list(answers(documents, language))).T
        print(f"{name:<28}{'right, %':>10}")
        for system, score in {"Ontoloom": right.mean(), **peers}.items():
            print(f"{system:<28}{score:>10.1f}")
        print(f"{'Ontoloom: mean confidence':<28}{confidence.mean():>10.1f}\n")


if __name__ == "__main__":
    run(Path(sys.argv[1]))
