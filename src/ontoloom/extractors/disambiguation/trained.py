"""A trained file: for each of some words, a classifier or a decision list. It is plain JSON."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from ontoloom.errors import OntoloomError
from ontoloom.extractors.association.headwords import fold
from ontoloom.extractors.disambiguation.method import Choice, Method
from ontoloom.extractors.disambiguation.supervised import Classifier
from ontoloom.extractors.disambiguation.text import Use
from ontoloom.extractors.disambiguation.yarowsky import DecisionList
from ontoloom.extractors.languages import SUPPORTED
from ontoloom.extractors.reading import decode_text
from ontoloom.extractors.reading.formats import file_content
from ontoloom.extractors.sense_index import named_synset

_FORMAT = "ontoloom-senses-1"
_KINDS: dict[str, type[Classifier] | type[DecisionList]] = {"supervised": Classifier, "yarowsky": DecisionList}


@dataclass(frozen=True)
class Expert:
    parts_of_speech: str
    """WordNet's letters for those that it was trained on."""
    learnt: Classifier | DecisionList

    @property
    def kind(self) -> str:
        return next(name for name, kind in _KINDS.items() if isinstance(self.learnt, kind))


class Trained(Method):
    def __init__(self, language: str, experts: Mapping[str, Expert]) -> None:
        self.language, self.experts = language, {fold(lemma): expert for lemma, expert in experts.items()}
        self.taught = self.experts.keys()
        self.synsets = {sense: named_synset(sense) for expert in experts.values() for sense in expert.learnt.senses}
        """For each label, the synset that it names, if it does."""

    def covers(self, lemma: str, pos: str) -> bool:
        return bool(pos) and fold(lemma) in self.experts and pos in self.experts[fold(lemma)].parts_of_speech

    def choose(self, uses: Sequence[Use]) -> list[Choice | None]:
        choices: list[Choice | None] = [None] * len(uses)
        by_lemma = defaultdict(list)
        for at, use in enumerate(uses):
            if use.text.language == self.language and self.covers(use.lemma, use.pos):
                by_lemma[fold(use.lemma)].append(at)
        for lemma, places in by_lemma.items():
            labelled = self.experts[lemma].learnt.label([uses[at] for at in places])
            for at, (label, confidence) in zip(places, labelled, strict=True):
                choices[at] = Choice(self.synsets[label] or label, confidence, bool(self.synsets[label]))
        return choices

    def to_bytes(self) -> bytes:
        words = {
            lemma: {"method": expert.kind, "pos": expert.parts_of_speech, **asdict(expert.learnt)}
            for lemma, expert in sorted(self.experts.items())
        }
        return json.dumps({"format": _FORMAT, "language": self.language, "words": words}, ensure_ascii=False).encode()

    @classmethod
    def from_file(cls, path: Path) -> Self:
        try:
            data = json.loads(decode_text(file_content(path)))
            experts = {
                lemma: Expert(str(entry.pop("pos")), _KINDS[entry.pop("method")](**entry))
                for lemma, entry in data["words"].items()
            }
            is_sound = all(expert.learnt.senses and expert.learnt.is_sound() for expert in experts.values())
            if is_sound and data["format"] == _FORMAT and data["language"] in SUPPORTED:
                return cls(data["language"], experts)
        except (OntoloomError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
            pass
        raise OntoloomError(
            f"{path} is not a file of trained senses, is damaged, or is over the limit on size. "
            "`kg train-senses` and `kg bootstrap-senses` write them."
        )
