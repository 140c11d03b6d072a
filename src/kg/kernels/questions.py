"""`QuestionModel`: train a question classifier on a labelled file, classify with it, and score it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from kg.file_reading import language_of
from kg.kernels import training
from kg.kernels.question_files import labelled_questions
from kg.kernels.training import ALL, File, Score, Spellings
from kg.settings import checked_language
from kg.user_files import read_text
from ontoloom.errors import DocumentError, UsageError
from ontoloom.extractors import resources
from ontoloom.extractors.kernels.machine import check_size
from ontoloom.extractors.kernels.questions import QuestionClassifier, coarse
from ontoloom.extractors.kernels.recipe import Recipe
from ontoloom.extractors.kernels.sentences import Token, parse_sentences
from ontoloom.extractors.languages import language
from ontoloom.extractors.reading import clean_text
from ontoloom.extractors.spaces import Space
from ontoloom.progress import SILENT, Progress

if TYPE_CHECKING:
    from kg.project import Project

Examples = File | Iterable[tuple[str, str]]
"""A file, or (label, question) pairs."""

ALL_COARSE = "(all, coarse)"


@dataclass(frozen=True)
class Classified:
    question: str
    label: str
    margin: float


@dataclass(frozen=True)
class QuestionModel:
    classifier: QuestionClassifier
    progress: Progress = SILENT

    @classmethod
    def train(
        cls,
        examples: Examples,
        *,
        lang: str | None = None,
        space: "Space | Project | File | None" = None,
        progress: Progress = SILENT,
        **choices: Any,
    ) -> Self:
        """`choices` are the fields of `Recipe`. Without `space`, word similarity comes from WordNet."""
        recipe, (labels, questions) = Recipe(**choices), _read(examples, Spellings())
        check_size(len(labels))
        training.warn_if_slow(len(labels), progress)
        code = language_of(" ".join(questions), checked_language(lang)) or "en"
        words = training.word_space(space, code, progress) if recipe.needs_space else None
        parsed = _parse(questions, code, progress)
        with progress.task("Training"):
            classifier = QuestionClassifier.train(parsed, labels, recipe, words, code)
        progress.note(
            f"Learnt {len(classifier.labels)} labels from {len(labels):,} questions in {language(code).name}."
        )
        return cls(classifier, progress)

    @classmethod
    def load(cls, path: File, *, progress: Progress = SILENT) -> Self:
        return cls(QuestionClassifier.load(Path(path)), progress)

    def save(self, path: File) -> None:
        training.save(self.classifier, path)

    def classify(self, questions: str | Iterable[str]) -> list[Classified]:
        questions = [questions] if isinstance(questions, str) else list(questions)
        verdicts = self.classifier.classify(_parse(questions, self.classifier.language, self.progress))
        pairs = zip(questions, verdicts, strict=True)
        return [Classified(question, label, round(margin, 2)) for question, (label, margin) in pairs]

    def score(self, examples: Examples) -> list[Score]:
        """Accuracy on all the questions; on their coarse classes, if labels have two levels; and on each label."""
        known = self.classifier.labels
        labels, questions = _read(examples, Spellings([*known, *map(coarse, known)]))
        if unknown := sorted(set(labels) - {*known, *map(coarse, known)}):
            self.progress.note(f"The model has no such labels, so they count as wrong: {', '.join(unknown[:10])}.")
        outcomes = []
        for label, found in zip(labels, self.classify(questions), strict=True):
            outcomes.append(([ALL, label], label in (found.label, coarse(found.label))))
            if any(one != coarse(one) for one in known):
                outcomes.append(([ALL_COARSE], coarse(label).casefold() == coarse(found.label).casefold()))
        return training.scores(outcomes)


def _read(examples: Examples, spelt: Spellings) -> tuple[list[str], list[str]]:
    if isinstance(examples, str | PathLike):
        text = read_text(Path(examples))
        try:
            pairs = [(one.label, one.text) for one in labelled_questions(text)]
        except DocumentError as error:
            raise DocumentError(f"{examples}: {error}") from None
    elif not (pairs := list(examples)):
        raise UsageError("There are no examples. Give (label, question) pairs.")
    return [spelt(label) for label, _ in pairs], [question for _, question in pairs]


def _parse(questions: Sequence[str], code: str, progress: Progress) -> list[list[Token]]:
    cleaned = [clean_text(question).replace("’", "'") for question in questions]
    if not all(map(str.strip, cleaned)):
        raise UsageError("A question is empty. Give its words.")
    resources.require(language(code).spacy_model, progress)
    return parse_sentences(cleaned, code, progress)
