"""The events of one parsed sentence: the model proposes frames and roles, and the parse checks them."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.encoder import EncodedSentence
from ontoloom.extractors.frames.arguments import Role, check_roles, grammatical_roles
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.frames.labelling import FrameChoice, choose_frames, label_roles, target_state
from ontoloom.extractors.frames.modality import is_generic, modality_of
from ontoloom.extractors.frames.targets import Target, find_targets, is_prose

if TYPE_CHECKING:
    from spacy.tokens import Span

_EAGERNESS = 1.0  # the model leans towards "not expressed", and the parse weeds out what this lets in
_LEAST_AMONG_ALL = 0.4
_LEAST_WITHOUT_UNIT = 0.8


@dataclass(frozen=True, slots=True)
class Event:
    target: tuple[int, ...]
    """Positions, in the spaCy document, of the words that evoke the frame; the verb or noun comes first."""
    predicate: str
    frame: int
    confidence: float
    modality: Modality
    generic: bool
    roles: list[Role]


def find_events(sentence: "Span", encoded: EncodedSentence) -> list[Event]:
    targets = find_targets(sentence, encoded) if is_prose(sentence) else []
    if not targets:
        return []
    positions = [[token.i - sentence.start for token in target.words] for target in targets]
    states = np.stack([target_state(encoded, words) for words in positions])
    choices = choose_frames(states, [target.candidates for target in targets])
    fitting = [row for row in zip(targets, positions, choices, strict=True) if _fits(row[0], row[2])]
    frames = [row[2].frame for row in fitting]
    spans = label_roles(encoded, [row[1] for row in fitting], frames, eagerness=_EAGERNESS) if fitting else []
    events = []
    for (target, _, choice), its_spans in zip(fitting, spans, strict=True):
        head = target.words[0]
        if roles := check_roles(sentence, head, choice.frame, its_spans):
            words = tuple(token.i for token in target.words)
            predicate = " ".join(token.lemma_.lower() for token in target.words)
            confidence = (choice.among_candidates * choice.among_all) ** 0.5
            events.append(Event(words, predicate, choice.frame, confidence, modality_of(head), is_generic(head), roles))
    framed = {event.target[0] for event in events}
    for target in targets:
        head = target.words[0]
        if head.i not in framed and head.pos_ == "VERB" and (roles := grammatical_roles(head)):
            words = tuple(token.i for token in target.words)
            predicate = " ".join(token.lemma_.lower() for token in target.words)
            events.append(Event(words, predicate, -1, 0.8, modality_of(head), is_generic(head), roles))
    return sorted(events, key=lambda event: event.target)


def _fits(target: Target, choice: FrameChoice) -> bool:
    """The model cannot say "none of these", but against all frames it gives an ill-fitting one little."""
    if choice.frame not in framenet().verbal:
        return False
    return choice.among_all >= (_LEAST_AMONG_ALL if target.candidates else _LEAST_WITHOUT_UNIT)
