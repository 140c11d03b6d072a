"""The commands on tree kernels: `kg questions`, `kg roles` and `kg gram`. None needs a project."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from kg.cli.listings import show
from kg.cli.options import Format, Lang, Listing, standard_input
from kg.cli.terminal import TerminalProgress
from ontoloom.errors import DocumentError, UsageError

if TYPE_CHECKING:
    from kg.kernels.training import Score

questions = typer.Typer(name="questions", help="Classify questions by the answer they expect.", no_args_is_help=True)
roles = typer.Typer(name="roles", help="Learn frames' roles from your corrected annotation.", no_args_is_help=True)

Model = Annotated[Path, typer.Option("--model", "-m", metavar="FILE", help="The trained model's file.")]
Labelled = Annotated[Path, typer.Argument(help="A label and a question on each line, or a table of the two.")]
Corrected = Annotated[list[Path], typer.Argument(help="JSON from `kg annotate`, corrected.")]
KernelName = Annotated[str, typer.Option("--kernel", metavar="NAME", help="smoothed, partial or subset.")]
Shapes = Annotated[str, typer.Option("--trees", metavar="NAMES", help="Some of grct,lct,loct,lst,lpst.")]
SpaceSource = Annotated[
    Path | None,
    typer.Option(metavar="PATH", help="Word similarity from a project's documents or a saved space, not from WordNet."),
]
Baseline = Annotated[bool, typer.Option("--baseline", help="Use features alone, and no trees.")]
TreesOnly = Annotated[bool, typer.Option("--trees-only", help="Use the trees alone.")]
Lambda = Annotated[float, typer.Option("--lambda", help="The decay for gaps and leaves, or for productions.")]
Mu = Annotated[float, typer.Option(help="The decay for each node of a partial tree.")]
Cost = Annotated[float, typer.Option(help="The SVM's C: the higher, the closer it fits the examples.")]


@questions.command("train")
def train_questions(
    file: Labelled,
    model: Model,
    lang: Lang = None,
    kernel: KernelName = "smoothed",
    trees: Shapes = "lct",
    space: SpaceSource = None,
    baseline: Baseline = False,
    trees_only: TreesOnly = False,
    lam: Lambda = 0.4,
    mu: Mu = 0.4,
    cost: Cost = 10.0,
) -> None:
    """Train on labelled questions, and write the model."""
    from kg.kernels.questions import QuestionModel

    choices = _choices(model, trees, baseline, trees_only, kernel=kernel, space=space, lam=lam, mu=mu, cost=cost)
    QuestionModel.train(file, lang=lang, **choices).save(model)


@questions.command("classify")
def classify_questions(
    model: Model,
    question: Annotated[list[str] | None, typer.Argument(help="One question.")] = None,
    file: Annotated[str | None, typer.Option(help="A file with a question a line, or - for standard input.")] = None,
    format: Format = Listing.TABLE,
) -> None:
    """Label one question, or a file of them."""
    from kg.kernels.question_files import plain_questions
    from kg.kernels.questions import QuestionModel

    if bool(question) == bool(file):
        raise UsageError("Give a question, or --file, but not both.")
    if question and len(question) == 1 and " " not in question[0] and Path(question[0][:200]).is_file():
        raise UsageError(f"To classify the questions in a file, write --file {question[0]}")
    trained = QuestionModel.load(model, progress=TerminalProgress())
    asked = plain_questions(_text_of(file)) if file else [" ".join(question or ())]
    show(trained.classify(asked), format, ("label", "margin", "question"))


@questions.command("score")
def score_questions(file: Labelled, model: Model, format: Format = Listing.TABLE) -> None:
    """Show the accuracy on labelled questions."""
    from kg.kernels.questions import QuestionModel

    _show_scores(QuestionModel.load(model, progress=TerminalProgress()).score(file), format)


@roles.command("train")
def train_roles(
    files: Corrected,
    model: Model,
    kernel: KernelName = "smoothed",
    trees: Shapes = "grct",
    space: SpaceSource = None,
    baseline: Baseline = False,
    trees_only: TreesOnly = False,
    lam: Lambda = 0.4,
    mu: Mu = 0.4,
    cost: Cost = 10.0,
) -> None:
    """Train on corrected annotation, and write the model."""
    from kg.kernels.roles import RoleModel

    choices = _choices(model, trees, baseline, trees_only, kernel=kernel, space=space, lam=lam, mu=mu, cost=cost)
    RoleModel.train(files, **choices).save(model)


@roles.command("classify")
def classify_roles(
    file: Annotated[str, typer.Argument(help="JSON from `kg annotate`, or - for standard input.")], model: Model
) -> None:
    """Print the annotation with the model's roles."""
    from kg.kernels.annotation_files import parse_json
    from kg.kernels.roles import RoleModel

    trained = RoleModel.load(model, progress=TerminalProgress())
    result = trained.classify(parse_json(standard_input()) if file == "-" else file)
    print(json.dumps(result, ensure_ascii=False, indent=1))


@roles.command("score")
def score_roles(files: Corrected, model: Model, format: Format = Listing.TABLE) -> None:
    """Show the accuracy on corrected annotation."""
    from kg.kernels.roles import RoleModel

    _show_scores(RoleModel.load(model, progress=TerminalProgress()).score(files), format)


def gram(
    file: Annotated[str, typer.Argument(help="Trees in brackets, or - for standard input.")],
    kernel: KernelName = "partial",
    space: SpaceSource = None,
    lang: Annotated[str, typer.Option(metavar="CODE", help="The words' language, for the smoothed kernel.")] = "en",
    lam: Lambda = 0.4,
    mu: Mu = 0.4,
    raw: Annotated[bool, typer.Option("--raw", help="Do not normalise.")] = False,
) -> None:
    """Print a tree kernel's matrix for trees in brackets, as tab-separated numbers."""
    import numpy as np

    from kg.kernels import training
    from kg.settings import checked_language
    from ontoloom.extractors.kernels.machine import MOST_EXAMPLES
    from ontoloom.extractors.kernels.recipe import Recipe, tree_kernel
    from ontoloom.extractors.kernels.trees import read_trees

    needs_space, progress = Recipe(kernel=kernel, lam=lam, mu=mu).needs_space, TerminalProgress()
    try:
        trees = read_trees(_text_of(file))
    except UsageError as error:
        raise DocumentError(f"{file}: {error}") from None
    if not 0 < len(trees) <= MOST_EXAMPLES:
        raise DocumentError(f"{file} holds {len(trees):,} trees. Give between 1 and {MOST_EXAMPLES:,}.")
    training.warn_if_slow(len(trees), progress)
    words = training.word_space(space, checked_language(lang) or "en", progress) if needs_space else None
    chosen = tree_kernel(kernel, words, lam=lam, mu=mu)
    np.savetxt(sys.stdout, (chosen if raw else chosen.normalised())(trees), "%.8g", "\t")


def _choices(model: Path, trees: str, baseline: bool, trees_only: bool, **others: Any) -> dict[str, Any]:
    from kg.kernels.training import check_destination

    check_destination(model)  # before the wait, not after it
    shapes = tuple(trees.lower().replace(",", " ").split())
    return others | {
        "shapes": shapes,
        "trees": not baseline,
        "features": not trees_only,
        "progress": TerminalProgress(),
    }


def _text_of(file: str) -> str:
    from kg.user_files import read_text

    return standard_input() if file == "-" else read_text(Path(file))


def _show_scores(scores: "Sequence[Score]", format: Listing) -> None:
    show(scores, format, ("label", "right", "total", "accuracy"))


COMMANDS = (gram,)
GROUPS = (questions, roles)
