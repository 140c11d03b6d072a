"""The words by which a language marks roles and modality. Each has a file in `languages/frames/`."""

import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from ontoloom.extractors import languages
from ontoloom.extractors.analysis import Modality

_FOLDER = Path(languages.__file__).parent / "frames"

Words = frozenset[str]
Cues = dict[str, Modality]


@dataclass(frozen=True, kw_only=True, eq=False)
class Wording:
    """In the files an underscore joins the words of a phrase. "Marks" are prepositions and conjunctions."""

    code: str
    labels: dict[str, str]
    """The parser's dependency labels that differ from ours."""
    function_words_head: bool
    """Whether the parser puts a noun under its preposition, and a predicate under its copula."""
    known_to_model: bool = False
    """Whether the model was trained on this language, and FrameNet lists its words."""
    drops_subjects: bool
    particle_first: bool
    """Whether a verb and its particle make one word, the particle first: "steigen ... an" is "ansteigen"."""

    infinitive_marks: Words = frozenset()
    passive_auxiliaries: Words = frozenset()
    """Those that the parser may not label as passive."""
    relative_pronouns: Words
    reflexives: Words = frozenset()
    speakers: Words
    genitives: Words
    agent_marks: Words
    recipient_marks: Words
    complement_marks: Words
    time_marks: Words
    place_marks: Words
    cause_marks: Words
    rates: Words = frozenset()
    disjunctions: Words
    contrasts: Words
    indefinite_articles: Words
    quantifiers: Words
    """Words that only count what follows them: "two types of", "one of"."""
    measures: Words
    """Those that do so only when indefinite: "a number of turbines", but not "the number of turbines"."""
    pointers: Words
    """Parts of the document itself: "Figure", "equation"."""
    times: Words
    time_adverbs: Words
    denials: Words
    near_denials: Words
    denial_cancellers: Words
    """Words after which a denial denies nothing: "not only"."""
    nothings: Words
    free_choices: Words
    contraries: Words
    """Verbs that FrameNet files with their opposites, so that the frame would mislead: "lack" under Possession."""
    light_verbs: Words
    reporting_verbs: Words
    source_marks: Words
    habitual_marks: Words
    """Those that state a condition in the present tense, and a time in the past: "when"."""
    factive_marks: Words = frozenset()
    """Those after which a verb with no tense is as true as its main clause: "by reducing", but not "for reducing"."""
    copulas: Words
    catenatives: Words
    """Verbs that before an infinitive are no event of their own: "have to", "seem to"."""
    connectives: Words = frozenset()

    auxiliaries: Cues
    denied_auxiliaries: Cues
    """Those whose denial is not the usual one of their modality: "may not" forbids."""
    governors: Cues
    modifiers: Cues
    adverbs: Cues
    marks: Cues
    endings: Cues = field(default_factory=dict)


@cache
def wording(language_code: str) -> Wording:
    data = _read(language_code)
    scheme = data.pop("labels")
    words = {name: frozenset(_phrases(text)) for name, text in data.pop("words").items()}
    cues = {name: _cues(table) for name, table in data.items() if isinstance(table, dict)}
    data.update(words, **cues)
    return Wording(code=language_code, labels=_read("labels")[scheme], function_words_head=scheme != "ud", **data)


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{name}.toml").read_text(encoding="utf-8"))


def _phrases(text: str) -> list[str]:
    return [phrase.replace("_", " ") for phrase in text.split()]


def _cues(table: dict[str, str]) -> Cues:
    return {phrase: Modality[name.upper()] for name, text in table.items() for phrase in _phrases(text)}
