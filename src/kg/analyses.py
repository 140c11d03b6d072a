"""The cache of analyses: one file a document, named by its text, its language and the code that analysed it."""

import shutil
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from itertools import tee
from pathlib import Path

from kg import fingerprints
from kg.files import keep_only, replacing
from kg.workers import Call, Task, Workers
from ontoloom.errors import DocumentError, OntoloomError
from ontoloom.extractors import analyser, resources
from ontoloom.extractors.analyser import Depth, Passage
from ontoloom.extractors.analysis import Analysis
from ontoloom.extractors.languages import language
from ontoloom.progress import SILENT, Progress

_PARSING = (
    "analys*.py",
    "parsing*.py",
    "encoder.py",
    "given_parses.py",
    "clearnlp.py",
    "frames/wording.py",
    "languages/frames/*.toml",
    "reading/blocks.py",
    "reading/parsed.py",
    "reading/page_furniture.py",
    "model/encoder*",
    "model/tokenizer.json",
)
_TAGS = ("quick_tagging.py", "wordnet.py", "model/quick-tagger.npz")
_FRAMES = (
    "frames/**/*.py",
    "languages/entities/*.*",
    "languages/roots.tsv",
    "roots.py",
    "senses.py",
    "wordnet.py",
    "model/*.onnx",
    "model/frame*",
    "model/roles.json",
    "model/senses.npz",
)
_PASSAGES_A_STRETCH = 20  # what an interruption may cost of one long document: some ten seconds of work

Key = tuple[str, str]
"""The hash of a text, and its language."""


class Unanalysed(OntoloomError):
    """Some texts could not be analysed. All the others are in the cache."""

    def __init__(self, message: str, causes: Mapping[str, str] | None = None) -> None:
        super().__init__(message)
        self.causes = causes or {}
        """By the hash of the text."""


@dataclass(frozen=True)
class _Stretch:
    """Part of a document, which has a file of its own until the document is whole."""

    passages: Sequence[Passage]
    file: Path
    settled: Analysis | DocumentError | None


class Analyses:
    def __init__(self, folder: Path, gpu: bool = False) -> None:
        self.folder, self._gpu = folder, gpu

    def obtain(
        self,
        texts: Sequence[tuple[str, str]],
        depth: Depth,
        workers: Workers,
        progress: Progress = SILENT,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> list[Analysis]:
        """An analysis of each (text, language). Each new one is saved as soon as it is whole, so a build can resume."""
        resources.require_all(_resources({code for _, code in texts}), progress)
        keys = [(fingerprints.digest(text), code) for text, code in texts]
        wanted = {key: text for key, (text, _) in zip(keys, texts, strict=True)}
        found: dict[Key, Analysis | DocumentError] = {}

        def load_cached() -> None:
            found.update((key, one) for key in wanted if key not in new and (one := self.load(*key, depth)))
            meanwhile()

        # The workers start on the texts that are plainly new while the cache is read.
        seen = {path.name.partition(".")[0] for path in self.folder.glob("*.bin")}
        if new := {key: text for key, text in wanted.items() if key[0] not in seen}:
            found.update(self._make(new, depth, workers, progress, load_cached))
        else:
            load_cached()
        if outdated := {key: text for key, text in wanted.items() if key not in found}:
            found.update(self._make(outdated, depth, workers, progress, lambda: None))
        if failures := {key: str(one) for key, one in found.items() if isinstance(one, DocumentError)}:
            first = min(failures)
            message = f"The text that begins {wanted[first][:60]!r} could not be analysed. {failures[first]}"
            raise Unanalysed(message, {digest: cause for (digest, _), cause in failures.items()})
        return [one for key in keys if isinstance(one := found[key], Analysis)]

    def keep_only(self, keys: Sequence[Key]) -> None:
        """Delete all but the analyses of these."""
        keep_only(
            self.folder, {_file_name(*key, depth, gpu) for depth in Depth for gpu in (False, True) for key in keys}
        )

    def load(self, digest: str, code: str, least: Depth) -> Analysis | None:
        """The cached analysis of the text with this hash, if there is one."""
        for depth in Depth:
            serves = depth == least or depth > least > Depth.TAGS
            if serves and (analysis := _load(self.folder / _file_name(digest, code, depth, self._gpu))) is not None:
                return analysis
        return None

    def _make(
        self,
        texts: Mapping[Key, str],
        depth: Depth,
        workers: Workers,
        progress: Progress,
        meanwhile: Callable[[], None],
    ) -> Iterator[tuple[Key, Analysis | DocumentError]]:
        codes, characters = frozenset(code for _, code in texts), sum(map(len, texts.values()))
        task = Task(analyser.analyse, "analysing", partial(_load_models, codes, depth, self._gpu), _resources(codes))
        to_send, to_gather = tee((key, self._stretches(key, text, depth)) for key, text in texts.items())
        calls = (
            Call((passage, key[1], depth, self._gpu), size_of(passage), key)
            for key, stretches in to_send
            for stretch in stretches
            for passage in (stretch.passages if stretch.settled is None else ())
        )
        workers.expect(characters)
        results = workers.map(task, calls)
        with progress.task("Analysing", characters) as advance:
            meanwhile()
            for key, stretches in to_gather:
                outcome = _joined([_gather(stretch, results, advance, len(stretches) > 1) for stretch in stretches])
                if not isinstance(outcome, DocumentError):
                    _save(outcome, self.folder / _file_name(*key, depth, self._gpu))
                    for stretch in stretches if len(stretches) > 1 else ():
                        stretch.file.unlink(missing_ok=True)
                advance(len(texts[key]) - sum(size_of(one) for stretch in stretches for one in stretch.passages))
                yield key, outcome

    def _stretches(self, key: Key, text: str, depth: Depth) -> list[_Stretch]:
        name = _file_name(*key, depth, self._gpu)
        try:
            passages = analyser.passages(text)
        except Exception as error:  # this step alone is not made in a worker
            return [_Stretch([], self.folder / name, DocumentError(f"It could not be cut into passages ({error!r})."))]
        return [
            _Stretch(passages[at : at + _PASSAGES_A_STRETCH], file, _load(file))
            for at in range(0, len(passages), _PASSAGES_A_STRETCH)
            for file in [self.folder / f"{name}.{at}-{at + _PASSAGES_A_STRETCH}"]
        ]


def size_of(passage: Passage) -> int:
    return sum(len(paragraph) for _, paragraph in passage)


def _gather(
    stretch: _Stretch, results: Iterator[Analysis | DocumentError], advance: Callable[[int], None], save: bool
) -> Analysis | DocumentError:
    if stretch.settled is not None:
        advance(sum(map(size_of, stretch.passages)))
        return stretch.settled
    parts = []
    for passage in stretch.passages:
        parts.append(next(results))
        advance(size_of(passage))
    outcome = _joined(parts)
    if save and not isinstance(outcome, DocumentError):
        _save(outcome, stretch.file)
    return outcome


def _joined(parts: Sequence[Analysis | DocumentError]) -> Analysis | DocumentError:
    for part in parts:
        if len(parts) == 1 or isinstance(part, DocumentError):
            return part
    return Analysis.join([part for part in parts if not isinstance(part, DocumentError)])


def _load(file: Path) -> Analysis | None:
    try:
        return Analysis.load(file)
    except (OSError, ValueError):  # missing or damaged: it is made again
        return None


def _save(analysis: Analysis, file: Path) -> None:
    if file.is_dir():
        shutil.rmtree(file)
    with replacing(file) as draft:
        analysis.save(draft)


def _resources(codes: Collection[str]) -> tuple[str, ...]:
    return tuple(name for code in sorted(codes) for name in language(code).resources)


@cache
def _load_models(codes: frozenset[str], depth: Depth, gpu: bool) -> None:
    """By using them, so that a worker which can analyse nothing is not taken for a run of bad documents."""
    for code in sorted(codes):
        analyser.analyse([(0, "Acme sold a turbine to Globex in 2020.")], code, depth, gpu)


def _file_name(digest: str, code: str, depth: Depth, gpu: bool) -> str:
    device = ".gpu" * (gpu and depth >= Depth.STATES)  # its arithmetic differs
    return f"{digest}.{_made_by(code, depth)}{device}.bin"


@cache
def _made_by(code: str, depth: Depth) -> str:
    patterns = _PARSING + _FRAMES * (depth == Depth.FRAMES) + _TAGS * (depth == Depth.TAGS)
    of_code = fingerprints.of_code(*(f"extractors/{pattern}" for pattern in patterns))
    return fingerprints.digest(language(code).spacy_model, depth.name, of_code)[:16]
