"""Events as the rows of an `Analysis`."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ontoloom.extractors.analysis import EVENT, FILLER, Records
from ontoloom.extractors.frames.events import Event


class EventTables:
    def __init__(self, strings: dict[str, int]) -> None:
        self._strings = strings
        self._events: list[tuple[Any, ...]] = []
        self._fillers: list[tuple[Any, ...]] = []

    def add(self, events: Iterable[Event], shift: int) -> None:
        """`shift` is the position of the events' sentence in the analysis."""
        for event in (event for event in events if event.is_stated):
            for role in event.roles:
                for filler in role.fillers:
                    names = self._string(role.name), self._string(role.argument)
                    self._fillers.append((len(self._events), *names, *(shift + at for at in filler), role.confidence))
            word, predicate = event.target[0], self._string(event.predicate)
            source = event.source.head - word if event.source else 0
            self._events.append(
                (shift + word, predicate, event.frame, event.modality, event.generic, source, event.confidence)
            )

    def arrays(self) -> tuple[Records, Records]:
        return np.array(self._events, EVENT), np.array(self._fillers, FILLER)

    def _string(self, text: str) -> int:
        return self._strings.setdefault(text, len(self._strings))
