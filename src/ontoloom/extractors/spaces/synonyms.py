"""Multiple-choice synonym questions, as in the TOEFL test that Landauer and Dumais (1997) set their space."""

from collections.abc import Sequence
from dataclasses import dataclass

from ontoloom.extractors.spaces.space import Space


@dataclass(frozen=True, slots=True)
class Question:
    word: str
    choices: Sequence[str]
    answer: str


@dataclass(frozen=True, slots=True)
class Marks:
    asked: int
    answered: int
    right: int


def choose_synonym(space: Space, word: str, choices: Sequence[str]) -> str | None:
    """The choice most like the word; None where the space lacks the word or all the choices, or the best two tie."""
    if word not in space:
        return None
    scores = {choice: space.similarity(word, choice) for choice in choices if choice in space}
    best = [choice for choice, score in scores.items() if score == max(scores.values())]
    return best[0] if len(best) == 1 else None


def sit_test(space: Space, questions: Sequence[Question]) -> Marks:
    """No question is guessed, so `right / asked` is the strict score and `answered / asked` the coverage."""
    chosen = [choose_synonym(space, question.word, question.choices) for question in questions]
    right = sum(choice == question.answer for choice, question in zip(chosen, questions, strict=True))
    return Marks(len(questions), sum(choice is not None for choice in chosen), right)
