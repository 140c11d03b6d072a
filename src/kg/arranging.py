"""`arrange`: a taxonomy of the user's own list of terms. No project is needed."""

from collections.abc import Iterable

from kg.file_reading import language_of
from kg.records import EdgeRecord
from kg.settings import checked_language
from ontoloom.errors import UsageError
from ontoloom.extractors import reading, resources
from ontoloom.extractors.languages import language
from ontoloom.extractors.taxonomy import lists
from ontoloom.progress import SILENT, Progress


def arrange(terms: Iterable[str] | str, *, lang: str | None = None, progress: Progress = SILENT) -> list[EdgeRecord]:
    """Each term's parent among the others, where it has one. A string is read as one term a line.

    Terms that differ only in case or spacing are one term, spelt as it first appears. A list has no IRIs, so
    each edge has its terms in their place.
    """
    spellings: dict[str, str] = {}
    for line in reading.clean_text(terms).splitlines() if isinstance(terms, str) else map(reading.clean_text, terms):
        if term := " ".join(line.split()):
            spellings.setdefault(term.casefold(), term)
    if not spellings:
        raise UsageError("There are no terms to arrange. Give one term a line.")
    found = language(checked_language(lang) or _language_of(sorted(spellings)))
    resources.require_all([name for name in found.resources if name != found.spacy_model], progress)
    return [
        EdgeRecord(link.child, link.parent, link.method, round(link.confidence, 2), link.child, link.parent)
        for link in lists.arrange(list(spellings.values()), found)
    ]


def _language_of(terms: list[str]) -> str:
    return language_of(" ".join(terms), None) or "en"
