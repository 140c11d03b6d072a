"""What the product knows of FrameNet 1.7: names of frames, roles and lexical units, and inheritance."""

import json
from functools import cache

from ontoloom.extractors.encoder import MODEL_FOLDER

FACTS_FILE = MODEL_FOLDER / "framenet.json"


class FrameNet:
    """Frames are numbered, and roles within a frame, in the order of the model's outputs."""

    def __init__(self) -> None:
        roles = json.loads((MODEL_FOLDER / "roles.json").read_text(encoding="utf-8"))
        facts = json.loads(FACTS_FILE.read_text(encoding="utf-8"))
        self.names: list[str] = list(roles)
        self.numbers = {name: number for number, name in enumerate(self.names)}
        self.roles: list[list[str]] = list(roles.values())
        self.core_roles: list[list[str]] = [facts["core"][name] for name in self.names]
        self.parents: dict[str, list[str]] = facts["parents"]
        self._units = {unit: [self.numbers[name] for name in names] for unit, names in facts["units"].items()}
        self.verbal = {frame for unit, frames in self._units.items() if unit.endswith(".v") for frame in frames}
        """The frames that some verb evokes: those that can describe something happening."""

    def evoked_by(self, unit: str) -> list[int]:
        """The frames of a lexical unit, written as in `buy.v` or `give up.v`."""
        return self._units.get(unit, [])


@cache
def framenet() -> FrameNet:
    return FrameNet()
