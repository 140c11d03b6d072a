"""Argument classification: which of its frame's roles each given span fills.

As in Croce, Moschitti and Basili (2011), each frame has a classifier of its own, on trees that join the target to the
argument. Without the trees, it is a baseline on Gildea and Jurafsky's (2002) features.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.optimize import linear_sum_assignment

from ontoloom.errors import UsageError
from ontoloom.extractors.kernels.algebra import FeatureKernel, Kernel, Values
from ontoloom.extractors.kernels.arguments import Argument, approach, features, filler, link, wording
from ontoloom.extractors.kernels.machine import Machine, check_size
from ontoloom.extractors.kernels.model_file import Model, Verdict
from ontoloom.extractors.kernels.recipe import Recipe
from ontoloom.extractors.kernels.sentences import Sentence, sentence_from_json
from ontoloom.extractors.kernels.shapes import lct
from ontoloom.extractors.spaces import Space
from ontoloom.progress import SILENT, Progress

_COST_OF_REPEAT = 0.6


class FrameUse(NamedTuple):
    sentence: Sentence
    frame: str
    target: Sequence[int]
    spans: Sequence[tuple[int, int]]
    """Word positions; each end is exclusive."""
    roles: Sequence[str] = ()
    """One for each span, where they are known."""

    @property
    def arguments(self) -> list[Argument]:
        return [Argument(self.sentence, self.target, *span) for span in self.spans]


class RoleClassifier(Model[Argument]):
    task = "roles"

    @staticmethod
    def item_from_json(value: Any) -> Argument:
        return Argument(sentence_from_json(value[0]), *value[1:])

    @classmethod
    def train(
        cls, uses: Sequence[FrameUse], recipe: Recipe, space: Space | None, language: str, progress: Progress = SILENT
    ) -> Self:
        examples: defaultdict[str, list[tuple[Argument, str]]] = defaultdict(list)
        for use in uses:
            if len(use.roles) != len(use.spans):
                raise UsageError(f"A use of {use.frame} has {len(use.spans)} spans but {len(use.roles)} roles.")
            for example in zip(use.arguments, use.roles, strict=True):
                examples[use.frame].append(example)
        if not examples:
            raise UsageError("No frame here has a role, so there is nothing to learn. Annotate some first.")
        check_size(max(map(len, examples.values())))
        space = recipe.kept(space)
        kernel, machines = _kernel(recipe, space), {}
        with progress.task("Training", len(examples)) as advance:
            for frame, its in sorted(examples.items()):
                machines[frame] = Machine.fit(kernel, [one for one, _ in its], [[role] for _, role in its], recipe.cost)
                advance(1)
        return cls(language, recipe, space, machines)

    def classify(self, uses: Sequence[FrameUse]) -> list[list[Verdict] | None]:
        """For each use, the role of each span; None if the model has seen no example of its frame."""
        by_frame = defaultdict(list)
        for at, use in enumerate(uses):
            if use.frame in self.machines:
                by_frame[use.frame].append(at)
        kernel = _kernel(self.recipe, self.space)
        verdicts: list[list[Verdict] | None] = [None] * len(uses)
        for frame, its in by_frame.items():
            machine = self.machines[frame]
            margins = machine.margins(kernel, [argument for at in its for argument in uses[at].arguments])
            ends = np.cumsum([len(uses[at].spans) for at in its])
            for at, rows in zip(its, np.split(margins, ends[:-1]), strict=True):
                chosen = zip(rows, _together(rows), strict=True)
                verdicts[at] = [Verdict(machine.labels[role], float(row[role])) for row, role in chosen]
        return verdicts


def _together(margins: Values) -> list[int]:
    """The best roles for one use's spans. A role is seldom filled twice, though "bought Globex and Initech" does."""
    offers = np.hstack([margins, *[margins - _COST_OF_REPEAT] * (len(margins) - 1)])
    return [int(column) % margins.shape[1] for column in linear_sum_assignment(offers, maximize=True)[1]]


def _kernel(recipe: Recipe, space: Space | None) -> Kernel:
    # Squaring pairs the features up, as Gildea and Jurafsky's lattice of distributions does.
    parts = [FeatureKernel().normalised().on(features) ** 2] if recipe.features else []
    if recipe.trees:
        of_trees = recipe.of_trees(space)
        parts.append(recipe.of_sentences(space, "grct").on(link))
        parts += [of_trees.on(lct).on(filler), of_trees.on(wording), of_trees.on(approach)]
    return sum(parts[1:], parts[0]) * (1 / len(parts))
