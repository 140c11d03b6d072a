"""`senses`, `train-senses` and `bootstrap-senses`: a word's senses, learnt from the user's own data."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from os import PathLike
from pathlib import Path

from threadpoolctl import threadpool_limits

from kg.file_reading import language_of
from kg.files import replacing
from kg.settings import checked_language
from ontoloom.errors import DocumentError, OntoloomError, UsageError
from ontoloom.extractors import resources
from ontoloom.extractors.corpus import Corpus
from ontoloom.extractors.disambiguation.examples import TaggedExample, read_examples, uses_of
from ontoloom.extractors.disambiguation.induction import InducedSense, Induction
from ontoloom.extractors.disambiguation.supervised import Classifier
from ontoloom.extractors.disambiguation.text import Use
from ontoloom.extractors.disambiguation.trained import Expert, Trained
from ontoloom.extractors.disambiguation.yarowsky import DecisionList
from ontoloom.extractors.languages import language
from ontoloom.extractors.reading import clean_text
from ontoloom.extractors.sense_index import named_synset
from ontoloom.progress import SILENT, Progress

_MOST_CLUSTERS = 50
_CLUES_SHOWN = 6
_LEAST_SHARE_OF_A_POS = 0.1  # fewer uses than this are the tagger's errors


@dataclass(frozen=True)
class LearntSense:
    word: str
    sense: str
    synset: str | None
    uses: int
    """The examples that have it, or the uses in the documents that were given it."""
    clues: list[str]
    """Those that speak for it most."""


def induce(corpora: Sequence[Corpus], word: str, clusters: int | None, examples: int) -> list[InducedSense]:
    if not 1 <= (1 if clusters is None else clusters) <= _MOST_CLUSTERS or examples < 0:
        raise UsageError(f"Ask for 1 to {_MOST_CLUSTERS} clusters, and no fewer than 0 examples.")
    with threadpool_limits(1):  # the number of threads changes the rounding
        senses = [sense for corpus in corpora for sense in Induction(corpus).senses(word, clusters, examples)]
    if not senses:
        raise _absent(word)
    return senses


def train_senses(
    examples: str | PathLike[str] | Iterable[Sequence[str]],
    path: str | PathLike[str],
    *,
    word: str | None = None,
    lang: str | None = None,
    progress: Progress = SILENT,
) -> list[LearntSense]:
    """Learn a classifier for each word of a table of examples, or of (sense, text) pairs, into a file for `senses=`."""
    target, name = Path(path).expanduser(), f"{examples}: " if isinstance(examples, str | PathLike) else ""
    _already_in(target)
    try:
        rows = read_examples(Path(examples).expanduser()) if isinstance(examples, str | PathLike) else examples
        tagged = [one._replace(word=one.word or word or "") for one in (TaggedExample(*row) for row in rows)]
        if not tagged:
            raise DocumentError("There are no examples. Give a sense and a text in each row.")
        code = language_of(" ".join(one.text for one in tagged), checked_language(lang)) or "en"
        resources.require_all(language(code).resources, progress)
        with progress.task("Analysing"):
            uses = uses_of(tagged, code)
    except DocumentError as error:
        raise DocumentError(f"{name}{error}") from None
    by_word: defaultdict[str, dict[Use, str]] = defaultdict(dict)
    for use, label in zip(uses, _labels(one.sense for one in tagged), strict=True):
        by_word[use.lemma][use] = label
    experts, learnt = {}, []
    for lemma, its in sorted(by_word.items()):
        classifier = Classifier.train(list(its), list(its.values()))
        if len(classifier.senses) == 1:
            progress.note(f"Every example of {lemma!r} has one sense, so every use will be given it.")
        experts[lemma] = Expert(_parts_of_speech(list(its)), classifier)
        learnt += _report(lemma, classifier, Counter(its.values()))
    _save(target, code, experts)
    return learnt


def bootstrap(
    corpora: Sequence[Corpus], word: str, seeds: Mapping[str, str | Iterable[str]], path: Path
) -> list[LearntSense]:
    """In the language that uses the word most."""
    _already_in(path)
    found = [(induction, induction.uses(word)) for induction in map(Induction, corpora)]
    induction, uses = max(found, key=lambda one: len(one[1]), default=(None, []))
    if induction is None or not uses:
        raise _absent(word)
    lemmas: dict[str, list[str]] = {}
    for label, given in zip(_labels(seeds), seeds.values(), strict=True):
        for seed in filter(None, map(str.strip, given.split(",") if isinstance(given, str) else given)):
            if " " in seed:
                raise UsageError(f"The seed {seed!r} is not one word. Put commas between seeds.")
            lemmas.setdefault(label, []).append(next((use.lemma for use in induction.uses(seed)), seed))
    if len(lemmas) < 2 or "" in lemmas:
        raise UsageError("Give seeds for two senses or more, as in --seed factory=steel,worker --seed flora=leaf.")
    parts = _parts_of_speech(uses)
    uses = [use for use in uses if use.pos and use.pos in parts] or uses
    rules = DecisionList.bootstrap(uses, lemmas)
    _save(path, induction.text.language, {uses[0].lemma: Expert(parts, rules)})
    return _report(uses[0].lemma, rules, Counter(sense for sense, _ in rules.label(uses)))


def _labels(typed: Iterable[str]) -> list[str]:
    """Labels that differ only in case or spacing, or that name one synset, are one: spelt as it first was."""
    first: dict[str, str] = {}
    labels = (" ".join(clean_text(label).split()) for label in typed)
    return [first.setdefault(named_synset(label) or label.casefold(), label) for label in labels]


def _parts_of_speech(uses: Sequence[Use]) -> str:
    counts = Counter(use.pos or "n" for use in uses)
    return "".join(sorted(pos for pos, count in counts.items() if count >= _LEAST_SHARE_OF_A_POS * len(uses)))


def _report(lemma: str, learnt: Classifier | DecisionList, sizes: Counter[str]) -> list[LearntSense]:
    senses = sorted(learnt.senses, key=lambda sense: -sizes[sense])
    return [LearntSense(lemma, one, named_synset(one), sizes[one], learnt.clues(one)[:_CLUES_SHOWN]) for one in senses]


def _already_in(path: Path) -> Trained | None:
    if not path.exists():
        return None
    try:
        return Trained.from_file(path)
    except OntoloomError:
        raise UsageError(f"{path} is not a file of trained senses, so it is left alone. Name another.") from None


def _save(path: Path, code: str, experts: Mapping[str, Expert]) -> None:
    """A file that is there already keeps its other words."""
    before = _already_in(path) or Trained(code, {})
    if before.language != code:
        raise UsageError(
            f"{path} is for {language(before.language).name}. Name another file for {language(code).name}."
        )
    content = Trained(code, {**before.experts, **experts}).to_bytes()
    with replacing(path) as file:
        file.write(content)


def _absent(word: str) -> OntoloomError:
    return OntoloomError(f"The documents do not use {word!r}. `kg terms` lists the project's terms.")
