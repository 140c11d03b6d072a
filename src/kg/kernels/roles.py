"""`RoleModel`: train a classifier of frames' arguments on corrected annotation, relabel with it, and score it."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kg.kernels import training
from kg.kernels.annotation_files import Annotated, Json, frame_uses, parse_json
from kg.kernels.training import ALL, File, Score, Spellings
from kg.settings import checked_language
from kg.user_files import read_text
from ontoloom.errors import DocumentError, UsageError
from ontoloom.extractors.frames.framenet import framenet
from ontoloom.extractors.kernels.recipe import Recipe
from ontoloom.extractors.kernels.roles import FrameUse, RoleClassifier
from ontoloom.extractors.spaces import Space
from ontoloom.progress import SILENT, Progress

if TYPE_CHECKING:
    from kg.project import Project

Annotation = File | Json
"""A file that `kg annotate` wrote, or what `kg.annotate` returned."""


@dataclass(frozen=True)
class RoleModel:
    classifier: RoleClassifier
    progress: Progress = SILENT

    @classmethod
    def train(
        cls,
        annotations: Annotation | Iterable[Annotation],
        *,
        space: "Space | Project | File | None" = None,
        progress: Progress = SILENT,
        **choices: Any,
    ) -> Self:
        """`choices` are the fields of `Recipe`: `trees=False` gives the baseline. Frames and roles may be your own."""
        recipe = Recipe(**choices)
        code, uses = _labelled(annotations, None)
        uses = _respelt(uses, {})
        count = sum(len(use.spans) for use in uses)
        training.warn_if_slow(count, progress)
        words = training.word_space(space, code, progress) if recipe.needs_space else None
        classifier = RoleClassifier.train(uses, recipe, words, code, progress)
        progress.note(f"Learnt the roles of {len(classifier.machines)} frames from {count:,} arguments.")
        if unknown := _not_in_framenet(classifier):
            progress.note(f"These roles are not FrameNet's, and were taken as your own: {', '.join(unknown)}.")
        return cls(classifier, progress)

    @classmethod
    def load(cls, path: File, *, progress: Progress = SILENT) -> Self:
        return cls(RoleClassifier.load(Path(path)), progress)

    def save(self, path: File) -> None:
        training.save(self.classifier, path)

    def classify(self, annotation: Annotation) -> Json:
        """A copy in which each span of a frame that the model knows has the model's role, and its `margin`."""
        result, _, found = _read(deepcopy(annotation), self.classifier.language)
        uses = _respelt([one.use for one in found], self._roles)
        for one, verdicts in zip(found, self.classifier.classify(uses), strict=True):
            for record, (label, margin) in zip(one.roles, verdicts or (), strict=False):
                record.update(role=label, confidence=None, margin=round(margin, 2))
        self._note_unknown_frames(uses, "keep their roles")
        return result

    def score(self, annotations: Annotation | Iterable[Annotation]) -> list[Score]:
        """Accuracy on all the arguments, and on those of each frame."""
        uses = _respelt(_labelled(annotations, self.classifier.language)[1], self._roles)
        self._note_unknown_frames(uses, "count as wrong")
        return training.scores(
            ([ALL, use.frame], verdicts is not None and verdicts[at].label == role)
            for use, verdicts in zip(uses, self.classifier.classify(uses), strict=True)
            for at, role in enumerate(use.roles)
        )

    @property
    def _roles(self) -> dict[str, list[str]]:
        return {frame: machine.labels for frame, machine in self.classifier.machines.items()}

    def _note_unknown_frames(self, uses: Sequence[FrameUse], outcome: str) -> None:
        if unknown := sorted({use.frame for use in uses} - self._roles.keys()):
            listed = ", ".join(unknown[:10]) + (f" and {len(unknown) - 10} more" if len(unknown) > 10 else "")
            self.progress.note(f"The model has seen no example of these frames, which {outcome}: {listed}.")


def _read(source: Annotation, expected: str | None, *, labelled: bool = False) -> tuple[Json, str, list[Annotated]]:
    """The annotation, its language and its frames."""
    text = read_text(Path(source)) if isinstance(source, str | PathLike) else ""
    try:
        annotation = source if isinstance(source, dict) else parse_json(text)
        found = frame_uses(annotation)
        code = checked_language(str(annotation.get("language") or "")) or expected or "en"
        if expected not in (None, code):
            raise DocumentError(f"Its language is {code}, not {expected}. One model serves one language.")
        for one in found:
            if labelled and not all(one.use.roles):
                raise DocumentError(f'{one.place}: a span of {one.use.frame} has no "role". Name it, or delete it.')
    except DocumentError as error:
        raise DocumentError(str(error) if isinstance(source, dict) else f"{source}: {error}") from None
    return annotation, code, found


def _labelled(sources: Annotation | Iterable[Annotation], code: str | None) -> tuple[str, list[FrameUse]]:
    uses: list[FrameUse] = []
    for source in [sources] if isinstance(sources, str | PathLike | dict) else sources:
        _, code, found = _read(source, code, labelled=True)
        uses += [one.use for one in found]
    if code is None or not uses:
        raise UsageError("No frame here has a role. Give annotation with some.")
    return code, uses


def _respelt(uses: Sequence[FrameUse], known: Mapping[str, Sequence[str]]) -> list[FrameUse]:
    """Names as the model or FrameNet spells them, whatever their case."""
    frames, roles = Spellings([*known, *framenet().names]), dict[str, Spellings]()
    respelt = []
    for use in uses:
        if (frame := frames(use.frame)) not in roles:
            roles[frame] = Spellings([*known.get(frame, ()), *_framenet_roles(frame)])
        respelt.append(use._replace(frame=frame, roles=list(map(roles[frame], use.roles))))
    return respelt


def _framenet_roles(frame: str) -> list[str]:
    return framenet().roles[framenet().numbers[frame]] if frame in framenet().numbers else []


def _not_in_framenet(classifier: RoleClassifier) -> list[str]:
    """In FrameNet's own frames, these may be slips."""
    return [
        f"{frame}.{role}"
        for frame, machine in classifier.machines.items()
        for role in machine.labels
        if frame in framenet().numbers and role not in _framenet_roles(frame)
    ]
