"""The cache of analyses: one file a document, named by its text, its language and the code that analysed it."""

import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path

from kg import fingerprints
from kg.files import keep_only, replacing
from kg.workers import Workers
from ontoloom.extractors import analyser, resources
from ontoloom.extractors.analyser import Depth
from ontoloom.extractors.analysis import Analysis
from ontoloom.extractors.languages import language
from ontoloom.progress import SILENT, Progress

_PARSING = (
    "analys*.py",
    "parsing.py",
    "encoder.py",
    "reading/blocks.py",
    "reading/page_furniture.py",
    "model/encoder*",
)
_TAGS = ("quick_tagging.py", "model/quick-tagger.npz")
_FRAMES = (
    "frames/**/*.py",
    "languages/frames/*",
    "senses.py",
    "wordnet.py",
    "model/*.onnx",
    "model/frame*",
    "model/senses.npz",
)


class Analyses:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def obtain(
        self,
        texts: Sequence[tuple[str, str]],
        depth: Depth,
        workers: Workers,
        progress: Progress = SILENT,
        meanwhile: Callable[[], None] = lambda: None,
    ) -> list[Analysis]:
        """An analysis of each (text, language). Each new one is saved as soon as it is whole, so a build can resume."""
        needed = [name for code in sorted({code for _, code in texts}) for name in language(code).resources]
        resources.require_all(needed, progress)
        keys = [(fingerprints.digest(text), code) for text, code in texts]
        found = [self.load(*key, depth) for key in keys]
        work = {at: analyser.passages(texts[at][0]) for at, analysis in enumerate(found) if analysis is None}
        calls = [(passage, texts[at][1], depth) for at, passages in work.items() for passage in passages]
        workers.expect(sum(len(texts[at][0]) for at in work))
        results = workers.map(analyser.analyse, calls)
        if calls:
            with progress.task("Analysing", len(calls)) as advance:
                meanwhile()
                for at, passages in work.items():
                    parts = []
                    for _ in passages:
                        parts.append(next(results))
                        advance(1)
                    found[at] = analysis = Analysis.join(parts)
                    with replacing(self.folder / _file_name(*keys[at], depth)) as file:
                        analysis.save(file)
        return [analysis or Analysis.join([]) for analysis in found]

    def keep_only(self, keys: Sequence[tuple[str, str]]) -> None:
        """Delete all but the analyses of these (hash of a text, language)."""
        keep_only(self.folder, {_file_name(*key, depth) for key in keys for depth in Depth})

    def load(self, digest: str, code: str, least: Depth) -> Analysis | None:
        """The cached analysis of the text with this hash, if there is one."""
        for depth in (depth for depth in Depth if depth == least or depth > least > Depth.TAGS):
            try:
                return Analysis.load(self.folder / _file_name(digest, code, depth))
            except (OSError, ValueError, KeyError, EOFError, zipfile.BadZipFile):
                continue  # missing or damaged: it is made again
        return None


def _file_name(digest: str, code: str, depth: Depth) -> str:
    patterns = _PARSING + _FRAMES * (depth == Depth.FRAMES) + _TAGS * (depth == Depth.TAGS)
    made_by = fingerprints.of_code(*(f"extractors/{pattern}" for pattern in patterns))
    return fingerprints.digest(digest, language(code).spacy_model, depth.name, made_by) + ".bin"
