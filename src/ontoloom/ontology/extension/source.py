"""Their file and its imports as one set of triples. An import is read from a local file, or not at all."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit
from urllib.request import url2pathname

from pyoxigraph import BlankNode, Literal, Triple

from ontoloom.errors import OntoloomError
from ontoloom.ontology.rdf_files import content_of, decoded, read_rdf
from ontoloom.ontology.statements import iri
from ontoloom.ontology.xml_trees import parse_xml

CATALOG = "catalog-v001.xml"
_SUFFIXES = (".owl", ".rdf", ".ttl", ".owx", ".nt", ".jsonld", ".xml")


class Source:
    """Terms are in N-Triples' form. The order of the files is kept, so the first header is the main file's."""

    def __init__(self, triples: Iterable[Triple]) -> None:
        self.rows: list[tuple[str, str, str]] = []
        self.literals: dict[str, Literal] = {}
        self.about: dict[str, dict[str, list[str]]] = {}
        """By subject, then by predicate."""
        self._by_predicate: defaultdict[str, list[tuple[str, str]]] = defaultdict(list)
        for triple in triples:
            subject, predicate, value = row = str(triple.subject), str(triple.predicate), str(triple.object)
            self.rows.append(row)
            self.about.setdefault(subject, {}).setdefault(predicate, []).append(value)
            self._by_predicate[predicate].append((subject, value))
            if isinstance(triple.object, Literal):
                self.literals[value] = triple.object
        self.typed = cache(self._typed)

    def values(self, subject: str, predicate: str) -> list[str]:
        return self.about.get(subject, {}).get(_full(predicate), [])

    def value(self, subject: str, predicate: str) -> str:
        return next(iter(self.values(subject, predicate)), "")

    def pairs(self, *predicates: str) -> list[tuple[str, str]]:
        return [pair for predicate in predicates for pair in self._by_predicate.get(_full(predicate), ())]

    def _typed(self, *kinds: str) -> dict[str, None]:
        """An ordered set."""
        wanted = set(map(_full, kinds))
        return {subject: None for subject, kind in self.pairs("rdf:type") if kind in wanted}

    def items(self, cell: str) -> list[str]:
        """Of a list. One that loops ends where it would repeat."""
        cells: dict[str, str] = {}
        while cell not in cells and (first := self.value(cell, "rdf:first")):
            cells[cell], cell = first, self.value(cell, "rdf:rest")
        return list(cells.values())

    @property
    def unresolved_imports(self) -> list[str]:
        return sorted({imported[1:-1] for _, imported in self.pairs("owl:imports")})

    def as_n_triples(self) -> bytes:
        return "".join(f"{' '.join(row)} .\n" for row in self.rows).encode()


def read_source(path: Path, *, with_imports: bool = True) -> Source:
    """The `owl:imports` that are left in the result are those that no local file answers."""
    read = cache(read_rdf)
    files, triples = [path.resolve()], dict[Triple, None]()
    for number, file in enumerate(files):
        for triple in read(file):
            if with_imports and str(triple.predicate) == iri("owl:imports"):
                found = _imported(str(triple.object)[1:-1], list(dict.fromkeys([files[0].parent, file.parent])), read)
                if found:
                    files += [found] * (found not in files)
                    continue
            if str(triple.predicate) == iri("kg:manifest"):  # of another project's export; ours have their own
                continue
            subject, value = (_in_file(number, term) for term in (triple.subject, triple.object))
            triples[Triple(subject, triple.predicate, value)] = None
    return Source(triples)


def _in_file(number: int, term: Any) -> Any:
    return BlankNode(f"their{number}{term.value}") if isinstance(term, BlankNode) else term


def _imported(name: str, folders: list[Path], read: Callable[[Path], list[Triple]]) -> Path | None:
    """By Protégé's catalogue, by the name that a file beside it declares, or by the file's own name."""
    for folder in folders:
        if listed := next((file for file in _catalogued(folder, name) if file.is_file()), None):
            return listed.resolve()
    beside = [file for folder in folders for file in sorted(folder.iterdir()) if file.suffix.lower() in _SUFFIXES]
    last = unquote(name.rstrip("/#").rpartition("/")[2])
    beside.sort(key=lambda file: last not in (file.name, file.stem))
    for file in beside:
        try:
            if name.rstrip("/#") in _names(read(file)):
                return file.resolve()
        except (OntoloomError, OSError):  # not every file there is an ontology
            if file.name == last:
                raise
    return next((file.resolve() for file in beside if file.name == last and not _names(read(file))), None)


def _names(triples: list[Triple]) -> set[str]:
    names = [triple.subject for triple in triples if str(triple.object) == iri("owl:Ontology")]
    versions = [triple.object for triple in triples if str(triple.predicate) == iri("owl:versionIRI")]
    return {str(name)[1:-1].rstrip("/#") for name in (*names, *versions) if not isinstance(name, BlankNode)}


def _catalogued(folder: Path, name: str) -> Iterator[Path]:
    catalog = folder / CATALOG
    if not catalog.is_file():
        return
    try:
        root = parse_xml(decoded(content_of(catalog)))
    except SyntaxError as error:
        raise OntoloomError(f"{catalog}, line {error.lineno or 1} cannot be read: {error.msg}.") from None
    for entry in root.iter("{*}uri"):
        address = urlsplit(entry.get("uri", ""))
        is_local = address.scheme in ("", "file") and not address.netloc and not address.path.startswith(("//", "\\"))
        # A catalogue comes with the ontology, so it is no more trusted to name files elsewhere.
        if entry.get("name") == name and is_local:
            path = Path(os.path.normpath(folder / url2pathname(address.path)))
            yield from [path] * path.is_relative_to(folder)


def _full(name: str) -> str:
    return name if name[0] == "<" else iri(name)
