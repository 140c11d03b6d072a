"""The events of parsed sentences. Each has PropBank-style arguments and, where one fits, a frame with its roles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontoloom.extractors.analysis import Modality
from ontoloom.extractors.encoder import EncodedSentence
from ontoloom.extractors.frames.arguments import Argument, Function, supporting_verb
from ontoloom.extractors.frames.cues import source_of
from ontoloom.extractors.frames.doubts import is_evident, is_misparsed, is_worth_stating, lacks_a_mind, takes_part
from ontoloom.extractors.frames.fit import frame_confidence
from ontoloom.extractors.frames.framenet import NO_FRAME, TIME_ROLES, framenet
from ontoloom.extractors.frames.grammar import read_sentence
from ontoloom.extractors.frames.modality import Scope, is_generic
from ontoloom.extractors.frames.phrases import Filler, extent, filler, members, points_into_document
from ontoloom.extractors.frames.propbank import label_arguments, operators
from ontoloom.extractors.frames.proposals import Proposal, propose
from ontoloom.extractors.frames.roles import Reading, lacks_a_partner
from ontoloom.extractors.frames.wording import Wording, wording

if TYPE_CHECKING:
    from spacy.tokens import Span

_LEAST_FRAME_CONFIDENCE = 0.8
_LEAST_ROLE_CONFIDENCE = 0.72
_LEAST_PERIPHERAL_CONFIDENCE = 0.82
_LEAST_PRESENCE = 0.15  # below it the model overrules the parser
_CENTRAL = (Function.SUBJECT, Function.OBJECT, Function.COMPLEMENT, Function.COMPOUND)
_PARSE_CONFIDENCE = 0.8  # of a verb or an argument that only the parser vouches for


@dataclass(frozen=True, slots=True)
class Role:
    name: str
    """The frame's role; empty where there is none."""
    argument: str
    """The PropBank-style label."""
    head: int
    start: int
    end: int
    confidence: float
    fillers: list[Filler]
    """Several where the phrase is coordinated; none where it names nothing ("quickly"), or is too unsure to state."""


@dataclass(frozen=True, slots=True)
class Event:
    """Positions count words from the start of the sentence."""

    target: tuple[int, ...]
    """The words that evoke it; the verb or noun comes first."""
    predicate: str
    frame: int
    """NO_FRAME where none fits."""
    confidence: float
    modality: Modality
    generic: bool
    source: Filler | None
    """Who reports it."""
    roles: list[Role]
    is_stated: bool
    """False for a word that is a predicate, but no event for the graph: the "made" of "made an offer"."""


def find_events(sentences: Sequence["Span"], encoded: Sequence[EncodedSentence], code: str) -> list[list[Event]]:
    """The events of each sentence of a passage in the language `code`."""
    language = wording(code)
    parsed = [read_sentence(sentence, language) for sentence in sentences]
    proposals = propose(parsed, encoded, language)
    confidences = [frame_confidence(proposal, code) for proposal in proposals]
    supports = {
        supporting_verb(proposal.target.words[0], language)
        for proposal, confidence in zip(proposals, confidences, strict=True)
        if confidence >= _LEAST_FRAME_CONFIDENCE
    }
    scopes = [Scope(words, language) for words in parsed]
    events: list[list[Event]] = [[] for _ in sentences]
    for proposal, confidence in zip(proposals, confidences, strict=True):
        is_support = proposal.target.words[0] in supports
        event = _event(proposal, 0.0 if is_support else confidence, scopes[proposal.sentence], is_support, language)
        events[proposal.sentence].append(event)
    return events


def _event(proposal: Proposal, confidence: float, scope: Scope, is_support: bool, language: Wording) -> Event:
    head, frame = proposal.target.words[0], proposal.choice.frame
    trusts_model = confidence >= _LEAST_FRAME_CONFIDENCE and language.known_to_model  # it knows no other word order
    kept = list(_believed(proposal, trusts_model, language))
    names = _sure_names(frame, [reading for _, reading in kept])
    labels = label_arguments(head, [argument for argument, _ in kept], frame, names, language)
    central = {name for (argument, _), name in zip(kept, names, strict=True) if argument.function in _CENTRAL}
    is_explained = not central.isdisjoint(framenet().core_roles[frame])
    is_about_text = any(points_into_document(argument.word, language) for argument, _ in kept[:3])
    is_absurd = any(lacks_a_mind(one.word, name, language) for (one, _), name in zip(kept, names, strict=True))
    if confidence < _LEAST_FRAME_CONFIDENCE or is_about_text or is_absurd or not is_explained:
        frame, confidence, names = NO_FRAME, _PARSE_CONFIDENCE, [""] * len(names)
    apart = [head, *(argument.word for argument, _ in kept)]
    roles = [Role("", label, word.i, word.i, word.i + 1, 1.0, []) for label, word in operators(head, language)]
    filled = []
    for (argument, reading), name, label in zip(kept, names, labels, strict=True):
        is_sure = bool(name) or is_evident(argument, label, head, frame != NO_FRAME, language)
        is_sure &= not is_misparsed(argument, head, language)
        is_clause = argument.function == Function.COMPLEMENT and argument.word.is_clause
        heads = [word for word in reading.members if word.is_clause or not is_clause]
        found = [filler(word, head, language) for word in heads] if is_sure else []
        fillers = [one for one in found if one] if takes_part(argument.word, language) else []
        filled += [argument.function] * bool(fillers)
        sureness = reading.confidence if name else _PARSE_CONFIDENCE
        roles.append(Role(name, label, argument.word.i, *extent(argument.word, apart), sureness, fillers))
    source = source_of(head, language)
    return Event(
        tuple(word.i for word in proposal.target.words),
        proposal.target.predicate,
        frame,
        confidence,
        scope.of_event(head),
        is_generic(head, language),
        filler(source, head, language) if source else None,
        sorted(roles, key=lambda role: role.start),
        is_stated=not is_support and is_worth_stating(head, filled, frame != NO_FRAME, language),
    )


def _believed(proposal: Proposal, trusts_model: bool, language: Wording) -> Iterator[tuple[Argument, Reading]]:
    """The arguments of the parse that the model does not reject, and the guesses that it confirms."""
    if not proposal.readings:
        for argument in proposal.arguments:
            if not argument.is_guess:
                yield argument, Reading("", 0.0, 1.0, list(members(argument.word, language)), ())
        return
    least = _LEAST_PRESENCE if trusts_model else 0.0
    for argument, reading in zip(proposal.arguments, proposal.readings, strict=True):
        if argument.is_guess:
            if reading.confidence >= _LEAST_ROLE_CONFIDENCE:
                yield argument, reading
        elif reading.presence >= least or argument.function not in (Function.SUBJECT, Function.OBJECT):
            yield argument, reading


def _sure_names(frame: int, readings: list[Reading]) -> list[str]:
    least = dict.fromkeys((*framenet().core_roles[frame], *TIME_ROLES), _LEAST_ROLE_CONFIDENCE)
    names = [
        one.role if one.confidence >= least.get(one.role, _LEAST_PERIPHERAL_CONFIDENCE) else "" for one in readings
    ]
    expressed = {reading.role for reading in readings}
    return ["" if name and lacks_a_partner(frame, name, expressed) else name for name in names]
