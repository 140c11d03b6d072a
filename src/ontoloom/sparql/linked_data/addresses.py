"""Where each IRI's page is. The site's root stands for the graph's base, and holds our two vocabularies too."""

import unicodedata
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from urllib.parse import quote, unquote

from pyoxigraph import NamedNode

from ontoloom.ontology.vocabulary import PREFIXES

VOCABULARY, FRAMES = "vocabulary", "frame/"

_quoted = lru_cache(maxsize=1 << 12)(quote)


def path_of(iri: str, base: str) -> str | None:
    """The page's path below the root, not yet percent-encoded. None for other people's IRIs."""
    for namespace, folder in ((PREFIXES["frame"], FRAMES), (base, "")):
        if iri.startswith(namespace):
            return folder + unquote(iri.removeprefix(namespace))
    return None


def iris_at(path: str, base: str) -> Iterator[NamedNode]:
    """What a decoded path may stand for: an IRI may have been minted with or without percent-encoding."""
    namespace, local = (PREFIXES["frame"], path.removeprefix(FRAMES)) if path.startswith(FRAMES) else (base, path)
    for spelling in dict.fromkeys([local, unicodedata.normalize("NFC", local), quote(local)]):
        with suppress(ValueError):
            yield NamedNode(namespace + spelling)


class Links:
    """Relative URLs from one page, which hold under any host name and path prefix."""

    is_static = False

    def __init__(self, root: str, base: str) -> None:
        self.root, self._base = root, base

    def to(self, iri: str) -> str:
        """An IRI's page. Empty if it has none, nor is an address on the web."""
        if iri.startswith(PREFIXES["kg"]):
            return f"{self.page(VOCABULARY)}#{iri.removeprefix(PREFIXES['kg'])}"
        if (path := path_of(iri, self._base)) is not None:
            return self.page(path)
        return iri if iri.startswith(("https://", "http://")) else ""

    def about(self, iri: str) -> str:
        """As `to`, but for someone else's IRI, the page of what this graph says of it."""
        if self.is_static or iri.startswith(PREFIXES["kg"]) or path_of(iri, self._base) is not None:
            return self.to(iri)
        return f"{self.root}about?iri={quote(iri, safe='')}"

    def page(self, path: str) -> str:
        return self.file(path)

    def file(self, path: str) -> str:
        return self.root + _quoted(path)

    def data(self, path: str, suffix: str) -> str:
        return self.file(path + suffix)


class StaticLinks(Links):
    """A page is the index of a folder, which every web host finds from the IRI. `renamed` has the exceptions."""

    is_static = True

    def __init__(self, root: str, base: str, renamed: Mapping[str, str]) -> None:
        super().__init__(root, base)
        self._renamed = renamed

    def page(self, path: str) -> str:
        return self.file(f"{self._renamed.get(path, path).rstrip('/')}/index.html".lstrip("/"))

    def data(self, path: str, suffix: str) -> str:
        return super().data(self._renamed.get(path, path), suffix)
