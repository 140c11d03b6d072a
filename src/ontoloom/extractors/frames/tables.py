"""Events as the rows of an `Analysis`."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ontoloom.extractors.analysis import EVENT, FILLER, Records
from ontoloom.extractors.frames.events import Event
from ontoloom.extractors.frames.framenet import framenet


class EventTables:
    def __init__(self, strings: dict[str, int]) -> None:
        self._strings = strings
        self._events: list[tuple[Any, ...]] = []
        self._fillers: list[tuple[Any, ...]] = []

    def add(self, events: Iterable[Event], shift: int) -> None:
        """`shift` turns a position in the spaCy document into one in the analysis."""
        for event in events:
            for role in event.roles:
                name = framenet().roles[event.frame][role.number] if event.frame >= 0 else ""
                names = self._string(name), self._string(role.argument)
                for filler in role.fillers:
                    self._fillers.append((len(self._events), *names, *(shift + at for at in filler), role.confidence))
            word, predicate = shift + event.target[0], self._string(event.predicate)
            self._events.append((word, predicate, event.frame, event.modality, event.generic, 0, event.confidence))

    def arrays(self) -> tuple[Records, Records]:
        return np.array(self._events, EVENT), np.array(self._fillers, FILLER)

    def _string(self, text: str) -> int:
        return self._strings.setdefault(text, len(self._strings))
