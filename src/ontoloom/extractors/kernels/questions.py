"""Question classification: what kind of answer a question expects.

The task and its two levels of labels are Li and Roth's (2002), "Learning question classifiers". The method is Croce,
Moschitti and Basili's (2011), with more weight on how a question opens.
"""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any, Self

from ontoloom.errors import UsageError
from ontoloom.extractors.kernels.algebra import FeatureKernel, Kernel
from ontoloom.extractors.kernels.machine import Machine
from ontoloom.extractors.kernels.model_file import Model, Verdict
from ontoloom.extractors.kernels.recipe import Recipe
from ontoloom.extractors.kernels.sentences import Sentence, sentence_from_json
from ontoloom.extractors.kernels.shapes import lst, word_node
from ontoloom.extractors.kernels.trees import Tree
from ontoloom.extractors.spaces import Space

_LEVEL_MARK = ":"
_COARSE_MARK = "\n"  # tells a coarse class's machine from that of a label with the same name
_COARSE_SHARE = 0.5
_FLOOR = 0.1  # lets the opening count where the whole trees share nothing


class QuestionClassifier(Model[Sentence]):
    """A label such as `LOC:city` has two levels. The coarse class's machine has a say in each of its fine ones."""

    task = "questions"

    @staticmethod
    def item_from_json(value: Any) -> Sentence:
        return sentence_from_json(value)

    @classmethod
    def train(
        cls, questions: Sequence[Sentence], labels: Sequence[str], recipe: Recipe, space: Space | None, language: str
    ) -> Self:
        if len(questions) != len(labels):
            raise UsageError(f"There are {len(questions)} questions but {len(labels)} labels. Give one for each.")
        if len(set(labels)) < 2:
            raise UsageError("There is nothing to tell apart. Give questions with at least two different labels.")
        space = recipe.kept(space)
        levels = [{label, _coarse_name(label)} if _LEVEL_MARK in label else {label} for label in labels]
        return cls(language, recipe, space, {"": Machine.fit(_kernel(recipe, space), questions, levels, recipe.cost)})

    @property
    def labels(self) -> list[str]:
        return [label for label in self.machines[""].labels if not label.startswith(_COARSE_MARK)]

    def classify(self, questions: Sequence[Sentence]) -> list[Verdict]:
        machine, labels = self.machines[""], self.labels
        margins = dict(zip(machine.labels, machine.margins(_kernel(self.recipe, self.space), questions).T, strict=True))
        joint = [
            (margins[label] + _COARSE_SHARE * margins.get(_coarse_name(label), margins[label])) / (1 + _COARSE_SHARE)
            for label in labels
        ]
        return [Verdict(labels[row.index(max(row))], float(max(row))) for row in zip(*joint, strict=True)]


def coarse(label: str) -> str:
    return label.partition(_LEVEL_MARK)[0]


def _coarse_name(label: str) -> str:
    return _COARSE_MARK + coarse(label)


def _kernel(recipe: Recipe, space: Space | None) -> Kernel:
    if not recipe.trees:
        return FeatureKernel().normalised().on(_words)
    whole, of_trees = recipe.of_sentences(space, "lct"), recipe.of_trees(space)
    return (
        (_FLOOR + whole) * ((1 + of_trees.on(_opening) + of_trees.on(_focus)) * (1 / 3)) if recipe.features else whole
    )


def _words(question: Sentence) -> list[str]:
    """The baseline's bag of lemmas, and of pairs of them."""
    lemmas = [token.lemma.lower() for token in question]
    return [*lemmas, *map(" ".join, pairwise(["", *lemmas]))]


def _opening(question: Sentence) -> Tree:
    """The words of "What large port city ...". Parsers learn from statements, and often garble just these."""
    return lst(question[: _first_noun(question) + 1])


def _focus(question: Sentence) -> Tree:
    """The first word, over the second and the first noun: (what (large) (city))."""
    if not question:
        return lst(question)
    below = question[1:2], question[_first_noun(question) :][:1]
    return Tree(question[0].lemma.lower(), tuple(word_node(token) for tokens in below for token in tokens))


def _first_noun(question: Sentence) -> int:
    """The last of the first run of nouns, or else the last word."""
    is_noun = [*(token.pos in ("NOUN", "PROPN") for token in question), False]
    return next((at for at in range(1, len(question)) if is_noun[at] and not is_noun[at + 1]), len(question) - 1)
