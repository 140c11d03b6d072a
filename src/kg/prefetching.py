"""`resources`: what is downloaded rather than shipped, and where it is."""

from collections.abc import Iterable
from dataclasses import dataclass

from kg.settings import checked_language
from ontoloom.extractors.languages import SUPPORTED, language
from ontoloom.extractors.resources import RESOURCES, locate, require_all
from ontoloom.progress import SILENT, Progress


@dataclass(frozen=True)
class ResourceRecord:
    name: str
    licence: str
    path: str | None
    """None until it is fetched."""


def resources(
    lang: str | Iterable[str] = (), *, fetch: bool = False, progress: Progress = SILENT
) -> list[ResourceRecord]:
    """What these languages need. With none named, it lists every language's, and fetches English's."""
    named = lang.split(",") if isinstance(lang, str) else [code for codes in lang for code in codes.split(",")]
    codes = list(SUPPORTED) if "all" in named else [code for code in map(checked_language, named) if code]
    if fetch:
        require_all(_needed(codes or ["en"]), progress)
    paths = {name: locate(name) for name in _needed(codes or ["en", *SUPPORTED])}
    return [ResourceRecord(name, RESOURCES[name].licence, str(path) if path else None) for name, path in paths.items()]


def _needed(codes: list[str]) -> list[str]:
    return list(dict.fromkeys(name for code in codes for name in language(code).resources))
