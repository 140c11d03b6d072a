"""FrameNet 1.7's full-text annotation, in open-sesame's split, and its exemplar sentences."""

import zlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple
from xml.etree import ElementTree

from ontoloom.extractors import encoder, parsing
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.frames.full_text import Unit
from ontoloom.extractors.frames.grammar import Word, read_sentence
from ontoloom.extractors.frames.wording import wording
from ontoloom.extractors.resources import require_corpora
from training.framenet_facts import plain_unit

_NAMESPACE = "{http://framenet.icsi.berkeley.edu}"


class Annotation(NamedTuple):
    target: list[tuple[int, int]]
    """Ranges, as in `roles`."""
    unit: str
    frame: int
    roles: list[tuple[int, int, int]]

    @property
    def positions(self) -> list[int]:
        return sorted({at for start, end in self.target for at in range(start, end)})

    @property
    def as_unit(self) -> Unit:
        return Unit(self.positions, self.unit.rpartition(".")[0], framenet().evoked_by(self.unit))


class AnnotatedSentence(NamedTuple):
    text: str
    annotations: list[Annotation]


class Example(NamedTuple):
    """A sentence as the product reads it, with FrameNet's annotation moved from characters to words."""

    words: list[Word]
    encoded: encoder.EncodedSentence
    annotations: list[Annotation]


def examples(gold: Path, part: str) -> list[Example]:
    sentences = full_text(gold, part)
    parsed = parsing.parse([sentence.text for sentence in sentences], "en")
    encoded = encoder.encode([[token.text for token in doc] for doc, _ in parsed])
    return [
        Example(read_sentence(doc[:], wording("en")), states, by_word(sentence.annotations, starts))
        for sentence, (doc, starts), states in zip(sentences, parsed, encoded, strict=True)
    ]


def by_word(annotations: list[Annotation], starts: list[int]) -> list[Annotation]:
    def words(start: int, end: int) -> tuple[int, int]:
        first = max(0, bisect_right(starts, start) - 1)
        return first, max(first + 1, bisect_left(starts, end))

    return [
        annotation._replace(
            target=[words(*part) for part in annotation.target],
            roles=[(*words(start, end), role) for start, end, role in annotation.roles],
        )
        for annotation in annotations
    ]


def full_text(gold: Path, part: str) -> list[AnnotatedSentence]:
    """The sentences of `train`, `dev` or `test` that have any target."""
    split = gold / "framenet17-split"
    held = {name: its for its in ("dev", "test") for name in (split / f"{its}.txt").read_text().split()}
    paths = sorted((require_corpora(["framenet_v17"]) / "framenet_v17" / "fulltext").glob("*.xml"))
    return [
        AnnotatedSentence(_text(sentence), annotations)
        for path in paths
        if held.get(path.name, "train") == part
        for sentence in ElementTree.parse(path).getroot().iter(_NAMESPACE + "sentence")
        if (annotations := list(_annotations(sentence)))
    ]


def exemplars(gold: Path, frames: set[int], most: int) -> list[AnnotatedSentence]:
    """Up to `most` for each frame, taken from its lexical units in turn. None is a sentence of the full texts."""
    folder = require_corpora(["framenet_v17"]) / "framenet_v17"
    taken = {"".join(sentence.text.split()) for part in ("train", "dev", "test") for sentence in full_text(gold, part)}
    units = defaultdict(list)
    for unit in ElementTree.parse(folder / "luIndex.xml").getroot().iter(_NAMESPACE + "lu"):
        if framenet().numbers.get(unit.get("frameName")) in frames and unit.get("hasAnnotation") == "true":
            units[unit.get("frameName")].append(folder / "lu" / f"lu{unit.get('ID')}.xml")
    found = []
    for frame in sorted(units):
        in_turn = chain.from_iterable(zip_longest(*(_exemplars_of(path, taken) for path in units[frame])))
        found += islice(filter(None, in_turn), most)
    return found


def _exemplars_of(path: Path, taken: set[str]) -> Iterator[AnnotatedSentence]:
    unit = ElementTree.parse(path).getroot()
    # The file groups them by construction, so its first few would be all alike.
    for sentence in sorted(unit.iter(_NAMESPACE + "sentence"), key=lambda one: zlib.crc32(_text(one).encode())):
        for annotation in sentence.findall(_NAMESPACE + "annotationSet"):
            annotation.attrib |= {"frameName": unit.get("frame"), "luName": unit.get("name")}
        annotations = [annotation for annotation in _annotations(sentence) if annotation.roles]
        if annotations and "".join(_text(sentence).split()) not in taken:
            yield AnnotatedSentence(_text(sentence), annotations)


def _text(sentence: ElementTree.Element) -> str:
    return sentence.findtext(_NAMESPACE + "text", "").replace("``", '" ').replace("''", '" ')


def _annotations(sentence: ElementTree.Element) -> Iterator[Annotation]:
    for annotation in sentence.findall(_NAMESPACE + "annotationSet"):
        frame = framenet().numbers.get(annotation.get("frameName", ""))
        target = sorted((start, end) for start, end, _ in _labels(annotation, "Target"))
        if frame is not None and target:
            names = framenet().roles[frame]
            roles = [(start, end, names.index(name)) for start, end, name in _labels(annotation, "FE") if name in names]
            yield Annotation(target, plain_unit(annotation.get("luName", "")), frame, roles)


def _labels(annotation: ElementTree.Element, layer_name: str) -> list[tuple[int, int, str]]:
    return [
        (int(label.attrib["start"]), int(label.attrib["end"]) + 1, label.attrib["name"])
        for layer in annotation.findall(_NAMESPACE + "layer")
        if layer.get("name") == layer_name and layer.get("rank", "1") == "1"
        for label in layer
        if "start" in label.attrib
    ]
