"""What the server has done on the sidelines. Each function runs in another process, which keeps its caches."""

from functools import lru_cache
from pathlib import Path
from typing import Any

import kg
from kg.folder import SUMMARY, Folder
from kg.library import Library
from kg.parsed_corpora import parsed_corpora
from kg.records import DecisionRecord, Replies
from kg.settings import Settings, checked_language
from ontoloom.errors import OntoloomError
from ontoloom.extractors.association import concordance as concordances
from ontoloom.extractors.association.sketch import Collocation, word_sketch
from ontoloom.extractors.corpus import Corpus
from ontoloom.ontology.curation.doubts import Doubt

_COLLOCATES, _CONTEXT = 6, 70


def annotate(text: str, lang: str | None, all_frames: bool) -> dict[str, Any]:
    return kg.annotate(text, lang=lang, all_frames=all_frames)


def ask(project: Path, question: str, lang: str | None) -> Replies:
    return kg.Project(project).ask(question, lang=lang)


def curate(project: Path, decisions: list[str]) -> list[DecisionRecord]:
    return kg.Project(project).curate(*decisions)


def undo(project: Path, decision: str) -> list[DecisionRecord]:
    lines = [one.line for one in kg.Project(project).decisions() if one.line and one.decision == decision]
    if not lines:
        raise OntoloomError("The curation file has no such decision. It may have been taken back already.")
    return kg.Project(project).undo(lines[-1])


def doubts(project: Path, limit: int, kind: str | None) -> list[Doubt]:
    found = _all_doubts(project, Folder(project).snapshots.current())
    return [doubt for doubt in found if kind in (None, doubt.kind)][:limit]


@lru_cache(maxsize=1)
def _all_doubts(project: Path, snapshot: Path | None) -> list[Doubt]:
    return kg.Project(project).doubts(None)


def sketch(project: Path, word: str, lang: str | None) -> list[Collocation]:
    Settings.load(project).require_parser()
    return [row for corpus in _corpora(project, lang) for row in word_sketch(corpus, word, limit=_COLLOCATES)]


def concordance(project: Path, word: str, lang: str | None, limit: int) -> list[concordances.ConcordanceLine]:
    found = (concordances.concordance(one, word, width=_CONTEXT, limit=limit) for one in _corpora(project, lang))
    return [line for lines in found for line in lines][:limit]


def _corpora(project: Path, lang: str | None) -> list[Corpus]:
    code, corpora = checked_language(lang), _cached_corpora(project, Folder(project).read_json(SUMMARY)["fingerprint"])
    return [corpus for corpus in corpora if code in (None, corpus.language.code)]


@lru_cache(maxsize=1)
def _cached_corpora(project: Path, fingerprint: str) -> list[Corpus]:
    """Unlike `Project.corpora` it analyses nothing: a visit to a page must not start minutes of work, or write."""
    if (corpora := parsed_corpora(Folder(project), Folder(project).read(Library.load))) is None:
        raise OntoloomError("The analyses are missing, or from another version. `kg concordance WORD` remakes them.")
    return corpora
