"""The all-words sense sets: Raganato et al. (2017) in English, and SemEval-2013 and 2015 in Italian."""

import json
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from ontoloom.extractors.senses import WORDNET_POS
from ontoloom.extractors.wordnet import wordnet


class Instance(NamedTuple):
    start: int
    end: int
    lemma: str
    pos: str
    answers: list[str]


class SenseSentence(NamedTuple):
    words: list[str]
    instances: list[Instance]


def raganato(gold: Path, name: str) -> list[list[SenseSentence]]:
    """The documents of one set."""
    folder = gold / "wsd-raganato"
    index = (line.split() for line in (wordnet().folder / "index.sense").read_text().splitlines())
    synsets = {key: f"{offset}-{' nvara'[int(key.partition('%')[2][0])]}" for key, offset, *_ in index}
    lines = map(str.split, (folder / f"{name}.gold.key.txt").read_text().splitlines())
    answers = {instance: [synsets[key] for key in keys] for instance, *keys in lines}
    texts = ElementTree.parse(folder / f"{name}.data.xml").getroot()
    return [[_sentence(sentence, answers) for sentence in text] for text in texts]


def _sentence(tokens: ElementTree.Element, answers: dict[str, list[str]]) -> SenseSentence:
    sentence = SenseSentence([], [])
    for token in tokens:
        start = len(sentence.words)
        sentence.words.extend((token.text or "").replace("_", " ").split())
        if token.tag == "instance":
            lemma, pos = token.attrib["lemma"], WORDNET_POS[token.attrib["pos"]]
            sentence.instances.append(Instance(start, len(sentence.words), lemma, pos, answers[token.attrib["id"]]))
    return sentence


def italian(gold: Path) -> list[list[SenseSentence]]:
    documents = defaultdict(list)
    for row in map(json.loads, (gold / "wsd-italian" / "sentences.jsonl").read_text(encoding="utf-8").splitlines()):
        instances = [Instance(*map(one.get, ("start", "end", "lemma", "pos", "gold"))) for one in row["instances"]]
        documents[row["id"].rpartition(".")[0]].append(SenseSentence(row["tokens"], instances))
    return list(documents.values())
